//! From a database to a tree of variations, and back.

use anyhow::Result;

use super::key::Key;
use super::record::Record;
use super::store::Database;
use crate::game::{Position, Rule, Size, SymmetricKey};
use crate::record::merge::Merger;
use crate::record::omission::{Omission, Omissions};
use crate::record::tree::{Move, Note};
use crate::record::walk::{Effect, Visit};
use crate::record::{Format, Game, MoveValue};

impl Database {
    /// The records of one rule and board as a tree, in which a move's label is its mark and then its value.
    /// A position that no record leads to is reached by moves that go outwards from the centre.
    pub(crate) fn to_game(&self, rule: Rule, size: Size) -> Result<Game> {
        let like = Game { rule: Some(rule), source: Some((Format::Db, self.encoding)), ..Game::new(size) };
        let mut merger = Merger::new(&Position::new(rule, size), &like);
        let records = self.records().filter(|(key, _)| key.game() == Some((rule, size)));
        for (position, record) in records.filter_map(|(key, record)| Some((key.position()?, record))) {
            self.link(&position, record, &mut merger)?;
            let key = SymmetricKey::of(&position);
            merger.annotate(&key, Note::Comment, &self.comment(record).unwrap_or_default())?;
            for (point, mark) in self.marks(&position) {
                if self.child(&position, point).is_none() {
                    merger.annotate(&key, Note::Label(point), &mark)?;
                }
            }
        }
        Ok(merger.finish())
    }

    /// Adds the moves into a position.
    fn link(&self, position: &Position, record: &Record, merger: &mut Merger) -> Result<()> {
        let (key, color) = (SymmetricKey::of(position), !position.to_move());
        let last_moves = || position.stones().filter(|stone| stone.1 == color).map(|stone| stone.0);
        if !last_moves().any(|point| merger.holds(&key.before(point))) {
            position.stones().fold(SymmetricKey::empty(position.size()), |from, (point, color)| {
                merger.link(&from, Move { color, point: Some(point) });
                from.after(color, Some(point))
            });
        }
        let value = record.move_value().map_or_else(|| record.shown(), |value| value.to_string());
        for point in last_moves() {
            if merger.holds(&key.before(point)) {
                let mut parent = position.clone();
                parent.take_back(point)?;
                merger.link(&key.before(point), Move { color, point: Some(point) });
                let mark = self.marks(&parent).remove(&point).unwrap_or_default();
                merger.annotate(&key.before(point), Note::Label(point), &format!("{mark} {value}"))?;
            }
        }
        Ok(())
    }

    /// Adds each position of a game, with its comment, and its labels as marks and values.
    fn add_tree(&mut self, game: &Game, omissions: &mut Omissions) -> Result<()> {
        Key::of(&Position::new(game.rule().unwrap_or_default(), game.size))?;
        let (mut path, mut added) = (Vec::<Position>::new(), Ok(()));
        game.walk(0, |Visit { depth, place, effect }| {
            if depth > path.len() || added.is_err() {
                return;
            }
            path.truncate(depth);
            let position = match (effect, path.last()) {
                (Effect::Position(position), _) => Some(*position),
                (Effect::Move(Move { color, point }), Some(parent)) => {
                    parent.after(point).ok().filter(|_| color == parent.to_move())
                }
                (_, parent) => parent.cloned(),
            };
            match position.filter(|position| Key::of(position).is_ok()) {
                Some(position) => {
                    added = self.add_notes(&position, game.tree.notes(place.game_and_node().1));
                    path.push(position);
                }
                None => _ = omissions.insert(Omission::Passes),
            }
        });
        added
    }

    fn add_notes<'a>(&mut self, position: &Position, notes: impl Iterator<Item = (Note, &'a str)>) -> Result<()> {
        self.entry(position)?;
        for (note, text) in notes {
            match note {
                Note::Comment => {
                    let old = self.get(position).and_then(|record| self.comment(record)).unwrap_or_default();
                    if !old.contains(text) {
                        self.set_comment(position, &format!("{old}\n{text}"))?;
                    }
                }
                Note::Label(point) => {
                    let (mark, value) = MoveValue::split_label(text);
                    if !mark.is_empty() {
                        self.set_mark(position, point, mark)?;
                    }
                    if let (Some(value), Ok(child)) = (value, position.after(Some(point))) {
                        self.learn(&child, value, 0)?;
                    }
                }
                Note::Property => {}
            }
        }
        Ok(())
    }

    /// Adds a game, or the very records that it was made of.
    pub(crate) fn add_game(&mut self, game: &Game, omissions: &mut Omissions) -> Result<()> {
        match &game.records {
            Some(records) => self.merge(records),
            None => self.add_tree(game, omissions),
        }
    }
}
