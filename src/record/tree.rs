//! Moves with variations and notes, small enough for proof trees of a hundred million nodes.

use std::collections::BTreeMap;
use std::iter::successors;
use std::num::NonZeroU32;

use anyhow::{Context, Result};

use crate::game::{Color, Point};
use crate::text;

/// A stone played, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) color: Color,
    /// `None` is a pass.
    pub(crate) point: Option<Point>,
}

/// A place in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(NonZeroU32);

impl NodeId {
    /// The position before the first move.
    pub(super) const ROOT: Self = Self(NonZeroU32::MIN);

    pub(super) fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a text on a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Note {
    Comment,
    /// Shown on this point in the position after the node.
    Label(Point),
    /// An SGF property, as its name, a space and one value.
    Property,
}

/// A change to the position that is not a move. A node has these or a move, not both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setup {
    /// Fills or empties the rectangle between two corners.
    Stones(Option<Color>, [Point; 2]),
    ToMove(Color),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// `None` in a node without a move.
    color: Option<Color>,
    point: Point,
    marked: bool,
}

// RenLib spends two bytes on a node, and a file must open within eight times its size.
const _: () = assert!(size_of::<Node>() == 12);

impl Node {
    const PASS: Point = Point::new(u8::MAX, u8::MAX);
    const EMPTY: Self = Self { first_child: None, next_sibling: None, color: None, point: Self::PASS, marked: false };
}

#[derive(Clone, Copy, Debug)]
struct NoteEntry {
    node: NodeId,
    /// Where the text begins in [`Tree::texts`].
    start: u32,
    note: Note,
}

/// The first child of each node continues the main line.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// In the order of their nodes, as are `setups`.
    notes: Vec<NoteEntry>,
    setups: Vec<(NodeId, Setup)>,
    /// The notes' texts, each ended by a NUL.
    texts: String,
    /// Whether a point had two different labels, of which only the first is left.
    pub(super) has_lost_labels: bool,
}

