//! What a search found.

use std::fmt;
use std::time::Duration;

use crate::eval::SCORE_PER_NAT;
use crate::game::Point;
use crate::search::Iteration;
use crate::search::value::{Value, is_loss, is_win, plies_to_five, win_in};

/// A position's worth to the side to move. It prints as `83`, `+M7` or `-M6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, on the scale of [`Score::win_rate`].
    Estimate(i32),
    /// The mover can force a five within this many plies.
    Win(u32),
    /// The opponent can force a five within this many plies.
    Loss(u32),
}

impl Score {
    pub(crate) fn of(value: Value) -> Self {
        match value {
            _ if is_win(value) => Self::Win(plies_to_five(value)),
            _ if is_loss(value) => Self::Loss(plies_to_five(value)),
            _ => Self::Estimate(value),
        }
    }

    /// A number that sorts as scores do: forced wins above all estimates, and the quickest on top.
    pub(crate) fn as_number(self) -> i32 {
        match self {
            Self::Estimate(score) => score,
            Self::Win(plies) => win_in(plies as i32),
            Self::Loss(plies) => -win_in(plies as i32),
        }
    }

    /// The plies to the end of a forced win, or minus those of a loss.
    pub(crate) fn win_in(self) -> Option<i32> {
        match self {
            Self::Estimate(_) => None,
            Self::Win(plies) => Some(plies as i32),
            Self::Loss(plies) => Some(-(plies as i32)),
        }
    }

    /// The same score for the side that has just moved.
    pub(crate) fn one_ply_earlier(self) -> Self {
        match self {
            Self::Estimate(score) => Self::Estimate(-score),
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }

    /// The mover's expected result from 0 to 1. For an estimate it is 1 / (1 + e^(-score / 400)).
    pub fn win_rate(self) -> f64 {
        match self {
            Self::Estimate(score) => 1.0 / (1.0 + (-f64::from(score) / f64::from(SCORE_PER_NAT)).exp()),
            Self::Win(_) => 1.0,
            Self::Loss(_) => 0.0,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Estimate(score) => score.to_string(),
            Self::Win(plies) => format!("+M{plies}"),
            Self::Loss(plies) => format!("-M{plies}"),
        })
    }
}

/// A move, its score, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score for the side to move.
    pub score: Score,
    /// The move and what follows it; never empty. The line of a forced win or loss ends with the five.
    pub moves: Vec<Point>,
}

/// The result of a search, or its progress so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The best lines, best first; never empty.
    pub lines: Vec<Line>,
    /// The last iteration, in plies.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
    /// Positions visited.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
}

impl Analysis {
    pub(super) fn of(progress: &Iteration, elapsed: Duration) -> Self {
        let lines = progress.lines.iter().map(|line| Line {
            score: match Score::of(line.value) {
                Score::Estimate(value) => Score::Estimate(value - progress.bias),
                proven => proven,
            },
            moves: line.cells.iter().map(|&cell| cell.into()).collect(),
        });
        let selective_depth = progress.depth.max(progress.deepest_ply as u32);
        Self { lines: lines.collect(), depth: progress.depth, selective_depth, nodes: progress.nodes, elapsed }
    }

    pub(super) fn unsearched(point: Point, score: Score, elapsed: Duration) -> Self {
        Self { lines: vec![Line { score, moves: vec![point] }], depth: 0, selective_depth: 0, nodes: 0, elapsed }
    }

    /// The same moves in a game that is over, where they can change nothing.
    pub(super) fn after_the_end(mut self, has_won: bool) -> Self {
        for line in &mut self.lines {
            line.score = if has_won { Score::Win(0) } else { Score::Loss(0) };
            line.moves.truncate(1);
        }
        self
    }

    /// The move to play.
    pub fn best(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
