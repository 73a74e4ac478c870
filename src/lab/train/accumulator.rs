//! The points' channels and their sum in floating point, updated incrementally in both directions.
//!
//! A point keeps its shapes through many positions of a game, and in each it gets the gradient of the sum. So that
//! gradient is kept as a running total, and a point is paid the difference only when its shapes change.

use super::bytes::{self, activate, through_activation};
use super::lanes::{Floats, LANES, Lanes, add_to};
use super::rows::Rows;
use crate::board::Cell;
use crate::eval::layout::{BLOCK, Layout, ROW};
use crate::game::Rule;

/// The groups of lanes in one view of a block.
pub(super) const GROUPS: usize = BLOCK / LANES;

/// One block of channels, in Black's view and in White's.
pub(super) type Views = [[Lanes; GROUPS]; 2];

pub(super) struct FloatAccumulator {
    pub(super) rows: Rows<GROUPS>,
    /// By cell, and then by block: the channels and their gradient.
    points: Vec<(Views, Views)>,
    /// By block.
    pub(super) sums: Vec<Views>,
    /// The gradient of the sums, added up over the game's positions so far.
    pub(super) totals: Vec<Views>,
}

impl FloatAccumulator {
    pub(super) fn new(rule: Rule, layout: &Layout, rounds: bool) -> Self {
        let rows = Rows::new(rule, layout.factors, rounds.then_some([ROW; GROUPS]));
        let (sums, points) = (vec![Views::default(); rows.blocks], vec![Default::default(); rows.blocks << Cell::BITS]);
        Self { rows, points, totals: sums.clone(), sums }
    }

    /// A point's first block of channels, and their gradient.
    #[inline(always)]
    pub(super) fn point(&mut self, cell: Cell) -> (&[Lanes], &mut [Lanes]) {
        let (channels, gradient) = &mut self.points[cell.bits() as usize * self.rows.blocks];
        (channels.as_flattened(), gradient.as_flattened_mut())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, weights: &Floats, cell: Cell, shapes: [u16; 4]) {
        self.rows.fold(weights, shapes);
        for (block, (sum, total)) in self.sums.iter_mut().zip(&self.totals).enumerate() {
            let row = |direction: usize| self.rows.row(shapes[direction], block).as_flattened();
            let (a, b, c, d) = (row(0), row(1), row(2), row(3));
            let (channels, gradient) = &mut self.points[cell.bits() as usize * self.rows.blocks + block];
            for group in 0..2 * GROUPS {
                let value = activate(bytes::sum([a[group], b[group], c[group], d[group]]));
                channels.as_flattened_mut()[group] = value;
                gradient.as_flattened_mut()[group] = total.as_flattened()[group] * -1.0;
                sum.as_flattened_mut()[group] += value;
            }
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: Cell, shapes: [u16; 4]) {
        for (block, (sum, total)) in self.sums.iter_mut().zip(&self.totals).enumerate() {
            let (channels, gradient) = &self.points[cell.bits() as usize * self.rows.blocks + block];
            let mut owed = Views::default();
            for view in 0..2 {
                for group in 0..GROUPS {
                    let (value, gradient) = (channels[view][group], gradient[view][group] + total[view][group]);
                    sum[view][group] = sum[view][group] - value;
                    owed[view][group] = through_activation(gradient, value);
                }
            }
            for shape in shapes {
                let [black, white] = self.rows.gradient(shape, block);
                add_to(black, owed[0]);
                add_to(white, owed[1]);
            }
        }
    }
}
