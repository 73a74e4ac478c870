//! The AdamW optimiser.

use super::lanes::{Floats, LANES};
use crate::eval::layout::{Layout, NORM_LIMIT};

pub(super) struct Adam {
    means: Floats,
    squares: Floats,
    steps: i32,
    decay: f32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.998;
    /// Keeps every weight inside what its integer form can hold.
    const LIMIT: f32 = 8.0;

    pub(super) fn new(weights: usize, decay: f32) -> Self {
        Self { means: Floats::zeros(weights), squares: Floats::zeros(weights), steps: 0, decay }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, weights: &mut Floats, gradient: &Floats, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let step =
            rate * (1.0 - Self::SQUARE_MEMORY.powi(self.steps)).sqrt() / (1.0 - Self::MEAN_MEMORY.powi(self.steps));
        let kept = 1.0 - rate * self.decay;
        for (((weights, &gradient), means), squares) in
            weights.0.iter_mut().zip(&gradient.0).zip(&mut self.means.0).zip(&mut self.squares.0)
        {
            // The tiny terms keep unused weights away from subnormal numbers, which are slow.
            *means = means.zip(gradient, |mean, new| mean + (1.0 - Self::MEAN_MEMORY) * (new + 1e-15 - mean));
            *squares = squares
                .zip(gradient, |square, new| square + (1.0 - Self::SQUARE_MEMORY) * (new * new + 1e-15 - square));
            let change = means.zip(*squares, |mean, square| step * mean / (square.sqrt() + 1e-3));
            *weights = (*weights * kept - change).clamp(-Self::LIMIT, Self::LIMIT);
        }
    }
}

/// Scales down any neuron whose sum could overflow in integers.
#[inline(always)]
pub(super) fn limit_norms(layout: &Layout, weights: &mut Floats) {
    // Rounding to integers may add a little.
    const LIMIT: f32 = NORM_LIMIT as f32 - 0.5;
    for neuron in layout.neurons() {
        let norms = weights[neuron.clone()]
            .iter()
            .fold([0.0; LANES], |sums, lanes| std::array::from_fn(|lane| sums[lane] + lanes.0[lane].abs()));
        let norm: f32 = norms.iter().sum();
        if norm > LIMIT {
            weights[neuron].iter_mut().for_each(|lanes| *lanes = *lanes * (LIMIT / norm));
        }
    }
}
