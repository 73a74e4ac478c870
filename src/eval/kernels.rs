//! From the sums to the value, written once for all instruction sets.

use std::array::from_fn;

use super::SCORE_PER_NAT;
use super::accumulator::{Sums, activate};
use super::context::{POSITION_INPUTS, position_inputs};
use super::layout::{BLOCK, LINE_BLOCK, MAX_CHANNELS, MAX_LINE_CHANNELS, MAX_WIDTH, POOL_SHIFT, ROW, ValueOutput};
use super::network::{MAX_SIGNAL, Network, SIGNAL_BITS, round_off};
use super::simd::{Block, Kernel, Simd};
use crate::board::Board;
use crate::game::Color;

/// The outputs of the trunk or of a hidden layer, of which only the network's width are used.
pub(super) type Signals = [i16; MAX_WIDTH];

/// Sums one block of the activated lines, less what an empty board gives.
#[inline(always)]
fn pool_lines<S: Simd>(simd: S, lines: &[Block], biases: &Block) -> Block {
    let mut pool = simd.multiply(activate(simd, simd.load(biases)), simd.repeat([-(lines.len() as i16); 2]));
    for line in lines {
        pool = simd.add(pool, activate(simd, simd.load(line)));
    }
    simd.store(pool)
}

#[inline(always)]
fn scale_pool(pool: &[impl Copy + Into<i32>; BLOCK]) -> [i16; BLOCK] {
    const SHIFT: u32 = SIGNAL_BITS - ROW.bits - POOL_SHIFT;
    const LIMIT: i32 = (MAX_SIGNAL >> SHIFT) as i32;
    from_fn(|lane| (pool[lane].into().clamp(-LIMIT, LIMIT) as i16) << SHIFT)
}

/// Turns a block of line channels with Black's view first into one with White's first, or back.
#[inline(always)]
pub(super) fn swap_line_views(views: &mut [i16; BLOCK]) {
    *views = from_fn(|lane| views[lane ^ LINE_BLOCK]);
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
            *input = i16::from(count) << SIGNAL_BITS;
        }
        let (points, lines) = inputs[POSITION_INPUTS..].as_chunks_mut::<BLOCK>().0.split_at_mut(2 * sums.points.len());
        for (views, accumulator) in points.as_chunks_mut::<2>().0.iter_mut().zip(&sums.points) {
            *views = [scale_pool(&accumulator[us]), scale_pool(&accumulator[!us])];
        }
        for (block, (views, table)) in lines.iter_mut().zip(&network.tables[..network.line_blocks]).enumerate() {
            let pool = pool_lines(simd, &sums.lines[block * line_count..][..line_count], &table.line_biases);
            *views = scale_pool(&pool.0);
            if us == Color::White {
                swap_line_views(views);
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
            .map(|output| round_off(i32::from(inputs[output as usize]) * SCORE_PER_NAT, SIGNAL_BITS))
    }
}
