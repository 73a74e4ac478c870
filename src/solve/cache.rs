//! The strategies that a thread has lately shown to win, and where.

use std::rc::Rc;

use super::strategy::Strategy;
use super::zone::{Windows, Zone};
use crate::board::CellSet;
use crate::game::Color;

/// About what one slot of each list below takes, with the entries that it keeps alive.
const SLOT_BYTES: usize = 2200;

/// A strategy that wins in the current position.
#[derive(Clone)]
pub(super) struct Win {
    pub(super) strategy: Strategy,
    pub(super) zone: Zone,
}

struct CachedWin {
    key: u64,
    stones: [CellSet; 2],
    attacker: Color,
    win: Win,
}

/// In each list, a new entry replaces an old one in the same slot.
pub(super) struct StrategyCache {
    by_position: Vec<Option<Rc<CachedWin>>>,
    /// A position with few stones, which later ones may add to.
    by_strategy: Vec<Option<Rc<CachedWin>>>,
    /// One copy of each recent strategy, for all that need it to share.
    shared: Vec<Option<Strategy>>,
}

impl StrategyCache {
    pub(super) fn new(bytes: usize) -> Self {
        let slots = (bytes / SLOT_BYTES).max(1);
        Self { by_position: vec![None; slots], by_strategy: vec![None; slots], shared: vec![None; 8 * slots] }
    }

    pub(super) fn at(&self, key: u64) -> Option<&Win> {
        let entry = self.by_position[slot(key, &self.by_position)].as_ref();
        entry.filter(|entry| entry.key == key).map(|entry| &entry.win)
    }

    /// The strategy, if it won with fewer stones and can bear the rest. Only in freestyle do its own never harm it.
    pub(super) fn with_fewer_stones(&self, strategy: &Strategy, windows: &Windows, is_freestyle: bool) -> Option<Win> {
        let entry = self.barer(strategy, windows)?;
        let [ours, theirs] =
            [windows.attacker, !windows.attacker].map(|side| windows.stones[side] - entry.stones[side]);
        let zone = (is_freestyle || ours.is_empty()).then(|| entry.win.zone.after(ours, theirs, windows))??;
        Some(Win { strategy: strategy.clone(), zone })
    }

    pub(super) fn keep(&mut self, key: u64, win: &Win, windows: &Windows) {
        let entry = Rc::new(CachedWin { key, stones: windows.stones, attacker: windows.attacker, win: win.clone() });
        if self.barer(&win.strategy, windows).is_none() {
            let slot = slot(win.strategy.hash(), &self.by_strategy);
            self.by_strategy[slot] = Some(entry.clone());
        }
        let slot = slot(key, &self.by_position);
        self.by_position[slot] = Some(entry);
    }

    pub(super) fn share(&mut self, strategy: Strategy) -> Strategy {
        let slot = slot(strategy.hash(), &self.shared);
        let known = self.shared[slot].take().filter(|known| *known == strategy);
        self.shared[slot].insert(known.unwrap_or(strategy)).clone()
    }

    fn barer(&self, strategy: &Strategy, windows: &Windows) -> Option<&CachedWin> {
        self.by_strategy[slot(strategy.hash(), &self.by_strategy)].as_deref().filter(|entry| {
            entry.win.strategy == *strategy
                && entry.attacker == windows.attacker
                && Color::BOTH.into_iter().all(|side| (entry.stones[side] - windows.stones[side]).is_empty())
        })
    }
}

fn slot<T>(hash: u64, list: &[T]) -> usize {
    ((u128::from(hash) * list.len() as u128) >> 64) as usize
}
