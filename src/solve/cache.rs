//! The strategies that a thread has lately shown to win, and where.

use std::rc::Rc;

use super::strategy::Strategy;
use super::zone::{Windows, Zone};
use crate::board::{Board, CellSet};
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
    stones: [CellSet; 2],
    attacker: Color,
    win: Win,
}

/// The largest strategy that came to it, and the latest of the rest, with the keys of their positions.
type Bucket = [Option<(u64, Rc<CachedWin>)>; 2];

pub(super) struct StrategyCache {
    by_position: Vec<Bucket>,
    /// A position with few stones, which later ones may add to.
    by_strategy: Vec<Option<Rc<CachedWin>>>,
    /// One copy of each recent strategy, for all that need it to share.
    shared: Vec<Option<Strategy>>,
}

impl StrategyCache {
    pub(super) fn new(bytes: usize) -> Self {
        let slots = (bytes / SLOT_BYTES).max(1);
        let by_position = vec![Bucket::default(); slots.div_ceil(2)];
        Self { by_position, by_strategy: vec![None; slots], shared: vec![None; 8 * slots] }
    }

    pub(super) fn at(&self, key: u64) -> Option<&Win> {
        let bucket = &self.by_position[slot(key, &self.by_position)];
        bucket.iter().flatten().find(|entry| entry.0 == key).map(|entry| &entry.1.win)
    }

    /// A win of at most this order without one of the defender's stones, as after a pass, if it can bear that stone.
    pub(super) fn with_a_stone_less(&self, board: &Board, windows: &Windows, order: u8) -> Option<Win> {
        let defender = !windows.attacker;
        windows.stones[defender].iter().find_map(|stone| {
            let win = self.at(board.key_without(defender, stone)).filter(|win| win.strategy.order() <= order)?;
            let zone = win.zone.after(CellSet::default(), [stone].into_iter().collect(), windows)?;
            Some(Win { strategy: win.strategy.clone(), zone })
        })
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
        let entry = Rc::new(CachedWin { stones: windows.stones, attacker: windows.attacker, win: win.clone() });
        if self.barer(&win.strategy, windows).is_none() {
            let slot = slot(win.strategy.hash(), &self.by_strategy);
            self.by_strategy[slot] = Some(entry.clone());
        }
        let slot = slot(key, &self.by_position);
        let [largest, latest] = &mut self.by_position[slot];
        *latest = Some((key, entry));
        if largest.as_ref().is_none_or(|(other, kept)| *other == key || kept.win.strategy.size() <= win.strategy.size())
        {
            std::mem::swap(largest, latest);
        }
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
