//! What is said of a move, and which decision lost the game.

use super::Role;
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
pub(crate) enum Mark {
    Inaccuracy,
    Mistake,
    MissedWin,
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

/// A move of the game, or a pass.
pub(crate) struct Turn {
    pub(crate) before: Position,
    pub(crate) point: Option<Point>,
    pub(crate) after: Position,
}

impl Turn {
    pub(crate) fn mover(&self) -> Color {
        self.before.to_move()
    }
}

/// What a decision cost, and whom.
pub(crate) struct Judgement {
    /// The colour that its player has once the opening is over. A record may not tell.
    pub(crate) by: Option<Color>,
    /// The win rate that the player had within reach.
    reach: f64,
    /// How much of that was given away.
    pub(crate) loss: f64,
    pub(crate) marks: Vec<Mark>,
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
pub(crate) struct Choice {
    pub(crate) action: Action,
    /// The same, unless another is better.
    pub(crate) best: Action,
    pub(crate) judgement: Judgement,
}

/// A move and what is to be said of it. Its scores are those of the stone's colour, whoever chose it.
pub(crate) struct Verdict {
    pub(crate) turn: Turn,
    pub(crate) role: Role,
    pub(crate) score: Score,
    /// It begins with the played move, unless another is better for the player who decided.
    pub(crate) best: Variation,
    pub(crate) judgement: Judgement,
    /// Those made since the move before.
    pub(crate) choices: Vec<Choice>,
}

impl Verdict {
    pub(crate) fn is_best(&self) -> bool {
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
