//! Learns value and policy from self-play shards.

mod accumulator;
mod adam;
mod bytes;
mod dense;
mod lanes;
mod lines;
mod loss;
mod model;
mod points;
mod rows;
mod samples;
mod start;
#[cfg(test)]
mod tests;
mod trainer;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

pub(super) use trainer::{Recipe, train};

use super::shard::Shard;
use super::workers::all_cores;
use crate::atomic::check_writable;
use crate::eval::weights::Weights;

/// Learn weights from self-play shards
///
/// One game in 40 is held out, and its losses are printed after each epoch.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tengen-lab train games-*.shard --from old/freestyle.bin --output new/freestyle.bin"
)]
pub(super) struct Options {
    /// Shards of any rules and board sizes. The weights learn them all
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Weights to start from, of any rule and sizes [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Hold out the games of this shard, in place of one game in 40; may be repeated
    #[arg(long, value_name = "SHARD")]
    held_out: Vec<PathBuf>,
    /// Decides the random weights and the order of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    recipe: Recipe,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let read = |paths: &[PathBuf]| paths.iter().map(|path| Shard::read(path)).collect::<Result<Vec<_>>>();
    let (shards, held_out) = (read(&options.shards)?, read(&options.held_out)?);
    // With the name left out, `--output` takes the first shard.
    ensure!(
        Shard::read(&options.output).is_err(),
        "{} holds games, and weights would replace them",
        options.output.display()
    );
    check_writable(&options.output)?;
    let from = options.from.as_deref().map(Weights::read).transpose()?;
    let jobs = options.jobs.unwrap_or_else(all_cores);
    train(&shards, &held_out, from.as_ref(), &options.recipe, options.seed, jobs)?.write(&options.output)
}
