//! The engine's arithmetic on bytes, in floating point.

use super::lanes::Lanes;
use crate::eval::layout::{ByteScale, ROW};

#[inline(always)]
pub(super) fn round(sums: Lanes, ByteScale { bits, limit }: ByteScale) -> Lanes {
    let (one, limit) = ((1 << bits) as f32, f32::from(limit));
    sums.zip(sums, |sum, _| (sum * one).round_ties_even()).clamp(-limit, limit) * (1.0 / one)
}

/// The largest byte.
const CEILING: f32 = ROW.limit as f32 / (1 << ROW.bits) as f32;

/// A sum as bytes would give it. Its gradient passes straight through.
#[inline(always)]
fn saturate(sum: Lanes) -> Lanes {
    sum.clamp(-CEILING, CEILING)
}

/// The sum of a point's four rows, in the engine's order.
#[inline(always)]
pub(super) fn sum([a, b, c, d]: [Lanes; 4]) -> Lanes {
    saturate(saturate(a + b) + saturate(c + d))
}

#[inline(always)]
pub(super) fn activate(sum: Lanes) -> Lanes {
    sum.clamp(0.0, CEILING)
}

#[inline(always)]
pub(super) fn through_activation(gradient: Lanes, sum: Lanes) -> Lanes {
    gradient.through_clamp(sum, 0.0, CEILING)
}
