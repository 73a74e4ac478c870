//! The search for a way to keep the attacker from winning. Each line ends in a pairing, or in the holder's own win.

use super::pairing::pairing;
use super::{Field, Notes};
use crate::board::Cell;
use crate::game::Color;
use crate::solve::strategy::{Answer, Strategy};

pub(super) struct Search<'a> {
    field: Field<'a>,
    notes: Notes<Option<Strategy>>,
    /// Whether the attacker cannot be held.
    pub(super) is_finished: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(field: Field<'a>, bytes: usize) -> Self {
        Self { field, notes: Notes::new(bytes, 0), is_finished: false }
    }

    pub(super) fn run(&mut self, to_move: Color, nodes: u64) -> Option<Strategy> {
        self.field.allow(nodes);
        let strategy = if to_move == self.field.windows.attacker { self.meet_every_move(None) } else { self.hold() };
        self.is_finished = !self.field.is_spent();
        strategy
    }

    fn hold(&mut self) -> Option<Strategy> {
        let (field, us) = (&self.field, !self.field.windows.attacker);
        if field.windows.empty().is_empty() {
            return Some(Strategy::new(None, Vec::new(), None));
        }
        if let Some(cell) = field.within(us, 1).iter().next() {
            return Some(Strategy::new(Some(cell), Vec::new(), None));
        }
        if let Some(known) = self.notes.get(field.key) {
            return known.clone();
        }
        let (key, nodes_before, blocks) = (field.key, field.budget.nodes(), field.within(!us, 1));
        let moves = field.ranked(if blocks.is_empty() { field.windows.empty() } else { blocks });
        let mut strategy = None;
        for cell in moves {
            self.field.make(cell, us);
            strategy = self.meet_every_move(Some(cell));
            self.field.undo(cell, us);
            if strategy.is_some() {
                break;
            } else if self.field.is_spent() {
                return None;
            }
        }
        self.notes.put(key, strategy.clone(), self.field.budget.nodes() - nodes_before);
        strategy
    }

    fn meet_every_move(&mut self, played: Option<Cell>) -> Option<Strategy> {
        let (field, attacker) = (&self.field, self.field.windows.attacker);
        if !field.within(attacker, 1).is_empty() || field.is_spent() {
            return None;
        }
        if let Some(pairs) = pairing(&field.windows) {
            return Some(Strategy::new(played, pairs.into_iter().map(|[a, b]| Answer::Pair(a, b)).collect(), None));
        }
        if field.ply + 2 > field.budget.plies {
            return None;
        }
        let mut answers = Vec::new();
        for cell in field.ranked(field.windows.empty()) {
            self.field.make(cell, attacker);
            let strategy = self.hold();
            self.field.undo(cell, attacker);
            answers.push((cell, strategy?));
        }
        // The commonest answer is written once.
        let count = |strategy: &Strategy| answers.iter().filter(|(_, other)| other == strategy).count();
        let commonest = answers.iter().map(|(_, strategy)| strategy).max_by_key(|strategy| count(strategy)).cloned();
        let answers = answers.into_iter().map(|(cell, strategy)| Answer::Strategy(cell, strategy)).collect();
        Some(Strategy::new(played, answers, commonest))
    }
}
