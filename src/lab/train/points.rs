//! Keeps the accumulator and the lines in step with the positions of a game.

use super::accumulator::FloatAccumulator;
use super::lanes::Floats;
use super::lines::LineSums;
use crate::board::{Board, Cell, Shapes};
use crate::eval::layout::Layout;
use crate::game::{Rule, Size};

struct PointRow {
    cell: Cell,
    on_empty_board: [u16; 4],
    /// What the point has added to the sums, or `None` under a stone.
    shapes: Option<[u16; 4]>,
}

pub(super) struct PointRows {
    rule: Rule,
    points: Vec<PointRow>,
    pub(super) accumulator: FloatAccumulator,
    pub(super) lines: LineSums,
}

impl PointRows {
    pub(super) fn new(rule: Rule, layout: &Layout, rounds: bool) -> Self {
        Self {
            rule,
            points: Vec::new(),
            accumulator: FloatAccumulator::new(rule, layout, rounds),
            lines: LineSums::new(rule, layout, rounds),
        }
    }

    /// Sets up an empty board, and counts the sums from there.
    #[inline(always)]
    pub(super) fn begin_game(&mut self, weights: &Floats, size: Size) {
        let shapes = Shapes::of(self.rule);
        let point = |point: crate::game::Point| PointRow {
            cell: point.into(),
            on_empty_board: shapes.ids_on_empty_board(point, size),
            shapes: None,
        };
        self.points = size.points().map(point).collect();
        self.lines.resize(size);
        self.set_all(weights, |point| Some(point.on_empty_board));
        self.accumulator.sums.fill(Default::default());
        self.lines.reset_sums(weights);
    }

    /// The closer the board is to the last one, the less this costs.
    #[inline(always)]
    pub(super) fn follow(&mut self, weights: &Floats, board: &Board) {
        self.set_all(weights, |point| board.empty().contains(point.cell).then(|| board.spot(point.cell).shape_ids));
    }

    /// Passes all that the points are owed on to the rows.
    #[inline(always)]
    pub(super) fn end_game(&mut self, weights: &Floats, gradient: &mut Floats) {
        // The empty board was taken off every sum, so its points owe the whole totals.
        self.set_all(weights, |point| Some(point.on_empty_board));
        self.accumulator.totals.fill(Default::default());
        self.lines.take_totals(gradient);
        self.set_all(weights, |_| None);
    }

    /// Passes the rows' gradients on to the factors.
    #[inline(always)]
    pub(super) fn end_batch(&mut self, gradient: &mut Floats) {
        self.accumulator.rows.unfold(gradient);
        self.lines.rows.unfold(gradient);
    }

    #[inline(always)]
    fn set_all(&mut self, weights: &Floats, shapes_of: impl Fn(&PointRow) -> Option<[u16; 4]>) {
        for point in &mut self.points {
            let (old, new) = (point.shapes, shapes_of(point));
            if old != new {
                point.shapes = new;
                if let Some(old) = old {
                    self.accumulator.remove(point.cell, old);
                    self.lines.remove(point.cell, old);
                }
                if let Some(new) = new {
                    self.accumulator.add(weights, point.cell, new);
                    self.lines.add(weights, point.cell, new);
                }
            }
        }
    }
}
