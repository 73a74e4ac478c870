//! The positions that some thread is searching now, so that the others can turn to other moves first.
//!
//! This is the idea of ABDADA (Weill, 1996). A wrong answer costs only time, so nothing is locked.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

pub(super) struct BusyPositions(Box<[AtomicU32]>);

impl BusyPositions {
    pub(super) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }

    /// The position's slot, and the mark that it leaves there.
    fn slot(&self, key: u64) -> (&AtomicU32, u32) {
        (&self.0[key as usize % SLOTS], (key >> 32) as u32 | 1)
    }

    pub(super) fn contains(&self, key: u64) -> bool {
        let (slot, mark) = self.slot(key);
        slot.load(Relaxed) == mark
    }

    /// Marks the position until the result is dropped.
    pub(super) fn enter(&self, key: u64) -> Visit<'_> {
        let (slot, mark) = self.slot(key);
        slot.store(mark, Relaxed);
        Visit(slot)
    }
}

pub(super) struct Visit<'a>(&'a AtomicU32);

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_busy_only_during_its_visit() {
        let (busy, key) = (BusyPositions::new(), 7);
        let visit = busy.enter(key);
        assert!(busy.contains(key) && !busy.contains(key + (1 << 40)));
        drop(visit);
        assert!(!busy.contains(key));
    }
}
