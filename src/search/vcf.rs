//! VCF, the victory by continuous fours, and the leaves of the search, which look for one.
//!
//! The solver's VCF gathers the defences and keeps no distance. This one returns the plies to the five, which every
//! announced win needs.

use super::Search;
use super::transposition::{Bound, TableEntry};
use super::value::{MAX_PLY, Value, plies_to_five, win_in};
use crate::board::{Cell, CellSet, Threat};

/// The most fours that one look may try in all. On a crowded board their orders are past counting.
const MAX_FOURS: u32 = 100;
/// The same for the look for the quickest VCF, which is made only at the root and only once a win is certain.
const MAX_FOURS_AT_ROOT: u32 = 1500;

/// What bounds one look for a VCF.
struct Reach {
    fours_left: u32,
    /// The five must come by this ply, counted from the root.
    last_ply: i32,
}

impl Search<'_> {
    /// The value of a position with no static win and no four to block. `entry` is what the table holds for it.
    pub(super) fn leaf(&mut self, beta: Value, entry: Option<TableEntry>) -> Value {
        let estimate = self.estimate(entry);
        let eval = self.corrected(estimate);
        let stands_pat = eval >= beta;
        let (value, best) = match if stands_pat { None } else { self.vcf() } {
            Some((value, cell)) => (value, Some(cell)),
            None => (eval, None),
        };
        if entry.is_none_or(|entry| entry.depth == 0) || best.is_some() {
            let bound = Bound { is_lower: true, is_upper: !stands_pat };
            self.store(TableEntry { value, bound, estimate, depth: 0, best, was_pv: false });
        }
        value
    }

    /// Whether the opponent answers this move with a VCF, as the leaves look for it.
    pub(crate) fn loses_to_vcf(&mut self, cell: Cell) -> bool {
        self.make(cell);
        let loses = self.board.static_win().is_some() || self.vcf().is_some();
        self.board.undo();
        loses
    }

    /// A VCF, and its first move.
    pub(super) fn vcf(&mut self) -> Option<(Value, Cell)> {
        self.attack(None, &mut Reach { fours_left: MAX_FOURS, last_ply: MAX_PLY as i32 })
    }

    /// The quickest VCF that begins with an `allowed` move. It misses no win in three plies.
    pub(super) fn quickest_vcf(&mut self, allowed: CellSet) -> Option<(Value, Cell)> {
        let (fours, ply) = (self.fours() & allowed, self.ply());
        let any = self.try_fours(fours, None, &mut Reach { fours_left: MAX_FOURS, last_ply: MAX_PLY as i32 });
        let slowest = any.map_or(ply + 3, |(value, _)| plies_to_five(value) as i32 - 2);
        let mut reach = Reach { fours_left: MAX_FOURS_AT_ROOT, last_ply: 0 };
        let quicker = (ply + 3..=slowest).step_by(2).find_map(|last_ply| {
            reach.last_ply = last_ply;
            self.try_fours(fours, None, &mut reach)
        });
        quicker.or(any)
    }

    fn attack(&mut self, previous: Option<Cell>, reach: &mut Reach) -> Option<(Value, Cell)> {
        let us = self.board.to_move();
        let weakest = if self.board.rule().has_fouls_for(!us) { Threat::Four } else { Threat::FourPlus };
        let is_hopeless = !self.board.faces_four() && !self.board.counts(us).has_at_least(weakest);
        if is_hopeless { None } else { self.try_fours(self.fours(), previous, reach) }
    }

    /// The mover's fours, without those that leave a four of the opponent unblocked.
    fn fours(&self) -> CellSet {
        let fours = *self.board.forcing(self.board.to_move());
        if self.board.faces_four() { self.board.blocks() & fours } else { fours }
    }

    /// Each four must build on the one before, which keeps unrelated fours from being tried in every order.
    fn try_fours(&mut self, fours: CellSet, previous: Option<Cell>, reach: &mut Reach) -> Option<(Value, Cell)> {
        if self.ply() + 3 > reach.last_ply {
            return None;
        }
        let us = self.board.to_move();
        let (may_force_foul, must_block) = (self.board.rule().has_fouls_for(!us), self.board.faces_four());
        for cell in fours.iter() {
            let leads_on = || {
                self.board.four_leads_on(cell)
                    || may_force_foul && self.board.blocks_after(us, cell).any(|block| self.board.is_foul(!us, block))
            };
            let is_promising =
                must_block || previous.is_none_or(|previous| previous.shares_row_with(cell)) && leads_on();
            if !is_promising || self.board.is_foul(us, cell) || self.meter.must_stop() {
                continue;
            }
            reach.fours_left = reach.fours_left.checked_sub(1)?;
            self.make(cell);
            let win = self.defend(if must_block { None } else { Some(cell) }, reach);
            self.board.undo();
            if let Some(value) = win {
                return Some((value, cell));
            }
        }
        None
    }

    /// The attacker's value, if every block loses.
    fn defend(&mut self, four: Option<Cell>, reach: &mut Reach) -> Option<Value> {
        let us = self.board.to_move();
        if self.board.counts(us).has(Threat::Five) {
            return None;
        }
        let mut slowest = win_in(self.ply() + 2);
        for block in self.board.blocks().iter() {
            if !self.board.is_foul(us, block) {
                self.make(block);
                let five_at = self.board.static_win().map(|plies| self.ply() + plies);
                let at_once = five_at.filter(|&ply| ply <= reach.last_ply).map(win_in);
                let win = at_once.or_else(|| Some(self.attack(four, reach)?.0));
                self.board.undo();
                slowest = slowest.min(win?);
            }
        }
        Some(slowest)
    }
}
