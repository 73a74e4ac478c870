//! Writing a commentary into a game.

use anyhow::Result;

use super::Game;
use super::tree::{Move, NodeId, Note};
use crate::game::Point;

/// What is to be said of one move of the main line.
pub(crate) struct Annotation {
    /// Counted from 0, passes included.
    pub(crate) index: usize,
    pub(crate) comment: String,
    /// A line to play in its place, or none.
    pub(crate) better: Vec<Option<Point>>,
}

impl Game {
    /// Adds a comment on the whole game, and marks these moves. All that the game held stays.
    pub(crate) fn annotate(&mut self, summary: &str, annotations: &[Annotation]) -> Result<()> {
        let line: Vec<_> = self.tree.main_line().collect();
        let moves: Vec<_> =
            line.windows(2).filter_map(|pair| Some((pair[0], pair[1], self.tree.move_at(pair[1])?))).collect();
        self.tree.annotate(NodeId::ROOT, Note::Comment, summary)?;
        for Annotation { index, comment, better } in annotations {
            let (parent, node, played) = moves[*index];
            self.tree.mark(node);
            self.tree.annotate(node, Note::Comment, comment)?;
            let mut tip = parent;
            for (&point, color) in better.iter().zip([played.color, !played.color].into_iter().cycle()) {
                tip = self.child_with(tip, Move { color, point });
            }
        }
        self.tree.sort_notes();
        self.tree.drop_repeated_notes();
        Ok(())
    }

    /// The child that has this move, which is added as the last variation if there is none.
    fn child_with(&mut self, parent: NodeId, played: Move) -> NodeId {
        let known = self.tree.children(parent).find(|&child| self.tree.move_at(child) == Some(played));
        known.unwrap_or_else(|| {
            let node = self.tree.add_child(parent, self.tree.children(parent).last());
            self.tree.set_move(node, played);
            node
        })
    }
}
