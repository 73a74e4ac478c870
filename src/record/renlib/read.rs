//! Reading a library into a tree, in which equal moves are merged.

use std::collections::HashMap;

use anyhow::Result;
use encoding_rs::Encoding;

use super::bytes::*;
use super::file::LibFile;
use super::record::Record;
use crate::game::{Color, Size};
use crate::record::tree::{Move, NodeId, Note, Tree};
use crate::record::{Format, Game};

pub(in crate::record) fn read(bytes: Vec<u8>, chosen: Option<&'static Encoding>) -> Result<Game> {
    let file = LibFile::new(bytes, chosen)?;
    let mut builder = LibReader {
        file: &file,
        tree: Tree::with_capacity(file.record_count),
        path: vec![Fork::new(NodeId::ROOT)],
        children: HashMap::new(),
        last_children: HashMap::new(),
    };
    file.root().map_or(Ok(()), |root| builder.annotate(NodeId::ROOT, &root))?;
    file.for_each(|record, moves, _| builder.add(record, moves))?;
    builder.tree.sort_notes();
    builder.tree.drop_repeated_notes();
    let source = file.shows_encoding.then_some((Format::Lib, file.encoding));
    Ok(Game { tree: builder.tree, source, is_cut_off: file.is_cut_off, ..Game::new(Size::default()) })
}

/// A node on the way from the root, which may get more children.
struct Fork {
    node: NodeId,
    last_child: Option<NodeId>,
    /// A bit for the point byte of each child, so that a wide fork costs no search.
    played: [u64; 4],
    /// Whether the builder's maps hold its children, in place of the two fields above.
    is_indexed: bool,
}

impl Fork {
    fn new(node: NodeId) -> Self {
        Self { node, last_child: None, played: [0; 4], is_indexed: false }
    }

    /// Notes a child's point, and tells whether it is new.
    fn insert(&mut self, point: u8) -> bool {
        let (word, bit) = (&mut self.played[usize::from(point / 64)], 1 << (point % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

struct LibReader<'a> {
    file: &'a LibFile,
    tree: Tree,
    /// From the root to the current node.
    path: Vec<Fork>,
    /// By parent and point, for the nodes where equal moves have met. A library that is merged already needs neither.
    children: HashMap<(NodeId, u8), NodeId>,
    last_children: HashMap<NodeId, Option<NodeId>>,
}

impl LibReader<'_> {
    /// Adds a record that follows this many moves.
    fn add(&mut self, record: &Record, moves: usize) -> Result<()> {
        self.path.truncate(moves + 1);
        if let Some((point, text)) = record.label(self.file.encoding) {
            self.tree.annotate(self.path[moves].node, Note::Label(point), &text)?;
        }
        if record.flags & IS_LABEL == 0 {
            let fork = self.child(record.point, Move { color: Color::BOTH[moves % 2], point: point_of(record.point) });
            self.annotate(fork.node, record)?;
            self.path.push(fork);
        }
        Ok(())
    }

    /// The child of the current node that has this move. Equal moves are merged, as RenLib does.
    fn child(&mut self, byte: u8, played: Move) -> Fork {
        let parent = self.path.last_mut().expect("the root stays on the path");
        if !parent.is_indexed && !parent.insert(byte) {
            parent.is_indexed = true;
        }
        if parent.is_indexed {
            let last_child = self.last_children.entry(parent.node).or_insert_with(|| {
                let point = |child| byte_of(self.tree.move_at(child).and_then(|played| played.point));
                self.children.extend(self.tree.children(parent.node).map(|child| ((parent.node, point(child)), child)));
                self.tree.children(parent.node).last()
            });
            if let Some(&twin) = self.children.get(&(parent.node, byte)) {
                return Fork { is_indexed: true, ..Fork::new(twin) };
            }
            let node = self.tree.add_child(parent.node, *last_child);
            *last_child = Some(node);
            self.children.insert((parent.node, byte), node);
            self.tree.set_move(node, played);
            return Fork::new(node);
        }
        let node = self.tree.add_child(parent.node, parent.last_child);
        self.tree.set_move(node, played);
        parent.last_child = Some(node);
        Fork::new(node)
    }

    fn annotate(&mut self, node: NodeId, record: &Record) -> Result<()> {
        if record.flags & IS_MARKED != 0 {
            self.tree.mark(node);
        }
        record.comment(self.file.encoding).map_or(Ok(()), |text| self.tree.annotate(node, Note::Comment, &text))
    }
}
