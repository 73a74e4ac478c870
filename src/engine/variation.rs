//! Lines of play that may hold passes, which the search itself never makes.

use super::{Line, Score};
use crate::game::Point;

/// A [`Line`] in which `None` is a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Option<Point>>,
}

impl Variation {
    /// The same play as the side that made this move before it sees it.
    pub(crate) fn preceded_by(mut self, point: Option<Point>) -> Self {
        self.moves.insert(0, point);
        Self { score: self.score.one_ply_earlier(), ..self }
    }

    /// What follows a pass in renju, given the opponent's best line. Where that is worse than a draw, it passes too.
    pub(crate) fn of_pass(reply: &Line) -> Self {
        let draw = Self { score: Score::Estimate(0), moves: vec![None] };
        if reply.score.as_number() > 0 { reply.into() } else { draw }.preceded_by(None)
    }
}

impl From<&Line> for Variation {
    fn from(line: &Line) -> Self {
        Self { score: line.score, moves: line.moves.iter().copied().map(Some).collect() }
    }
}
