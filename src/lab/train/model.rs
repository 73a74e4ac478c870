//! The network in floating point, with its gradient.

use super::accumulator::GROUPS;
use super::dense::{FloatDense, FloatSignals};
use super::lanes::{Floats, LANES, Lanes, add_scaled, sum_of_products};
use super::loss::{Loss, LossWeights};
use super::points::PointRows;
use super::samples::Labels;
use crate::board::{Board, Cell};
use crate::eval::context::{MoveContext, position_inputs};
use crate::eval::layout::{Layout, Matrix, POLICY_LIMIT, POOL_SHIFT, SIGNAL_LIMIT};
use crate::game::{Color, Rule};

const POOL_SCALE: f32 = 1.0 / (1 << POOL_SHIFT) as f32;

/// The network under one rule, and what it last worked out.
pub(super) struct Model {
    pub(super) points: PointRows,
    inputs: FloatSignals,
    /// The group of lanes at which the inputs from the lines begin.
    first_line_group: usize,
    /// The trunk, and then the layers of the value head.
    layers: Vec<FloatDense>,
    policy: FloatDense,
    move_biases: Matrix,
    /// The moves that were scored, each with its biases.
    moves: Vec<(Cell, [usize; 3])>,
    pub(super) logits: Vec<f32>,
}

