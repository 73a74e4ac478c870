//! The network's dimensions, and where each part lies in its one list of weights.

use std::ops::Range;

use super::context::{MOVE_BIASES, POSITION_INPUTS};
use super::factors::FACTORS;

/// Channels in one colour's view of a point.
pub(crate) const CHANNELS: usize = 32;
/// The mover's view, then the opponent's.
pub(crate) const VIEWS: usize = 2 * CHANNELS;
/// The pooled views, then the position's own inputs.
pub(crate) const INPUTS: usize = VIEWS + POSITION_INPUTS;
pub(crate) const HIDDEN: usize = 32;

/// A point's channels are clamped from 0 to this.
pub(crate) const CEILING: i16 = 3;
/// The sums over all points are divided by 2 to this power.
pub(crate) const POOL_SHIFT: u32 = 2;

/// A fully connected layer: for each input its weights to all outputs, then the outputs' biases.
#[derive(Clone, Copy)]
pub(crate) struct Layer<const IN: usize, const OUT: usize> {
    start: usize,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    pub(crate) const fn weights(self) -> Range<usize> {
        self.start..self.start + IN * OUT
    }

    pub(crate) const fn biases(self) -> Range<usize> {
        self.start + IN * OUT..self.start + (IN + 1) * OUT
    }
}

/// A row of channels for each factor.
pub(crate) const FACTOR_ROWS: Range<usize> = 0..FACTORS * CHANNELS;
pub(crate) const TRUNK: Layer<INPUTS, HIDDEN> = Layer { start: FACTOR_ROWS.end };
pub(crate) const VALUE_HIDDEN: Layer<HIDDEN, HIDDEN> = Layer { start: TRUNK.biases().end };
pub(crate) const VALUE: Layer<HIDDEN, 1> = Layer { start: VALUE_HIDDEN.biases().end };
/// Makes the vector whose product with a point's channels is the score of playing there.
pub(crate) const POLICY: Layer<HIDDEN, VIEWS> = Layer { start: VALUE.biases().end };
pub(crate) const POLICY_BIASES: Range<usize> = POLICY.biases().end..POLICY.biases().end + MOVE_BIASES;
/// The risk, then the promise.
pub(crate) const DOUBTS: Layer<HIDDEN, 2> = Layer { start: POLICY_BIASES.end };
pub(crate) const WEIGHT_COUNT: usize = DOUBTS.biases().end;
