//! What the network makes of a position.

use super::{MAX_VALUE, SCORE_PER_NAT};

/// The sizes that a doubt can have. Their logarithms are a quarter apart, and the twelfth is one nat.
const DOUBT_SIZES: [i32; 16] = [26, 33, 42, 54, 70, 89, 115, 147, 189, 243, 312, 400, 514, 659, 847, 1087];

/// A value, and two doubts: how far a short search is likely to move it either way. The hash table holds one whole.
///
/// From the low bits up: the promise's step 4, the risk's step 4, the value 14.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate(u32);

impl Estimate {
    const BITS: u32 = 22;

    /// From the network's outputs as scores, which for the doubts are logarithms.
    #[inline(always)]
    pub(super) fn new(value: i32, risk: i32, promise: i32) -> Self {
        // Four steps to a nat, from 11 at a logarithm of 0, to the nearest.
        let index = |doubt: i32| ((8 * doubt + 23 * SCORE_PER_NAT) / (2 * SCORE_PER_NAT)).clamp(0, 15);
        Self(((value.clamp(-MAX_VALUE, MAX_VALUE) + MAX_VALUE) << 8 | index(risk) << 4 | index(promise)) as u32)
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
    pub(crate) fn risk(self) -> i32 {
        DOUBT_SIZES[self.0 as usize >> 4 & 15]
    }

    /// The mean of what a search adds to it.
    pub(crate) fn promise(self) -> i32 {
        DOUBT_SIZES[self.0 as usize & 15]
    }

    /// How sharp the position is, from -14 to 16: the sum of the doubts' logarithms, in quarters, with 0 for the usual.
    pub(crate) fn sharpness(self) -> i32 {
        ((self.0 >> 4 & 15) + (self.0 & 15)) as i32 - 14
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_rounded_to_the_nearest_step_and_kept_in_range() {
        let parts = |value, risk, promise| {
            let estimate = Estimate::from_bits(Estimate::new(value, risk, promise).bits());
            [estimate.value(), estimate.risk(), estimate.promise(), estimate.sharpness()]
        };
        assert_eq!(parts(-75, -400, -400), [-75, 147, 147, 0]);
        assert_eq!(parts(0, 49, 51), [0, 400, 514, 9]);
        assert_eq!(parts(-99_999, -99_999, -99_999), [-MAX_VALUE, 26, 26, -14]);
        assert_eq!(parts(99_999, 99_999, 99_999), [MAX_VALUE, 1087, 1087, 16]);
    }
}
