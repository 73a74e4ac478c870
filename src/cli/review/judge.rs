//! Judging a game's moves, from the last back to the first.
//!
//! A played move is worth what the position after it turned out to be worth, so each search is spent on the other
//! moves alone. What is found late in the game thus reaches the early moves, however far beyond their horizon it lies.

use anyhow::Result;

use crate::engine::{Engine, Limits, Line, Score};
use crate::game::{Color, Outcome, Point, Position};
use crate::record::Game;

/// The least win rate that an inaccuracy and a mistake give away.
const INACCURACY: f64 = 0.1;
const MISTAKE: f64 = 0.2;
/// A side that ends under this win rate has lost, though the game may have stopped short of a five.
const LOST: f64 = 0.05;
/// The losing move is the costliest one since the loser last had this win rate within reach.
const FIGHTING_CHANCE: f64 = 0.25;

/// What is wrong with a move, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mark {
    Inaccuracy,
    Mistake,
    MissedWin,
    LosingMove,
}

impl Mark {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::MissedWin => "missed win",
            Self::LosingMove => "losing move",
        }
    }
}

/// A move of the game, or a pass.
pub(super) struct Turn {
    pub(super) before: Position,
    pub(super) point: Option<Point>,
    pub(super) after: Position,
}

impl Turn {
    pub(super) fn mover(&self) -> Color {
        self.before.to_move()
    }

    pub(super) fn name(&self) -> String {
        self.point.map_or("pass".to_owned(), |point| point.to_string())
    }
}

/// The main line up to the move that ends the game, and how many moves the record has beyond that.
pub(super) fn turns(game: &Game) -> Result<(Vec<Turn>, usize)> {
    let mut moves = Vec::new();
    game.replay(|before, played| moves.push((before.clone(), played.point)))?;
    let count = moves.len();
    let mut turns = Vec::new();
    for (before, point) in moves.into_iter().take_while(|(before, _)| before.outcome().is_none()) {
        let mut after = before.clone();
        match point {
            Some(point) => after.play(point)?,
            None => after.set_to_move(!before.to_move()),
        }
        turns.push(Turn { before, point, after });
    }
    let surplus = count - turns.len();
    Ok((turns, surplus))
}

/// A move and what is to be said of it. Both scores are the mover's.
pub(super) struct Verdict {
    pub(super) turn: Turn,
    pub(super) score: Score,
    /// It begins with the played move unless another is better.
    pub(super) best: Line,
    pub(super) marks: Vec<Mark>,
}

impl Verdict {
    fn new(turn: Turn, score: Score, best: Line) -> Self {
        let mut verdict = Self { turn, score, best, marks: Vec::new() };
        match verdict.loss() {
            MISTAKE.. => verdict.marks.push(Mark::Mistake),
            INACCURACY.. => verdict.marks.push(Mark::Inaccuracy),
            _ => {}
        }
        if matches!(verdict.best.score, Score::Win(_)) && !matches!(score, Score::Win(_)) {
            verdict.marks.push(Mark::MissedWin);
        }
        verdict
    }

    /// The win rate that the move gave away.
    pub(super) fn loss(&self) -> f64 {
        (self.best.score.win_rate() - self.score.win_rate()).max(0.0)
    }

    pub(super) fn is_best(&self) -> bool {
        self.turn.point == Some(self.best.moves[0])
    }
}

