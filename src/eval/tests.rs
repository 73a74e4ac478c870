//! The incremental network against a fresh one, on every instruction set.

use super::layout::{Layout, MAX_CHANNELS, MAX_LINE_CHANNELS, NORM_LIMIT, Sizes};
use super::weights::{WEIGHT_BITS, Weights};
use super::*;
use crate::board::tests::random_positions;
use crate::game::{Point, Position, Rule, Size};
use crate::random::Random;

fn scores(evaluator: &mut Evaluator, board: &Board) -> (Estimate, Vec<i32>) {
    let mut moves = Vec::new();
    evaluator.score_moves(board, board.empty(), |_, score| moves.push(score));
    (evaluator.estimate(board), moves)
}

fn fresh_scores(network: &Arc<Network>, position: &Position) -> (Estimate, Vec<i32>) {
    let board = Board::new(position);
    scores(&mut Evaluator::with(network, InstructionSet::Scalar, &board), &board)
}

#[test]
fn every_instruction_set_catches_up_to_the_scores_of_a_fresh_board() {
    for start in random_positions(40, 22).step_by(29) {
        assert_catches_up(&Network::of(start.rule()), &start);
    }
}

#[test]
fn moves_are_scored_rightly_in_a_position_whose_ply_has_held_another_since() {
    let position = |moves| Position::from_moves(Rule::Freestyle, Size::default(), moves).unwrap();
    let (mut board, cell) = (Board::new(&position("h8")), |name: &str| name.parse::<Point>().unwrap().into());
    let mut evaluator = Evaluator::new(&board);
    for line in [&["i9"][..], &["g8", "g9"]] {
        line.iter().for_each(|name| board.make(cell(name)));
        evaluator.estimate(&board);
        line.iter().for_each(|_| board.undo());
    }
    board.make(cell("i9"));
    assert_eq!(scores(&mut evaluator, &board), fresh_scores(&Network::of(Rule::Freestyle), &position("h8i9")));
}

/// The tests' build checks scalar sums for overflow, and a vector that wrapped would differ from them.
#[test]
fn the_largest_network_with_the_largest_weights_does_not_overflow() {
    let layout =
        Layout::new(Sizes { channels: MAX_CHANNELS, line_channels: MAX_LINE_CHANNELS, width: MAX_WIDTH, depth: 4 })
            .unwrap();
    let mut random = Random::new(1);
    for negative_eighths in [0, 3, 8] {
        let mut extreme = || if random.below(8) < negative_eighths { i16::MIN } else { i16::MAX };
        let mut numbers: Vec<i16> = (0..layout.len).map(|_| extreme()).collect();
        assert!(
            Weights::new(layout.clone(), numbers.clone()).is_err_and(|error| error.to_string().contains("overflow"))
        );
        for neuron in layout.neurons() {
            let largest = ((NORM_LIMIT << WEIGHT_BITS) / neuron.len() as i32) as i16;
            numbers[neuron].iter_mut().for_each(|weight| *weight = weight.signum() * largest);
        }
        let network = Arc::new(Network::new(Rule::Freestyle, &Weights::new(layout.clone(), numbers).unwrap()));
        assert_catches_up(
            &network,
            &Position::from_moves(Rule::Freestyle, Size::new(22, 22).unwrap(), "k11l12k12").unwrap(),
        );
    }
}

fn assert_catches_up(network: &Arc<Network>, start: &Position) {
    let mut random = Random::new(start.stones().count() as u64);
    for instructions in InstructionSet::available() {
        let (mut line, mut board) = (vec![start.clone()], Board::new(start));
        let mut evaluator = Evaluator::with(network, instructions, &board);
        for _ in 0..30 {
            let choice = board.empty().iter().nth(random.below(board.empty().iter().count()));
            if let Some(cell) = choice.filter(|_| board.ply() == 0 || random.below(3) > 0) {
                board.make(cell);
                line.push(crate::board::tests::after(&line[line.len() - 1], cell.into()));
            } else {
                board.undo();
                line.pop();
            }
            if random.below(4) == 0 {
                assert_eq!(
                    scores(&mut evaluator, &board),
                    fresh_scores(network, &line[board.ply()]),
                    "{instructions:?}"
                );
            }
        }
    }
}

#[test]
fn a_value_is_the_same_in_a_mirror_and_far_from_the_edge_of_any_board() {
    let value = |side, moves| {
        fresh_scores(
            &Network::of(Rule::Freestyle),
            &Position::from_moves(Rule::Freestyle, Size::new(side, side).unwrap(), moves).unwrap(),
        )
        .0
    };
    assert_eq!(value(15, "b3c4d3e6"), value(15, "c2d3c4f5"));
    assert_eq!(value(15, "b3c4d3e6"), value(15, "n3m4l3k6"));
    assert_eq!(value(15, "b3c4d3e6"), value(22, "b3c4d3e6"));
    assert_ne!(value(15, "b3c4d3e6"), value(15, "b3c4d3e7"));
}
