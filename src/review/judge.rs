//! Judging a game's moves, from the last back to the first.
//!
//! A played move is worth what the position after it turned out to be worth, so each search is spent on the other
//! moves alone. What is found late in the game thus reaches the early moves, however far beyond their horizon it lies.

use std::cmp::{Reverse, min_by_key};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

use super::roles::{Part, Swap};
use super::verdict::{ChoiceVerdict, Judgement, Role, Turn, Verdict};
use crate::engine::{Engine, Score, Variation};
use crate::game::{Action, Color, Error, Outcome, Point, Position, Symmetry};
use crate::limits::Limits;
use crate::opening::advise;

const BALANCED: Score = Score::Estimate(0);
/// A search tells which of two moves is better far more surely than which colour is, least of all after four stones.
/// So where a colour is picked, this much of an estimate is disregarded: all of a win rate from 20% to 80%.
const COLOR_MARGIN: i32 = 555;

/// Judges each turn, and reports how many are done.
pub(super) fn judge(
    turns: Vec<Turn>,
    parts: Vec<Part>,
    engine: &mut Engine,
    limits: &Limits,
    stop: &AtomicBool,
    mut report: impl FnMut(usize, usize),
) -> Result<Vec<Verdict>> {
    engine.clear();
    let mut judge = Judge { engine, limits, stop };
    let count = turns.len();
    report(0, count);
    let (mut verdicts, mut standing): (Vec<Verdict>, _) = (Vec::new(), None);
    for (turn, part) in turns.into_iter().zip(parts).rev() {
        // A record may set up stones between two moves, or give one side two moves in a row.
        let follows = verdicts.last().is_some_and(|next| next.turn.before == turn.after);
        let ending = |score| Variation { score, moves: vec![turn.point] };
        let played = match (turn.after.outcome(), standing.take().filter(|_| follows)) {
            (Some(Outcome::Five(_)), _) => ending(Score::Win(1)),
            (Some(Outcome::Foul(_)), _) => ending(Score::Loss(1)),
            (_, Some(standing)) => Variation::preceded_by(standing, turn.point),
            (Some(Outcome::Draw), None) => ending(BALANCED),
            (None, None) => judge.best(&turn.after, Vec::new())?.preceded_by(turn.point),
        };
        let (verdict, before) = judge.verdict(turn, part, played)?;
        verdicts.push(verdict);
        standing = Some(before);
        ensure!(!stop.load(Relaxed), Error::Stopped);
        report(verdicts.len(), count);
    }
    verdicts.reverse();
    Ok(verdicts)
}

struct Judge<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    stop: &'a AtomicBool,
}

