//! What `INFO` has said, and the rule, limits and hash size that follow from it.

mod key;
mod memory;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(super) use key::Key;

use crate::contempt::Contempt;
use crate::engine::level::Level;
use crate::game::{Color, Rule};
use crate::limits::Limits;
use crate::random::Random;

/// `hash_size` may be up to 2 to this power.
pub(super) const MAX_HASH_KB_LOG2: u32 = if usize::BITS < 64 { 20 } else { 22 };

const DEFAULT_TURN_TIME: Duration = Duration::from_secs(5);
/// `docs/strength.md` says what is known of its worth.
const DEFAULT_CONTEMPT: i64 = 600;
/// The `time_left` that stands for no limit.
const UNLIMITED_MS: i64 = i32::MAX as i64;
/// The `timeout_turn` and `timeout_match` with which Yixin-Board's preset levels mean no clock.
const NO_CLOCK_MS: [Option<i64>; 2] = [Some(2_000_000), Some(100_000_000)];

/// The latest value of each key. They outlast games.
#[derive(Default)]
pub(super) struct Settings {
    values: BTreeMap<Key, Result<i64, String>>,
    /// Thinking time that the manager has not yet accounted for in a `time_left`.
    spent: Duration,
    /// The table size of the last search.
    hash_bytes: u64,
    /// Whether the client is Yixin-Board.
    pub is_dialect: bool,
}

impl Settings {
    pub fn set(&mut self, key: Key, value: Result<i64, String>) {
        if key == Key::TimeLeft {
            self.spent = Duration::ZERO;
        }
        self.values.insert(key, value);
    }

