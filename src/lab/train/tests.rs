//! The float model against its own definition, and the integer network against the float model.

use std::sync::Arc;

use std::ops::Range;

use super::lanes::Floats;
use super::loss::{Loss, LossWeights};
use super::model::Model;
use super::samples::{Labeller, Labels, for_each_sample};
use super::start::starting_weights;
use super::worker::BatchWorker;
use crate::board::Board;
use crate::board::tests::random_positions;
use crate::eval::layout::{Layout, Sizes, ValueOutput};
use crate::eval::simd::InstructionSet;
use crate::eval::weights::Weights;
use crate::eval::{Evaluator, NAT, Network, SCORE_PER_NAT};
use crate::game::{Color, Point, Rule, Size};
use crate::lab::shard::{Header, ShardGame, ShardTurn, ShardVariation};
use crate::random::Random;

const LARGER: Sizes = Sizes { channels: 96, line_channels: 32, width: 96, depth: 3 };
const TARGETS: Labeller = Labeller { lambda: 0.5, softness: 0.5 };

/// The rule's trained weights grown to a layout, with noise of this size on every one.
fn noisy_weights(rule: Rule, layout: &Layout, noise: f32) -> Floats {
    let mut random = Random::new(1);
    let mut weights = starting_weights(layout, Some(&Weights::of(rule)), &mut random);
    (0..layout.len).for_each(|at| weights[at] += noise * (2.0 * random.fraction() - 1.0));
    weights
}

fn turn(best: &str, played: &str, score: i16) -> ShardTurn {
    ShardTurn { best: best.parse().unwrap(), score, played: played.parse().unwrap() }
}

fn header(rule: Rule) -> Header {
    Header { rule, size: Size::default(), seed: 0 }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let layout = Layout::new(LARGER).unwrap();
    let weights = noisy_weights(Rule::Renju, &layout, 0.02);
    // Scores this far off give the uncertainty targets that do not move with the value, as the gradient assumes.
    let moves =
        ["h9", "i9", "g7", "j10", "k11", "g9", "a1", "i7"].into_iter().zip([9000, 9000, -9000].into_iter().cycle());
    let turns = moves.map(|(point, score)| turn(point, point, score)).collect();
    let variations = vec![ShardVariation { turn: 2, first: Point::new(6, 9), turns: [turn("j8", "j8", -9000)].into() }];
    let game = ShardGame { opening: vec![Point::new(7, 7)], turns, variations, winner: None };
    let shares = LossWeights { policy: 0.3, uncertainty: 0.1, draw: 0.2 };
    let (mut worker, games) = (BatchWorker::new(&layout, TARGETS, shares, false), [(&game, header(Rule::Renju))]);
    worker.run(&weights, games.iter(), true);
    let gradient = Floats(worker.gradient.0.clone());

    let layers = [&layout.trunk, &layout.policy].into_iter().chain(&layout.value);
    let tables = [layout.factors, layout.line_factors, layout.line_biases, layout.move_biases];
    for matrix in layers.flat_map(|layer| [layer.weights, layer.biases]).chain(tables) {
        let part: Range<usize> = matrix.row(0).start..matrix.row(matrix.rows - 1).end;
        let mut steepest: Vec<usize> = part.clone().collect();
        steepest.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
        let mut ratio = |&at: &usize| {
            let mut loss_at = |shift: f32| {
                let mut shifted = Floats(weights.0.clone());
                shifted[at] += shift;
                let Loss { value, policy, uncertainty, draw, .. } = worker.run(&shifted, games.iter(), false);
                value.sum + 0.3 * policy.sum + 0.1 * uncertainty.sum + 0.2 * draw.sum
            };
            ((loss_at(3e-4) - loss_at(-3e-4)) / 6e-4) as f32 / gradient[at]
        };
        // A shift may cross the corner of a clamp, where the loss has no one slope.
        let ratios: Vec<f32> = steepest.iter().take(4).map(&mut ratio).collect();
        assert!(ratios.iter().filter(|ratio| (*ratio - 1.0).abs() < 0.05).count() >= 3, "{part:?}: {ratios:?}");
    }
}

/// The value head's outputs and the scores of all empty points.
fn predict(model: &mut Model, weights: &Floats, board: &Board) -> ([f32; 3], Vec<f32>) {
    let policy = board.empty().iter().take(1).map(|cell| (cell, 1.0)).collect();
    model.points.begin_game(weights, board.size());
    model.forward(weights, board, &Labels { value: 0.5, score: 0.0, is_draw: None, choices: *board.empty(), policy });
    let outputs = [ValueOutput::Value, ValueOutput::Downside, ValueOutput::Upside]
        .map(|output| model.outputs().values[output as usize]);
    model.points.end_game(weights, &mut Floats::zeros(weights.iter().count()));
    (outputs, model.logits.clone())
}

