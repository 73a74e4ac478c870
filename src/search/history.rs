//! The history heuristic: which moves have lately refuted others.

use super::ONE_PLY;
use crate::board::{Board, ByCell, Cell, Threat};

const MAX_BONUS: i32 = 400;

/// A number that follows recent evidence, from `-LIMIT` to `LIMIT`.
#[derive(Clone, Copy, Default)]
pub(super) struct HistoryEntry(i16);

impl HistoryEntry {
    pub(super) const LIMIT: i32 = 1024;

    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    /// Moves it towards a limit, more slowly the nearer it is. `push` must lie within the limits.
    pub(super) fn nudge(&mut self, push: i32) {
        self.0 += (push - self.get() * push.abs() / Self::LIMIT) as i16;
    }
}

/// By side, cell, and whether the move attacks.
pub(super) struct MoveHistory(Box<[ByCell<[HistoryEntry; 2]>; 2]>);

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self(Box::new([const { ByCell::filled([HistoryEntry(0); 2]) }; 2]))
    }

    /// A move's score, from `-weight` to `weight`.
    #[inline]
    pub(super) fn score(&self, board: &Board, cell: Cell, weight: i32) -> i32 {
        let us = board.to_move();
        self.0[us][cell][kind(board.threat(us, cell))].get() * weight / HistoryEntry::LIMIT
    }

    /// Rewards the best move of a search of this depth, at the cost of those that failed low.
    pub(super) fn learn(&mut self, board: &Board, best: Option<Cell>, failures: &[Cell], depth: i32) {
        let bonus = (depth + ONE_PLY).min(MAX_BONUS);
        // Where all moves fail, the position is more to blame than they are.
        let malus = if best.is_some() { bonus } else { bonus / 4 };
        let us = board.to_move();
        let mut nudge = |cell, push| self.0[us][cell][kind(board.threat(us, cell))].nudge(push);
        best.into_iter().for_each(|cell| nudge(cell, bonus));
        failures.iter().for_each(|&cell| nudge(cell, -malus));
    }
}

fn kind(threat: Threat) -> usize {
    usize::from(threat >= Threat::Three)
}
