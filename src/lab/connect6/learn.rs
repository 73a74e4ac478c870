//! Generations of self-play, training and a gate. The games are cheap, so they are not kept.

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::openings::opening;
use super::selfplay::{MOST_TURNS, self_play};
use super::train::train;
use crate::atomic::{check_writable, write_whole};
use crate::budget::NEVER;
use crate::connect6::weights::{Tables, Weights};
use crate::connect6::{Engine, Position};
use crate::engine::Score;
use crate::game::Color;
use crate::lab::elo::Pairs;
use crate::lab::progress::ProgressLine;
use crate::lab::workers::{all_cores, share_out};
use crate::limits::Limits;
use crate::random::Random;

const ENTRIES: usize = 1 << 13;
/// Training takes the games of this many generations.
const WINDOW: usize = 3;

/// Play, train, and keep the new weights if they win a match. Run it again to carry on from the file
#[derive(clap::Args)]
pub(super) struct Options {
    /// The best weights so far. A new file starts from the embedded ones
    file: PathBuf,
    /// Stop after this many generations
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: usize,
    /// Games in a generation. The gate plays a quarter as many
    #[arg(long, value_name = "N", default_value = "2000")]
    games: NonZeroUsize,
    /// Nodes for each turn
    #[arg(long, value_name = "N", default_value = "1500")]
    nodes: NonZeroU64,
    /// Decides the games [default: the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let (path, jobs) = (&options.file, options.jobs.unwrap_or_else(all_cores));
    let read = || std::fs::read_to_string(path)?.parse();
    let mut best =
        if path.exists() { read().with_context(|| path.display().to_string())? } else { Weights::embedded() };
    check_writable(path)?;
    let (mut random, mut window) = (options.seed.map_or_else(Random::from_clock, Random::new), Vec::new());
    let limits = Limits::nodes(options.nodes.get());
    for generation in 1..=options.generations {
        let (tables, seed, mut games) = (Tables::new(&best), random.next_u64(), Vec::new());
        let mut progress = ProgressLine::new(options.games.get() as u64, "games");
        let one_game = |engine: &mut Option<Engine>, game: usize| {
            let engine = engine.get_or_insert_with(|| Engine::with(tables.clone(), ENTRIES));
            let random = &mut Random::for_task(seed, game as u64);
            let start = opening(engine, random)?;
            Ok((game, self_play(engine, start, options.nodes.get(), random)?))
        };
        share_out(options.games.get(), jobs, one_game, |game| {
            games.push(game);
            progress.advance(1, String::new());
            Ok(ControlFlow::Continue(()))
        })?;
        drop(progress);
        games.sort_by_key(|game| game.0);
        window.push(games.into_iter().flat_map(|game| game.1).collect::<Vec<_>>());
        window.drain(..window.len().saturating_sub(WINDOW));

        let trained = train(&best, window.iter().flatten(), &mut random);
        let (rivals, mut pairs) = ([Tables::new(&trained), tables], Pairs::default());
        let gate = |(): &mut (), pair: usize| {
            let mut engines = rivals.clone().map(|tables| Engine::with(tables, ENTRIES));
            let start = opening(&mut engines[1], &mut Random::for_task(!seed, pair as u64))?;
            let first = play(&mut engines, start.clone(), &limits)?;
            engines.reverse();
            Ok((2.0 * (first + 1.0 - play(&mut engines, start, &limits)?)) as usize)
        };
        share_out(options.games.get().div_ceil(8), jobs, gate, |points| {
            pairs.0[points] += 1;
            Ok(ControlFlow::Continue(()))
        })?;
        let is_kept = pairs.score() > 0.5;
        best = if is_kept { trained } else { best };
        write_whole(path, |out| Ok(write!(out, "{best}")?))?;
        writeln!(io::stdout(), "{}", pairs.of_generation(generation, is_kept))?;
    }
    Ok(())
}

/// Plays until a win is proved, and returns Black's result.
fn play(engines: &mut [Engine; 2], mut position: Position, limits: &Limits) -> Result<f32> {
    engines.iter_mut().for_each(Engine::clear);
    for _ in 0..MOST_TURNS {
        let analysis = engines[position.to_move()].analyze(&position, limits, &NEVER, |_| {})?;
        if let Score::Win(_) = analysis.lines[0].score {
            return Ok(f32::from(position.to_move() == Color::Black));
        }
        position.play(analysis.best())?;
    }
    Ok(0.5)
}
