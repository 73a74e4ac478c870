//! `tengen-lab tune`: SPSA over the search's values, by games between two engines in this process.

mod spsa;
mod values;

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;

use spsa::{Schedule, Spsa};

use super::book::Book;
use super::pair::play_pair;
use super::progress::ProgressLine;
use super::workers::share_out;
use crate::atomic::check_writable;
use crate::engine::Engine;
use crate::search::Params;
use crate::search::tunable::Tunable;

/// Pairs between two reports of the values.
const REPORT_INTERVAL: usize = 100;
const HASH_BYTES: usize = 8 << 20;

/// Tune the search's values by SPSA
///
/// For each pair of games, all values are nudged at random: one way for one engine and the other way for its
/// opponent. They then move towards the winner. Confirm the result with a match before adopting it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tengen-lab tune --openings book.txt --pairs 5000 --jobs 2 --save tuned.json")]
pub(super) struct Options {
    /// Pairs of games to play
    #[arg(long, value_name = "N", default_value = "5000")]
    pairs: NonZeroU32,
    /// Nodes for a move
    #[arg(long, value_name = "N", default_value = "10000")]
    nodes: NonZeroU64,
    /// Games to play at once. With one, a run can be repeated exactly
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Tune only these values [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = values::declared)]
    only: Vec<Tunable>,
    /// Start from the values that an earlier run saved [default: the declared ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the latest values in this file, as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The last pair's nudge, as a share of each value's range
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = share)]
    spread: f64,
    /// The last pair's step for each game of lead, as a share of the nudge
    #[arg(long, value_name = "SHARE", default_value = "0.005", value_parser = share)]
    rate: f64,
    /// Decides the nudges and the order of the openings
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    book: Book,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&share| 0.0 < share && share <= 1.0).ok_or("give a number above 0 and at most 1")
}

pub(super) fn run(options: &Options) -> Result<()> {
    let openings = options.book.read(Some(options.seed))?;
    let earlier = options.from.as_deref().map(values::read).transpose()?.unwrap_or_default();
    let start = |&tunable: &Tunable| *earlier.iter().find(|it| it.0 == tunable).unwrap_or(&(tunable, tunable.default));
    let is_tuned = |(tunable, _): &(Tunable, i32)| options.only.is_empty() || options.only.contains(tunable);
    let (tuned, fixed): (Vec<_>, Vec<_>) = Params::TUNABLES.iter().map(start).partition(is_tuned);
    let save = |tuned: &[(Tunable, i32)], pairs| {
        options.save.as_deref().map_or(Ok(()), |path| values::write(path, &[tuned, &fixed].concat(), pairs))
    };
    options.save.as_deref().map_or(Ok(()), check_writable)?;

    let pairs = options.pairs.get() as usize;
    let schedule = Schedule { trials: pairs, spread: options.spread, rate: options.rate };
    let spsa = Mutex::new(Spsa::new(tuned.iter().copied(), schedule, options.seed));
    let spsa = || spsa.lock().expect("no job has panicked");
    let mut progress = ProgressLine::new(pairs as u64, "pairs");
    let (mut played, mut decisive) = (0, 0);
    share_out(
        pairs,
        options.jobs,
        |engines: &mut [Engine; 2], pair| {
            let trial = spsa().propose();
            for (engine, side) in engines.iter_mut().zip(&trial.sides) {
                let nudged = tuned.iter().zip(side).map(|(&(tunable, _), &value)| (tunable, value));
                engine.set_params(params_of(nudged.chain(fixed.iter().copied())));
                engine.set_hash_bytes(HASH_BYTES);
            }
            let lead = play_pair(engines, &openings[pair % openings.len()], options.nodes.get())?;
            spsa().learn(&trial, lead);
            Ok(lead)
        },
        |lead| {
            played += 1;
            decisive += usize::from(lead != 0);
            progress.advance(1, format!("{}% had a winner", 100 * decisive / played));
            if played % REPORT_INTERVAL == 0 && played < pairs {
                let latest: Vec<_> = spsa().values().collect();
                let words: Vec<_> = latest.iter().map(|(tunable, value)| format!("{}={value}", tunable.name)).collect();
                progress.note(&format!("after {played} pairs: {}", words.join(" ")));
                save(&latest, played)?;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    drop(progress);

    let latest: Vec<_> = spsa().values().collect();
    let saved = save(&latest, played);
    for (Tunable { name, default, min, max }, value) in latest {
        writeln!(io::stdout(), "{name} = {value}, {min}..={max}; // was {default}")?;
    }
    saved
}

fn params_of(values: impl Iterator<Item = (Tunable, i32)>) -> Params {
    let mut params = Params::default();
    for (tunable, value) in values {
        assert!(params.set(tunable.name, value), "{} left its range", tunable.name);
    }
    params
}
