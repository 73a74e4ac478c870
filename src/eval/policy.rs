//! The policy head, written once for all instruction sets.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::accumulator::{activate, channels, rows, widen_both};
use super::context::MoveContext;
use super::estimate::{MAX_VALUE, NAT};
use super::kernels::{Signals, swap_line_views};
use super::layout::{BLOCK, LINE_BLOCK, MAX_LINE_CHANNELS, ROW};
use super::lines::LineNumbers;
use super::network::{MAX_POLICY, Network, POLICY_SHIFT, SIGNAL_BITS, round_off};
use super::simd::{Block, Kernel, Simd};
use super::weights::WEIGHT_BITS;
use crate::board::{Board, Cell, CellSet};
use crate::game::{Color, Size};

const MAX_LINE_BLOCKS: usize = MAX_LINE_CHANNELS / LINE_BLOCK;

/// Gives each of the cells to `found` with the score of playing there.
pub(super) struct PolicyHead<'a, Found> {
    pub(super) network: &'a Network,
    pub(super) board: &'a Board,
    pub(super) trunk: &'a Signals,
    pub(super) line_numbers: &'a LineNumbers,
    pub(super) line_sums: &'a [Block],
    pub(super) cells: &'a CellSet,
    pub(super) found: Found,
}

impl<Found: FnMut(Cell, i32)> Kernel for PolicyHead<'_, Found> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.network.line_blocks {
            0 => self.score::<S, 0>(simd),
            1 => self.score::<S, 1>(simd),
            _ => self.score::<S, MAX_LINE_BLOCKS>(simd),
        }
    }
}

impl<Found: FnMut(Cell, i32)> PolicyHead<'_, Found> {
    /// The number of blocks is a constant, so that the policy's vector stays in registers.
    #[inline(always)]
    fn score<S: Simd, const LINE_BLOCKS: usize>(self, simd: S) {
        let Self { network, board, trunk, line_numbers, line_sums, cells, mut found } = self;
        let mut vector = [[0; BLOCK]; 2 + MAX_LINE_BLOCKS];
        network.policy.apply(simd, trunk, vector.as_flattened_mut(), -MAX_POLICY..=MAX_POLICY);
        // The vector has the mover's view first, and the rows have Black's.
        if board.to_move() == Color::White {
            vector.swap(0, 1);
            vector[2..].iter_mut().for_each(swap_line_views);
        }
        vector[..2].as_flattened_mut().iter_mut().for_each(|weight| *weight <<= POLICY_SHIFT);
        vector[2..]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|weight| *weight = round_off((*weight).into(), POLICY_SHIFT) as i16);
        let [black, white, line_vectors @ ..] = vector.map(Block);
        let (table, spots) = (&network.tables[0].rows[..], board.spots());
        let line_tables: [_; LINE_BLOCKS] =
            from_fn(|block| (&network.tables[block].gates[..], &line_sums[block * line_numbers.count..]));

        // In one loop with the biases, the tables would not all fit in registers.
        let mut products = ArrayVec::<_, { Size::MAX_AREA }>::new();
        for cell in cells.iter() {
            let shapes = &spots[cell].shape_ids;
            let own = widen_both(simd, channels(simd, rows(table, shapes)));
            let mut sums = simd.add_products(simd.zeros(), simd.load(&black), own[0]);
            sums = simd.add_products(sums, simd.load(&white), own[1]);
            for ((gates, line_sums), vector) in line_tables.iter().zip(&line_vectors) {
                let mut gated = simd.repeat([0; 2]);
                for (&shape, &line) in shapes.iter().zip(line_numbers.through(cell)) {
                    let line = activate(simd, simd.load(&line_sums[usize::from(line)]));
                    gated = simd.add(gated, simd.multiply(line, simd.widen(&gates[usize::from(shape)])));
                }
                sums = simd.add_products(sums, simd.load(vector), gated);
            }
            products.push((cell, simd.total(sums)));
        }
        let context = MoveContext::new(board);
        for &(cell, product) in &products {
            let mut logit = product >> (SIGNAL_BITS + POLICY_SHIFT + ROW.bits - WEIGHT_BITS);
            for bias in context.biases(cell) {
                logit += i32::from(network.move_biases[bias]);
            }
            found(cell, (logit >> (WEIGHT_BITS - NAT.ilog2())).clamp(-MAX_VALUE, MAX_VALUE));
        }
    }
}
