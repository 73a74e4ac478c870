//! A database in memory: looking positions up, and changing them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};

use super::key::Key;
use super::record::Record;
use crate::game::{Point, Position, Rule, Size, Symmetry};
use crate::record::MoveValue;
use crate::text;

/// A body's length takes two bytes, and five of those that it counts hold numbers.
const MAX_TEXT_BYTES: usize = u16::MAX as usize - 5;

#[derive(Clone, Debug)]
pub(crate) struct Database {
    pub(super) records: BTreeMap<Key, Record>,
    /// The record that names the encoding, which Yixin's own files lack.
    pub(super) charset: Option<Record>,
    pub(super) encoding: &'static Encoding,
    /// Yixin opens only a file that is not.
    pub(super) is_compressed: bool,
}

impl Default for Database {
    /// An empty one, as Rapfi would write it.
    fn default() -> Self {
        let charset = Some(Record { text: br#"charset="UTF-8""#.to_vec(), ..Record::default() });
        Self { records: BTreeMap::new(), charset, encoding: UTF_8, is_compressed: true }
    }
}

impl Database {
    pub(crate) fn records(&self) -> impl Iterator<Item = (&Key, &Record)> {
        self.records.iter()
    }

    /// Each rule and board that has records, in the order of the file.
    pub(crate) fn games(&self) -> Vec<(Rule, Size)> {
        let mut games: Vec<_> = self.records.keys().filter_map(Key::game).collect();
        games.dedup();
        games
    }

    /// A database like this one, with only some of its records.
    pub(crate) fn part(&self, is_kept: impl Fn(&Key) -> bool) -> Self {
        let kept = self.records().filter(|(key, _)| is_kept(key)).map(|(key, record)| (key.clone(), record.clone()));
        Self { records: kept.collect(), charset: self.charset.clone(), ..*self }
    }

    /// Whether a key can stand for the position: none can under caro, after a pass or with dead stones.
    pub(crate) fn can_hold(position: &Position) -> bool {
        Key::of(position).is_ok()
            && position.stones().count() + position.empty_points().count() == position.size().area()
    }

    pub(crate) fn get(&self, position: &Position) -> Option<&Record> {
        self.records.get(&Key::of(position).ok()?.0)
    }

    /// The position's record, which is made if there is none.
    pub(crate) fn entry(&mut self, position: &Position) -> Result<&mut Record> {
        Ok(self.records.entry(Key::of(position)?.0).or_insert_with(Record::blank))
    }

    /// The record of the position after a move.
    pub(crate) fn child(&self, position: &Position, point: Point) -> Option<&Record> {
        self.get(&position.after(Some(point)).ok()?)
    }

    /// Keeps what a search says of the move into this position, unless more is known already.
    pub(crate) fn learn(&mut self, position: &Position, value: MoveValue, depth: u32) -> Result<()> {
        let mut found = Record::blank();
        found.set_move_value(value, depth);
        self.entry(position).map(|record| record.learn_from(&found))
    }

    /// Removes a position's record, and its mark from every position before it.
    pub(crate) fn remove(&mut self, position: &Position) -> Result<()> {
        self.records.remove(&Key::of(position)?.0);
        for (point, _) in position.stones().filter(|stone| stone.1 != position.to_move()) {
            let mut parent = position.clone();
            parent.take_back(point)?;
            if self.marks(&parent).contains_key(&point) {
                self.set_mark(&parent, point, "")?;
            }
        }
        Ok(())
    }

    pub(crate) fn comment(&self, record: &Record) -> Option<String> {
        Some(self.decode(&record.notes().1)).filter(|comment| !comment.is_empty())
    }

    pub(crate) fn set_comment(&mut self, position: &Position, comment: &str) -> Result<()> {
        let comment = text::encode(&text::cleaned(comment), self.encoding)?;
        self.change_notes(position, |_, old| *old = comment)
    }

    /// The marks on the next moves. Each stands on every point that a symmetry of the position makes the same.
    pub(crate) fn marks(&self, position: &Position) -> BTreeMap<Point, String> {
        let (Some(record), Ok((_, to_key)), size) = (self.get(position), Key::of(position), position.size()) else {
            return BTreeMap::new();
        };
        let marks = record.notes().0.into_iter().filter(|mark| size.contains(mark.0));
        let images = marks.flat_map(|(point, text)| {
            let (point, text) = (to_key.inverse().apply(point, size), self.decode(&text));
            Symmetry::keeping(position).map(move |symmetry| (symmetry.apply(point, size), text.clone()))
        });
        images.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// An empty mark removes the old one. A mark can hold no white space, so `_` takes its place.
    pub(crate) fn set_mark(&mut self, position: &Position, point: Point, mark: &str) -> Result<()> {
        let mark = text::encode(&text::cleaned(mark).replace(char::is_whitespace, "_"), self.encoding)?;
        let (size, to_key) = (position.size(), Key::of(position)?.1);
        let keeping: Vec<_> =
            Symmetry::keeping(position).map(|each| to_key.inverse().then(each).then(to_key)).collect();
        let mut images: Vec<_> = keeping.iter().map(|each| each.apply(to_key.apply(point, size), size)).collect();
        self.change_notes(position, |marks, _| {
            marks.retain(|(point, _)| !images.contains(point));
            images.iter_mut().for_each(|image| *image = where_rapfi_looks(*image, &keeping, size));
            images.sort();
            images.dedup();
            marks.extend(images.iter().filter(|_| !mark.is_empty()).map(|&image| (image, mark.clone())));
        })
    }

    pub(crate) fn clear_marks(&mut self, position: &Position) -> Result<()> {
        self.change_notes(position, |marks, _| marks.clear())
    }

    fn change_notes(
        &mut self,
        position: &Position,
        change: impl FnOnce(&mut Vec<(Point, Vec<u8>)>, &mut Vec<u8>),
    ) -> Result<()> {
        let mut record = self.get(position).cloned().unwrap_or_else(Record::blank);
        let (mut marks, mut comment) = record.notes();
        change(&mut marks, &mut comment);
        record.set_notes(&marks, &comment);
        // Rapfi would save a bare key without its text.
        record.label = if record.label == 0 { Record::NO_LABEL } else { record.label };
        self.put(Key::of(position)?.0, record)
    }

    fn put(&mut self, key: Key, record: Record) -> Result<()> {
        ensure!(record.text.len() <= MAX_TEXT_BYTES, "a position's texts are over the limit of {MAX_TEXT_BYTES} bytes");
        self.records.insert(key, record);
        Ok(())
    }

    /// Adds another's records. Where both have a position, the one that knows more gives the value, and texts are joined.
    pub(crate) fn merge(&mut self, other: &Self) -> Result<()> {
        for (key, new) in &other.records {
            let recoded = |bytes: Vec<u8>| match other.encoding == self.encoding {
                true => Ok(bytes),
                false => text::encode(&other.decode(&bytes), self.encoding),
            };
            let mut record = self.records.get(key).cloned().unwrap_or_default();
            record.learn_from(new);
            if record.text.is_empty() && other.encoding == self.encoding {
                record.text.clone_from(&new.text);
            } else {
                let ((mut marks, mut comment), (new_marks, new_comment)) = (record.notes(), new.notes());
                for (point, mark) in new_marks {
                    if marks.iter().all(|known| known.0 != point) {
                        marks.push((point, recoded(mark)?));
                    }
                }
                if !self.decode(&comment).contains(&other.decode(&new_comment)) {
                    comment.extend((!comment.is_empty()).then_some(b'\n').into_iter().chain(recoded(new_comment)?));
                }
                record.set_notes(&marks, &comment);
            }
            self.put(key.clone(), record)?;
        }
        Ok(())
    }

    fn decode(&self, bytes: &[u8]) -> String {
        text::cleaned(&self.encoding.decode_without_bom_handling(bytes).0)
    }
}

/// Rapfi goes once through the symmetries that keep the position, and moves to each image that is lower.
fn where_rapfi_looks(point: Point, keeping: &[Symmetry], size: Size) -> Point {
    /// Rapfi's order, by place in [`Symmetry::all`]: the three turns, then the four mirrors.
    const ORDER: [usize; 7] = [5, 3, 6, 2, 1, 4, 7];
    let symmetries = ORDER.into_iter().filter_map(|index| Symmetry::all(size).nth(index));
    symmetries
        .filter(|symmetry| keeping.contains(symmetry))
        .fold(point, |point, symmetry| std::cmp::min_by_key(point, symmetry.apply(point, size), |at| (at.y, at.x)))
}
