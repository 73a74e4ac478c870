//! Incremental state for each ply of a board's line, updated lazily.

use crate::board::{Board, Delta};

/// The same number of items for each ply.
pub(super) struct Stack<T> {
    items: Vec<T>,
    per_ply: usize,
    /// The positions that the items are for, from the first ply on. The starting position never changes.
    keys: Vec<u64>,
}

impl<T: Copy> Stack<T> {
    pub(super) fn new(at_start: Vec<T>) -> Self {
        Self { per_ply: at_start.len(), items: at_start, keys: Vec::new() }
    }

    #[inline]
    pub(super) fn at(&self, ply: usize) -> &[T] {
        &self.items[ply * self.per_ply..][..self.per_ply]
    }

    /// The items of the board's position. From the last ply that still holds, each is copied and given to `update`.
    #[inline]
    pub(super) fn catch_up(&mut self, board: &Board, update: impl Fn(&Delta, &mut [T])) -> &[T] {
        let holds = |&ply: &usize| self.keys[ply - 1] == board.delta(ply).key();
        let known = (1..board.ply().min(self.keys.len()) + 1).rfind(holds).unwrap_or(0);
        for ply in known + 1..board.ply() + 1 {
            let (delta, start) = (board.delta(ply), ply * self.per_ply);
            if let Some(key) = self.keys.get_mut(ply - 1) {
                *key = delta.key();
                self.items.copy_within(start - self.per_ply..start, start);
            } else {
                self.keys.push(delta.key());
                self.items.extend_from_within(start - self.per_ply..);
            }
            update(delta, &mut self.items[start..][..self.per_ply]);
        }
        self.at(board.ply())
    }
}