impl Judge<'_> {
    /// The verdict, and the play that the position before the move promised its mover.
    fn verdict(&mut self, turn: Turn, part: Part, played: Variation) -> Result<(Verdict, Variation)> {
        let (Part { role, decider, swap }, score) = (part, played.score);
        let mut choices = Vec::new();
        let (best, standing, judgement) = match &role {
            Role::Move | Role::Fourth(_) => {
                let other = match role {
                    Role::Fourth(count) => self.best_fourth(&turn, count)?,
                    _ => self.best_other(&turn)?,
                };
                let is_legal = turn.point.is_none_or(|point| turn.before.is_legal(point));
                let is_better = |other: &Variation| !is_legal || other.score.as_number() > score.as_number();
                let best = other.filter(is_better).unwrap_or(played);
                (best.clone(), best.clone(), Judgement::new(decider, best.score, score))
            }
            Role::Opening => (played.clone(), played, Judgement::new(decider, BALANCED, BALANCED)),
            Role::Balance => {
                let left = min_by_key(beyond_margin(score), beyond_margin(opposite(score)), |score| score.as_number());
                (played.clone(), played, Judgement::new(decider, BALANCED, left))
            }
            Role::Kept { offers, count } => {
                let mut lines = vec![played];
                self.add_lines(&turn.before, offers, &mut lines)?;
                let worst = lines[lines.len() - 1].clone();
                let mut standing = worst.clone();
                if let Some(count) = *count {
                    let best = self.best_offers(&turn.before, count, lines)?;
                    standing = best[best.len() - 1].clone();
                    let judgement = Judgement::new(Some(Color::Black), standing.score, worst.score);
                    let better = best.iter().filter_map(|line| line.moves[0]).collect();
                    let action = Action::Offer(offers.clone());
                    let best = if judgement.loss > 0.0 { Action::Offer(better) } else { action.clone() };
                    // Offers that are only partly recorded are worth telling only if those are bad enough.
                    if offers.len() == count || !judgement.marks.is_empty() {
                        choices.push(ChoiceVerdict { action, best, judgement });
                    }
                }
                let judgement = Judgement::new(decider, opposite(worst.score), opposite(score));
                (worst, standing, judgement)
            }
        };
        choices.splice(..0, swap.map(|swap| swap_choice(&swap, turn.mover(), standing.score)));
        Ok((Verdict { turn, role, score, best, judgement, choices }, standing))
    }

    /// The best play that begins with one of these moves, or with any if none is given.
    fn best(&mut self, position: &Position, root_moves: Vec<Point>) -> Result<Variation> {
        let limits = Limits { root_moves, ..self.limits.clone() };
        let analysis = self.engine.analyze_or_pass(position, &limits, self.stop, |_| {})?;
        Ok(Variation::all(position, &analysis).swap_remove(0))
    }

    /// The best play that begins with another move than the played one, if any other comes into question.
    fn best_other(&mut self, turn: &Turn) -> Result<Option<Variation>> {
        // On an empty board the engine is left to take the centre.
        let has_stones = turn.before.stones().next().is_some();
        let others = turn.before.empty_points().filter(|&point| has_stones && Some(point) != turn.point).collect();
        Ok(Some(self.best(&turn.before, others)?).filter(|other| other.moves[0] != turn.point))
    }

    fn best_fourth(&mut self, turn: &Turn, count: usize) -> Result<Option<Variation>> {
        let fourth = self.advise(&turn.before, count)?[0];
        if turn.point.is_some_and(|point| Symmetry::equates(&turn.before, point, fourth)) {
            return Ok(None);
        }
        let mut after = turn.before.clone();
        after.play(fourth)?;
        Ok(self.best_offers(&after, count, Vec::new())?.pop().map(|worst| worst.preceded_by(Some(fourth))))
    }

    /// The best `count` fifth moves among the engine's and those of the `known` lines, best first.
    fn best_offers(&mut self, position: &Position, count: usize, mut known: Vec<Variation>) -> Result<Vec<Variation>> {
        let advised = self.advise(position, count)?;
        self.add_lines(position, &advised, &mut known)?;
        known.truncate(count);
        Ok(known)
    }

    /// Gives each move a search of its own, unless it or a mirror image has a line, and sorts the lines best first.
    fn add_lines(&mut self, position: &Position, moves: &[Point], lines: &mut Vec<Variation>) -> Result<()> {
        for &point in moves {
            if !lines.iter().filter_map(|line| line.moves[0]).any(|known| Symmetry::equates(position, known, point)) {
                // Of equal lines the earliest stays last, where the worst one is looked for.
                lines.insert(0, self.best(position, vec![point])?);
            }
        }
        lines.sort_by_key(|line| Reverse(line.score.as_number()));
        Ok(())
    }

    fn advise(&mut self, position: &Position, count: usize) -> Result<Vec<Point>> {
        Ok(advise(self.engine, position, count, self.limits, self.stop)?)
    }
}

/// `score` is for the colour that is to move, which the chooser has unless they swap.
fn swap_choice(swap: &Swap, mover: Color, score: Score) -> ChoiceVerdict {
    let action = |is_taken| if is_taken { Action::Swap } else { Action::Stay };
    let chosen = match swap.by {
        Some(color) if swap.is_last && color == mover => beyond_margin(score),
        Some(_) if swap.is_last => beyond_margin(opposite(score)),
        _ => BALANCED,
    };
    let is_wrong = chosen.as_number() < 0;
    let judgement = Judgement::new(swap.by, if is_wrong { opposite(chosen) } else { chosen }, chosen);
    ChoiceVerdict { action: action(swap.is_taken), best: action(swap.is_taken != is_wrong), judgement }
}

fn beyond_margin(score: Score) -> Score {
    match score {
        Score::Estimate(score) => Score::Estimate(score - score.clamp(-COLOR_MARGIN, COLOR_MARGIN)),
        proven => proven,
    }
}

/// The same prospect as the other side sees it.
fn opposite(score: Score) -> Score {
    match score {
        Score::Estimate(score) => Score::Estimate(-score),
        Score::Win(plies) => Score::Loss(plies),
        Score::Loss(plies) => Score::Win(plies),
    }
}
