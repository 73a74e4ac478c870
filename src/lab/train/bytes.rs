//! The engine's arithmetic on bytes, in floating point.

use super::lanes::Lanes;
use crate::eval::layout::{ByteScale, ROW};

/// To the nearest multiple of a half to the power of `bits`. Ties go up, as in the engine.
#[inline(always)]
pub(super) fn round_to_step(sums: Lanes, bits: u32) -> Lanes {
    let one = (1 << bits) as f32;
    sums.zip(sums, |sum, _| (sum * one + 0.5).floor()) * (1.0 / one)
}

#[inline(always)]
pub(super) fn round(sums: Lanes, ByteScale { bits, limit }: ByteScale) -> Lanes {
    let limit = f32::from(limit) / (1 << bits) as f32;
    round_to_step(sums, bits).clamp(-limit, limit)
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
