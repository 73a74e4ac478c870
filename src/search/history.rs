//! Which moves have lately refuted others.

use super::ONE_PLY;
use super::tendency::Tendency;
use crate::board::{Board, ByCell, Cell, Threat};

const MAX_BONUS: i32 = 400;

/// By cell, side, and whether the move attacks.
pub(super) struct History(Box<ByCell<[[Tendency; 2]; 2]>>);

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new(ByCell::filled(Default::default())))
    }

    /// From `-weight` to `weight`.
    #[inline(always)]
    pub(super) fn score(&self, board: &Board, cell: Cell, weight: i32) -> i32 {
        self.0[cell][board.to_move()][kind(board, cell)].get() * weight / Tendency::LIMIT
    }

    /// Rewards the move that caused a cutoff at this depth, at the cost of those tried before it.
    pub(super) fn learn(&mut self, board: &Board, refutation: Cell, failures: &[Cell], depth: i32) {
        let bonus = (depth + ONE_PLY).min(MAX_BONUS);
        let mut nudge = |cell, push| self.0[cell][board.to_move()][kind(board, cell)].nudge(push);
        nudge(refutation, bonus);
        failures.iter().for_each(|&cell| nudge(cell, -bonus));
    }
}

fn kind(board: &Board, cell: Cell) -> usize {
    usize::from(board.threat(board.to_move(), cell) >= Threat::Three)
}
