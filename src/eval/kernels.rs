//! The network's three jobs, written once for all instruction sets.

use super::context::{MoveContext, position_inputs};
use super::layout::{CEILING, CHANNELS, HIDDEN, INPUTS, POOL_SHIFT, VIEWS};
use super::network::{ACTIVATION_BITS, Network, Row, round_off};
use super::simd::{Block, Kernel, Simd};
use super::weights::WEIGHT_BITS;
use super::{Estimate, MAX_VALUE, NAT};
use crate::board::{Board, Cell, CellSet, Shapes, Step};
use crate::game::Color;

/// Each view's channels summed over all empty points, less that sum on an empty board, so any board size will do.
pub(super) type Pool = [[i32; CHANNELS]; 2];

#[inline(always)]
fn activate<S: Simd>(simd: S, sum: S::Narrow) -> S::Narrow {
    simd.clamp(sum, CEILING << ACTIVATION_BITS)
}

#[inline(always)]
fn rows<const N: usize>(network: &Network, shapes: [u16; N]) -> [&Row; N] {
    let mut rows = [&network.rows[0]; N];
    for (row, shape) in rows.iter_mut().zip(shapes) {
        *row = &network.rows[usize::from(shape)];
    }
    rows
}

/// A point's channels in one view.
#[inline(always)]
fn channels<S: Simd>(simd: S, [a, b, c, d]: [&Row; 4], view: Color) -> S::Narrow {
    let straight = simd.add(simd.load(&a[view]), simd.load(&b[view]));
    activate(simd, simd.add(straight, simd.add(simd.load(&c[view]), simd.load(&d[view]))))
}

#[inline(always)]
fn add_to<S: Simd>(simd: S, sums: &mut [i32; CHANNELS], change: S::Narrow) {
    for (sum, change) in sums.iter_mut().zip(simd.store(change).0) {
        *sum += i32::from(change);
    }
}

/// Works out a pool from nothing.
pub(super) struct Refresh<'a> {
    pub(super) network: &'a Network,
    pub(super) board: &'a Board,
}

impl Kernel for Refresh<'_> {
    type Output = Pool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Pool {
        let Self { network, board } = self;
        let mut pool = Pool::default();
        for point in board.size().points() {
            let cell = Cell::from(point);
            let at_first = rows(network, Shapes::of(network.rule).ids_on_empty_board(point, board.size()));
            for view in Color::BOTH {
                let now = match board.empty().contains(cell) {
                    true => channels(simd, rows(network, board.spot(cell).shape_ids), view),
                    false => simd.repeat([0; 2]),
                };
                add_to(simd, &mut pool[view], simd.sub(now, channels(simd, at_first, view)));
            }
        }
        pool
    }
}

/// Brings a pool past one move.
pub(super) struct Update<'a> {
    pub(super) network: &'a Network,
    pub(super) step: &'a Step,
    pub(super) pool: &'a mut Pool,
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, step, pool } = self;
        // At most 41 points change, each by at most the ceiling, so the sum fits in 16 bits.
        let mut changes = [simd.repeat([0; 2]); 2];
        for change in step.changes() {
            let (changed, kept) = change.shape_ids();
            let ([old, new], [a, b, c]) = (rows(network, changed), rows(network, kept));
            for view in Color::BOTH {
                let rest = simd.add(simd.add(simd.load(&a[view]), simd.load(&b[view])), simd.load(&c[view]));
                let gained = simd.add(changes[view], activate(simd, simd.add(rest, simd.load(&new[view]))));
                changes[view] = simd.sub(gained, activate(simd, simd.add(rest, simd.load(&old[view]))));
            }
        }
        let filled = rows(network, step.filled.shape_ids);
        for view in Color::BOTH {
            add_to(simd, &mut pool[view], simd.sub(changes[view], channels(simd, filled, view)));
        }
    }
}

/// A position whose pool is known.
#[derive(Clone, Copy)]
pub(super) struct Pooled<'a> {
    pub(super) network: &'a Network,
    pub(super) board: &'a Board,
    pub(super) pool: &'a Pool,
}

impl Pooled<'_> {
    /// The layer that both heads share.
    #[inline(always)]
    fn trunk<S: Simd>(self, simd: S) -> [i16; HIDDEN] {
        let (mut inputs, us) = ([0; INPUTS], self.board.to_move());
        for (inputs, view) in inputs.as_chunks_mut::<CHANNELS>().0.iter_mut().zip([us, !us]) {
            for (input, sum) in inputs.iter_mut().zip(self.pool[view]) {
                *input = round_off(sum, POOL_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        for (input, count) in inputs[VIEWS..].iter_mut().zip(position_inputs(self.board)) {
            *input = i16::from(count) << ACTIVATION_BITS;
        }
        self.network.trunk.apply(simd, &inputs, 0)
    }
}

/// The position's value to the mover, and how sure it is.
pub(super) struct Judge<'a>(pub(super) Pooled<'a>);

impl Kernel for Judge<'_> {
    type Output = Estimate;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Estimate {
        let Network { value_hidden, value, doubts: [risk, promise], .. } = self.0.network;
        let hidden = simd.load(&Block(value_hidden.apply(simd, &self.0.trunk(simd), 0)));
        Estimate::new(value.apply(simd, hidden), risk.apply(simd, hidden), promise.apply(simd, hidden))
    }
}

/// Gives each of the cells to `found` with the score of playing there.
pub(super) struct Policy<'a, Found> {
    pub(super) position: Pooled<'a>,
    pub(super) cells: &'a CellSet,
    pub(super) found: Found,
}

impl<Found: FnMut(Cell, i32)> Kernel for Policy<'_, Found> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let Pooled { network, board, .. } = self.position;
        let wanted = network.policy.apply(simd, &self.position.trunk(simd), i16::MIN);
        let wanted = wanted.as_chunks::<CHANNELS>().0;
        let (ours, theirs) = (simd.load(&Block(wanted[0])), simd.load(&Block(wanted[1])));
        let (us, context) = (board.to_move(), MoveContext::new(board));
        for cell in self.cells.iter() {
            let rows = rows(network, board.spot(cell).shape_ids);
            let sums = simd.add_products(simd.zeros(), ours, channels(simd, rows, us));
            let mut logit = simd.total(simd.add_products(sums, theirs, channels(simd, rows, !us)))
                >> (2 * ACTIVATION_BITS - WEIGHT_BITS);
            for bias in context.biases(cell) {
                logit += i32::from(network.policy_biases[usize::from(bias)]);
            }
            (self.found)(cell, (logit >> (WEIGHT_BITS - NAT.ilog2())).clamp(-MAX_VALUE, MAX_VALUE));
        }
    }
}
