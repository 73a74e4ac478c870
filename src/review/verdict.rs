//! What is said of a move, and which decision lost the game.

use crate::engine::{Score, Variation};
use crate::game::{Action, Color, Point, Position};
use crate::record::{GameResult, Reason};

/// The least win rate that an inaccuracy and a mistake give away.
const INACCURACY: f64 = 0.1;
const MISTAKE: f64 = 0.2;
/// A side that ends under this win rate has lost, though the game may have stopped short of a five.
const LOST: f64 = 0.05;
/// A side that resigns over this win rate has not lost on the board.
const WORSE: f64 = 0.4;
/// The losing move is the costliest one since the loser last had this win rate within reach.
const FIGHTING_CHANCE: f64 = 0.25;

/// What is wrong with a decision, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// It gives away 10% of the win rate or more.
    Inaccuracy,
    /// It gives away 20% or more.
    Mistake,
    /// It lets a forced win slip.
    MissedWin,
    /// It is the one that lost the game.
    LosingMove,
}

impl Mark {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
        }
    }
}

/// What a stone was chosen for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// To be the best move.
    Move,
    /// Nothing that can be judged: it comes early in the opening, or the record tells too little.
    Opening,
    /// To leave the colours balanced, as the opponent then picks one.
    Balance,
    /// To leave Black the worst choice of this many fifth moves.
    Fourth(usize),
    /// White kept it as the worst of `count` offers, of which the record has these, the kept one first.
    Kept { offers: Vec<Point>, count: Option<usize> },
}

impl Role {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Move | Self::Fourth(_) => "move",
            Self::Opening => "opening",
            Self::Balance => "balance",
            Self::Kept { .. } => "kept",
        }
    }
}

/// A move of the game, or a pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The position that it was made in.
    pub before: Position,
    /// `None` is a pass.
    pub point: Option<Point>,
    /// The position that it leads to.
    pub after: Position,
}

impl Turn {
    /// The side that made it.
    pub fn mover(&self) -> Color {
        self.before.to_move()
    }
}

/// What a decision cost, and whom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The colour that its player has once the opening is over. A record may not tell.
    pub by: Option<Color>,
    /// The win rate that the player had within reach.
    reach: f64,
    /// The win rate that it gave away, from 0 to 1.
    pub loss: f64,
    /// What is wrong with it, mildest first.
    pub marks: Vec<Mark>,
}

impl Judgement {
    /// Both scores are the deciding player's. Where that player is unknown, nobody is blamed.
    pub(super) fn new(by: Option<Color>, best: Score, chosen: Score) -> Self {
        let chosen = if by.is_some() { chosen } else { best };
        let (reach, loss) = (best.win_rate(), (best.win_rate() - chosen.win_rate()).max(0.0));
        let mut marks = match loss {
            MISTAKE.. => vec![Mark::Mistake],
            INACCURACY.. => vec![Mark::Inaccuracy],
            _ => Vec::new(),
        };
        if matches!(best, Score::Win(_)) && !matches!(chosen, Score::Win(_)) {
            marks.push(Mark::MissedWin);
        }
        Self { by, reach, loss, marks }
    }
}

/// A decision of the opening that puts down no stone: to swap or stay, or which fifth moves to offer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChoiceVerdict {
    /// What was decided.
    pub action: Action,
    /// The same, unless another is better.
    pub best: Action,
    /// What it cost.
    pub judgement: Judgement,
}

/// A move and what is to be said of it. Its scores are those of the stone's colour, whoever chose it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The move.
    pub turn: Turn,
    pub(crate) role: Role,
    /// What the move was worth.
    pub score: Score,
    /// It begins with the played move, unless another is better for the player who decided.
    pub best: Variation,
    /// What it cost.
    pub judgement: Judgement,
    /// Those made since the move before.
    pub choices: Vec<ChoiceVerdict>,
}

impl Verdict {
    /// Whether no better move was found.
    pub fn is_best(&self) -> bool {
        self.turn.point == self.best.moves[0]
    }

    /// Those of the choices, and then the move's.
    pub(crate) fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.choices.iter().map(|choice| &choice.judgement).chain([&self.judgement])
    }
}

