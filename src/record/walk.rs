//! A tree of variations as a stream of nodes, which is how libraries are searched and edited whatever their format.

use std::collections::BTreeMap;

use super::Game;
use super::tree::{Move, NodeId};
use crate::game::{Point, Position};

/// A node's place in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(pub(super) u64);

/// What a node does to the position of its parent.
pub(crate) enum Effect {
    Move(Move),
    /// It is a root, or sets up stones.
    Position(Box<Position>),
    /// It only carries notes.
    None,
}

/// One node. Its children follow it, each with a depth one greater.
pub(crate) struct Visit {
    pub(crate) depth: usize,
    pub(crate) place: Place,
    pub(crate) effect: Effect,
}

/// What is to change at a node, or all that a new node holds. An empty text removes the old one.
#[derive(Default)]
pub(crate) struct NodeEdit {
    pub(crate) is_deleted: bool,
    pub(crate) comment: Option<String>,
    /// On the board after the node.
    pub(crate) labels: BTreeMap<Point, String>,
    /// They follow the children that it has.
    pub(crate) children: Vec<(Move, NodeEdit)>,
}

pub(crate) type Edits = BTreeMap<Place, NodeEdit>;

impl Place {
    pub(super) fn in_game(index: usize, node: NodeId) -> Self {
        Self((index as u64) << 32 | node.index() as u64)
    }

    pub(super) fn game_and_node(self) -> (usize, NodeId) {
        ((self.0 >> 32) as usize, NodeId::at(self.0 as u32))
    }
}

impl Game {
    /// Visits each node of the game that has this index in its file.
    pub(super) fn walk(&self, index: usize, mut visit: impl FnMut(Visit)) {
        let (tree, mut path) = (&self.tree, vec![NodeId::ROOT]);
        while let Some(&node) = path.last() {
            let effect = match tree.move_at(node) {
                Some(played) => Effect::Move(played),
                None if node == NodeId::ROOT || tree.setups(node).next().is_some() => {
                    Effect::Position(Box::new(self.position_along(&path)))
                }
                None => Effect::None,
            };
            visit(Visit { depth: path.len() - 1, place: Place::in_game(index, node), effect });
            let mut next = tree.children(node).next();
            while next.is_none()
                && let Some(done) = path.pop()
            {
                next = tree.next_sibling(done);
            }
            path.extend(next);
        }
    }

    /// The position at the end of these nodes, in which a move onto a stone changes nothing.
    pub(super) fn position_along(&self, path: &[NodeId]) -> Position {
        let mut position = Position::new(self.rule().unwrap_or_default(), self.size);
        for &node in path {
            self.apply_setup(node, &mut position).ok();
            if let Some(Move { color, point }) = self.tree.move_at(node) {
                point.map(|point| position.place(point, color));
                position.set_to_move(!color);
            }
        }
        // Puzzles often leave it to their first move to say whose turn it is.
        let next = path.last().and_then(|&node| self.tree.move_at(self.tree.children(node).next()?));
        position.set_to_move(next.map_or(position.to_move(), |played| played.color));
        position
    }
}
