//! What the subcommands that search have in common: their limits, and how they write a score.

use std::fmt::Write;
use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::engine::{Engine, Limits, Score};
use crate::game::Point;
use crate::solve::Settings;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// How long to search. A search ends at the first limit that it meets.
#[derive(Clone, Copy, clap::Args)]
pub(super) struct SearchOptions {
    /// The time for each position, as 500ms, 2s or 10m [default: 1s, unless there is another limit]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// The most nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The depth for each position, in plies
    #[arg(long, value_name = "PLIES")]
    depth: Option<NonZeroU32>,
    /// How many threads search. With more than one, answers vary from run to run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// The size of the hash table
    #[arg(long, value_name = "MB", default_value = "64")]
    hash: NonZeroU32,
}

impl SearchOptions {
    pub(super) fn limits(self) -> Limits {
        let (nodes, depth) = (self.nodes.map(NonZeroU64::get), self.depth.map(NonZeroU32::get));
        let time = self.time.or((nodes.is_none() && depth.is_none()).then_some(DEFAULT_TIME));
        Limits { time, nodes, depth, ..Limits::default() }
    }

    pub(super) fn engine(self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash_bytes(self.hash_bytes()?);
        engine.set_threads(self.threads.into());
        Ok(engine)
    }

    /// The solver has no time limit unless it is given one.
    pub(super) fn for_solving(self) -> Result<Settings> {
        let limits = Limits { time: self.time, ..self.limits() };
        Ok(Settings { limits, threads: self.threads.into(), hash_bytes: self.hash_bytes()? })
    }

    fn hash_bytes(self) -> Result<usize> {
        // Asking first turns an abort into a message.
        let bytes = usize::try_from(u64::from(self.hash.get()) << 20).ok();
        let bytes = bytes.filter(|&bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok());
        bytes.with_context(|| format!("there is not enough memory for --hash {}", self.hash))
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text).map_err(|_| "give a number and its unit, such as 500ms, 2s or 10m")
}

/// A score in JSON.
#[derive(Serialize)]
pub(super) struct ScoreRecord {
    score: Option<i32>,
    win_rate: Option<f64>,
    win_in: Option<i32>,
}

impl ScoreRecord {
    /// For a finished game.
    pub(super) const NONE: Self = Self { score: None, win_rate: None, win_in: None };
}

impl From<Score> for ScoreRecord {
    fn from(score: Score) -> Self {
        let win_in = match score {
            Score::Estimate(_) => None,
            Score::Win(plies) => Some(plies as i32),
            Score::Loss(plies) => Some(-(plies as i32)),
        };
        Self { score: Some(score.as_number()), win_rate: Some(rounded(score.win_rate())), win_in }
    }
}

/// A win rate without the digits that mean nothing.
pub(super) fn rounded(rate: f64) -> f64 {
    (rate * 1000.0).round() / 1000.0
}

/// A score for people: `55%`, `wins in 7` or `loses in 6`.
pub(super) fn prospect(score: Score) -> String {
    match score {
        Score::Estimate(_) => format!("{:.0}%", (score.win_rate() * 100.0).clamp(1.0, 99.0)),
        Score::Win(plies) => format!("wins in {plies}"),
        Score::Loss(plies) => format!("loses in {plies}"),
    }
}

pub(super) fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

/// As many moves of a line as fit in `width` columns.
pub(super) fn abridged(points: &[Point], width: usize) -> String {
    let mut text = String::new();
    for point in points {
        if text.len() + " a10".len() > width {
            break;
        }
        write!(text, "{}{point}", if text.is_empty() { "" } else { " " }).ok();
    }
    text
}
