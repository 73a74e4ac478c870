//! `tengen-lab learn`: generations of playing, training and gating, unattended.

mod folder;
mod gate;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;

use folder::Folder;
use gate::Gate;

use super::selfplay::{Effort, StartFiles, Starts, fill_shard};
use super::shard::Shard;
use super::train::{Recipe, train};
use super::workers::all_cores;
use crate::eval::weights::Weights;
use crate::game::{Rule, Size};
use crate::random::Random;

/// Learn generation after generation: play, train, and keep the new weights if they win a match
///
/// The folder holds the games, each generation's weights, and the strongest so far as best.bin. Run the same command
/// again to carry on after a kill.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nice tengen-lab learn runs/freestyle --rule freestyle,standard --size 15,20",
    mut_arg("epochs", |epochs| epochs.default_value("1")),
    mut_arg("rate", |rate| rate.default_value("0.002"))
)]
pub(super) struct Options {
    /// The folder to start or to carry on
    folder: PathBuf,
    /// The rules that the weights learn: freestyle, standard, renju, caro or caro-overline
    #[arg(long, value_name = "RULE,...", value_delimiter = ',', default_value = "freestyle")]
    rule: Vec<Rule>,
    /// The boards that each rule is played on, such as 15 or 20x15
    #[arg(long, value_name = "SIZE,...", value_delimiter = ',', default_value = "15")]
    size: Vec<Size>,
    /// The weights that a new folder starts from [default: the embedded ones of the first rule]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Stop once the folder holds this many generations [default: never]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Games in a generation, shared evenly among the rules and boards
    #[arg(long, value_name = "N", default_value = "20000")]
    games: NonZeroU64,
    /// Train on the games of this many of the latest generations
    #[arg(long, value_name = "N", default_value = "10")]
    window: NonZeroU32,
    /// More shards to train on in every generation
    #[arg(long, value_name = "SHARD", num_args = 1..)]
    shards: Vec<PathBuf>,
    /// Decides the games of a new folder [default: the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    starts: StartFiles,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    recipe: Recipe,
}

pub(super) fn run(options: &Options) -> Result<()> {
    // All that can be wrong is found now, and not after a generation's games.
    let mut games: Vec<Starts> = Vec::new();
    for (&rule, &size) in options.rule.iter().flat_map(|rule| options.size.iter().map(move |size| (rule, size))) {
        if games.iter().all(|known| (known.rule, known.size) != (rule, size)) {
            games.push(Starts::read(&options.starts, rule, size)?);
        }
    }
    options.shards.iter().try_for_each(|path| Shard::read(path).map(drop))?;
    let first = options.from.as_deref().map_or_else(|| Ok(Weights::of(options.rule[0])), Weights::read)?;
    options.recipe.layout(Some(&first))?;
    let seed = options.seed.unwrap_or_else(|| Random::from_clock().next_u64());
    let mut folder = Folder::open(&options.folder, &first, seed)?;
    let jobs = options.jobs.unwrap_or_else(all_cores);

    while options.generations.is_none_or(|last| folder.generation() <= last) {
        let (generation, best) = (folder.generation(), folder.best()?);
        let seed = Random::for_task(folder.seed(), generation as u64).next_u64();
        if !folder.weights(generation).exists() {
            for starts in &games {
                eprintln!("generation {generation}: playing {} on {}", starts.rule, starts.size);
                let (path, count) =
                    (folder.shard(starts.rule, starts.size), options.games.get().div_ceil(games.len() as u64));
                fill_shard(&path, starts, &best, options.effort, seed, count, jobs)?;
            }
            let paths = [folder.latest_shards(options.window.get() as usize)?, options.shards.clone()].concat();
            let shards = paths.iter().map(|path| Shard::read(path)).collect::<Result<Vec<_>>>()?;
            train(&shards, &[], Some(&best), &options.recipe, seed, jobs)?.write(&folder.weights(generation))?;
        }
        eprintln!("generation {generation}: gating");
        let weights = [&Weights::read(&folder.weights(generation))?, &best];
        let (pairs, is_kept) = options.gate.play(weights, &games, !seed, jobs)?;
        folder.close_generation(pairs, is_kept)?;
        writeln!(io::stdout(), "{}", pairs.of_generation(generation, is_kept))?;
    }
    Ok(())
}
