//! A library that stays as its bytes, since a tree of it would take six times the memory.

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::bytes::*;
use super::record::Record;
use crate::game::{Color, Point, Position, Rule, Size};
use crate::record::MAX_DEPTH;
use crate::record::tree::Move;
use crate::record::walk::{Effect, Place, Visit};
use crate::text;

/// The root need not have a record, so it is not known by an offset as the other nodes are.
pub(super) const ROOT: Place = Place(u64::MAX);

pub(crate) struct LibFile {
    pub(in crate::record) bytes: Vec<u8>,
    pub(super) header_length: usize,
    pub(super) encoding: &'static Encoding,
    /// Whether any text goes beyond ASCII.
    pub(super) shows_encoding: bool,
    pub(super) record_count: usize,
    /// Whether it ends where a sibling or a child is still to come. A file of one line often does, and is whole.
    pub(in crate::record) is_cut_off: bool,
}

impl LibFile {
    /// Checks every record, and guesses the code page.
    pub(in crate::record) fn new(bytes: Vec<u8>, chosen: Option<&'static Encoding>) -> Result<Self> {
        let header_length = header_length(&bytes)?;
        let file =
            Self { bytes, header_length, encoding: UTF_8, shows_encoding: false, record_count: 0, is_cut_off: false };
        let (mut record_count, mut has_leaf, mut ends_in_leaf, mut sample) = (0, false, false, Vec::new());
        let mut take_sample = |record: &Record| {
            for note in [if record.has_old_comment() { &[] } else { record.comment }, record.label] {
                if !note.is_ascii() && sample.len() < text::SAMPLE_BYTES {
                    sample.extend(note.iter().chain(b"\n"));
                }
            }
        };
        file.root().inspect(|root| take_sample(root));
        let promised = file.for_each(|record, _, _| {
            ends_in_leaf = record.flags & IS_LEAF != 0;
            (record_count, has_leaf) = (record_count + 1, has_leaf || ends_in_leaf);
            take_sample(record);
            Ok(())
        })?;
        let (encoding, shows_encoding) = (chosen.unwrap_or_else(|| text::guess(&sample)), !sample.is_empty());
        let is_cut_off = if has_leaf { promised > 0 || !ends_in_leaf } else { promised > 1 };
        Ok(Self { encoding, shows_encoding, record_count, is_cut_off, ..file })
    }

    pub(super) fn root(&self) -> Option<Record<'_>> {
        Record::at(&self.bytes, self.header_length).filter(|record| record.point == NO_POINT)
    }

    /// Visits each record but the root's, with the number of moves and of records above it.
    /// Returns how many siblings were promised and did not come.
    pub(super) fn for_each(&self, mut visit: impl FnMut(&Record, usize, usize) -> Result<()>) -> Result<usize> {
        let mut offset = self.root().map_or(self.header_length, |root| root.end);
        let (mut moves, mut depth, mut returns, mut is_sibling_due) = (0, 0, Vec::new(), false);
        // A lone last byte is ignored, as RenLib does.
        while offset + 2 <= self.bytes.len() {
            let record = Record::at(&self.bytes, offset);
            let record = record.with_context(|| format!("byte {offset}: the file ends inside the text of a move"))?;
            let mut check = || {
                ensure!(depth < MAX_DEPTH, "a line of play is over the limit of {MAX_DEPTH} nodes");
                ensure!(is_point(record.point), "{:#04x} is not a point", record.point);
                visit(&record, moves, depth)
            };
            check().with_context(|| format!("byte {offset}: move {}", moves + 1))?;
            if record.flags & HAS_SIBLING != 0 {
                returns.push((moves, depth));
            }
            is_sibling_due = record.flags & IS_LEAF != 0 && !returns.is_empty();
            (moves, depth) = match record.flags & IS_LEAF {
                0 => (moves + usize::from(record.flags & IS_LABEL == 0), depth + 1),
                _ => returns.pop().unwrap_or_default(),
            };
            offset = record.end;
        }
        Ok(returns.len() + usize::from(is_sibling_due))
    }

    pub(in crate::record) fn walk(&self, mut visit: impl FnMut(Visit)) {
        let empty = Position::new(Rule::default(), Size::default());
        visit(Visit { depth: 0, place: ROOT, effect: Effect::Position(Box::new(empty)) });
        let walked = self.for_each(|record, moves, depth| {
            let played = Move { color: Color::BOTH[moves % 2], point: point_of(record.point) };
            let effect = if record.flags & IS_LABEL == 0 { Effect::Move(played) } else { Effect::None };
            visit(Visit { depth: depth + 1, place: Place(record.start as u64), effect });
            Ok(())
        });
        walked.expect("the records were checked on opening");
    }

    fn record(&self, place: Place) -> Option<Record<'_>> {
        if place == ROOT { self.root() } else { Record::at(&self.bytes, place.0 as usize) }
    }

    pub(in crate::record) fn comment(&self, place: Place) -> Option<String> {
        self.record(place).filter(|record| place == ROOT || record.flags & IS_LABEL == 0)?.comment(self.encoding)
    }

    pub(in crate::record) fn label(&self, place: Place) -> Option<(Point, String)> {
        self.record(place)?.label(self.encoding)
    }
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
