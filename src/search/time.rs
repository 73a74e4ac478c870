//! Time management: how much of a game's time a move gets.

use super::value::Value;
use crate::board::{Board, Cell};
use crate::budget::Budget;

/// A forced move gets only a glance, so that the score shown with it means something.
const FORCED_MOVE_NODES: u64 = 30_000;

#[derive(Default)]
pub(super) struct TimeManager {
    stones: i32,
    /// The last best move, and a mean of the values that favours the latest.
    settled: Option<(Cell, Value)>,
    /// Rises with each new best move, and fades.
    instability: i32,
    is_hurried: bool,
}

impl TimeManager {
    pub(super) fn new(board: &Board) -> Self {
        Self { stones: board.size().area() as i32 - board.empty().len() as i32, ..Self::default() }
    }

    /// Cuts a game's move short, as there is nothing to decide.
    pub(super) fn hurry(&mut self, budget: &mut Budget) {
        if budget.soft_time.is_some() && !std::mem::replace(&mut self.is_hurried, true) {
            (budget.time, budget.nodes) = (budget.time / 4, budget.nodes.min(FORCED_MOVE_NODES));
        }
    }

    /// Takes in an iteration's result, and tells whether the soft limit leaves time to begin another.
    pub(super) fn allows_iteration(&mut self, budget: &Budget, best: Cell, value: Value) -> bool {
        let is_same = self.settled.is_some_and(|(cell, _)| cell == best);
        self.instability = self.instability / 2 + if is_same { 0 } else { 60 };
        let fall = (self.settled.map_or(0, |(_, mean)| mean) - value).clamp(-60, 240) / 3;
        self.settled = Some((best, self.settled.map_or(value, |(_, mean)| (2 * mean + value) / 3)));
        // Most games are settled in their first twenty moves. One that has lasted is likely to last much longer.
        let percentage = ((60 + self.instability + fall) * 96 / (88 + self.stones)) as u32;
        budget.soft_time.is_none_or(|soft| budget.elapsed() < (soft / 100).saturating_mul(percentage))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::budget::NEVER;
    use crate::limits::{Clock, Limits};

    #[test]
    fn only_a_game_is_hurried_and_only_once() {
        let minute = Duration::from_secs(60);
        for (limits, share) in [(Limits::time(minute), 1), (Limits { turn_time: Some(minute), ..Limits::default() }, 4)]
        {
            let (mut manager, mut budget) = (TimeManager::default(), Budget::start(&limits, &NEVER));
            let whole = budget.time;
            (0..2).for_each(|_| manager.hurry(&mut budget));
            assert_eq!(budget.time, whole / share);
        }
    }

    #[test]
    fn a_new_best_move_or_a_falling_value_gets_more_time_and_a_long_game_less() {
        let limits = Limits { clock: Clock::new(|| Duration::from_secs(1000)), ..Limits::default() };
        let is_allowed = |seconds: u64, best, value, stones| {
            let (started, soft_time) = (Duration::from_secs(1000 - seconds), Some(Duration::from_secs(100)));
            let (mut manager, budget) = (
                TimeManager { stones, ..TimeManager::default() },
                Budget { started, soft_time, ..Budget::start(&limits, &NEVER) },
            );
            (0..8).for_each(|_| _ = manager.allows_iteration(&budget, Cell::from_bits(0), 100));
            manager.allows_iteration(&budget, Cell::from_bits(best), value)
        };
        let seconds =
            [(0, 100, 8), (1, 100, 8), (0, -50, 8), (0, 900, 8), (0, 100, 104)].map(|(best, value, stones)| {
                (0..1000).take_while(|&seconds| is_allowed(seconds, best, value, stones)).count()
            });
        assert_eq!(seconds, [60, 120, 110, 40, 30]);
    }
}
