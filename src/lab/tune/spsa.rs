//! Simultaneous perturbation stochastic approximation: nudge every value at once, and follow the side that wins.

use crate::random::Random;
use crate::search::tunable::Tunable;

// Spall's exponents for how fast the nudges and the steps shrink.
const SPREAD_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;
/// Damps the first steps, as if this share of the run had gone before.
const HEAD_START: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub(super) trials: usize,
    /// The last trial's nudge, as a share of each value's range.
    pub(super) spread: f64,
    /// The last trial's step for each game of lead, as a share of its nudge.
    pub(super) rate: f64,
}

/// Two sets of values on opposite sides of the estimate.
pub(super) struct Perturbation {
    pub(super) sides: [Vec<i32>; 2],
    /// How each value moves for each game by which the first side leads.
    steps: Vec<f64>,
}

pub(super) struct Spsa {
    schedule: Schedule,
    estimates: Vec<(Tunable, f64)>,
    random: Random,
    begun: usize,
}

impl Spsa {
    pub(super) fn new(start: impl IntoIterator<Item = (Tunable, i32)>, schedule: Schedule, seed: u64) -> Self {
        let estimates = start.into_iter().map(|(tunable, value)| (tunable, value.into())).collect();
        Self { schedule, estimates, random: Random::new(seed), begun: 0 }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = (Tunable, i32)> {
        self.estimates.iter().map(|&(tunable, estimate)| (tunable, estimate.round() as i32))
    }

    /// The next trial. Several may be under way at once.
    pub(super) fn propose(&mut self) -> Perturbation {
        self.begun += 1;
        let (now, end) = (self.begun as f64, self.schedule.trials as f64);
        let widening = (end / now).powf(SPREAD_DECAY);
        let gain = self.schedule.rate * ((HEAD_START * end + end) / (HEAD_START * end + now)).powf(GAIN_DECAY);
        let mut trial = Perturbation { sides: Default::default(), steps: Vec::new() };
        for &(Tunable { min, max, .. }, estimate) in &self.estimates {
            // Under half a unit each way, both sides could get the same integer.
            let last_nudge = (self.schedule.spread * (f64::from(max) - f64::from(min))).max(0.5);
            let last_nudge = [last_nudge, -last_nudge][self.random.below(2)];
            // Rounding at random lets the games feel the estimate's fraction.
            let dither = self.random.below(1024) as f64 / 1024.0;
            for (side, sign) in trial.sides.iter_mut().zip([1.0, -1.0]) {
                side.push(((estimate + sign * last_nudge * widening + dither).floor() as i32).clamp(min, max));
            }
            trial.steps.push(gain * last_nudge / widening);
        }
        trial
    }

    /// Takes in a trial in which the first side won `lead` more games than it lost.
    pub(super) fn learn(&mut self, trial: &Perturbation, lead: i32) {
        for ((tunable, estimate), step) in self.estimates.iter_mut().zip(&trial.steps) {
            *estimate = (*estimate + step * f64::from(lead)).clamp(tunable.min.into(), tunable.max.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values_within_their_ranges() {
        let declared = [(200, 0, 1000), (-10, -100, 0), (0, 0, 3), (50, 0, 100)];
        let declared = declared.map(|(default, min, max)| Tunable { name: "", default, min, max });
        let best = [600, -70, 2, 130];
        let weakness = |values: &[i32]| -> f64 {
            let misses = values.iter().zip(best).zip(declared);
            misses.map(|((value, best), it)| (f64::from(value - best) / f64::from(it.max - it.min)).powi(2)).sum()
        };
        let schedule = Schedule { trials: 10_000, spread: 0.1, rate: 0.005 };
        let mut spsa = Spsa::new(declared.map(|it| (it, it.default)), schedule, 1);
        let mut luck = Random::new(2);
        for _ in 0..schedule.trials {
            let trial = spsa.propose();
            for side in &trial.sides {
                assert!(side.iter().zip(declared).all(|(value, it)| (it.min..=it.max).contains(value)));
            }
            let chance = 0.5 + 0.5 * (weakness(&trial.sides[1]) - weakness(&trial.sides[0]));
            let mut game = || if (luck.below(1000) as f64) < 1000.0 * chance { 1 } else { -1 };
            spsa.learn(&trial, game() + game());
        }
        for ((it, value), best) in spsa.values().zip(best) {
            assert!((value - best.min(it.max)).abs() <= (it.max - it.min) / 15, "{value} is far from {best}");
        }
    }
}
