//! Games turned into positions with targets.

use crate::board::{Board, Cell};
use crate::engine::Score;
use crate::eval::SCORE_PER_NAT;
use crate::eval::context::{MoveContext, POSITION_INPUTS, position_inputs};
use crate::game::{Color, Position, Rule, Size};
use crate::lab::shard::{Game, Turn};
use crate::search::value::{is_loss, is_proven};

/// An empty point.
#[derive(Clone, Copy)]
pub(super) struct SamplePoint {
    pub(super) shapes: [u16; 4],
    pub(super) biases: [u8; 3],
}

/// A position to learn from.
pub(super) struct Sample {
    pub(super) size: Size,
    pub(super) mover: Color,
    pub(super) inputs: [u8; POSITION_INPUTS],
    /// Every empty point: the best move first, then the other moves that do not lose at once, then the rest.
    pub(super) points: Vec<SamplePoint>,
    /// How many of the points are moves to choose among. None are when the choice teaches nothing.
    pub(super) moves: usize,
    /// The mover's expected result.
    pub(super) target: f32,
    /// The search's own score, as a logit.
    pub(super) score: f32,
}

impl Sample {
    pub(super) fn new(board: &Board, best: Option<Cell>, target: f32, score: f32) -> Self {
        let choices = board.defences().unwrap_or(*board.empty());
        let best = best.filter(|&best| choices.contains(best));
        let context = MoveContext::new(board);
        let point = |cell| SamplePoint { shapes: board.spot(cell).shape_ids, biases: context.biases(cell) };
        let mut points = Vec::with_capacity(board.empty().iter().count());
        points.extend(best.map(point));
        points.extend((choices - best.into_iter().collect()).iter().map(point));
        let moves = if best.is_some() { points.len() } else { 0 };
        points.extend((*board.empty() - choices).iter().map(point));
        Self {
            size: board.size(),
            mover: board.to_move(),
            inputs: position_inputs(board),
            points,
            moves,
            target,
            score,
        }
    }
}

/// Adds the positions of a game that the search would ask the network about.
///
/// A target blends the position's own score with the next position's target, of which it takes `foresight`. So it
/// knows more than the search did, and is far less noisy than the game's result.
pub(super) fn add_samples(game: &Game, rule: Rule, size: Size, foresight: f32, samples: &mut Vec<Sample>) {
    let opening = Position::from_points(rule, size, &game.opening).expect("a shard's games were checked on reading");
    let mut board = Board::new(&opening);
    game.turns.iter().for_each(|turn| board.make(turn.played.into()));
    let mut target = game.winner.map_or(0.5, |winner| f32::from(winner == board.to_move()));
    for &Turn { best, score, played } in game.turns.iter().rev() {
        board.undo();
        let (own, next) = (Score::Estimate(score.into()).win_rate() as f32, 1.0 - target);
        target = match () {
            _ if is_proven(score.into()) || played != best => own,
            _ if board.faces_four() => next,
            _ => own + foresight * (next - own),
        };
        if !board.faces_four() && board.static_win().is_none() {
            // When all moves lose, the slowest is seldom a good one.
            let is_lost = is_loss(score.into());
            samples.push(Sample::new(
                &board,
                (!is_lost).then(|| best.into()),
                target,
                f32::from(score) / SCORE_PER_NAT as f32,
            ));
        }
    }
}
