//! Winning renju without a five that also makes an overline. The rules allow one, but c-gomoku-cli forfeits it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::{Analysis, Engine, Line, Score};
use crate::game::{Color, Point, Position, Rule};
use crate::limits::Limits;

/// The most nodes for each search for another win.
const NODES: u64 = 20_000;
/// How many such fives are steered round before the first win has to do.
const MOST_AVOIDED: usize = 3;

/// Another forced win, if the one that was `found` ends with such a five and there is time to find one.
pub(super) fn safer_win(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    stop: &AtomicBool,
    found: &Analysis,
) -> Option<Analysis> {
    let mut risky = risky_five(position, &found.lines[0]).filter(|_| limits.lines <= 1)?;
    let mut spent = found.elapsed;
    let mut win = |position: &Position, root_moves: Vec<Point>| {
        let less_spent = |time: Duration| time.saturating_sub(spent);
        let limits = Limits {
            nodes: Some(limits.nodes.map_or(NODES, |nodes| nodes.min(NODES))),
            turn_time: limits.turn_time.map(less_spent),
            time_left: limits.time_left.map(less_spent),
            root_moves,
            ..limits.clone()
        };
        let analysis = engine.analyze_with(position, &limits, stop, |_| {}).ok()?;
        spent += analysis.elapsed;
        matches!(analysis.score(), Score::Win(_)).then_some(analysis)
    };
    // A white stone on the point keeps the search away from it.
    let mut blocked = position.clone();
    for _ in 0..MOST_AVOIDED {
        blocked.place(risky, Color::White).ok().filter(|()| blocked.outcome().is_none())?;
        let other = win(&blocked, limits.root_moves.clone())?;
        match risky_five(&blocked, &other.lines[0]) {
            Some(point) => risky = point,
            // That stone may also have made a forbidden move legal, so the real board has the last word.
            None => return win(position, vec![other.best()]).filter(|real| real.best() == other.best()),
        }
    }
    None
}

/// The last move of a win for Black, if it makes an overline beside its five.
fn risky_five(position: &Position, line: &Line) -> Option<Point> {
    if position.rule() != Rule::Renju || position.to_move() != Color::Black || !matches!(line.score, Score::Win(1..)) {
        return None;
    }
    let end = position.after_all(&line.moves).ok()?;
    line.moves.last().copied().filter(|&five| end.is_in_overline(five))
}
