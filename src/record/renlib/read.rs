//! Reading a library in two passes: one to size the tree and guess the code page, one to build.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;

use super::*;
use crate::game::{Color, Point, Size};
use crate::record::tree::{Move, NodeId, Note, Tree};
use crate::record::{Format, Game, MAX_DEPTH, from_top};
use crate::text;

pub(in crate::record) fn read(bytes: &[u8], chosen: Option<&'static Encoding>) -> Result<Game> {
    let start = header_length(bytes)?;
    let (mut count, mut sample) = (0, Vec::new());
    let mut records = Records { bytes, offset: start };
    while let Some(record) = records.next()? {
        count += 1;
        for note in [record.comment, record.label] {
            if !note.is_ascii() && sample.len() < text::SAMPLE_BYTES {
                sample.extend(note.iter().chain(b"\n"));
            }
        }
    }

    let mut builder = LibReader {
        tree: Tree::with_capacity(count),
        encoding: chosen.unwrap_or_else(|| text::guess(&sample)),
        path: vec![Fork::new(NodeId::ROOT)],
        returns: Vec::new(),
        children: HashMap::new(),
        last_children: HashMap::new(),
    };
    let mut records = Records { bytes, offset: start };
    while let Some(record) = records.next()? {
        let number = builder.path.len();
        let is_root = record.offset == start && record.point == NO_POINT;
        let added = if is_root { builder.annotate(NodeId::ROOT, &record) } else { builder.add(&record) };
        added.with_context(|| format!("byte {}: move {number}", record.offset))?;
    }
    builder.tree.sort_notes();
    builder.tree.drop_repeated_notes();
    let source = (!sample.is_empty()).then_some((Format::Lib, builder.encoding));
    Ok(Game { tree: builder.tree, source, ..Game::new(Size::default()) })
}

fn header_length(bytes: &[u8]) -> Result<usize> {
    if bytes.first() == Some(&CENTRE) {
        return Ok(0);
    }
    ensure!(bytes.starts_with(SIGNATURE), "byte 0: this is not a RenLib library");
    ensure!(bytes.len() >= HEADER_BYTES, "byte {}: the file ends inside its header", bytes.len());
    let version @ [major, minor] = [bytes[8], bytes[9]];
    ensure!(version <= VERSION, "byte 8: version {major}.{minor} is newer than 3.4, the last that is known");
    Ok(HEADER_BYTES)
}

struct Record<'a> {
    offset: usize,
    point: u8,
    flags: u8,
    comment: &'a [u8],
    old_comment: &'a [u8],
    label: &'a [u8],
}

struct Records<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Records<'a> {
    /// The next record. A lone last byte is ignored, as RenLib does.
    fn next(&mut self) -> Result<Option<Record<'a>>> {
        let offset = self.offset;
        let Some([point, flags]) = self.pair() else { return Ok(None) };
        let mut record = Record { offset, point, flags, comment: &[], old_comment: &[], label: &[] };
        match self.texts(&mut record) {
            Some(()) => Ok(Some(record)),
            None => bail!("byte {offset}: the file ends inside the text of a move"),
        }
    }

    fn texts(&mut self, record: &mut Record<'a>) -> Option<()> {
        let has_label = record.flags & HAS_EXTENSION != 0 && self.pair()?[1] & BOARD_TEXT[1] != 0;
        if record.flags & HAS_COMMENT != 0 {
            record.comment = self.through(|byte| byte == 0)?.split_last()?.1;
        } else if record.flags & HAS_OLD_COMMENT != 0 {
            record.old_comment = self.through(|byte| !byte.is_ascii())?;
        }
        if has_label {
            record.label = self.through(|byte| byte == 0)?.split_last()?.1;
        }
        Some(())
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let pair = *self.bytes.get(self.offset..)?.first_chunk()?;
        self.offset += 2;
        Some(pair)
    }

    /// A text with its last byte. It is padded to an even length.
    fn through(&mut self, is_last: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let rest = self.bytes.get(self.offset..)?;
        let length = rest.iter().position(|&byte| is_last(byte))? + 1;
        self.offset += length.next_multiple_of(2);
        Some(&rest[..length])
    }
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

struct LibReader {
    tree: Tree,
    encoding: &'static Encoding,
    /// From the root to the current node.
    path: Vec<Fork>,
    /// The lengths of `path` at which a sibling is still to come.
    returns: Vec<u16>,
    /// By parent and point, for the nodes where equal moves have met. A library that is merged already needs neither.
    children: HashMap<(NodeId, u8), NodeId>,
    last_children: HashMap<NodeId, Option<NodeId>>,
}

impl LibReader {
    fn add(&mut self, record: &Record) -> Result<()> {
        let depth = self.path.len();
        ensure!(depth <= MAX_DEPTH, "a line of play is over the limit of {MAX_DEPTH} nodes");
        let point = point_of(record.point)?;
        if let Some(point) = point.filter(|_| !record.label.is_empty()) {
            let text = self.encoding.decode_without_bom_handling(record.label).0;
            self.tree.annotate(self.path[depth - 1].node, Note::Label(point), &text)?;
        }
        if record.flags & IS_LABEL == 0 {
            let fork = self.child(record.point, Move { color: Color::BOTH[(depth - 1) % 2], point });
            self.annotate(fork.node, record)?;
            self.path.push(fork);
        }
        if record.flags & HAS_SIBLING != 0 {
            self.returns.push(depth as u16);
        }
        if record.flags & IS_LEAF != 0 {
            self.path.truncate(self.returns.pop().map_or(1, usize::from));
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
        if !record.comment.is_empty() {
            self.tree.annotate(node, Note::Comment, &self.encoding.decode_without_bom_handling(record.comment).0)?;
        } else if !record.old_comment.is_empty() {
            self.tree.annotate(node, Note::Comment, &record.old_comment.iter().map(swedish).collect::<String>())?;
        }
        Ok(())
    }
}

fn point_of(byte: u8) -> Result<Option<Point>> {
    let point = || from_top(i64::from(byte % 16) - 1, i64::from(byte / 16), Size::default());
    (byte != NO_POINT).then(|| point().map_err(|_| anyhow!("{byte:#04x} is not a point"))).transpose()
}

/// Old comments are in seven-bit Swedish.
fn swedish(byte: &u8) -> char {
    match char::from(byte & 0x7f) {
        '}' => 'å',
        '{' => 'ä',
        '|' => 'ö',
        ']' => 'Å',
        '[' => 'Ä',
        '\\' => 'Ö',
        other => other,
    }
}
