//! Writing games as one library. Equal moves under one parent are merged, as RenLib does.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use encoding_rs::Encoding;

use super::bytes::*;
use super::record::{Record, titled};
use crate::game::{Color, Point};
use crate::record::Game;
use crate::record::omission::{Omission, Omissions};
use crate::record::tree::{Move, NodeId};

/// A record to be written: a move, or a label on a point where no move follows.
struct Branch<'a> {
    /// Each node that has this move.
    nodes: Vec<(&'a Game, NodeId)>,
    point: Option<Point>,
    color: Color,
    label: Option<&'a str>,
    is_last: bool,
}

struct Library<'a, 'w> {
    out: &'w mut dyn Write,
    encoding: &'static Encoding,
    omissions: &'w mut Omissions,
    /// The records to come, the next one last.
    pending: Vec<Branch<'a>>,
}

/// The games must be on 15x15.
pub(in crate::record) fn write(
    games: &[Game],
    encoding: &'static Encoding,
    omissions: &mut Omissions,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(&header())?;
    let mut library = Library { out, encoding, omissions, pending: Vec::new() };
    let nodes = games.iter().map(|game| (game, NodeId::ROOT)).collect();
    library.pending.push(Branch { nodes, point: None, color: Color::White, label: None, is_last: true });
    while let Some(branch) = library.pending.pop() {
        let mut flags = if branch.is_last { 0 } else { HAS_SIBLING };
        let start = library.pending.len();
        library.push_branches(&branch.nodes, !branch.color);
        flags |= library.close_fork(start) | if branch.nodes.is_empty() { IS_LABEL } else { 0 };
        if branch.nodes.iter().any(|(game, node)| game.tree.is_marked(*node)) {
            flags |= IS_MARKED;
        }
        library.record(branch.point, flags, comment_of(&branch.nodes), branch.label)?;
    }
    Ok(())
}

/// The different comments of these nodes, as one.
fn comment_of(nodes: &[(&Game, NodeId)]) -> Option<String> {
    let mut seen = HashSet::new();
    let comments = nodes.iter().filter_map(|(game, node)| game.tree.comment(*node));
    comments.filter(|comment| nodes.len() == 1 || seen.insert(comment.clone())).reduce(|all, next| all + "\n" + &next)
}

impl<'a> Library<'a, '_> {
    /// Adds the moves of `color` after these nodes, and the nodes' labels, which RenLib keeps on those moves.
    fn push_branches(&mut self, parents: &[(&'a Game, NodeId)], color: Color) {
        let (start, mut labels) = (self.pending.len(), BTreeMap::new());
        // By point byte, the place of its branch from 1.
        let mut places = [0_u8; 256];
        for &(game, parent) in parents {
            let tree = &game.tree;
            for (point, text) in tree.labels(parent) {
                if *labels.entry(point).or_insert(text) != text {
                    self.omissions.insert(Omission::SecondLabels);
                }
            }
            // A node without a move has no record, so its children take its place.
            let (mut next, mut resume) = (tree.children(parent).next(), Vec::new());
            while let Some(node) = next.or_else(|| resume.pop()) {
                next = tree.next_sibling(node);
                if !game.is_plain(node, color) {
                    self.omissions.insert(Omission::IrregularVariations);
                } else if let Some(Move { point, .. }) = tree.move_at(node) {
                    let place = &mut places[usize::from(byte_of(point))];
                    if *place == 0 {
                        self.pending.push(Branch { nodes: Vec::new(), point, color, label: None, is_last: false });
                        *place = (self.pending.len() - start) as u8;
                    }
                    self.pending[start + usize::from(*place) - 1].nodes.push((game, node));
                } else {
                    if tree.comment(node).is_some() || tree.labels(node).next().is_some() {
                        self.omissions.insert(Omission::NotesWithoutMove);
                    }
                    resume.extend(next);
                    next = tree.children(node).next();
                }
            }
        }
        for branch in &mut self.pending[start..] {
            branch.label = branch.point.and_then(|point| labels.remove(&point));
        }
        let loose =
            |(point, text)| Branch { nodes: Vec::new(), point: Some(point), color, label: Some(text), is_last: false };
        self.pending.extend(labels.into_iter().map(loose));
    }

    /// Puts the branches from `start` on in the order of writing, and returns the flag that their parent needs.
    fn close_fork(&mut self, start: usize) -> u8 {
        let branches = &mut self.pending[start..];
        branches.reverse();
        branches.first_mut().map_or(IS_LEAF, |last| {
            last.is_last = true;
            0
        })
    }

    fn record(
        &mut self,
        point: Option<Point>,
        flags: u8,
        comment: Option<String>,
        label: Option<&str>,
    ) -> io::Result<()> {
        let [comment, label] = [comment.map(|comment| titled(&comment)).as_deref(), label].map(|text| {
            let (bytes, _, is_lossy) = self.encoding.encode(text.unwrap_or_default());
            self.omissions.extend(is_lossy.then_some(Omission::Characters));
            bytes.into_owned()
        });
        Record::new(point, flags).with_comment(&comment).with_label(&label).write(self.out)
    }
}
