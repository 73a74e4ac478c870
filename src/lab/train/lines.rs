//! The lines' sums in floating point. Their gradients are running totals, as in the accumulator.

use super::bytes::{self, activate, through_activation};
use super::lanes::{Floats, Lanes, add_to};
use super::rows::Rows;
use crate::board::Cell;
use crate::eval::layout::{GATE_ROW, GATE_SHIFT, Layout, Matrix, ROW};
use crate::eval::lines::LineNumbers;
use crate::game::{Rule, Size};

// The parts of a row.
const COMMON: usize = 0;
const ALONG: usize = 1;
const GATE: usize = 2;

const GATE_SCALE: f32 = 1.0 / (1 << GATE_SHIFT) as f32;

/// One block of line channels, in Black's view and in White's.
pub(super) type Views = [Lanes; 2];

#[derive(Clone, Copy, Default)]
struct LineSum {
    sum: Views,
    /// The gradient of the sum, added up over the game's positions so far.
    total: Views,
}

#[derive(Clone, Copy, Default)]
struct Message {
    value: Views,
    /// The line's total when the message was sent.
    total_before: Views,
}

pub(super) struct LineSums {
    pub(super) rows: Rows<3>,
    biases: Matrix,
    rounds: bool,
    numbers: Box<LineNumbers>,
    /// By line, and then by block.
    lines: Vec<LineSum>,
    /// By cell, and then by block.
    messages: Vec<[Message; 4]>,
}

impl LineSums {
    pub(super) fn new(rule: Rule, layout: &Layout, rounds: bool) -> Self {
        let rows = Rows::new(rule, layout.line_factors, rounds.then_some([ROW, ROW, GATE_ROW]));
        let (messages, lines) = (vec![Default::default(); rows.blocks << Cell::BITS], Vec::new());
        Self { rows, biases: layout.line_biases, rounds, numbers: LineNumbers::new(Size::default()), lines, messages }
    }

    pub(super) fn resize(&mut self, size: Size) {
        self.numbers = LineNumbers::new(size);
        self.lines.resize(self.numbers.count * self.rows.blocks, LineSum::default());
    }

    /// The engine holds it in the steps of a row.
    #[inline(always)]
    fn bias(&self, weights: &Floats, block: usize) -> Lanes {
        let exact = weights[self.biases.row(0)][block];
        if self.rounds { bytes::round_to_step(exact, ROW.bits) } else { exact }
    }

    pub(super) fn reset_sums(&mut self, weights: &Floats) {
        for index in 0..self.lines.len() {
            self.lines[index].sum = [self.bias(weights, index % self.rows.blocks); 2];
        }
    }

    /// Passes the totals on to the biases.
    pub(super) fn take_totals(&mut self, gradient: &mut Floats) {
        for (index, line) in self.lines.iter_mut().enumerate() {
            let [black, white] = std::mem::take(&mut line.total);
            gradient[self.biases.row(0)][index % self.rows.blocks] += black + white;
        }
    }

    #[inline(always)]
    fn index(&self, cell: Cell, direction: usize, block: usize) -> usize {
        usize::from(self.numbers.through(cell)[direction]) * self.rows.blocks + block
    }

    #[inline(always)]
    pub(super) fn add(&mut self, weights: &Floats, cell: Cell, shapes: [u16; 4]) {
        self.rows.fold(weights, shapes);
        for block in 0..self.rows.blocks {
            let row = |direction: usize| self.rows.row(shapes[direction], block);
            let (a, b, c, d, mut common) = (row(0), row(1), row(2), row(3), Views::default());
            for view in 0..2 {
                common[view] = bytes::sum([a[view][COMMON], b[view][COMMON], c[view][COMMON], d[view][COMMON]]);
            }
            for (direction, shape) in shapes.into_iter().enumerate() {
                let (row, index) = (self.rows.row(shape, block), self.index(cell, direction, block));
                let value = [activate(common[0] + row[0][ALONG]), activate(common[1] + row[1][ALONG])];
                let line = &mut self.lines[index];
                add_to(&mut line.sum, value);
                self.messages[cell.bits() as usize * self.rows.blocks + block][direction] =
                    Message { value, total_before: line.total };
            }
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: Cell, shapes: [u16; 4]) {
        for block in 0..self.rows.blocks {
            let mut common = Views::default();
            for (direction, shape) in shapes.into_iter().enumerate() {
                let index = self.index(cell, direction, block);
                let Message { value, total_before } =
                    &self.messages[cell.bits() as usize * self.rows.blocks + block][direction];
                let (LineSum { sum, total }, row) = (&mut self.lines[index], self.rows.gradient(shape, block));
                for view in 0..2 {
                    sum[view] = sum[view] - value[view];
                    let owed = through_activation(total[view] - total_before[view], value[view]);
                    row[view][ALONG] += owed;
                    common[view] += owed;
                }
            }
            for shape in shapes {
                let [black, white] = self.rows.gradient(shape, block);
                black[COMMON] += common[0];
                white[COMMON] += common[1];
            }
        }
    }

    /// Sums the activated lines, less what an empty board gives.
    #[inline(always)]
    pub(super) fn pool(&self, weights: &Floats, block: usize) -> Views {
        let mut sums = [activate(self.bias(weights, block)) * -(self.numbers.count as f32); 2];
        for line in self.lines[block..].iter().step_by(self.rows.blocks) {
            add_to(&mut sums, [activate(line.sum[0]), activate(line.sum[1])]);
        }
        sums
    }

    /// Takes the gradient of [`Self::pool`] back to the lines and the biases.
    #[inline(always)]
    pub(super) fn unpool(&mut self, weights: &Floats, gradient: &mut Floats, block: usize, pooled: Views) {
        for LineSum { sum, total } in self.lines[block..].iter_mut().step_by(self.rows.blocks) {
            add_to(total, [through_activation(pooled[0], sum[0]), through_activation(pooled[1], sum[1])]);
        }
        let taken_off = through_activation(pooled[0] + pooled[1], self.bias(weights, block));
        gradient[self.biases.row(0)][block] += taken_off * -(self.numbers.count as f32);
    }

    /// What a move on the point takes from its four lines.
    #[inline(always)]
    pub(super) fn gated(&self, cell: Cell, shapes: [u16; 4], block: usize) -> Views {
        let mut gated = Views::default();
        for (direction, shape) in shapes.into_iter().enumerate() {
            let (row, line) = (self.rows.row(shape, block), &self.lines[self.index(cell, direction, block)]);
            add_to(&mut gated, [row[0][GATE] * activate(line.sum[0]), row[1][GATE] * activate(line.sum[1])]);
        }
        [gated[0] * GATE_SCALE, gated[1] * GATE_SCALE]
    }

    /// Takes the gradient of [`Self::gated`] back to the gates and the lines.
    #[inline(always)]
    pub(super) fn backward(&mut self, cell: Cell, shapes: [u16; 4], block: usize, gradient: Views) {
        for (direction, shape) in shapes.into_iter().enumerate() {
            let index = self.index(cell, direction, block);
            let LineSum { sum, total } = &mut self.lines[index];
            for view in 0..2 {
                let gradient = gradient[view] * GATE_SCALE;
                total[view] += through_activation(gradient * self.rows.row(shape, block)[view][GATE], sum[view]);
                self.rows.gradient(shape, block)[view][GATE] += gradient * activate(sum[view]);
            }
        }
    }
}
