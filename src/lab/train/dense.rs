//! A fully connected layer in floating point, forward and backward.

use super::lanes::{Floats, Lanes, add_scaled, sum_of_products};
use crate::eval::layout::Layer;

/// What passes between two layers, and the gradient of the loss by it.
pub(super) struct FloatSignals {
    pub(super) values: Floats,
    pub(super) gradient: Floats,
}

impl FloatSignals {
    pub(super) fn new(len: usize) -> Self {
        Self { values: Floats::zeros(len), gradient: Floats::zeros(len) }
    }
}

pub(super) struct FloatDense {
    layer: Layer,
    /// 0 makes it a rectifier.
    floor: f32,
    ceiling: f32,
    pub(super) outputs: FloatSignals,
}

impl FloatDense {
    pub(super) fn new(layer: Layer, floor: i16, ceiling: i16) -> Self {
        Self { layer, floor: floor.into(), ceiling: ceiling.into(), outputs: FloatSignals::new(layer.weights.rows) }
    }

    #[inline(always)]
    pub(super) fn forward(&mut self, weights: &Floats, inputs: &FloatSignals) {
        let FloatSignals { values, gradient } = &mut self.outputs;
        for output in 0..self.layer.weights.rows {
            values[output] = sum_of_products(&weights[self.layer.weights.row(output)], &inputs.values.0).total();
        }
        for (values, &biases) in values.0.iter_mut().zip(&weights[self.layer.biases.row(0)]) {
            *values = (*values + biases).clamp(self.floor, self.ceiling);
        }
        gradient.0.fill(Lanes::ZERO);
    }

    /// Adds to the gradients of the weights and of the inputs.
    #[inline(always)]
    pub(super) fn backward(&mut self, weights: &Floats, gradient: &mut Floats, inputs: &mut FloatSignals) {
        let outputs = &mut self.outputs;
        for (gradient, &values) in outputs.gradient.0.iter_mut().zip(&outputs.values.0) {
            *gradient = gradient.through_clamp(values, self.floor, self.ceiling);
        }
        add_scaled(&mut gradient[self.layer.biases.row(0)], 1.0, &outputs.gradient.0);
        for output in 0..self.layer.weights.rows {
            let (row, factor) = (self.layer.weights.row(output), outputs.gradient[output]);
            if factor != 0.0 {
                add_scaled(&mut gradient[row.clone()], factor, &inputs.values.0);
                add_scaled(&mut inputs.gradient.0, factor, &weights[row]);
            }
        }
    }
}
