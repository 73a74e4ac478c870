//! The incremental network against a fresh one, on every instruction set.

use super::*;
use crate::board::tests::random_positions;
use crate::game::{Position, Rule, Size};
use crate::random::Random;

fn scores(evaluator: &mut Evaluator, board: &Board) -> (Estimate, Vec<i32>) {
    let mut moves = Vec::new();
    evaluator.score_moves(board, board.empty(), |_, score| moves.push(score));
    (evaluator.estimate(board), moves)
}

fn fresh_scores(position: &Position) -> (Estimate, Vec<i32>) {
    let board = Board::new(position);
    scores(&mut Evaluator::with(Network::of(board.rule()), InstructionSet::Scalar, &board), &board)
}

#[test]
fn every_instruction_set_catches_up_to_the_scores_of_a_fresh_board() {
    let mut random = Random::new(0);
    for start in random_positions(40, 22).step_by(29) {
        for instructions in InstructionSet::available() {
            let (mut line, mut board) = (vec![start.clone()], Board::new(&start));
            let mut evaluator = Evaluator::with(Network::of(start.rule()), instructions, &board);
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
                    assert_eq!(scores(&mut evaluator, &board), fresh_scores(&line[board.ply()]), "{instructions:?}");
                }
            }
        }
    }
}

#[test]
fn a_value_is_the_same_in_a_mirror_and_far_from_the_edge_of_any_board() {
    let value = |side, moves| {
        fresh_scores(&Position::from_moves(Rule::Freestyle, Size::new(side, side).unwrap(), moves).unwrap()).0
    };
    assert_eq!(value(15, "b3c4d3e6"), value(15, "c2d3c4f5"));
    assert_eq!(value(15, "b3c4d3e6"), value(15, "n3m4l3k6"));
    assert_eq!(value(15, "b3c4d3e6"), value(22, "b3c4d3e6"));
    assert_ne!(value(15, "b3c4d3e6"), value(15, "b3c4d3e7"));
}
