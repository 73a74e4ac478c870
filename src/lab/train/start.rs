//! The weights that training starts from.

use super::lanes::Floats;
use crate::board::Pattern;
use crate::eval::layout::{Layer, Layout, Matrix};
use crate::eval::weights::Weights;
use crate::random::Random;

/// Random weights, into which those of `old` are copied as far as they fit.
///
/// Whatever `old` lacks feeds nothing that it has, so a larger network starts with the same values. Only new line
/// channels add a little noise to the policy: from zero, their gates would be slow to open.
pub(super) fn starting_weights(layout: &Layout, old: Option<&Weights>, random: &mut Random) -> Floats {
    let mut weights = Floats::zeros(layout.len);
    let mut scatter = |matrix: Matrix, spread: f32| {
        (0..matrix.rows)
            .flat_map(|row| matrix.row(row))
            .for_each(|at| weights[at] = spread * (2.0 * random.fraction() - 1.0));
    };
    // Of the factors, only the two patterns start away from zero: the rarer ones must earn their weights.
    scatter(layout.factors.first_rows(2 * Pattern::ALL.len()), 0.2);
    scatter(layout.line_factors.first_rows(2 * Pattern::ALL.len()), 0.3);
    scatter(layout.line_biases, 0.5);
    scatter(layout.trunk.weights, 0.7 / (layout.trunk.weights.columns as f32).sqrt());
    layout.value.iter().for_each(|layer| scatter(layer.weights, 1.2 / (layer.weights.columns as f32).sqrt()));
    scatter(layout.policy.weights, 0.02);
    scatter(layout.policy.biases, 0.5);
    layout.line_biases.row(0).for_each(|at| weights[at] += 0.5);
    let Some(old) = old else { return weights };

    let mut copy = |new: Matrix, from: Matrix, clears_new_columns: bool| {
        for row in 0..new.rows.min(from.rows) {
            let copied = from.row(row).map(|at| old.float(at));
            let cleared = std::iter::repeat(0.0).take_while(|_| clears_new_columns);
            new.row(row).zip(copied.chain(cleared)).for_each(|(at, weight)| weights[at] = weight);
        }
    };
    let from = old.layout();
    copy(layout.factors, from.factors, false);
    copy(layout.line_factors, from.line_factors, false);
    copy(layout.line_biases, from.line_biases, false);
    copy(layout.move_biases, from.move_biases, false);
    let ([hidden @ .., last], [old_hidden @ .., old_last]) = (&layout.value[..], &from.value[..]) else {
        unreachable!()
    };
    let trunk_parts = |layout: &Layout| layout.trunk.weights.split_at_column(layout.first_line_input());
    trunk_parts(layout).into_iter().zip(trunk_parts(from)).for_each(|(new, from)| copy(new, from, true));
    copy(layout.trunk.biases, from.trunk.biases, true);
    let pairs = [(&layout.policy, &from.policy), (last, old_last)];
    for (new, from) in pairs.into_iter().chain(hidden.iter().zip(old_hidden)) {
        copy(new.weights, from.weights, true);
        copy(new.biases, from.biases, true);
    }
    for Layer { weights: added, .. } in hidden.iter().skip(old_hidden.len()) {
        for output in 0..added.rows {
            added.row(output).enumerate().for_each(|(input, at)| weights[at] = f32::from(input == output));
        }
    }
    weights
}
