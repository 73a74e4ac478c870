//! The options of the subcommands that search.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use anyhow::Result;

use crate::cli::search::{DEFAULT_TIME, duration, limits_for};
use crate::limits::Limits;
use crate::record::Request;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct SearchOptions {
    /// The time for each turn, as 500ms, 2s or 10m [default: 1s, unless there is another limit]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// The most nodes for each turn
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The depth for each turn, in turns
    #[arg(long, value_name = "TURNS")]
    depth: Option<NonZeroU32>,
}

impl SearchOptions {
    pub(super) fn given(self) -> Option<Limits> {
        Limits::of(self.time, self.nodes, self.depth)
    }

    pub(super) fn limits(self, request: &Request) -> Result<Limits> {
        Ok(limits_for(request)?.or(self.given()).unwrap_or(Limits::time(DEFAULT_TIME)))
    }
}
