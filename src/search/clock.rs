//! When to stop.

use std::time::{Duration, Instant};

use super::value::Value;
use crate::board::Cell;

/// The time that one search may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    started: Instant,
    /// The search is cut off here.
    limit: Duration,
    /// In a game, the time that an ordinary move deserves.
    share: Option<Duration>,
    is_hurried: bool,
}

impl Clock {
    /// A clock that starts now. `time` is for analysis, the other two for a game.
    pub(crate) fn start(time: Option<Duration>, turn_time: Option<Duration>, time_left: Option<Duration>) -> Self {
        let turn = turn_time.map_or(Duration::MAX, less_safety_margin);
        // The reserve pays for the pipe and the manager on every remaining move of a long game.
        let left = time_left.map_or(Duration::MAX, |left| left.saturating_sub(Duration::from_millis(150)));
        let limit = time.unwrap_or(Duration::MAX).min(turn).min(left / 5);
        let is_game = turn_time.is_some() || time_left.is_some();
        Self { started: Instant::now(), limit, share: is_game.then_some(left / 18), is_hurried: false }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Cuts a game's move short, as there is nothing to decide. Returns whether this is a game.
    pub(super) fn hurry(&mut self) -> bool {
        if self.share.is_some() && !self.is_hurried {
            (self.limit, self.is_hurried) = (self.limit / 4, true);
        }
        self.is_hurried
    }

    /// The same clock, which only cuts the search off and never ends it early.
    pub(super) fn deadline(self) -> Self {
        Self { share: None, ..self }
    }

    /// The same clock, with its time up.
    pub(super) fn run_out(self) -> Self {
        Self { limit: Duration::ZERO, ..self }
    }

    /// The same clock, with a moment more than it has left. A game's safety margin pays for it.
    pub(super) fn with_overtime(self) -> Self {
        let moment = Duration::from_millis(if self.share.is_some() { 1 } else { 5 });
        Self { limit: self.limit.max(self.elapsed()).saturating_add(moment), ..self }
    }

    pub(super) fn is_up(&self) -> bool {
        self.elapsed() >= self.limit
    }

    /// Whether to begin another iteration, given the latest from [`Unrest::after`].
    pub(super) fn allows_iteration(&self, unrest: u32) -> bool {
        !self.is_up() && self.share.is_none_or(|share| self.elapsed() < (share / 100).saturating_mul(unrest))
    }
}

/// How far the iterations so far disagree.
#[derive(Default)]
pub(super) struct Unrest {
    /// The last best move, and a mean of the values that favours the latest.
    settled: Option<(Cell, Value)>,
    /// Rises with each new best move, and fades.
    changes: i32,
}

impl Unrest {
    /// Takes in an iteration's result, and returns the percentage of the usual share that the position calls for.
    pub(super) fn after(&mut self, best: Cell, value: Value) -> u32 {
        let is_same = self.settled.is_some_and(|(cell, _)| cell == best);
        self.changes = self.changes / 2 + if is_same { 0 } else { 60 };
        let fall = (self.settled.map_or(0, |(_, mean)| mean) - value).clamp(-60, 240) / 3;
        self.settled = Some((best, self.settled.map_or(value, |(_, mean)| (2 * mean + value) / 3)));
        (60 + self.changes + fall) as u32
    }
}

/// Leaves time for the answer to reach the manager on a busy machine.
fn less_safety_margin(turn: Duration) -> Duration {
    turn - (Duration::from_millis(10) + turn / 50).min(turn / 4).min(Duration::from_millis(150))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_ms(turn: Option<u64>, left: Option<u64>) -> u128 {
        Clock::start(None, turn.map(Duration::from_millis), left.map(Duration::from_millis)).limit.as_millis()
    }

    #[test]
    fn a_move_stays_inside_both_clocks() {
        assert_eq!(limit_ms(Some(0), None), 0);
        assert_eq!(limit_ms(Some(20), None), 15);
        assert_eq!(limit_ms(Some(5000), Some(120_000)), 4890);
        assert_eq!(limit_ms(Some(5000), Some(1150)), 200);
        assert_eq!(limit_ms(None, Some(100)), 0);
    }

    #[test]
    fn only_a_game_is_hurried_and_only_once() {
        let minute = Some(Duration::from_secs(60));
        let (mut analysis, mut game) = (Clock::start(minute, None, None), Clock::start(None, minute, None));
        let (whole, quarter) = (analysis.limit, game.limit / 4);
        assert!(!analysis.hurry() && game.hurry() && game.hurry());
        assert_eq!((analysis.limit, game.limit), (whole, quarter));
    }

    #[test]
    fn a_new_best_move_or_a_falling_value_is_unrest() {
        let after_calm = |best, value| {
            let mut unrest = Unrest::default();
            (0..8).for_each(|_| _ = unrest.after(Cell::from_bits(0), 100));
            unrest.after(Cell::from_bits(best), value)
        };
        assert_eq!(
            [after_calm(0, 100), after_calm(1, 100), after_calm(0, -50), after_calm(0, 900)],
            [60, 120, 110, 40]
        );
    }

    #[test]
    fn an_unsettled_position_gets_more_time() {
        let clock = Clock::start(None, None, Some(Duration::from_secs(1800)));
        let later = Clock { share: Some(Duration::from_secs(100)), ..clock };
        assert!(later.allows_iteration(100) && !later.allows_iteration(0));
    }
}
