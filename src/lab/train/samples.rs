//! Games turned into positions with targets.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, CellSet};
use crate::engine::Score;
use crate::eval::SCORE_PER_NAT;
use crate::game::Position;
use crate::lab::shard::{Header, ShardGame, ShardTurn, ShardVariation};
use crate::search::value::{is_loss, is_proven};

/// How the scores of a game become targets.
#[derive(Clone, Copy)]
pub(super) struct Labeller {
    /// The λ of TD(λ).
    pub(super) lambda: f32,
    /// A move this many nats under the best gets 1/e as much of the policy's target as an equal one.
    pub(super) softness: f32,
}

/// What the network should say of a position.
pub(super) struct Labels {
    /// The mover's expected result.
    pub(super) value: f32,
    /// The search's own score, as a logit.
    pub(super) score: f32,
    /// Not known in a variation, which is not played out.
    pub(super) is_draw: Option<bool>,
    /// The moves that the search chooses among.
    pub(super) choices: CellSet,
    /// The best move first, and each one's chance. It is empty when the choice teaches nothing.
    pub(super) policy: ArrayVec<(Cell, f32), 8>,
}

/// Gives `learn` each position of a game that the search would ask the network about, the last first.
#[inline(always)]
pub(super) fn for_each_sample(
    game: &ShardGame,
    header: Header,
    targets: Labeller,
    mut learn: impl FnMut(&Board, &Labels),
) {
    let opening = Position::from_points(header.rule, header.size, &game.opening);
    let mut board = Board::new(&opening.expect("a shard's games were checked on reading"));
    game.turns.iter().for_each(|turn| board.make(turn.played.into()));
    let mut value = game.winner.map_or(0.5, |winner| f32::from(winner == board.to_move()));
    let mut variations = game.variations.iter().rev().peekable();
    for (index, turn) in game.turns.iter().enumerate().rev() {
        board.undo();
        value = targets.value(&board, turn, Some(value));
        let mut others = ArrayVec::<_, 7>::new();
        while let Some(ShardVariation { first, turns, .. }) = variations.next_if(|it| usize::from(it.turn) == index) {
            board.make((*first).into());
            turns.iter().for_each(|turn| board.make(turn.played.into()));
            let mut next = None;
            for turn in turns.iter().rev() {
                board.undo();
                let target = targets.value(&board, turn, next);
                next = Some(target);
                if let Some(labels) = targets.labels(&board, turn, target, board.replies().cells, &[]) {
                    learn(&board, &labels);
                }
            }
            // The target and not the score, since a forced block has no score of its own.
            let next = 1.0 - next.expect("a variation has a position");
            let _ = others.try_push(((*first).into(), (next / (1.0 - next)).ln()));
            board.undo();
        }
        if let Some(labels) = targets.labels(&board, turn, value, board.defences().unwrap_or(*board.empty()), &others) {
            learn(&board, &Labels { is_draw: Some(game.winner.is_none()), ..labels });
        }
    }
}

impl Labeller {
    /// The λ-return: it knows more than the search did, and is far less noisy than the game's result.
    fn value(self, board: &Board, turn: &ShardTurn, next: Option<f32>) -> f32 {
        let own = Score::Estimate(turn.score.into()).win_rate() as f32;
        match next.filter(|_| turn.played == turn.best && !is_proven(turn.score.into())) {
            None => own,
            Some(next) if board.faces_four() => 1.0 - next,
            Some(next) => own + self.lambda * (1.0 - next - own),
        }
    }

    /// `others` are moves besides the best, with their scores as logits.
    fn labels(
        self,
        board: &Board,
        turn: &ShardTurn,
        value: f32,
        choices: CellSet,
        others: &[(Cell, f32)],
    ) -> Option<Labels> {
        if board.faces_four() || board.static_win().is_some() {
            return None;
        }
        let score = f32::from(turn.score) / SCORE_PER_NAT as f32;
        let mut policy = ArrayVec::new();
        // When all moves lose, the slowest is seldom a good one.
        if !is_loss(turn.score.into()) && choices.contains(turn.best.into()) {
            policy.push((turn.best.into(), 1.0));
            // The best move had the larger search, so no other gets more than half its share.
            let share = |other: f32| 0.5 * ((other - score).min(-1e-6) / self.softness).exp();
            policy.extend(others.iter().map(|&(cell, other)| (cell, share(other))));
            let sum: f32 = policy.iter().map(|(_, share)| share).sum();
            policy.iter_mut().for_each(|(_, share)| *share /= sum);
        }
        Some(Labels { value, score, is_draw: None, choices, policy })
    }
}
