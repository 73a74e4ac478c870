//! The solver's VCF, played out to the five so that the defences against it are known.
//!
//! The alpha-beta search has one of its own, and `search/vcf.rs` says why.

use arrayvec::ArrayVec;

use super::table::{HOPELESS, PROVEN, ProofTable};
use crate::board::{Board, Cell, CellSet, Threat};
use crate::game::Size;
use crate::meter::Meter;

pub(super) struct Vcf {
    pub(super) first: Cell,
    /// The cells that it uses, and those where the defender could answer one of its fours with a four.
    pub(super) defences: CellSet,
}

pub(super) struct VcfSearch<'a, 'b> {
    board: &'a mut Board,
    meter: &'a mut Meter<'b>,
    last_node: u64,
    /// With a table to keep its wins and failures in, it tries all fours in every order.
    table: Option<&'a mut ProofTable>,
}

impl<'a, 'b> VcfSearch<'a, 'b> {
    /// A VCF for the mover, if this many nodes find one.
    pub(super) fn find(
        board: &'a mut Board,
        meter: &'a mut Meter<'b>,
        nodes: u64,
        table: Option<&'a mut ProofTable>,
    ) -> Option<Vcf> {
        Self { board, last_node: meter.nodes() + nodes, meter, table }.attack(None)
    }

    /// Without a table each four must build on the one before, which keeps unrelated ones from being permuted.
    fn attack(&mut self, previous: Option<Cell>) -> Option<Vcf> {
        let (board, us, key) = (&*self.board, self.board.to_move(), self.board.key());
        if board.counts(us).has(Threat::Five) {
            let defences: CellSet = board.cells_with(us, Threat::Five).collect();
            return Some(Vcf { first: defences.iter().next()?, defences });
        }
        let failure_key = key.rotate_left(1);
        let has_failed = || self.table.as_ref().is_some_and(|table| table.get(failure_key).is_some());
        if !self.meter.allows_attack(board.ply()) || !board.counts(us).has_at_least(Threat::Four) || has_failed() {
            return None;
        }
        let must_block = board.faces_four();
        let is_promising = |&cell: &Cell| {
            let may_force_foul = || {
                board.rule().has_fouls_for(!us) && board.blocks_after(us, cell).any(|block| board.is_foul(!us, block))
            };
            let threat = board.threat(us, cell);
            must_block
                || self.table.is_some()
                || threat >= Threat::FourThree
                || (threat >= Threat::FourPlus && board.four_leads_on(cell) || may_force_foul())
                    && previous.is_none_or(|four| four.shares_row_with(cell))
        };
        let fours = if must_block { board.blocks() & *board.forcing(us) } else { *board.forcing(us) };
        let mut fours: ArrayVec<Cell, { Size::MAX_AREA }> = fours.iter().filter(is_promising).collect();
        fours.sort_by_key(|&cell| std::cmp::Reverse(board.threat(us, cell)));
        for &cell in &fours {
            if self.meter.has_reached(self.last_node) {
                return None;
            } else if self.board.is_foul(us, cell) {
                continue;
            }
            self.meter.spend(2);
            self.board.make(cell);
            let defences = self.defend(if must_block { None } else { Some(cell) });
            self.board.undo();
            if let Some(mut defences) = defences {
                self.table.as_mut().map(|table| table.put(key, PROVEN, Some(cell)));
                defences.insert(cell);
                return Some(Vcf { first: cell, defences });
            }
        }
        if let Some(table) = self.table.as_mut().filter(|_| !self.meter.has_reached(self.last_node)) {
            table.put(failure_key, HOPELESS, None);
        }
        None
    }

    fn defend(&mut self, four: Option<Cell>) -> Option<CellSet> {
        let us = self.board.to_move();
        if self.board.counts(us).has(Threat::Five) {
            return None;
        }
        let mut defences = CellSet::default();
        for block in self.board.blocks().iter() {
            if self.board.is_foul(us, block) {
                // One more stone on any of its lines may make the block legal.
                defences.extend(self.board.empty().iter().filter(|&cell| cell.shares_row_with(block)));
                continue;
            }
            self.board.make(block);
            let vcf = self.attack(four);
            self.board.undo();
            defences = defences | vcf?.defences;
        }
        defences.extend(self.board.cells_with(!us, Threat::Five));
        Some(defences | self.board.blocks() | *self.board.forcing(us))
    }
}
