//! What a match's results say: Elo with its interval, and the sequential probability ratio test.
//!
//! The two games of an opening are not independent, so the sample is the pair, which has five possible scores.

use std::fmt;
use std::str::FromStr;

/// Standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_964;
/// The chance of each of the test's two wrong verdicts.
const ERROR_RATE: f64 = 0.05;

/// How many pairs of games gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs(pub(super) [u64; 5]);

impl Pairs {
    pub(super) fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The first player's share of the points.
    pub(super) fn score(self) -> f64 {
        self.mean(|score| score)
    }

    pub(super) fn elo(self) -> Elo {
        let mean = self.score();
        let margin = Z_95 * (self.mean(|score| (score - mean).powi(2)) / self.count() as f64).sqrt();
        // Pairs that all ended alike show no spread, which is not to say that there is none.
        let unseen_share = 1.0 - 0.025_f64.powf(1.0 / self.count() as f64);
        let margin = if self.0.contains(&self.count()) { unseen_share } else { margin };
        Elo { estimate: elo_of(mean), low: elo_of(mean - margin), high: elo_of(mean + margin) }
    }

    /// What a learning loop says of a gate with these results.
    pub(super) fn of_generation(self, generation: usize, is_kept: bool) -> String {
        format!("generation {generation}: {}, {}, {self}", if is_kept { "kept" } else { "dropped" }, self.elo())
    }

    fn mean(self, of: impl Fn(f64) -> f64) -> f64 {
        self.sum(of) / self.count() as f64
    }

    fn sum(self, of: impl Fn(f64) -> f64) -> f64 {
        let scores = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.0);
        scores.filter(|&(_, count)| count > 0).map(|(score, count)| count as f64 * of(score)).sum()
    }

    /// The log of how much likelier the pairs are under their own frequencies than under the best odds with this mean.
    ///
    /// Those odds are frequency / (1 + tilt * (score - mean)), for the Lagrange multiplier that bisection finds.
    /// Unlike the normal approximation, this holds for a few pairs too, and for pairs that all ended alike.
    fn misfit(self, mean: f64) -> f64 {
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..48 {
            let tilt = f64::midpoint(low, high);
            let slope = self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean)));
            *(if slope > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        self.sum(|score| (f64::midpoint(low, high) * (score - mean)).ln_1p())
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, pairs {:?}", 2 * self.count(), self.0)
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A difference in logistic Elo and its 95% interval. Any of the three may be infinite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Elo {
    estimate: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Elo {
    pub(super) fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, false) => write!(f, "Elo over {:.1}", self.low),
            (false, true) => write!(f, "Elo under {:.1}", self.high),
            _ => write!(f, "Elo {:.1} +- {:.1}", self.estimate, self.margin()),
        }
    }
}

/// A test of "the first player is `elo1` stronger" against "it is only `elo0` stronger".
#[derive(Clone, Copy, Debug)]
pub(super) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SprtResult {
    Passed,
    Failed,
}

impl Sprt {
    /// The log-likelihood ratio.
    pub(super) fn llr(self, pairs: Pairs) -> f64 {
        pairs.misfit(score_of(self.elo0)) - pairs.misfit(score_of(self.elo1))
    }

    pub(super) fn verdict(self, pairs: Pairs) -> Option<SprtResult> {
        let llr = self.llr(pairs);
        let is_decided = llr.abs() >= ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        is_decided.then_some(if llr > 0.0 { SprtResult::Passed } else { SprtResult::Failed })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.elo0, self.elo1)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 400.0);
        let sprt = text.split_once(',').and_then(|(elo0, elo1)| Some(Self { elo0: elo(elo0)?, elo1: elo(elo1)? }));
        sprt.filter(|sprt| sprt.elo0 < sprt.elo1).ok_or("give two rising Elo values within 400 of zero, such as 0,10")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[track_caller]
    fn assert_near(found: f64, expected: f64, tolerance: f64) {
        assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        // The variance is 1/32, so the score's standard error over 200 pairs is 1/80.
        let elo = Pairs([0, 0, 50, 100, 50]).elo();
        assert_near(elo.estimate, 190.85, 0.01);
        assert_near(elo.low, 168.84, 0.01);
        assert_near(elo.high, 214.34, 0.01);
    }

    #[test]
    fn pairs_that_all_ended_alike_claim_no_precision() {
        assert_eq!(Pairs([0, 0, 3, 0, 0]).elo().to_string(), "Elo 0.0 +- inf");
        assert_eq!(Pairs([0, 0, 0, 0, 3]).elo().to_string(), "Elo over -153.5");
        assert_eq!(Pairs([500, 0, 0, 0, 0]).elo().to_string(), "Elo under -852.2");
    }

    #[test]
    fn with_two_outcomes_the_ratio_is_that_of_a_coin() {
        let (sprt, odds) = (Sprt { elo0: 0.0, elo1: 20.0 }, score_of(20.0));
        for (lost, won) in [(40, 60), (7, 0), (0, 1), (5000, 5100)] {
            let expected = won as f64 * (odds / 0.5).ln() + lost as f64 * ((1.0 - odds) / 0.5).ln();
            assert_near(sprt.llr(Pairs([lost, 0, 0, 0, won])), expected, 1e-6);
        }
    }

    #[test]
    fn with_many_pairs_the_ratio_nears_the_normal_approximation() {
        // 10,000 pairs with mean 0.505 and variance 0.062475; 5 Elo is a score of 0.507195.
        let expected = 10_000.0 * 0.007_195 * (2.0 * 0.505 - 1.007_195) / (2.0 * 0.062_475);
        assert_near(Sprt { elo0: 0.0, elo1: 5.0 }.llr(Pairs([750, 1900, 4550, 2000, 800])), expected, 0.05);
    }

    #[test]
    fn equal_players_pass_about_one_test_in_twenty() {
        let (sprt, mut random) = (Sprt { elo0: 0.0, elo1: 50.0 }, Random::new(1));
        let mut test = || {
            let mut pairs = Pairs::default();
            loop {
                pairs.0[random.below(3) + random.below(3)] += 1;
                if let Some(verdict) = sprt.verdict(pairs) {
                    return verdict;
                }
            }
        };
        let passed = (0..500).filter(|_| test() == SprtResult::Passed).count();
        assert!((10..=35).contains(&passed), "{passed} of 500 passed");
    }
}
