//! The moves that bring the score nearest to a given value.

use std::sync::atomic::AtomicBool;

use super::candidates;
use super::sub_search::SubSearch;
use crate::budget::Budget;
use crate::engine::{Analysis, Engine};
use crate::game::{Error, Point, Position, Symmetry};
use crate::limits::Limits;

/// The move, among `limits.root_moves` if there are any, whose score for the mover is nearest to `target`.
///
/// It is the best move of the analysis.
pub(crate) fn nearest_move(
    engine: &mut Engine,
    position: &Position,
    target: i32,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<Analysis, Error> {
    let report = &mut drop;
    let (search, budget) = SubSearch::start(engine, limits, stop, report);
    let moves = Symmetry::distinct(position, candidates::ranked(position, &limits.root_moves));
    let moves = moves.into_iter().map(|point| vec![point]).collect();
    Ok(nearest(search, position, moves, target, budget)?.1)
}

/// As [`nearest_move`], for a move and any reply. There is no reply if the move ends the game.
pub(crate) fn nearest_pair(
    engine: &mut Engine,
    position: &Position,
    target: i32,
    limits: &Limits,
    stop: &AtomicBool,
) -> Result<(Vec<Point>, Analysis), Error> {
    let report = &mut drop;
    let (search, budget) = SubSearch::start(engine, limits, stop, report);
    let pairs = candidates::pairs(position, &limits.root_moves)?;
    nearest(search, position, pairs, target, budget)
}

fn nearest(
    mut search: SubSearch,
    position: &Position,
    candidates: Vec<Vec<Point>>,
    target: i32,
    budget: Budget,
) -> Result<(Vec<Point>, Analysis), Error> {
    if candidates.is_empty() {
        // Only fouls are left, and the search names one.
        let analysis = search.best(position, &[], 1, budget)?;
        return Ok((vec![analysis.best()], analysis));
    }
    let (moves, analysis) = search.sift(candidates, budget, |search, moves, budget| {
        let analysis = search.follow(position, moves, budget)?;
        Ok((analysis.score().as_number().saturating_sub(target).saturating_abs(), analysis))
    })?;
    Ok((moves, search.total(analysis)))
}
