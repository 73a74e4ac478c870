//! What a search has found.

use std::time::Duration;

use crate::engine::Score;
use crate::game::Point;

/// A turn and the play that is expected after it. The plies of its score are turns.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) score: Score,
    /// Never empty.
    pub(crate) turns: Vec<Vec<Point>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    /// Best first; never empty.
    pub(crate) lines: Vec<Line>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Analysis {
    pub(crate) fn best(&self) -> &[Point] {
        &self.lines[0].turns[0]
    }
}
