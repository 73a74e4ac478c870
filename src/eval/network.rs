//! The network in integers, arranged for the kernels.

use std::array::from_fn;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use super::factors::factors_of_shapes;
use super::layout::{
    BLOCK, ByteScale, GATE_ROW, GATE_SHIFT, LINE_BLOCK, Layer, MAX_LINE_CHANNELS, Matrix, NORM_LIMIT, POLICY_LIMIT,
    ROW, SIGNAL_LIMIT,
};
use super::simd::{Block, ByteBlock, Simd};
use super::weights::{WEIGHT_BITS, Weights};
use crate::board::{MAX_CHANGES, Shapes};
use crate::game::{Rule, Size};

/// What goes into a layer or comes out of it holds 1 as 2 to this power.
pub(super) const SIGNAL_BITS: u32 = 8;
pub(super) const MAX_SIGNAL: i16 = SIGNAL_LIMIT << SIGNAL_BITS;
pub(super) const MAX_POLICY: i16 = POLICY_LIMIT << SIGNAL_BITS;
/// Gated lines have a gate's bits more than a point's channels. The policy's vector makes up half of them in each part.
pub(super) const POLICY_SHIFT: u32 = (GATE_ROW.bits + GATE_SHIFT) / 2;

// No sum can overflow, whatever sizes and weights a file has.
const _: () = {
    let (channel, signal, narrow) = (i8::MAX as i64, MAX_SIGNAL as i64, i16::MAX as i64);
    let bias_and_rounding = (1 << (15 + SIGNAL_BITS)) + (1 << WEIGHT_BITS);
    assert!((MAX_CHANGES as i64 + 1) * channel <= narrow, "what a move adds to the accumulator");
    assert!(((NORM_LIMIT as i64) << WEIGHT_BITS) * signal + bias_and_rounding <= i32::MAX as i64, "a neuron");
    assert!(Size::MAX_SIDE as i64 * channel + (1 << (15 - WEIGHT_BITS + ROW.bits)) <= narrow, "a line");
    assert!(6 * Size::MAX_SIDE as i64 * channel <= narrow, "all lines");
    assert!(4 * channel * GATE_ROW.limit as i64 <= narrow, "a point's gated lines");
    let channels = 2 * (BLOCK + 4 * MAX_LINE_CHANNELS) as i64;
    assert!(channels * channel * ((MAX_POLICY as i64) << POLICY_SHIFT) <= i32::MAX as i64, "a move's score");
};

/// One block of a shape's channels, and one of its line channels. Each field has Black's view and then White's.
///
/// The search waits more for rows to reach the cache than it computes with them, so they are bytes.
#[repr(C, align(128))]
pub(super) struct Row {
    /// The point's own channels.
    pub(super) views: [ByteBlock; 2],
    /// Goes into all four of the point's messages.
    pub(super) common: ByteBlock,
    /// Goes into the message along the shape's own line.
    pub(super) along: ByteBlock,
}

/// One block of each kind of channel. If the network has more of one kind, its last tables have only that.
pub(super) struct Table {
    /// By shape id.
    pub(super) rows: Vec<Row>,
    /// By shape id: what a move on the point takes from the shape's line.
    pub(super) gates: Vec<ByteBlock>,
    pub(super) line_biases: Block,
}

pub(crate) struct Network {
    pub(super) rule: Rule,
    pub(super) tables: Vec<Table>,
    pub(super) point_blocks: usize,
    pub(super) line_blocks: usize,
    pub(super) trunk: Dense,
    pub(super) value: Vec<Dense>,
    pub(super) policy: Dense,
    /// Padded, so that no index needs a check.
    pub(super) move_biases: [i16; 512],
}

/// By rule, the embedded networks that have been unpacked.
static UNPACKED: [Mutex<Option<Arc<Network>>>; Rule::ALL.len()] = [const { Mutex::new(None) }; Rule::ALL.len()];

impl Network {
    /// The rule's network, unpacked on first use.
    pub(crate) fn of(rule: Rule) -> Arc<Self> {
        let mut unpacked = UNPACKED[rule as usize].lock().unwrap_or_else(PoisonError::into_inner);
        unpacked.get_or_insert_with(|| Arc::new(Self::new(rule, &Weights::of(rule)))).clone()
    }

    /// Unpacks the rule's network in place of all others, each of which is freed once no search uses it.
    pub(crate) fn keep_only(rule: Rule) {
        let slot = |rule: Rule| UNPACKED[rule as usize].lock().unwrap_or_else(PoisonError::into_inner);
        let others = Rule::ALL.into_iter().filter(|&other| other != rule);
        let spare = others.filter_map(|other| Arc::into_inner(slot(other).take()?)).fold(None, |_, last| Some(last));
        slot(rule).get_or_insert_with(|| Arc::new(Self::in_place_of(spare, rule, &Weights::of(rule))));
    }

    pub(crate) fn new(rule: Rule, weights: &Weights) -> Self {
        Self::in_place_of(None, rule, weights)
    }