pub(super) fn mark_losing_decision(verdicts: &mut [Verdict], result: Option<GameResult>) {
    let Some(last) = verdicts.last() else { return };
    let (mover, rate) = (last.turn.mover(), last.score.win_rate());
    let judgements = verdicts.iter_mut().flat_map(|Verdict { choices, judgement, .. }| {
        choices.iter_mut().map(|choice| &mut choice.judgement).chain([judgement])
    });
    let black_rate = if mover == Color::Black { rate } else { 1.0 - rate };
    if let Some(judgement) = losing_decision(judgements.collect(), black_rate, result) {
        judgement.marks.push(Mark::LosingMove);
    }
}

/// `black_rate` is Black's win rate at the end.
fn losing_decision(
    mut judgements: Vec<&mut Judgement>,
    black_rate: f64,
    result: Option<GameResult>,
) -> Option<&mut Judgement> {
    let (loser, bar) = match result {
        Some(GameResult::Draw) => return None,
        Some(GameResult::Win(winner, Reason::Play | Reason::Resignation)) => (!winner, WORSE),
        Some(GameResult::Win(winner, Reason::Time | Reason::Forfeit)) => (!winner, LOST),
        None => (if black_rate < 0.5 { Color::Black } else { Color::White }, LOST),
    };
    let rate = Some([black_rate, 1.0 - black_rate][loser]).filter(|&rate| rate < bar)?;
    judgements.retain(|judgement| judgement.by == Some(loser));
    let chance = FIGHTING_CHANCE.max(rate + INACCURACY);
    let last_chance = judgements.iter().rposition(|judgement| judgement.reach >= chance).unwrap_or(0);
    let decline = judgements.into_iter().skip(last_chance).filter(|judgement| judgement.loss > 0.0);
    decline.max_by(|a, b| a.loss.total_cmp(&b.loss))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of the losing move in a game whose moves have these best and played scores.
    fn losing_number(scores: &[(i32, i32)], result: Option<GameResult>) -> Option<usize> {
        let judgement = |(ply, &(best, played)): (usize, &(i32, i32))| {
            Judgement::new(Some(Color::BOTH[ply % 2]), Score::Estimate(best), Score::Estimate(played))
        };
        let mut judgements: Vec<_> = scores.iter().enumerate().map(judgement).collect();
        let black_score = scores[scores.len() - 1].1 * [-1, 1][scores.len() % 2];
        let losing = losing_decision(judgements.iter_mut().collect(), Score::Estimate(black_score).win_rate(), result)?;
        losing.marks.push(Mark::LosingMove);
        judgements.iter().position(|judgement| judgement.marks.contains(&Mark::LosingMove)).map(|index| index + 1)
    }

    #[test]
    fn the_losing_move_is_the_costliest_one_that_was_never_made_good() {
        assert_eq!(losing_number(&[(0, -900), (900, 900), (-900, -3000), (3000, 3000)], None), Some(1));
        assert_eq!(losing_number(&[(0, -2000), (2000, 0), (0, -1500)], None), Some(3));
        assert_eq!(losing_number(&[(2000, 0), (0, 0), (0, -1500), (1500, 1500)], None), Some(3));
    }

    #[test]
    fn a_game_that_is_still_open_or_was_never_open_has_no_losing_move() {
        assert_eq!(losing_number(&[(0, -600), (600, 600)], None), None);
        assert_eq!(losing_number(&[(-3000, -3000), (3000, 3000)], None), None);
    }

    #[test]
    fn a_recorded_result_names_the_loser() {
        let (worse, lost) = ([(0, -600), (600, 600)], [(0, -2000), (2000, 2000)]);
        let win = |winner, reason| Some(GameResult::Win(winner, reason));
        assert_eq!(losing_number(&worse, win(Color::White, Reason::Resignation)), Some(1));
        assert_eq!(losing_number(&worse, win(Color::White, Reason::Time)), None);
        assert_eq!(losing_number(&lost, win(Color::Black, Reason::Resignation)), None);
        assert_eq!(losing_number(&lost, Some(GameResult::Draw)), None);
    }
}
