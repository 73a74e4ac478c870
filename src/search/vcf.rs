//! The leaves of the search: the static evaluation, unless a run of fours wins.

use super::Search;
use super::table::{Bound, Entry};
use super::value::{MAX_PLY, Value, win_in};
use crate::board::{Cell, Threat};

/// The most fours that one look may try in all. On a crowded board their orders are past counting.
const MAX_FOURS: u32 = 100;

impl Search<'_> {
    /// The value of a position with no static win and no four to block. `entry` is what the table holds for it.
    pub(super) fn leaf(&mut self, beta: Value, entry: Option<Entry>) -> Value {
        let estimate = self.estimate(entry);
        let eval = self.corrected(estimate);
        let stands_pat = eval >= beta;
        let (value, best) = match if stands_pat { None } else { self.vcf() } {
            Some((value, cell)) => (value, Some(cell)),
            None => (eval, None),
        };
        if entry.is_none_or(|entry| entry.depth == 0) || best.is_some() {
            let bound = Bound { is_lower: true, is_upper: !stands_pat };
            self.store(Entry { value, bound, estimate, depth: 0, best, was_pv: false });
        }
        value
    }

    /// A win by continuous fours, and its first move.
    pub(super) fn vcf(&mut self) -> Option<(Value, Cell)> {
        let mut fours_left = MAX_FOURS;
        self.attack(None, &mut fours_left)
    }

    /// Each four must build on the one before, which keeps unrelated fours from being tried in every order.
    fn attack(&mut self, previous: Option<Cell>, fours_left: &mut u32) -> Option<(Value, Cell)> {
        let us = self.board.to_move();
        let may_force_foul = self.board.rule().has_fouls_for(!us);
        let weakest = if may_force_foul { Threat::Four } else { Threat::FourPlus };
        let must_block = self.board.faces_four();
        let is_hopeless = !must_block && !self.board.counts(us).has_at_least(weakest);
        if is_hopeless || self.board.ply() + 2 >= MAX_PLY {
            return None;
        }

        let fours = if must_block { self.board.blocks() & *self.board.forcing(us) } else { *self.board.forcing(us) };
        for cell in fours.iter() {
            let leads_on = self.board.threat(us, cell) >= Threat::FourPlus
                || may_force_foul && self.board.blocks_after(us, cell).any(|block| self.board.is_foul(!us, block));
            let is_promising = must_block || leads_on && previous.is_none_or(|previous| previous.shares_row_with(cell));
            if !is_promising || self.board.is_foul(us, cell) || self.must_stop() {
                continue;
            }
            *fours_left = fours_left.checked_sub(1)?;
            self.make(cell);
            let win = self.defend(if must_block { None } else { Some(cell) }, fours_left);
            self.board.undo();
            if let Some(value) = win {
                return Some((value, cell));
            }
        }
        None
    }

    /// The attacker's value, if every block loses.
    fn defend(&mut self, four: Option<Cell>, fours_left: &mut u32) -> Option<Value> {
        let us = self.board.to_move();
        if self.board.counts(us).has(Threat::Five) {
            return None;
        }
        let mut slowest = win_in(self.ply() + 2);
        for block in self.board.blocks().iter() {
            if !self.board.is_foul(us, block) {
                self.make(block);
                let at_once = self.board.static_win().map(|plies| win_in(self.ply() + plies));
                let win = at_once.or_else(|| Some(self.attack(four, fours_left)?.0));
                self.board.undo();
                slowest = slowest.min(win?);
            }
        }
        Some(slowest)
    }
}
