//! The float model against its own definition, and the integer network against the float model.

use super::loss::Loss;
use super::model::{DOUBT_WEIGHT, Model};
use super::samples::{Sample, add_samples};
use crate::board::Board;
use crate::board::tests::random_positions;
use crate::eval::layout::*;
use crate::eval::simd::InstructionSet;
use crate::eval::weights::Weights;
use crate::eval::{Evaluator, NAT, Network, SCORE_PER_NAT};
use crate::game::{Color, Point, Rule, Size};
use crate::lab::shard::{Game, Turn};
use crate::random::Random;

/// Random weights with every part in use, off the integer grid.
fn noisy_weights(random: &mut Random) -> Vec<f32> {
    let mut weights = Model::random_weights(random);
    weights.iter_mut().for_each(|weight| *weight += (random.below(20_001) as f32 - 10_000.0) * 3e-6);
    weights
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const POLICY_WEIGHT: f32 = 0.3;
    let weights = noisy_weights(&mut Random::new(1));
    let boards = random_positions(40, 12)
        .filter(|position| position.rule() == Rule::Renju)
        .step_by(23)
        .map(|position| Board::new(&position));
    // Scores this far off give the doubts targets that do not move with the value, as the gradient assumes.
    let sample = |(board, score): (Board, f32)| Sample::new(&board, board.replies().cells.iter().next(), 0.8, score);
    let batch: Vec<_> = boards.zip([-50.0, 50.0].into_iter().cycle()).map(sample).collect();
    let mut model = Model::new(Rule::Renju, POLICY_WEIGHT);
    let mut gradient = vec![0.0; WEIGHT_COUNT];
    model.run(&weights, &batch, &mut Loss::default(), Some(&mut gradient));

    let layers = [TRUNK.weights(), TRUNK.biases(), VALUE_HIDDEN.weights(), VALUE_HIDDEN.biases(), VALUE.weights()];
    let rest = [
        VALUE.biases(),
        DOUBTS.weights(),
        DOUBTS.biases(),
        POLICY.weights(),
        POLICY.biases(),
        POLICY_BIASES,
        FACTOR_ROWS,
        FACTOR_ROWS.end / 2..FACTOR_ROWS.end,
    ];
    for part in layers.into_iter().chain(rest) {
        let mut steepest: Vec<usize> = part.clone().collect();
        steepest.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        for &index in steepest.iter().take(3) {
            let mut loss_at = |shift: f32| {
                let (mut shifted, mut loss) = (weights.clone(), Loss::default());
                shifted[index] += shift;
                model.run(&shifted, &batch, &mut loss, None);
                loss.value + f64::from(POLICY_WEIGHT) * loss.policy + f64::from(DOUBT_WEIGHT) * loss.doubts
            };
            let slope = ((loss_at(5e-4) - loss_at(-5e-4)) / 1e-3) as f32;
            assert!(
                slope != 0.0 && (slope / gradient[index] - 1.0).abs() < 0.05,
                "{part:?}: {slope}, not {}",
                gradient[index]
            );
        }
    }
}

#[test]
fn the_exported_network_agrees_with_the_float_model() {
    for rule in Rule::ALL {
        // Trained weights, moved off the integer grid.
        let (mut weights, mut random) = (Weights::of(rule).to_floats(), Random::new(2));
        weights.iter_mut().for_each(|weight| *weight += (random.below(2001) as f32 - 1000.0) * 2e-7);
        let (network, mut model) = (Network::new(rule, &Weights::from_floats(&weights)), Model::new(rule, 0.0));
        let (mut value_errors, mut doubt_errors, mut policy_errors) = (Vec::new(), Vec::new(), Vec::new());
        for position in random_positions(40, 20).filter(|position| position.rule() == rule).step_by(17) {
            let board = Board::new(&position);
            let moves = board.defences().unwrap_or(*board.empty());
            let (value, doubts, logits) = model.predict(&weights, &Sample::new(&board, moves.iter().next(), 0.0, 0.0));
            let mut evaluator = Evaluator::with(&network, InstructionSet::chosen(), &board);
            let win_rate = |logit: f32| 1.0 / (1.0 + (-logit).exp());
            let (estimate, nats) = (evaluator.estimate(&board), |score| score as f32 / SCORE_PER_NAT as f32);
            value_errors.push(win_rate(nats(estimate.value())) - win_rate(value));
            for (rounded, doubt) in [estimate.risk(), estimate.promise()].into_iter().zip(doubts) {
                doubt_errors.push(nats(rounded).ln() - doubt.clamp(-2.75, 1.0));
            }
            let mut logits = logits.into_iter();
            evaluator.score_moves(&board, &moves, |_, score| {
                policy_errors.push(score as f32 / NAT as f32 - logits.next().unwrap())
            });
        }
        let mean = |errors: &[f32]| errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
        assert!(mean(&value_errors) < 0.01, "{rule}: win rates differ by {}", mean(&value_errors));
        assert!(mean(&doubt_errors) < 0.1, "{rule}: doubts differ by {}", mean(&doubt_errors));
        assert!(mean(&policy_errors) < 0.15, "{rule}: move scores differ by {}", mean(&policy_errors));
    }
}

#[test]
fn a_target_looks_ahead_but_not_past_an_exploring_move() {
    let turn =
        |best: &str, played: &str| Turn { best: best.parse().unwrap(), score: 0, played: played.parse().unwrap() };
    let turns = vec![turn("h9", "h9"), turn("i9", "a1"), turn("i8", "i8"), turn("g8", "g8")];
    let game = Game { opening: vec![Point::new(7, 7)], turns, winner: Some(Color::Black) };
    let mut samples = Vec::new();
    add_samples(&game, Rule::Freestyle, Size::default(), 0.5, &mut samples);
    let targets: Vec<f32> = samples.iter().rev().map(|sample| sample.target).collect();
    assert_eq!(targets, [0.5, 0.5, 0.375, 0.75]);
}