/// Judges each turn, calling `tick` after it.
pub(super) fn judge(turns: Vec<Turn>, engine: &mut Engine, limits: &Limits, tick: impl Fn()) -> Result<Vec<Verdict>> {
    engine.clear();
    let mut verdicts: Vec<Verdict> = Vec::new();
    for turn in turns.into_iter().rev() {
        // A record may set up stones between two moves, or give one side two moves in a row.
        let next = verdicts.last().filter(|next| next.turn.before.to_string() == turn.after.to_string());
        let (score, sequel) = match (turn.after.outcome(), next) {
            (Some(Outcome::Draw), _) => (Score::Estimate(0), Vec::new()),
            (Some(Outcome::Five(_)), _) => (Score::Win(1), Vec::new()),
            (Some(Outcome::Foul(_)), _) => (Score::Loss(1), Vec::new()),
            (None, Some(next)) => as_sequel(&next.best),
            (None, None) => as_sequel(&engine.analyze(&turn.after, limits)?.lines[0]),
        };
        let other = best_other(&turn, engine, limits)?;
        let best = match turn.point {
            Some(point)
                if point == other.moves[0]
                    || turn.before.is_legal(point) && score.as_number() >= other.score.as_number() =>
            {
                Line { score, moves: [point].into_iter().chain(sequel).collect() }
            }
            _ => other,
        };
        verdicts.push(Verdict::new(turn, score, best));
        tick();
    }
    verdicts.reverse();
    if let Some(verdict) = losing_move(&mut verdicts) {
        verdict.marks.push(Mark::LosingMove);
    }
    Ok(verdicts)
}

/// A line's score for the side that moved just before it, and its moves.
fn as_sequel(line: &Line) -> (Score, Vec<Point>) {
    (line.score.one_ply_earlier(), line.moves.clone())
}

/// The best line that begins with another move than the played one, unless no other comes into question.
fn best_other(turn: &Turn, engine: &mut Engine, limits: &Limits) -> Result<Line> {
    // On an empty board the engine is left to take the centre.
    let has_stones = turn.before.stones().next().is_some();
    let root_moves = turn.before.empty_points().filter(|&point| has_stones && Some(point) != turn.point).collect();
    Ok(engine.analyze(&turn.before, &Limits { root_moves, ..limits.clone() })?.lines.swap_remove(0))
}

fn losing_move(verdicts: &mut [Verdict]) -> Option<&mut Verdict> {
    let last = verdicts.last()?;
    let (mover, rate) = (last.turn.mover(), last.score.win_rate());
    let (loser, rate) = if rate < 0.5 { (mover, rate) } else { (!mover, 1.0 - rate) };
    let is_losers = |verdict: &Verdict| rate < LOST && verdict.turn.mover() == loser;
    let had_a_chance = |verdict: &Verdict| is_losers(verdict) && verdict.best.score.win_rate() >= FIGHTING_CHANCE;
    let last_chance = verdicts.iter().rposition(had_a_chance).unwrap_or(0);
    let decline = verdicts[last_chance..].iter_mut().filter(|verdict| is_losers(verdict));
    decline.filter(|verdict| verdict.loss() > 0.0).max_by(|a, b| a.loss().total_cmp(&b.loss()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    /// The number of the losing move in a game whose moves have these best and played scores.
    fn losing_number(scores: &[(i32, i32)]) -> Option<usize> {
        let verdict = |(ply, &(best, played)): (usize, &(i32, i32))| {
            let mut before = Position::new(Rule::Freestyle, Size::default());
            before.set_to_move(Color::BOTH[ply % 2]);
            let point = Point::new(ply as u8, 0);
            let turn = Turn { after: before.clone(), before, point: Some(point) };
            Verdict::new(turn, Score::Estimate(played), Line { score: Score::Estimate(best), moves: vec![point] })
        };
        let mut verdicts: Vec<_> = scores.iter().enumerate().map(verdict).collect();
        losing_move(&mut verdicts).map(|verdict| usize::from(verdict.best.moves[0].x) + 1)
    }

    #[test]
    fn the_losing_move_is_the_costliest_one_that_was_never_made_good() {
        assert_eq!(losing_number(&[(0, -900), (900, 900), (-900, -3000), (3000, 3000)]), Some(1));
        assert_eq!(losing_number(&[(0, -2000), (2000, 0), (0, -1500)]), Some(3));
        assert_eq!(losing_number(&[(2000, 0), (0, 0), (0, -1500), (1500, 1500)]), Some(3));
    }

    #[test]
    fn a_game_that_is_still_open_or_was_never_open_has_no_losing_move() {
        assert_eq!(losing_number(&[(0, -600), (600, 600)]), None);
        assert_eq!(losing_number(&[(-3000, -3000), (3000, 3000)]), None);
    }
}