#[test]
fn the_exported_network_agrees_with_the_float_model() {
    for (rule, sizes) in
        Rule::ALL.map(|rule| (rule, Weights::of(rule).layout().sizes)).into_iter().chain([(Rule::Renju, LARGER)])
    {
        let layout = Layout::new(sizes).unwrap();
        let mut weights = noisy_weights(rule, &layout, if sizes == LARGER { 5e-3 } else { 2e-4 });
        let exported = Weights::from_floats(layout.clone(), weights.iter()).unwrap();
        // Both start from the stored numbers, or they would round some rows to different bytes.
        (0..layout.len).for_each(|index| weights[index] = exported.float(index));
        let network = Arc::new(Network::new(rule, &exported));
        let mut model = Model::new(rule, &layout, true);
        let (mut value_errors, mut uncertainty_errors, mut policy_errors) = (Vec::new(), Vec::new(), Vec::new());
        for position in random_positions(40, 20).filter(|position| position.rule() == rule).step_by(17) {
            let board = Board::new(&position);
            let ([value, downside, upside], logits) = predict(&mut model, &weights, &board);
            let mut evaluator = Evaluator::with(&network, InstructionSet::chosen(), &board);
            let win_rate = |logit: f32| 1.0 / (1.0 + (-logit).exp());
            let (estimate, nats) = (evaluator.estimate(&board), |score| score as f32 / SCORE_PER_NAT as f32);
            value_errors.push(win_rate(nats(estimate.value())) - win_rate(value));
            for (rounded, exact) in [(estimate.downside(), downside), (estimate.upside(), upside)] {
                uncertainty_errors.push(nats(rounded).ln() - exact.clamp(-2.75, 1.0));
            }
            let mut errors = Vec::new();
            evaluator.score_moves(&board, board.empty(), |_, score| {
                errors.push(score as f32 / NAT as f32 - logits[errors.len()])
            });
            policy_errors.extend(errors);
        }
        let mean = |errors: &[f32]| errors.iter().map(|error| error.abs()).sum::<f32>() / errors.len() as f32;
        assert!(mean(&value_errors) < 0.001, "{rule}: win rates differ by {}", mean(&value_errors));
        assert!(mean(&uncertainty_errors) < 0.1, "{rule}: uncertainties differ by {}", mean(&uncertainty_errors));
        assert!(mean(&policy_errors) < 0.05, "{rule}: move scores differ by {}", mean(&policy_errors));
    }
}

#[test]
fn a_grown_network_starts_with_the_values_of_the_smaller() {
    let (rule, larger) = (Rule::Freestyle, Layout::new(LARGER).unwrap());
    let grown = Arc::new(Network::new(
        rule,
        &Weights::from_floats(larger.clone(), noisy_weights(rule, &larger, 0.0).iter()).unwrap(),
    ));
    for position in random_positions(40, 20).filter(|position| position.rule() == rule).step_by(17) {
        let board = Board::new(&position);
        let estimate = Evaluator::with(&grown, InstructionSet::chosen(), &board).estimate(&board);
        assert_eq!(estimate, Evaluator::new(&board).estimate(&board), "{position}");
    }
}

/// Each position's target for the value, and for the policy, in the order of play.
fn targets(game: &ShardGame) -> Vec<(f32, Vec<f32>)> {
    let mut targets = Vec::new();
    for_each_sample(game, header(Rule::Freestyle), TARGETS, |_, labels| {
        targets.insert(0, (labels.value, labels.policy.iter().map(|&(_, chance)| chance).collect()));
    });
    targets
}

#[test]
fn a_target_looks_ahead_but_not_past_an_exploring_move() {
    let turns = vec![turn("h9", "h9", 0), turn("i9", "a1", 0), turn("i8", "i8", 0), turn("g8", "g8", 0)];
    let game = ShardGame { opening: vec![Point::new(7, 7)], turns, variations: Vec::new(), winner: Some(Color::Black) };
    assert_eq!(targets(&game).into_iter().map(|(value, _)| value).collect::<Vec<_>>(), [0.5, 0.5, 0.375, 0.75]);
}

#[test]
fn a_variation_is_a_sample_and_a_good_one_shares_the_policys_target() {
    let variation =
        |x, score| ShardVariation { turn: 0, first: Point::new(x, 6), turns: [turn("j8", "j8", score)].into() };
    let (turns, variations) = (vec![turn("h9", "h9", 0)], vec![variation(6, 0), variation(7, 4000)]);
    let targets = targets(&ShardGame { opening: vec![Point::new(7, 7)], turns, variations, winner: None });
    let [(_, policy), (level, _), (won, _)] = &targets[..] else { panic!("{targets:?}") };
    assert!(*level == 0.5 && *won > 0.99, "{targets:?}");
    assert_eq!(policy.iter().map(|chance| (100.0 * chance).round()).collect::<Vec<_>>(), [67.0, 0.0, 33.0]);
}
