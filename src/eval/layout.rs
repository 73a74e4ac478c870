//! The network's sizes, and where each part lies in its one list of weights.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::context::{MOVE_BIASES, POSITION_INPUTS};
use super::factors::FACTORS;

/// The length of a vector.
pub(crate) const BLOCK: usize = 32;
/// Line channels come in half blocks, so that one vector holds both views.
pub(crate) const LINE_BLOCK: usize = BLOCK / 2;
pub(crate) const MAX_CHANNELS: usize = 256;
pub(crate) const MAX_LINE_CHANNELS: usize = 32;
pub(crate) const MAX_WIDTH: usize = 128;
const MAX_DEPTH: usize = 4;

/// How a row's sums of weights are rounded to bytes.
#[derive(Clone, Copy)]
pub(crate) struct ByteScale {
    /// A sum of 1 becomes 2 to this power.
    pub(crate) bits: u32,
    /// No byte is larger, either way.
    pub(crate) limit: i8,
}

/// Its limit is also the ceiling of a point's or a line's channels.
pub(crate) const ROW: ByteScale = ByteScale { bits: 5, limit: i8::MAX };
pub(crate) const GATE_ROW: ByteScale = ByteScale { bits: 4, limit: 64 };
/// What goes into a layer or comes out of it is clamped to this, either way.
pub(crate) const SIGNAL_LIMIT: i16 = 64;
/// The same for the vectors of the policy head.
pub(crate) const POLICY_LIMIT: i16 = 8;
/// A gate is its row divided by 2 to this power.
pub(crate) const GATE_SHIFT: u32 = 2;
/// The most that the sizes of a neuron's weights may add up to. With the limit above, its sum fits in 32 bits.
pub(crate) const NORM_LIMIT: i32 = 63;
/// The sums over all points and over all lines are divided by 2 to this power.
pub(crate) const POOL_SHIFT: u32 = 2;

/// What the value head gives, in this order, each as a logarithm.
pub(crate) enum ValueOutput {
    /// The odds of winning, with a draw as half a win.
    Value,
    Downside,
    Upside,
    /// The odds of a draw. They tell a dead position from an even fight.
    Draw,
}

/// The sizes that a file of weights declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    /// In one colour's view of a point.
    pub(crate) channels: usize,
    /// In one colour's view of a line.
    pub(crate) line_channels: usize,
    /// Of the trunk and of each hidden layer.
    pub(crate) width: usize,
    /// The hidden layers of the value head.
    pub(crate) depth: usize,
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { channels, line_channels, width, depth } = self;
        write!(f, "{channels} channels, {line_channels} line channels, width {width}, depth {depth}")
    }
}

/// Rows of equal length, one after the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Matrix {
    start: usize,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// From the start of one row to that of the next.
    stride: usize,
}

impl Matrix {
    pub(crate) fn first_rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// The columns before this one, and the rest.
    pub(crate) fn split_at_column(self, column: usize) -> [Self; 2] {
        [Self { columns: column, ..self }, Self { start: self.start + column, columns: self.columns - column, ..self }]
    }

    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> Range<usize> {
        let start = self.start + row * self.stride;
        start..start + self.columns
    }
}

/// A fully connected layer: a row of weights for each output, and one row of biases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub(crate) weights: Matrix,
    pub(crate) biases: Matrix,
}

/// Channels come in blocks, and each block in the mover's view and then in the opponent's. So a larger network only
/// adds rows and columns after those of a smaller one.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) sizes: Sizes,
    /// A row of channels for each factor.
    pub(crate) factors: Matrix,
    /// For each factor and each block of line channels: what a shape adds to all four of its point's messages, what it
    /// adds to the one along its own line, and its gate.
    pub(crate) line_factors: Matrix,
    pub(crate) line_biases: Matrix,
    /// Takes the position's own inputs, then the pooled points, then the pooled lines.
    pub(crate) trunk: Layer,
    /// The hidden layers, then the one that gives each [`ValueOutput`].
    pub(crate) value: Vec<Layer>,
    /// Makes the vector whose product with a point's first block of channels, and with its gated lines, is the score
    /// of playing there.
    pub(crate) policy: Layer,
    pub(crate) move_biases: Matrix,
    pub(crate) len: usize,
}

impl Layout {
    pub(crate) fn new(sizes: Sizes) -> Result<Self> {
        let Sizes { channels, line_channels, width, depth } = sizes;
        for (name, size, step, least, most) in [
            ("number of channels", channels, BLOCK, BLOCK, MAX_CHANNELS),
            ("number of line channels", line_channels, LINE_BLOCK, 0, MAX_LINE_CHANNELS),
            ("width", width, BLOCK, BLOCK, MAX_WIDTH),
        ] {
            let is_allowed = size % step == 0 && (least..=most).contains(&size);
            ensure!(is_allowed, "the {name} is {size}, but must be a multiple of {step} from {least} to {most}");
        }
        ensure!(depth <= MAX_DEPTH, "the depth is {depth}, but can be at most {MAX_DEPTH}");

        let mut len = 0;
        // Padding starts each part on a cache line of the trainer's floats.
        let mut matrix = |rows: usize, columns: usize| {
            let start = len;
            len += (rows * columns).next_multiple_of(16);
            Matrix { start, rows, columns, stride: columns }
        };
        let (factors, move_biases) = (matrix(FACTORS, channels), matrix(1, MOVE_BIASES));
        let (line_factors, line_biases) = (matrix(FACTORS, 3 * line_channels), matrix(1, line_channels));
        let mut layer = |inputs, outputs| Layer { weights: matrix(outputs, inputs), biases: matrix(1, outputs) };
        let trunk = layer(POSITION_INPUTS + 2 * (channels + line_channels), width);
        let policy = layer(width, 2 * (BLOCK + line_channels));
        let outputs = std::iter::repeat_n(width, depth).chain([ValueOutput::Draw as usize + 1]);
        let value = outputs.map(|outputs| layer(width, outputs)).collect();
        Ok(Self { sizes, factors, line_factors, line_biases, trunk, value, policy, move_biases, len })
    }

    /// The first of the trunk's inputs that come from the lines.
    pub(crate) fn first_line_input(&self) -> usize {
        POSITION_INPUTS + 2 * self.sizes.channels
    }

    /// Where the weights of each neuron lie.
    pub(crate) fn neurons(&self) -> impl Iterator<Item = Range<usize>> {
        let layers = [&self.trunk, &self.policy].into_iter().chain(&self.value);
        layers.flat_map(|layer| (0..layer.weights.rows).map(|output| layer.weights.row(output)))
    }
}
