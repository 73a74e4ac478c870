//! From the sums to the value, written once for all instruction sets.

use super::SCORE_PER_NAT;
use super::accumulator::{Sums, activate, add_to};
use super::context::{POSITION_INPUTS, position_inputs};
use super::layout::{BLOCK, LINE_BLOCK, MAX_CHANNELS, MAX_LINE_CHANNELS, MAX_WIDTH, POOL_SHIFT, ValueOutput};
use super::network::{ACTIVATION_BITS, MAX_SIGNAL, Network, round_off};
use super::simd::{Block, Kernel, Simd};
use crate::board::{Board, MAX_CHANGES};

/// The outputs of the trunk or of a hidden layer, of which only the network's width are used.
pub(super) type Signals = [i16; MAX_WIDTH];

/// Sums one block of the activated lines, less what an empty board gives.
#[inline(always)]
fn pool_lines<S: Simd>(simd: S, lines: &[Block], biases: &Block) -> [i32; BLOCK] {
    let mut pool =
        simd.store(activate(simd, simd.load(biases))).0.map(|at_first| -i32::from(at_first) * lines.len() as i32);
    // So many fit in 16 bits, as the changes of a move do.
    for lines in lines.chunks(MAX_CHANGES) {
        let mut sum = simd.repeat([0; 2]);
        for line in lines {
            sum = simd.add(sum, activate(simd, simd.load(line)));
        }
        add_to(simd, &mut pool, sum);
    }
    pool
}

#[inline(always)]
fn scale_pool<const N: usize>(inputs: &mut [i16; N], pool: &[i32; N]) {
    for (input, &sum) in inputs.iter_mut().zip(pool) {
        *input = round_off(sum, POOL_SHIFT).clamp((-MAX_SIGNAL).into(), MAX_SIGNAL.into()) as i16;
    }
}

/// The layer that both heads share.
pub(super) struct Trunk<'a> {
    pub(super) network: &'a Network,
    pub(super) board: &'a Board,
    pub(super) sums: &'a Sums,
    pub(super) line_count: usize,
    pub(super) outputs: &'a mut Signals,
}

impl Kernel for Trunk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, board, sums, line_count, .. } = self;
        let (mut inputs, us) = ([0; POSITION_INPUTS + 2 * (MAX_CHANNELS + MAX_LINE_CHANNELS)], board.to_move());
        for (input, count) in inputs.iter_mut().zip(position_inputs(board)) {
            *input = i16::from(count) << ACTIVATION_BITS;
        }
        let (points, lines) = inputs[POSITION_INPUTS..].as_chunks_mut::<BLOCK>().0.split_at_mut(2 * sums.points.len());
        for (views, accumulator) in points.as_chunks_mut::<2>().0.iter_mut().zip(&sums.points) {
            for (inputs, view) in views.iter_mut().zip([us, !us]) {
                scale_pool(inputs, &accumulator[view]);
            }
        }
        for (block, (views, table)) in lines.iter_mut().zip(&network.tables[..network.line_blocks]).enumerate() {
            let pool = pool_lines(simd, &sums.lines[block * line_count..][..line_count], &table.line_biases);
            for (inputs, view) in views.as_chunks_mut::<LINE_BLOCK>().0.iter_mut().zip([us, !us]) {
                scale_pool(inputs, &pool.as_chunks().0[view as usize]);
            }
        }
        network.trunk.apply(simd, &inputs, self.outputs, 0..=MAX_SIGNAL);
    }
}

/// The position's value to the mover, and how sure it is.
pub(super) struct ValueHead<'a> {
    pub(super) network: &'a Network,
    pub(super) trunk: &'a Signals,
}

impl Kernel for ValueHead<'_> {
    /// By [`ValueOutput`], as scores.
    type Output = [i32; 4];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [i32; 4] {
        let (mut inputs, mut outputs) = (&mut { *self.trunk }, &mut [0; MAX_WIDTH]);
        for (layers_after, layer) in (0..self.network.value.len()).rev().zip(&self.network.value) {
            layer.apply(simd, inputs, outputs, if layers_after > 0 { 0 } else { -MAX_SIGNAL }..=MAX_SIGNAL);
            (inputs, outputs) = (outputs, inputs);
        }
        [ValueOutput::Value, ValueOutput::Downside, ValueOutput::Upside, ValueOutput::Draw]
            .map(|output| round_off(i32::from(inputs[output as usize]) * SCORE_PER_NAT, ACTIVATION_BITS))
    }
}
