//! The options of the subcommands that search.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use crate::engine::Engine;
use crate::limits::Limits;
use crate::proof::Variant;
use crate::record::Request;
use crate::solve::Solver;

pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(1);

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
    /// The memory for the hash tables
    #[arg(long, value_name = "MB", default_value = "64")]
    hash: NonZeroU32,
}

impl SearchOptions {
    /// A line that names any limit has no others.
    pub(super) fn for_request(self, request: &Request, default: Limits) -> Result<Limits> {
        Ok(limits_for(request)?.unwrap_or(self.limits_or(default)))
    }

    pub(super) fn has_limit(self) -> bool {
        Limits::of(self.time, self.nodes, self.depth).is_some()
    }

    pub(super) fn limits(self) -> Limits {
        self.limits_or(Limits::time(DEFAULT_TIME))
    }

    pub(super) fn limits_or(self, default: Limits) -> Limits {
        Limits::of(self.time, self.nodes, self.depth).unwrap_or(default)
    }

    pub(super) fn engine(self) -> Result<Engine> {
        let mut engine = Engine::new();
        engine.set_hash_bytes(self.hash_bytes()?);
        engine.set_threads(self.threads.into());
        Ok(engine)
    }

    pub(super) fn solver(self, variant: Variant) -> Result<Solver> {
        let mut solver = Solver::new(variant);
        solver.set_hash_bytes(self.hash_bytes()?);
        solver.set_threads(self.threads.into());
        Ok(solver)
    }

    fn hash_bytes(self) -> Result<usize> {
        // Asking first turns an abort into a message.
        let bytes = usize::try_from(u64::from(self.hash.get()) << 20).ok();
        let bytes = bytes.filter(|&bytes| std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok());
        bytes.with_context(|| format!("there is not enough memory for --hash {}", self.hash))
    }
}

pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text).map_err(|_| "give a number and its unit, such as 500ms, 2s or 10m")
}

/// Those that a line of JSON names, if any.
pub(super) fn limits_for(request: &Request) -> Result<Option<Limits>> {
    let time = request.time.as_deref().map(duration).transpose().map_err(|hint| anyhow!(r#""time": {hint}"#))?;
    Ok(Limits::of(time, request.nodes, request.depth))
}
