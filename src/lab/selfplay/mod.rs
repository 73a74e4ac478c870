//! The engine plays itself, to make training data.

mod player;
mod starts;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

pub(super) use player::Effort;
use player::SelfPlayer;
pub(super) use starts::{StartFiles, Starts};

use super::progress::ProgressLine;
use super::shard::{Header, ShardWriter};
use super::workers::share_out;
use crate::eval::Network;
use crate::eval::weights::Weights;
use crate::game::{Rule, Size};

/// Play the engine against itself and save the games as one shard of training data
///
/// The seed decides every game. Run the same command again to carry on after a kill.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parallel tengen-lab selfplay --seed {} --games 10000 games-{}.shard ::: 1 2 3 4")]
pub(super) struct Options {
    /// The shard to write or to carry on
    shard: PathBuf,
    /// freestyle, standard, renju, caro or caro-overline
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board, such as 15 or 20x15
    #[arg(long, default_value_t)]
    size: Size,
    /// Give each shard its own
    #[arg(long)]
    seed: u64,
    /// How many games the shard should hold
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// Games to play at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    starts: StartFiles,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let starts = Starts::read(&options.starts, options.rule, options.size)?;
    let weights = Weights::of(options.rule);
    fill_shard(&options.shard, &starts, &weights, options.effort, options.seed, options.games, options.jobs)
}

/// Plays until the shard holds this many games. They are the same for any number of jobs.
pub(super) fn fill_shard(
    path: &Path,
    starts: &Starts,
    weights: &Weights,
    effort: Effort,
    seed: u64,
    games: u64,
    jobs: NonZeroUsize,
) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    let mut writer =
        ShardWriter::open(path, Header { rule: starts.rule, size: starts.size, seed }).with_context(cannot_write)?;
    let (network, first) = (Arc::new(Network::new(starts.rule, weights)), writer.games);
    let mut progress = ProgressLine::new(games.saturating_sub(first), "games");
    let mut finished = BTreeMap::new();
    share_out(
        games.saturating_sub(first) as usize,
        jobs,
        |player: &mut Option<SelfPlayer>, task| {
            let number = first + task as u64;
            Ok((
                number,
                player.get_or_insert_with(|| SelfPlayer::new(network.clone(), effort)).play(starts, seed, number)?,
            ))
        },
        |(number, game)| {
            finished.insert(number, game);
            while let Some(game) = finished.remove(&writer.games) {
                writer.append(&game).with_context(cannot_write)?;
                progress.advance(1, format!("{} positions", writer.positions));
            }
            Ok(ControlFlow::Continue(()))
        },
    )
}
