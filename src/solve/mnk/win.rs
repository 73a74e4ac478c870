//! The search for a win: ever more quiet moves, and relevance zones for the replies.

use super::{Field, Notes};
use crate::board::Cell;
use crate::game::Color;
use crate::solve::memory::Win;
use crate::solve::strategy::{Answer, Strategy};

pub(super) struct Search<'a> {
    field: Field<'a>,
    /// A win, or the most quiet moves with which there is none.
    notes: Notes<Result<Win, usize>>,
    /// How many moves may be played that make no direct threat and block none.
    quiet_moves: usize,
    /// Whether there is no win.
    pub(super) is_finished: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(field: Field<'a>, bytes: usize) -> Self {
        Self { field, notes: Notes::new(bytes, 200), quiet_moves: 0, is_finished: false }
    }

    pub(super) fn run(&mut self, to_move: Color, nodes: u64) -> Option<Strategy> {
        self.field.allow(nodes);
        let plies = self.field.windows.empty().len() as usize;
        let plies = plies.min(self.field.budget.plies);
        while !self.is_finished {
            let win = match to_move == self.field.windows.attacker {
                true => self.attack(self.quiet_moves),
                false => self.defend(None, self.quiet_moves),
            };
            if win.is_some() || self.field.is_spent() {
                return win.map(|win| win.strategy);
            }
            self.quiet_moves += 1;
            self.is_finished = 2 * self.quiet_moves > plies;
        }
        None
    }

    fn attack(&mut self, quiet_moves: usize) -> Option<Win> {
        let (field, us) = (&self.field, self.field.windows.attacker);
        if let Some(cell) = field.within(us, 1).iter().next() {
            return Some(Win {
                strategy: Strategy::new(Some(cell), Vec::new(), None),
                zone: field.windows.zone_of_win(cell),
            });
        }
        match self.notes.get(field.key) {
            Some(Ok(win)) => return Some(win.clone()),
            Some(&Err(most)) if most >= quiet_moves => return None,
            _ if field.ply + 3 > field.budget.plies => return None,
            _ => {}
        }
        let (key, nodes_before) = (field.key, field.budget.nodes());
        let (blocks, threats) = (field.within(!us, 1), field.within(us, 2));
        let moves = if blocks.is_empty() { field.within(us, quiet_moves + 2) } else { blocks };
        let mut win = None;
        for cell in field.ranked(moves) {
            let is_quiet = blocks.is_empty() && !threats.contains(cell);
            self.field.make(cell, us);
            win = self.defend(Some(cell), quiet_moves - usize::from(is_quiet));
            self.field.undo(cell, us);
            if win.is_some() {
                break;
            } else if self.field.is_spent() {
                return None;
            }
        }
        self.notes.put(key, win.clone().ok_or(quiet_moves), self.field.budget.nodes() - nodes_before);
        win
    }

    fn defend(&mut self, played: Option<Cell>, quiet_moves: usize) -> Option<Win> {
        let us = !self.field.windows.attacker;
        if !self.field.within(us, 1).is_empty() {
            return None;
        }
        // The simplest win after a pass has the smallest zone.
        let Win { strategy: otherwise, mut zone } = (0..=quiet_moves).find_map(|fewer| self.attack(fewer))?;
        let (critical, mut answers) = (zone.before_pass(&self.field.windows), Vec::new());
        for cell in self.field.ranked(critical) {
            self.field.make(cell, us);
            let win = self.attack(quiet_moves);
            self.field.undo(cell, us);
            let win = win?;
            zone.include(&win.zone);
            answers.push(Answer::Strategy(cell, win.strategy));
        }
        zone.reserved.extend(played);
        Some(Win { strategy: Strategy::new(played, answers, Some(otherwise)), zone })
    }
}
