//! The transposition table of the m,n,k searches.

use std::collections::HashMap;

/// What a search knows by the position's key. When it is full, it forgets the half that was cheaper to find out.
pub(super) struct Memo<T> {
    entries: HashMap<u64, (T, u64)>,
    most: usize,
}

impl<T> Memo<T> {
    /// An entry also keeps `heap_bytes` alive.
    pub(super) fn new(bytes: usize, heap_bytes: usize) -> Self {
        Self { entries: HashMap::new(), most: (bytes / (3 * size_of::<(u64, T, u64)>() + heap_bytes)).max(2) }
    }

    pub(super) fn get(&self, key: u64) -> Option<&T> {
        self.entries.get(&key).map(|(note, _)| note)
    }

    pub(super) fn put(&mut self, key: u64, note: T, nodes: u64) {
        if self.entries.len() >= self.most {
            let mut costs: Vec<_> = self.entries.values().map(|&(_, nodes)| nodes).collect();
            let median = *costs.select_nth_unstable(self.most / 2).1;
            self.entries.retain(|_, (_, nodes)| *nodes > median);
        }
        self.entries.insert(key, (note, nodes));
    }
}
