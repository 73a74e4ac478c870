//! What the network makes of a position.

/// A move's score is the logarithm of its chance of being best, up to a constant, in this unit.
pub(crate) const NAT: i32 = 64;
/// A position's value is the logarithm of the odds of winning it, in this unit.
pub(crate) const SCORE_PER_NAT: i32 = 400;
pub(super) const MAX_VALUE: i32 = 6000;

/// The sizes that an uncertainty can have. Their logarithms are a quarter apart, and the twelfth is one nat.
const UNCERTAINTY_SIZES: [i32; 16] = [26, 33, 42, 54, 70, 89, 115, 147, 189, 243, 312, 400, 514, 659, 847, 1087];

/// A value, and two uncertainties: how far a short search is likely to move it either way. The transposition table holds one whole.
///
/// From the low bits up: the upside's step 4, the downside's step 4, the value 14.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate(u32);

impl Estimate {
    const BITS: u32 = 22;

    /// From the network's outputs as scores, which for the uncertainties are logarithms.
    #[inline(always)]
    pub(super) fn new(value: i32, downside: i32, upside: i32) -> Self {
        // Four steps to a nat, from 11 at a logarithm of 0, to the nearest.
        let index = |uncertainty: i32| ((8 * uncertainty + 23 * SCORE_PER_NAT) / (2 * SCORE_PER_NAT)).clamp(0, 15);
        Self(((value.clamp(-MAX_VALUE, MAX_VALUE) + MAX_VALUE) << 8 | index(downside) << 4 | index(upside)) as u32)
    }

    /// Takes the low 22 bits.
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits % (1 << Self::BITS))
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn value(self) -> i32 {
        (self.0 >> 8) as i32 - MAX_VALUE
    }

    /// The mean of what a search takes off the value.
    pub(crate) fn downside(self) -> i32 {
        UNCERTAINTY_SIZES[self.0 as usize >> 4 & 15]
    }

    /// The mean of what a search adds to it.
    pub(crate) fn upside(self) -> i32 {
        UNCERTAINTY_SIZES[self.0 as usize & 15]
    }

    /// How sharp the position is, from -14 to 16: the sum of the uncertainties' logarithms, in quarters, with 0 for the usual.
    pub(crate) fn sharpness(self) -> i32 {
        ((self.0 >> 4 & 15) + (self.0 & 15)) as i32 - 14
    }
}

/// A score times the chance of getting it, where `odds` is the logarithm of the odds as a score.
///
/// Two parabolas stand in for the logistic curve, which integers cannot give.
#[inline(always)]
pub(super) fn expected(score: i32, odds: i32) -> i32 {
    const SURE: i32 = 4 * SCORE_PER_NAT;
    let doubt = (SURE - odds.abs()).max(0);
    let tail = score * doubt / SURE * doubt / (2 * SURE);
    if odds < 0 { tail } else { score - tail }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parabolas_follow_the_logistic_curve() {
        for odds in (-9000..9000).step_by(7) {
            let exact = -1000.0 / (1.0 + (-f64::from(odds) / f64::from(SCORE_PER_NAT)).exp());
            assert!((f64::from(expected(-1000, odds)) - exact).abs() < 24.0, "{odds}");
            assert_eq!(expected(0, odds), 0);
        }
    }

    #[test]
    fn outputs_are_rounded_to_the_nearest_step_and_kept_in_range() {
        let parts = |value, downside, upside| {
            let estimate = Estimate::from_bits(Estimate::new(value, downside, upside).bits());
            [estimate.value(), estimate.downside(), estimate.upside(), estimate.sharpness()]
        };
        assert_eq!(parts(-75, -400, -400), [-75, 147, 147, 0]);
        assert_eq!(parts(0, 49, 51), [0, 400, 514, 9]);
        assert_eq!(parts(-99_999, -99_999, -99_999), [-MAX_VALUE, 26, 26, -14]);
        assert_eq!(parts(99_999, 99_999, 99_999), [MAX_VALUE, 1087, 1087, 16]);
    }
}