    /// Takes a move's time off the game's clock, for a manager that sends no `time_left`.
    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
    }

    /// Winds the clock for a new game. A `time_left` that no move has used yet is meant for that game.
    pub fn restart_clock(&mut self) {
        if !std::mem::take(&mut self.spent).is_zero() {
            self.values.remove(&Key::TimeLeft);
        }
    }

    /// Refuses settings that cannot be met. `INFO` has no answer, so this waits for a move request.
    pub fn check(&self) -> Result<()> {
        for (key, value) in &self.values {
            if let Err(text) = value {
                bail!("INFO {} needs a number, not '{text}'", key.name());
            }
        }
        self.check_memory()
    }

    pub fn rule(&self) -> Result<Rule> {
        // The manager runs a continuous game: the engine only meets its dead stones.
        const CONTINUOUS: i64 = 2;
        let number = self.value(Key::Rule).unwrap_or(0);
        match number & !CONTINUOUS {
            0 if number == 2 && self.is_dialect => Ok(Rule::Renju),
            // Renju, with the bit for exactly five.
            5 => Ok(Rule::Renju),
            plain => Rule::numbered(plain).with_context(|| {
                format!("INFO rule {number} is no rule: use 0 (freestyle), 1 (standard), 4 (renju), 8 or 9 (caro)")
            }),
        }
    }

    /// Each ten of `strength` is a level.
    pub fn level(&self) -> Level {
        self.value(Key::Strength).map_or(Level::FULL, |strength| Level::nearest(strength / 10))
    }

    /// Unless it is asked for, there is contempt only in a match. Scripts and Yixin-Board want analysis without it.
    pub fn contempt(&self, side: Color) -> Contempt {
        let is_match =
            self.time_left().is_some() && !self.is_dialect && !self.limits_work() && self.level() == Level::FULL;
        Contempt::of(side, self.value(Key::Contempt).unwrap_or(if is_match { DEFAULT_CONTEMPT } else { 0 }))
    }

    /// Whether to think in the opponent's time. That is useless if the next search will empty the table.
    pub fn ponders(&self) -> bool {
        self.limit(Key::Pondering).is_some() && !self.must_repeat() && self.level() == Level::FULL
    }

    /// Chance for one request. Play that never varied could be prepared against.
    pub fn random(&self) -> Random {
        if self.must_repeat() { Random::new(0) } else { Random::from_clock() }
    }

    /// The limits for a move whose clock has already run for `elapsed`.
    pub fn limits(&self, elapsed: Duration) -> Limits {
        Limits {
            depth: self.limit(Key::MaxDepth).map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            nodes: self.limit(Key::MaxNode),
            turn_time: self.turn_time().map(|time| time.saturating_sub(elapsed)),
            time_left: self.time_left().map(|time| time.saturating_sub(elapsed)),
            ..Limits::default()
        }
    }

    /// Whether the same request must get the same answer. Yixin-Board always limits the work, and wants analysis kept.
    pub fn must_repeat(&self) -> bool {
        self.limits_work() && !self.is_dialect
    }

    fn limits_work(&self) -> bool {
        self.limit(Key::MaxNode).or(self.limit(Key::MaxDepth)).is_some()
    }

    /// A manager with another limit and no `timeout_turn` means that there is none.
    fn turn_time(&self) -> Option<Duration> {
        if self.has_no_clock() {
            // Still a game, so that forced moves come at once.
            return Some(milliseconds(UNLIMITED_MS));
        }
        let is_unbounded = self.time_left().is_none() && !self.limits_work();
        self.value(Key::TimeoutTurn).map(milliseconds).or(is_unbounded.then_some(DEFAULT_TURN_TIME))
    }

    fn time_left(&self) -> Option<Duration> {
        let left = self.value(Key::TimeLeft).or(self.value(Key::TimeoutMatch).filter(|&ms| ms > 0))?;
        (left < UNLIMITED_MS && !self.has_no_clock()).then(|| milliseconds(left).saturating_sub(self.spent))
    }

    fn has_no_clock(&self) -> bool {
        self.is_dialect && [Key::TimeoutTurn, Key::TimeoutMatch].map(|key| self.value(key)) == NO_CLOCK_MS
    }

    fn value(&self, key: Key) -> Option<i64> {
        self.values.get(&key)?.as_ref().ok().copied()
    }

    /// The value of a key for which 0 and below mean no limit.
    pub fn limit(&self, key: Key) -> Option<u64> {
        self.value(key).filter(|&value| value > 0).map(i64::unsigned_abs)
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.clamp(0, UNLIMITED_MS).unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::Key::{MaxDepth, MaxNode, TimeLeft, TimeoutMatch, TimeoutTurn};
    use super::*;

    pub(super) fn settings(values: &[(Key, i64)]) -> Settings {
        let mut settings = Settings::default();
        values.iter().for_each(|&(key, value)| settings.set(key, Ok(value)));
        settings
    }

    /// The turn time and the time left, in ms.
    fn clocks(settings: &Settings, elapsed: i64) -> [Option<u128>; 2] {
        let limits = settings.limits(milliseconds(elapsed));
        [limits.turn_time, limits.time_left].map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn a_move_takes_five_seconds_only_when_nothing_else_limits_it() {
        let no_limits = [(TimeoutMatch, 0), (TimeLeft, 2147483647), (MaxNode, -1), (MaxDepth, 0)];
        assert_eq!(clocks(&settings(&[]), 0), [Some(5000), None]);
        assert_eq!(clocks(&settings(&no_limits), 0), [Some(5000), None]);
        assert_eq!(clocks(&settings(&[(TimeLeft, 900_000)]), 0), [None, Some(900_000)]);
        assert_eq!(clocks(&settings(&[(MaxNode, 1)]), 0), [None, None]);
    }

    #[test]
    fn only_a_match_has_contempt_unless_it_is_asked_for() {
        let draw_score = |settings: Settings| settings.contempt(Color::White).draw_score(Color::White);
        let with_clock = |key, value| draw_score(settings(&[(TimeLeft, 9000), (key, value)]));
        assert_eq!([with_clock(TimeoutTurn, 500), with_clock(MaxNode, 9), with_clock(Key::Strength, 50)], [-600, 0, 0]);
        assert_eq!([0, -50, i64::MIN].map(|amount| with_clock(Key::Contempt, amount)), [0, 50, 1000]);
        assert_eq!([TimeoutTurn, Key::Contempt].map(|key| draw_score(settings(&[(key, 200)]))), [0, -200]);
        assert_eq!(draw_score(Settings { is_dialect: true, ..settings(&[(TimeLeft, 9000)]) }), 0);
    }

    #[test]
    fn time_that_has_passed_comes_off_both_clocks() {
        assert_eq!(clocks(&settings(&[(TimeoutTurn, 100), (TimeLeft, 900)]), 30), [Some(70), Some(870)]);
        assert_eq!(clocks(&settings(&[(TimeoutTurn, 0), (TimeLeft, -40)]), 30), [Some(0), Some(0)]);
    }

    #[test]
    fn the_engine_keeps_the_game_clock_when_the_manager_does_not() {
        let mut settings = settings(&[(TimeoutMatch, 1000)]);
        settings.charge(milliseconds(300));
        assert_eq!(clocks(&settings, 0)[1], Some(700));
        settings.set(TimeLeft, Ok(800));
        settings.restart_clock();
        assert_eq!(clocks(&settings, 0)[1], Some(800));
        settings.charge(milliseconds(300));
        settings.restart_clock();
        assert_eq!(clocks(&settings, 0)[1], Some(1000));
    }

    #[test]
    fn the_presets_of_the_dialect_mean_no_clock_and_keep_the_table() {
        let mut settings = settings(&[(TimeoutTurn, 2_000_000), (TimeoutMatch, 100_000_000), (MaxDepth, 225)]);
        assert!(settings.must_repeat() && clocks(&settings, 0)[1].is_some());
        settings.is_dialect = true;
        assert!(!settings.must_repeat());
        assert_eq!(clocks(&settings, 0), [Some(UNLIMITED_MS as u128), None]);
    }

    #[test]
    fn every_rule_number_also_has_a_continuous_form() {
        use Rule::*;
        for (number, rule) in [(0, Freestyle), (1, Standard), (4, Renju), (8, CaroOverline), (9, Caro)] {
            assert_eq!(settings(&[(Key::Rule, number)]).rule().unwrap(), rule);
            assert_eq!(settings(&[(Key::Rule, number + 2)]).rule().unwrap(), rule);
        }
        for number in [-1, 12, 16] {
            assert!(settings(&[(Key::Rule, number)]).rule().is_err());
        }
    }
}
