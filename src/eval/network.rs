//! The network in integers, arranged for the kernels.

use std::sync::OnceLock;

use super::SCORE_PER_NAT;
use super::context::MOVE_BIASES;
use super::factors::factors_of_shapes;
use super::layout::{self, CHANNELS, HIDDEN, INPUTS, Layer, VIEWS};
use super::simd::{Block, Simd};
use super::weights::{WEIGHT_BITS, Weights};
use crate::game::Rule;

/// An activation of 1 is held as 2 to this power.
pub(super) const ACTIVATION_BITS: u32 = 8;

/// A shape's channels in Black's view and in White's.
pub(super) type Row = [Block; 2];

pub(crate) struct Network {
    pub(super) rule: Rule,
    /// By shape id.
    pub(super) rows: Vec<Row>,
    pub(super) trunk: Dense<INPUTS, HIDDEN>,
    pub(super) value_hidden: Dense<HIDDEN, HIDDEN>,
    pub(super) value: Neuron,
    pub(super) doubts: [Neuron; 2],
    pub(super) policy: Dense<HIDDEN, VIEWS>,
    /// Padded, so that a byte indexes it without a check.
    pub(super) policy_biases: [i16; 256],
}

impl Network {
    /// The rule's network, unpacked on first use.
    pub(crate) fn of(rule: Rule) -> &'static Self {
        static NETWORKS: [OnceLock<Network>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        NETWORKS[rule as usize].get_or_init(|| Self::new(rule, &Weights::of(rule)))
    }

    pub(crate) fn new(rule: Rule, Weights(weights): &Weights) -> Self {
        let factor_rows = weights[layout::FACTOR_ROWS].as_chunks::<CHANNELS>().0;
        let fold = |factors: &[u16]| {
            let mut sums = [0; CHANNELS];
            for &factor in factors {
                sums.iter_mut()
                    .zip(factor_rows[usize::from(factor)])
                    .for_each(|(sum, weight)| *sum += i32::from(weight));
            }
            Block(sums.map(|sum| round_off(sum, WEIGHT_BITS - ACTIVATION_BITS) as i16))
        };
        let mut policy_biases = [0; 256];
        policy_biases[..MOVE_BIASES].copy_from_slice(&weights[layout::POLICY_BIASES]);
        Self {
            rule,
            rows: factors_of_shapes(rule).map(|views| views.map(|factors| fold(&factors))).collect(),
            trunk: Dense::new(layout::TRUNK, weights),
            value_hidden: Dense::new(layout::VALUE_HIDDEN, weights),
            value: Neuron::new(layout::VALUE, 0, weights),
            doubts: [0, 1].map(|output| Neuron::new(layout::DOUBTS, output, weights)),
            policy: Dense::new(layout::POLICY, weights),
            policy_biases,
        }
    }
}

/// A fully connected layer.
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    /// A block holds the weights from two inputs to sixteen outputs. All input pairs of one output group come first.
    blocks: Vec<Block>,
    biases: [i32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn new(layer: Layer<IN, OUT>, weights: &[i16]) -> Self {
        let by_input = weights[layer.weights()].as_chunks::<OUT>().0;
        let block = |group: usize, pair: usize| {
            Block(std::array::from_fn(|lane| by_input[2 * pair + lane % 2][16 * group + lane / 2]))
        };
        let blocks = (0..OUT / 16).flat_map(|group| (0..IN / 2).map(move |pair| block(group, pair))).collect();
        Self {
            blocks,
            biases: std::array::from_fn(|output| i32::from(weights[layer.biases()][output]) << ACTIVATION_BITS),
        }
    }

    /// The outputs, clamped from `floor` up: a floor of 0 makes it a rectifier.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, inputs: &[i16; IN], floor: i16) -> [i16; OUT] {
        let mut sums = [0; OUT];
        for (sums, blocks) in sums.as_chunks_mut().0.iter_mut().zip(self.blocks[..IN * OUT / 32].chunks_exact(IN / 2)) {
            let mut group = simd.zeros();
            for (&pair, block) in inputs.as_chunks().0.iter().zip(blocks) {
                group = simd.add_products(group, simd.repeat(pair), simd.load(block));
            }
            *sums = simd.store_wide(group);
        }
        let mut outputs = [0; OUT];
        for ((output, sum), bias) in outputs.iter_mut().zip(sums).zip(self.biases) {
            *output = round_off(sum.wrapping_add(bias), WEIGHT_BITS).clamp(floor.into(), i16::MAX.into()) as i16;
        }
        outputs
    }
}

/// One output of a last layer.
pub(super) struct Neuron {
    weights: Block,
    bias: i32,
}

impl Neuron {
    fn new<const OUT: usize>(layer: Layer<HIDDEN, OUT>, output: usize, weights: &[i16]) -> Self {
        let bias = weights[layer.biases()][output].into();
        Self { weights: Block(std::array::from_fn(|input| weights[layer.weights()][input * OUT + output])), bias }
    }

    /// The output as a score.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, inputs: S::Narrow) -> i32 {
        let sum = simd.total(simd.add_products(simd.zeros(), inputs, simd.load(&self.weights)));
        round_off(((sum >> ACTIVATION_BITS) + self.bias).saturating_mul(SCORE_PER_NAT), WEIGHT_BITS)
    }
}

/// Divides by 2 to the power of `bits`, to the nearest.
#[inline(always)]
pub(super) fn round_off(number: i32, bits: u32) -> i32 {
    number.wrapping_add(1 << (bits - 1)) >> bits
}
