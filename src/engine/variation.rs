//! Lines of play that may hold passes, which the search itself never makes.

use super::{Analysis, Line, Score};
use crate::game::{Point, Position};

/// A [`Line`] in which `None` is a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The score for the side to move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Option<Point>>,
}

impl Variation {
    /// The same play as the side that made this move before it sees it.
    pub(crate) fn preceded_by(mut self, point: Option<Point>) -> Self {
        self.moves.insert(0, point);
        Self { score: self.score.one_ply_earlier(), ..self }
    }

    /// The best lines of a position, from what [`Engine::analyze_or_pass`](super::Engine::analyze_or_pass) found.
    pub(crate) fn all(position: &Position, analysis: &Analysis) -> Vec<Self> {
        if !position.must_pass() {
            return analysis.lines.iter().map(Self::from).collect();
        }
        // Where the opponent's best line is worse than a draw, it passes too.
        let (reply, draw) = (&analysis.lines[0], Self { score: Score::Estimate(0), moves: vec![None] });
        vec![if reply.score.as_number() > 0 { reply.into() } else { draw }.preceded_by(None)]
    }
}

impl From<&Line> for Variation {
    fn from(line: &Line) -> Self {
        Self { score: line.score, moves: line.moves.iter().copied().map(Some).collect() }
    }
}