impl Model {
    /// If it `rounds`, its rows are those of the engine.
    pub(super) fn new(rule: Rule, layout: &Layout, rounds: bool) -> Self {
        let floors = std::iter::repeat_n(0, layout.value.len()).chain([-SIGNAL_LIMIT]);
        let layers = [&layout.trunk].into_iter().chain(&layout.value).zip(floors);
        Self {
            points: PointRows::new(rule, layout, rounds),
            inputs: FloatSignals::new(layout.trunk.weights.columns),
            first_line_group: layout.first_line_input() / LANES,
            layers: layers.map(|(&layer, floor)| FloatDense::new(layer, floor, SIGNAL_LIMIT)).collect(),
            policy: FloatDense::new(layout.policy, -POLICY_LIMIT, POLICY_LIMIT),
            move_biases: layout.move_biases,
            moves: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// The value head's outputs.
    #[inline(always)]
    pub(super) fn outputs(&mut self) -> &mut FloatSignals {
        &mut self.layers.last_mut().expect("there is a trunk").outputs
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, weights: &Floats, board: &Board, labels: &Labels) {
        self.points.follow(weights, board);
        self.inputs.values.0[0] = Lanes(position_inputs(board).map(f32::from));
        let (points, lines) = self.inputs.values.0.split_at_mut(self.first_line_group);
        points[1..].copy_from_slice(self.points.accumulator.sums.as_flattened().as_flattened());
        for (block, views) in lines.as_chunks_mut().0.iter_mut().enumerate() {
            *views = self.points.lines.pool(weights, block);
        }
        swap_views::<GROUPS>(&mut points[1..], board.to_move());
        swap_views::<1>(lines, board.to_move());
        for input in &mut self.inputs.values.0[1..] {
            *input = (*input * POOL_SCALE).clamp((-SIGNAL_LIMIT).into(), SIGNAL_LIMIT.into());
        }
        self.inputs.gradient.0.fill(Lanes::ZERO);
        let mut inputs = &self.inputs;
        for layer in &mut self.layers {
            layer.forward(weights, inputs);
            inputs = &layer.outputs;
        }

        self.moves.clear();
        self.logits.clear();
        if labels.policy.is_empty() {
            return;
        }
        self.policy.forward(weights, &self.layers[0].outputs);
        let (vector, context) = (&mut self.policy.outputs.values.0, MoveContext::new(board));
        swap_policy_views(vector, board.to_move());
        let others = labels.choices - labels.policy.iter().map(|&(cell, _)| cell).collect();
        self.moves.extend(labels.policy.iter().map(|&(cell, _)| (cell, context.biases(cell))));
        for cell in others.iter() {
            self.moves.push((cell, context.biases(cell)));
        }
        let bias = |index: usize| weights[self.move_biases.row(0).start + index];
        for &(cell, [a, b, c]) in &self.moves {
            let mut sums = sum_of_products(vector, self.points.accumulator.point(cell).0);
            for (block, vector) in vector[2 * GROUPS..].as_chunks::<2>().0.iter().enumerate() {
                sums += sum_of_products(vector, &self.points.lines.gated(cell, board.spot(cell).shape_ids, block));
            }
            self.logits.push(sums.total() + (bias(a) + bias(b) + bias(c)));
        }
    }

    /// Adds the last position's losses to `loss`, and leaves their gradients for [`Self::backward`].
    #[inline(always)]
    pub(super) fn measure(&mut self, labels: &Labels, shares: LossWeights, loss: &mut Loss) {
        loss.add_outputs(self.outputs(), labels, shares);
        loss.add_policy(&mut self.logits, labels, shares);
    }

    /// Adds to the layers' gradient. That of the rows stays with the points until the game ends.
    #[inline(always)]
    pub(super) fn backward(&mut self, weights: &Floats, gradient: &mut Floats, board: &Board) {
        let mover = board.to_move();
        if !self.moves.is_empty() {
            let vector = &mut self.policy.outputs;
            for (&(cell, biases), &factor) in self.moves.iter().zip(&self.logits) {
                if factor != 0.0 {
                    let (channels, channel_gradient) = self.points.accumulator.point(cell);
                    add_scaled(&mut vector.gradient.0, factor, channels);
                    add_scaled(channel_gradient, factor, &vector.values.0);
                    let (lines, shapes) = (&mut self.points.lines, board.spot(cell).shape_ids);
                    for (block, &[black, white]) in vector.values.0[2 * GROUPS..].as_chunks().0.iter().enumerate() {
                        add_scaled(
                            &mut vector.gradient.0[2 * (GROUPS + block)..],
                            factor,
                            &lines.gated(cell, shapes, block),
                        );
                        lines.backward(cell, shapes, block, [black * factor, white * factor]);
                    }
                    for bias in biases {
                        gradient[self.move_biases.row(0).start + bias] += factor;
                    }
                }
            }
            swap_policy_views(&mut vector.values.0, mover);
            swap_policy_views(&mut vector.gradient.0, mover);
            self.policy.backward(weights, gradient, &mut self.layers[0].outputs);
        }
        let mut layers = &mut self.layers[..];
        while let [earlier @ .., layer] = layers {
            layer.backward(weights, gradient, earlier.last_mut().map_or(&mut self.inputs, |layer| &mut layer.outputs));
            layers = earlier;
        }
        let (points, lines) = self.inputs.gradient.0.split_at_mut(self.first_line_group);
        swap_views::<GROUPS>(&mut points[1..], mover);
        swap_views::<1>(lines, mover);
        add_scaled(self.points.accumulator.totals.as_flattened_mut().as_flattened_mut(), POOL_SCALE, &points[1..]);
        for (block, &[black, white]) in lines.as_chunks().0.iter().enumerate() {
            self.points.lines.unpool(weights, gradient, block, [black * POOL_SCALE, white * POOL_SCALE]);
        }
    }
}

/// Black's view first becomes the mover's view first, and the other way round.
#[inline(always)]
fn swap_views<const GROUPS: usize>(blocks: &mut [Lanes], mover: Color) {
    if mover == Color::White {
        blocks
            .as_chunks_mut::<GROUPS>()
            .0
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|[black, white]| std::mem::swap(black, white));
    }
}

#[inline(always)]
fn swap_policy_views(vector: &mut [Lanes], mover: Color) {
    let (own, lines) = vector.split_at_mut(2 * GROUPS);
    swap_views::<GROUPS>(own, mover);
    swap_views::<1>(lines, mover);
}
