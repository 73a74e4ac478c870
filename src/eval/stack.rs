//! The sums for each ply of a board's line, updated lazily.

use super::accumulator::Sums;
use crate::board::{Board, Delta};

/// For each ply, a position's key and its sums. The starting position never changes, so its key is not read.
pub(super) struct Stack(Vec<(u64, Sums)>);

impl Stack {
    pub(super) fn new(at_start: Sums) -> Self {
        Self(vec![(0, at_start)])
    }

    #[inline]
    pub(super) fn at(&self, ply: usize) -> &Sums {
        &self.0[ply].1
    }

    /// From the last ply that still holds, `update` makes the sums after some moves from those before them.
    #[inline]
    pub(super) fn catch_up(&mut self, board: &Board, update: impl Fn(&[Delta], &Sums, &mut Sums)) {
        let holds = |&ply: &usize| self.0.get(ply).is_some_and(|&(key, _)| key == board.delta(ply).key());
        let mut known = (1..board.ply() + 1).rfind(holds).unwrap_or(0);
        while self.0.len() <= board.ply() {
            self.grow();
        }
        // The search never scores a position between a four and its block, so that ply is spared a copy of the sums.
        for ply in (known + 1..board.ply() + 1).filter(|&ply| ply == board.ply() || !board.delta(ply).leaves_four()) {
            let [(_, before), .., (key, after)] = &mut self.0[known..ply + 1] else { unreachable!() };
            *key = board.delta(ply).key();
            update(&board.deltas()[known + 1..ply + 1], before, after);
            known = ply;
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.0.extend_from_within(..1);
    }
}
