//! From the shapes to the value, written once for all instruction sets.

use super::SCORE_PER_NAT;
use super::context::{POSITION_INPUTS, position_inputs};
use super::layout::{BLOCK, CEILING, LINE_BLOCK, MAX_CHANNELS, MAX_LINE_CHANNELS, MAX_WIDTH, POOL_SHIFT, ValueOutput};
use super::network::{ACTIVATION_BITS, MAX_SIGNAL, Network, Row, round_off};
use super::simd::{Block, Kernel, Simd};
use crate::board::{Board, Cell, Delta, MAX_CHANGES, Shapes};
use crate::game::Color;

/// One block of channels in each view, summed over all empty points. An empty board's sum is taken off, so that any
/// board size will do.
pub(super) type Accumulator = [[i32; BLOCK]; 2];

/// The outputs of the trunk or of a hidden layer, of which only the network's width are used.
pub(super) type Signals = [i16; MAX_WIDTH];

#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, sum: S::Narrow) -> S::Narrow {
    simd.clamp(sum, CEILING << ACTIVATION_BITS)
}

#[inline(always)]
pub(super) fn rows<T, const N: usize>(table: &[T], shapes: [u16; N]) -> [&T; N] {
    let mut rows = [&table[0]; N];
    for (row, shape) in rows.iter_mut().zip(shapes) {
        *row = &table[usize::from(shape)];
    }
    rows
}

/// A point's channels in one view.
#[inline(always)]
pub(super) fn channels<S: Simd>(simd: S, [a, b, c, d]: [&Row; 4], view: Color) -> S::Narrow {
    let straight = simd.add(simd.load(&a[view]), simd.load(&b[view]));
    activate(simd, simd.add(straight, simd.add(simd.load(&c[view]), simd.load(&d[view]))))
}

#[inline(always)]
fn add_to<S: Simd>(simd: S, sums: &mut [i32; BLOCK], change: S::Narrow) {
    for (sum, change) in sums.iter_mut().zip(simd.store(change).0) {
        *sum += i32::from(change);
    }
}

/// Works out the accumulators from nothing.
pub(super) struct Refresh<'a> {
    pub(super) network: &'a Network,
    pub(super) board: &'a Board,
}

impl Kernel for Refresh<'_> {
    type Output = Vec<Accumulator>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { network, board } = self;
        let mut accumulators = vec![Accumulator::default(); network.tables.len()];
        let shapes = Shapes::of(network.rule);
        for point in board.size().points() {
            let (cell, at_first) = (Cell::from(point), shapes.ids_on_empty_board(point, board.size()));
            for (table, accumulator) in network.tables.iter().zip(&mut accumulators) {
                for view in Color::BOTH {
                    let now = match board.empty().contains(cell) {
                        true => channels(simd, rows(table, board.spot(cell).shape_ids), view),
                        false => simd.repeat([0; 2]),
                    };
                    add_to(simd, &mut accumulator[view], simd.sub(now, channels(simd, rows(table, at_first), view)));
                }
            }
        }
        accumulators
    }
}

/// Brings the accumulators past one move.
pub(super) struct Update<'a> {
    pub(super) network: &'a Network,
    pub(super) delta: &'a Delta,
    pub(super) accumulators: &'a mut [Accumulator],
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, delta, accumulators } = self;
        for (table, accumulator) in network.tables.iter().zip(accumulators) {
            let mut changes = [simd.repeat([0; 2]); 2];
            for change in delta.changes() {
                let (changed, kept) = change.shape_ids();
                let ([old, new], [a, b, c]) = (rows(table, changed), rows(table, kept));
                for view in Color::BOTH {
                    let rest = simd.add(simd.add(simd.load(&a[view]), simd.load(&b[view])), simd.load(&c[view]));
                    let gained = simd.add(changes[view], activate(simd, simd.add(rest, simd.load(&new[view]))));
                    changes[view] = simd.sub(gained, activate(simd, simd.add(rest, simd.load(&old[view]))));
                }
            }
            let filled = rows(table, delta.filled.shape_ids);
            for view in Color::BOTH {
                add_to(simd, &mut accumulator[view], simd.sub(changes[view], channels(simd, filled, view)));
            }
        }
    }
}

/// Sums one block of the activated lines, less what an empty board gives.
#[inline(always)]
fn pool_lines<S: Simd>(simd: S, lines: &[Block], biases: &Block) -> [i32; BLOCK] {
    let (mut pool, at_first) = ([0; BLOCK], activate(simd, simd.load(biases)));
    // So many fit in 16 bits, as the changes of a move do.
    for lines in lines.chunks(MAX_CHANGES) {
        let mut sum = simd.repeat([0; 2]);
        for line in lines {
            sum = simd.add(sum, simd.sub(activate(simd, simd.load(line)), at_first));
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
    pub(super) accumulators: &'a [Accumulator],
    pub(super) line_sums: &'a [Block],
    pub(super) outputs: &'a mut Signals,
}

impl Kernel for Trunk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, board, accumulators, line_sums, .. } = self;
        let (mut inputs, us) = ([0; POSITION_INPUTS + 2 * (MAX_CHANNELS + MAX_LINE_CHANNELS)], board.to_move());
        for (input, count) in inputs.iter_mut().zip(position_inputs(board)) {
            *input = i16::from(count) << ACTIVATION_BITS;
        }
        let (points, lines) = inputs[POSITION_INPUTS..].as_chunks_mut::<BLOCK>().0.split_at_mut(2 * accumulators.len());
        for (views, accumulator) in points.as_chunks_mut::<2>().0.iter_mut().zip(accumulators) {
            for (inputs, view) in views.iter_mut().zip([us, !us]) {
                scale_pool(inputs, &accumulator[view]);
            }
        }
        let line_count = line_sums.len() / network.line_tables.len().max(1);
        for (block, (views, table)) in lines.iter_mut().zip(&network.line_tables).enumerate() {
            let pool = pool_lines(simd, &line_sums[block * line_count..][..line_count], &table.biases);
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