impl Tree {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        let mut nodes = Vec::with_capacity(nodes + 1);
        nodes.push(Node::EMPTY);
        Self { nodes, notes: Vec::new(), setups: Vec::new(), texts: String::new(), has_lost_labels: false }
    }

    /// Adds a node without a move after `last_child`, which is the last child that `parent` has so far.
    pub(super) fn add_child(&mut self, parent: NodeId, last_child: Option<NodeId>) -> NodeId {
        // A node takes at least a byte of its file, so the limit on files keeps this in range.
        let node = NodeId::at(self.nodes.len() as u32);
        self.nodes.push(Node::EMPTY);
        match last_child {
            Some(sibling) => self.nodes[sibling.index()].next_sibling = Some(node),
            None => self.nodes[parent.index()].first_child = Some(node),
        }
        node
    }

    pub(super) fn set_move(&mut self, node: NodeId, played: Move) {
        let node = &mut self.nodes[node.index()];
        (node.color, node.point) = (Some(played.color), played.point.unwrap_or(Node::PASS));
    }

    pub(super) fn move_at(&self, node: NodeId) -> Option<Move> {
        let Node { color, point, .. } = self.nodes[node.index()];
        Some(Move { color: color?, point: (point != Node::PASS).then_some(point) })
    }

    pub(super) fn mark(&mut self, node: NodeId) {
        self.nodes[node.index()].marked = true;
    }

    pub(super) fn is_marked(&self, node: NodeId) -> bool {
        self.nodes[node.index()].marked
    }

    pub(super) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.nodes[node.index()].first_child, |&child| self.next_sibling(child))
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].next_sibling
    }

    /// The root, then the first branch at each fork.
    pub(super) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| self.children(node).next())
    }

    /// Adds a text, without its control characters.
    ///
    /// A reader that goes back to an earlier node must call [`Self::sort_notes`] when it is done.
    pub(super) fn annotate(&mut self, node: NodeId, note: Note, text: &str) -> Result<()> {
        let text = text::cleaned(text);
        if text.is_empty() {
            return Ok(());
        }
        let start = u32::try_from(self.texts.len()).ok().context("the texts are over the limit of 4 GiB")?;
        self.notes.push(NoteEntry { node, start, note });
        self.texts.push_str(&text);
        self.texts.push('\0');
        Ok(())
    }

    pub(super) fn set_property(&mut self, node: NodeId, name: &str, value: &str) -> Result<()> {
        self.annotate(node, Note::Property, &format!("{name} {}", value.trim()))
    }

    pub(super) fn sort_notes(&mut self) {
        self.notes.sort_unstable_by_key(|entry| (entry.node, entry.start));
    }

    /// Leaves each point of a node its first label, and drops comments that repeat. The notes must be sorted.
    pub(super) fn drop_repeated_notes(&mut self) {
        let mut notes = std::mem::take(&mut self.notes);
        let (mut node, mut seen, mut has_lost) = (NodeId::ROOT, BTreeMap::new(), false);
        notes.retain(|entry| {
            if std::mem::replace(&mut node, entry.node) != entry.node {
                seen.clear();
            }
            let (note, text) = self.note_of(entry);
            let key = match note {
                Note::Label(point) => (Some(point), ""),
                Note::Comment => (None, text),
                Note::Property => return true,
            };
            let first = seen.get(&key).copied();
            has_lost |= first.is_some_and(|first| first != text);
            seen.entry(key).or_insert(text);
            first.is_none()
        });
        self.has_lost_labels |= has_lost;
        self.notes = notes;
    }

    pub(super) fn notes(&self, node: NodeId) -> impl Iterator<Item = (Note, &str)> {
        let first = self.notes.partition_point(|entry| entry.node < node);
        self.notes[first..].iter().take_while(move |entry| entry.node == node).map(|entry| self.note_of(entry))
    }

    pub(super) fn all_notes(&self) -> impl Iterator<Item = (Note, &str)> {
        self.notes.iter().map(|entry| self.note_of(entry))
    }

    fn note_of(&self, entry: &NoteEntry) -> (Note, &str) {
        (entry.note, self.texts[entry.start as usize..].split('\0').next().unwrap_or_default())
    }

    pub(super) fn comment(&self, node: NodeId) -> Option<String> {
        let parts: Vec<_> = self.notes(node).filter(|note| note.0 == Note::Comment).map(|note| note.1).collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }

    pub(super) fn labels(&self, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
        self.notes(node)
            .filter_map(|(note, text)| if let Note::Label(point) = note { Some((point, text)) } else { None })
    }

    pub(super) fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        let properties = self.notes(node).filter(|note| note.0 == Note::Property);
        properties.map(|(_, text)| text.split_once(' ').unwrap_or((text, "")))
    }

    pub(super) fn property(&self, node: NodeId, name: &str) -> Option<&str> {
        self.properties(node).find(|property| property.0 == name).map(|property| property.1)
    }

    /// Adds to the setup of the newest node.
    pub(super) fn set_up(&mut self, node: NodeId, setup: Setup) {
        debug_assert_eq!(node.index(), self.nodes.len() - 1);
        self.setups.push((node, setup));
    }

    pub(super) fn setups(&self, node: NodeId) -> impl Iterator<Item = Setup> {
        let first = self.setups.partition_point(|entry| entry.0 < node);
        self.setups[first..].iter().take_while(move |entry| entry.0 == node).map(|entry| entry.1)
    }

    pub(super) fn has_variations(&self) -> bool {
        self.main_line().any(|node| self.next_sibling(node).is_some())
    }

    pub(super) fn has_marks(&self) -> bool {
        self.nodes.iter().any(|node| node.marked)
    }

    /// Every point that a move, a label or a setup names.
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        let played = self.nodes.iter().map(|node| node.point).filter(|&point| point != Node::PASS);
        let labelled = self.notes.iter().filter_map(|entry| match entry.note {
            Note::Label(point) => Some(point),
            _ => None,
        });
        let set_up = self.setups.iter().filter_map(|entry| match entry.1 {
            Setup::Stones(_, corners) => Some(corners),
            Setup::ToMove(_) => None,
        });
        played.chain(labelled).chain(set_up.flatten())
    }
}
