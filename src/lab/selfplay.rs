//! The engine plays itself, to make training data.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::openings::Sieve;
use super::progress::Progress;
use super::shard::{Game, Header, Turn, Writer};
use crate::board::Board;
use crate::engine::{Engine, Limits, Score};
use crate::game::{Outcome, Rule, Size};
use crate::random::Random;

/// Openings may lean this far, so that the network sees good and bad starts.
const OPENING_MARGIN: u32 = 400;
/// One move in this many is not the best, because a search mostly judges positions that good play never reaches.
const EXPLORE_ONE_IN: usize = 16;
const EXPLORE_AMONG: usize = 8;
/// Threats alone settle a win this near, so the game ends there.
const SETTLED_PLIES: u32 = 5;
/// A game this long is called a draw: what follows would teach little.
const DRAW_AFTER: usize = 140;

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
    /// Nodes for each move
    #[arg(long, default_value_t = 1500)]
    nodes: u64,
}

pub(super) fn run(options: &Options) -> Result<()> {
    let header = Header { rule: options.rule, size: options.size, seed: options.seed };
    let cannot_write = || format!("cannot write {}", options.shard.display());
    let mut writer = Writer::open(&options.shard, header).with_context(cannot_write)?;
    let mut progress = Progress::new(options.games.saturating_sub(writer.games), "games");
    let mut engine = Engine::new();
    engine.set_hash_bytes(4 << 20);
    let mut positions = 0;
    while writer.games < options.games {
        let mut random = Random::for_task(options.seed, writer.games);
        let game = play(&mut engine, options, &mut random)?;
        writer.append(&game).with_context(cannot_write)?;
        positions += game.turns.len();
        progress.advance(1, format!("{positions} positions"));
    }
    Ok(())
}

fn play(engine: &mut Engine, options: &Options, random: &mut Random) -> Result<Game> {
    engine.clear();
    let sieve = Sieve { rule: options.rule, size: options.size, nodes: options.nodes / 2, margin: OPENING_MARGIN };
    let mut position = sieve.draw(engine, random)?;
    let opening: Vec<_> = position.stones().map(|(point, _)| point).collect();
    let mut turns = Vec::new();
    let winner = loop {
        let outcome = position.outcome();
        if outcome.is_some() || opening.len() + turns.len() >= DRAW_AFTER {
            break outcome.and_then(Outcome::winner);
        }
        // A forced block needs no label, and takes its value from the next position.
        let analysis = engine
            .analyze(&position, &Limits::nodes(if Board::new(&position).faces_four() { 1 } else { options.nodes }))?;
        let (best, mover) = (analysis.best(), position.to_move());
        let score = analysis.score().as_number() as i16;
        let settled_for = match analysis.score() {
            Score::Win(..=SETTLED_PLIES) => Some(mover),
            Score::Loss(..=SETTLED_PLIES) => Some(!mover),
            _ => None,
        };
        let explores = matches!(analysis.score(), Score::Estimate(_)) && random.below(EXPLORE_ONE_IN) == 0;
        let choice = random.below(EXPLORE_AMONG);
        let played = explores.then(|| Some(Engine::rank_moves(&position).get(choice)?.0)).flatten().unwrap_or(best);
        turns.push(Turn { best, score, played });
        position.play(played)?;
        if settled_for.is_some() {
            break settled_for;
        }
    };
    Ok(Game { opening, turns, winner })
}
