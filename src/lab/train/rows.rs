//! The shapes' rows in floating point: summed from their factors when a batch first needs them.

use super::bytes::round;
use super::lanes::{Floats, LANES, Lanes, add_to};
use crate::eval::factors::{Factors, factors_of_shapes};
use crate::eval::layout::{ByteScale, Matrix};
use crate::game::Rule;

/// Rows in blocks of `GROUPS` groups of lanes, each in Black's view and in White's.
pub(super) struct Rows<const GROUPS: usize> {
    matrix: Matrix,
    pub(super) blocks: usize,
    /// How each group is rounded, unless the rows are exact. Gradients pass straight through the rounding.
    scales: Option<[ByteScale; GROUPS]>,
    factors: Vec<[Factors; 2]>,
    /// By shape id, and then by block.
    rows: Vec<[[Lanes; GROUPS]; 2]>,
    gradients: Vec<[[Lanes; GROUPS]; 2]>,
    is_folded: Vec<bool>,
}

impl<const GROUPS: usize> Rows<GROUPS> {
    const ZERO: [[Lanes; GROUPS]; 2] = [[Lanes::ZERO; GROUPS]; 2];

    pub(super) fn new(rule: Rule, matrix: Matrix, scales: Option<[ByteScale; GROUPS]>) -> Self {
        let (factors, blocks) = (factors_of_shapes(rule).collect::<Vec<_>>(), matrix.columns / LANES / GROUPS);
        let rows = vec![Self::ZERO; factors.len() * blocks];
        Self { matrix, blocks, scales, is_folded: vec![false; factors.len()], factors, gradients: rows.clone(), rows }
    }

    /// One block of a shape that has been folded.
    #[inline(always)]
    pub(super) fn row(&self, shape: u16, block: usize) -> &[[Lanes; GROUPS]; 2] {
        &self.rows[usize::from(shape) * self.blocks + block]
    }

    #[inline(always)]
    pub(super) fn gradient(&mut self, shape: u16, block: usize) -> &mut [[Lanes; GROUPS]; 2] {
        &mut self.gradients[usize::from(shape) * self.blocks + block]
    }

    /// Readies the rows of these shapes.
    #[inline(always)]
    pub(super) fn fold(&mut self, weights: &Floats, shapes: [u16; 4]) {
        for shape in shapes.map(usize::from) {
            if std::mem::replace(&mut self.is_folded[shape], true) {
                continue;
            }
            for (block, views) in self.rows[shape * self.blocks..][..self.blocks].iter_mut().enumerate() {
                for (view, factors) in views.iter_mut().zip(&self.factors[shape]) {
                    let mut sum = [Lanes::ZERO; GROUPS];
                    for &factor in factors {
                        add_to(&mut sum, weights[self.matrix.row(factor.into())].as_chunks().0[block]);
                    }
                    for (group, scale) in sum.iter_mut().zip(self.scales.iter().flatten()) {
                        *group = round(*group, *scale);
                    }
                    *view = sum;
                }
            }
        }
    }

    /// Passes the rows' gradients on to the factors, and forgets the rows, as the weights are about to change.
    #[inline(always)]
    pub(super) fn unfold(&mut self, gradient: &mut Floats) {
        for (shape, is_folded) in self.is_folded.iter_mut().enumerate() {
            if !std::mem::take(is_folded) {
                continue;
            }
            for (block, views) in self.gradients[shape * self.blocks..][..self.blocks].iter_mut().enumerate() {
                for (&view, factors) in views.iter().zip(&self.factors[shape]) {
                    for &factor in factors {
                        add_to(&mut gradient[self.matrix.row(factor.into())].as_chunks_mut().0[block], view);
                    }
                }
                *views = Self::ZERO;
            }
        }
    }
}
