//! What a long call may take, and the clock that it reads.

use std::num::{NonZeroU32, NonZeroU64};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::contempt::Contempt;
use crate::game::{Point, Position, Symmetry};

/// A source of time. The default is the system's, or on `wasm32-unknown-unknown`, which has none, one that stands still.
#[derive(Clone, Copy, Debug)]
pub struct Clock(fn() -> Duration);

impl Clock {
    /// `now` gives the time since any fixed moment, and must never go back.
    pub const fn new(now: fn() -> Duration) -> Self {
        Self(now)
    }

    pub(crate) fn now(self) -> Duration {
        self.0()
    }
}

impl Default for Clock {
    fn default() -> Self {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(|| if cfg!(target_os = "unknown") { Duration::ZERO } else { FIRST_READING.elapsed() })
    }
}

/// When a search or any other long call ends: at the first limit that it meets. With none, it runs until it is stopped
/// or done.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// Time to analyse for. All of it is used unless the position is solved.
    pub time: Option<Duration>,
    /// A game's limit for one move. The engine stays safely inside it, and answers forced moves at once.
    pub turn_time: Option<Duration>,
    /// What remains of a game's clock, which the engine shares out over the moves to come.
    pub time_left: Option<Duration>,
    /// How many best lines to find. 0 counts as 1.
    pub lines: usize,
    /// What the times are measured by.
    pub clock: Clock,
    /// If not empty, the only first moves to consider.
    pub(crate) root_moves: Vec<Point>,
    /// Whether only the moves and scores matter, so that no time is spent on the rest of their lines.
    pub(crate) skips_lines: bool,
    pub(crate) contempt: Contempt,
}

impl Limits {
    /// Search to this depth.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// Visit this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Analyse for this long.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// `None` if there is no limit at all.
    pub(crate) fn of(time: Option<Duration>, nodes: Option<NonZeroU64>, depth: Option<NonZeroU32>) -> Option<Self> {
        let (nodes, depth) = (nodes.map(NonZeroU64::get), depth.map(NonZeroU32::get));
        (time.is_some() || nodes.is_some() || depth.is_some()).then(|| Self { time, nodes, depth, ..Self::default() })
    }

    /// The same, with one first move for each set that a symmetry of the position makes alike.
    pub(crate) fn without_mirror_images(mut self, position: &Position) -> Self {
        if self.lines > 1 && self.root_moves.is_empty() && Symmetry::keeping(position).count() > 1 {
            self.root_moves = Symmetry::distinct(position, position.legal_moves().collect());
        }
        self
    }

    /// The same for a move in a game, where the time is not waited out if the move is forced.
    pub(crate) fn in_a_game(self) -> Self {
        Self { time: None, turn_time: self.time, ..self }
    }

    pub(crate) fn without_lines(self) -> Self {
        Self { skips_lines: true, ..self }
    }
}