    /// It takes over the memory of another's tables. Freed and asked for again, that may not be the same memory.
    fn in_place_of(spare: Option<Self>, rule: Rule, weights: &Weights) -> Self {
        let mut spare_tables = spare.map(|old| old.tables).unwrap_or_default();
        let (layout, numbers) = (weights.layout(), weights.numbers());
        let (point_blocks, line_blocks) = (layout.sizes.channels / BLOCK, layout.sizes.line_channels / LINE_BLOCK);
        let table = |block: usize| {
            let mut table = spare_tables.pop().unwrap_or_else(Table::new);
            table.fill(rule, weights, block);
            table
        };
        let move_biases = &numbers[layout.move_biases.row(0)];
        Self {
            rule,
            tables: (0..point_blocks.max(line_blocks)).map(table).collect(),
            point_blocks,
            line_blocks,
            trunk: Dense::new(layout.trunk, numbers),
            value: layout.value.iter().map(|&layer| Dense::new(layer, numbers)).collect(),
            policy: Dense::new(layout.policy, numbers),
            move_biases: from_fn(|index| move_biases.get(index).copied().unwrap_or(0)),
        }
    }
}

impl Table {
    /// Every rule's table has the same capacity, so that it fits in another's place.
    fn new() -> Self {
        let (rows, gates) = (Vec::with_capacity(Shapes::MOST), Vec::with_capacity(Shapes::MOST));
        Self { rows, gates, line_biases: Block::default() }
    }

    fn fill(&mut self, rule: Rule, weights: &Weights, block: usize) {
        let (layout, numbers) = (weights.layout(), weights.numbers());
        self.rows.clear();
        self.gates.clear();
        for views in factors_of_shapes(rule) {
            let lines =
                views.each_ref().map(|view| fold::<{ 3 * LINE_BLOCK }>(layout.line_factors, numbers, view, block));
            let part = |part: usize| from_fn(|lane| lines[lane / LINE_BLOCK][part * LINE_BLOCK + lane % LINE_BLOCK]);
            self.rows.push(Row {
                views: views.each_ref().map(|view| to_bytes(fold(layout.factors, numbers, view, block), ROW)),
                common: to_bytes(part(0), ROW),
                along: to_bytes(part(1), ROW),
            });
            self.gates.push(to_bytes(part(2), GATE_ROW));
        }
        let bias = |lane| numbers[layout.line_biases.row(0)].get(block * LINE_BLOCK + lane % LINE_BLOCK).copied();
        self.line_biases =
            Block(from_fn(|lane| round_off(bias(lane).unwrap_or(0).into(), WEIGHT_BITS - ROW.bits) as i16));
    }
}

/// One block of the sum of some factors' rows, or zeros if they have no such block.
fn fold<const N: usize>(matrix: Matrix, numbers: &[i16], factors: &[u16], block: usize) -> [i32; N] {
    let mut sums = [0; N];
    for row in factors.iter().filter_map(|&factor| numbers[matrix.row(factor.into())].as_chunks::<N>().0.get(block)) {
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i32::from(weight));
    }
    sums
}

fn to_bytes(sums: [i32; BLOCK], ByteScale { bits, limit }: ByteScale) -> ByteBlock {
    ByteBlock(sums.map(|sum| round_off(sum, WEIGHT_BITS - bits).clamp((-limit).into(), limit.into()) as i8))
}

/// A fully connected layer, with its outputs padded to whole blocks.
pub(super) struct Dense {
    inputs: usize,
    /// For each block of outputs and each pair of inputs, the weights to sixteen outputs and to the next sixteen.
    weights: Vec<[Block; 2]>,
    /// For each block of outputs.
    biases: Vec<[i32; BLOCK]>,
}

impl Dense {
    fn new(Layer { weights, biases }: Layer, numbers: &[i16]) -> Self {
        let weight = |output, input| if output < weights.rows { numbers[weights.row(output)][input] } else { 0 };
        let bias = |output| numbers[biases.row(0)].get(output).map_or(0, |&bias| i32::from(bias) << SIGNAL_BITS);
        let pair = |first: usize, pair: usize| {
            [first, first + 16].map(|first| Block(from_fn(|lane| weight(first + lane / 2, 2 * pair + lane % 2))))
        };
        let firsts = (0..weights.rows).step_by(BLOCK);
        Self {
            inputs: weights.columns,
            weights: firsts.clone().flat_map(|first| (0..weights.columns / 2).map(move |at| pair(first, at))).collect(),
            biases: firsts.map(|first| from_fn(|lane| bias(first + lane))).collect(),
        }
    }

    /// Fills the first outputs, clamped to a range. One from 0 up makes it a rectifier.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, inputs: &[i16], outputs: &mut [i16], range: RangeInclusive<i16>) {
        let inputs = inputs[..self.inputs].as_chunks::<2>().0.as_chunks::<8>().0;
        let mut weights = self.weights.as_chunks::<8>().0.iter();
        for (outputs, biases) in outputs.as_chunks_mut::<BLOCK>().0.iter_mut().zip(&self.biases) {
            let [mut first, mut second] = [simd.zeros(); 2];
            for (pairs, weights) in inputs.iter().zip(&mut weights) {
                for (&pair, weights) in pairs.iter().zip(weights) {
                    first = simd.add_products(first, simd.repeat(pair), simd.load(&weights[0]));
                    second = simd.add_products(second, simd.repeat(pair), simd.load(&weights[1]));
                }
            }
            let sums = [simd.store_wide(first), simd.store_wide(second)];
            for ((output, sum), bias) in outputs.iter_mut().zip(sums.as_flattened()).zip(biases) {
                *output =
                    round_off(sum + bias, WEIGHT_BITS).max((*range.start()).into()).min((*range.end()).into()) as i16;
            }
        }
    }
}

/// Divides by 2 to the power of `bits`, to the nearest.
#[inline(always)]
pub(super) fn round_off(number: i32, bits: u32) -> i32 {
    (number + (1 << (bits - 1))) >> bits
}
