//! Epochs and batches.

use std::num::{NonZeroU32, NonZeroUsize};
use std::panic::resume_unwind;
use std::thread;

use anyhow::{Context, Result, ensure};

use super::adam::{Adam, limit_norms};
use super::lanes::{Floats, add_scaled};
use super::loss::{Loss, LossWeights};
use super::samples::Labeller;
use super::start::starting_weights;
use super::worker::BatchWorker;
use crate::eval::layout::{Layout, Sizes};
use crate::eval::simd::InstructionSet;
use crate::eval::weights::Weights;
use crate::game::Rule;
use crate::lab::progress::ProgressLine;
use crate::lab::shard::{Header, Shard, ShardGame};
use crate::random::Random;

/// One game in this many is kept out of training, to measure on.
const HELD_OUT: usize = 40;
/// The share of the run over which the learning rate rises from nothing.
const WARM_UP: f32 = 0.02;

/// What to train, and how.
#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub(in crate::lab) struct Recipe {
    /// Passes over the games
    #[arg(long, default_value = "4")]
    epochs: NonZeroU32,
    /// Games for each step of the optimiser
    #[arg(long, value_name = "GAMES", default_value = "12")]
    batch: NonZeroUsize,
    /// The first learning rate, which falls to nothing
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    rate: f32,
    /// The weight decay
    #[arg(long, default_value_t = 0.03, value_parser = fraction)]
    decay: f32,
    /// The λ of TD(λ): how much of a position's target comes from the next position, and not from its own score
    #[arg(long = "foresight", value_name = "LAMBDA", default_value_t = 0.9, value_parser = fraction)]
    lambda: f32,
    /// How much the policy's loss counts beside the value's
    #[arg(long, default_value_t = 0.08, value_parser = fraction)]
    policy_weight: f32,
    /// How far under the best move, in nats, another still shares the policy's target
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    softness: f32,
    /// Channels for a point in each colour's view. Each size defaults to that of the weights that training starts from
    #[arg(long, value_name = "N")]
    channels: Option<usize>,
    /// Channels for a line in each colour's view
    #[arg(long, value_name = "N")]
    line_channels: Option<usize>,
    /// Neurons in the trunk and in each hidden layer
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Hidden layers in the value head
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1")
}

impl Recipe {
    /// Sizes that were not given are those of `from`, or else of the embedded weights.
    pub(in crate::lab) fn layout(&self, from: Option<&Weights>) -> Result<Layout> {
        let old = from.map_or_else(|| Weights::of(Rule::Freestyle).layout().sizes, |from| from.layout().sizes);
        Layout::new(Sizes {
            channels: self.channels.unwrap_or(old.channels),
            line_channels: self.line_channels.unwrap_or(old.line_channels),
            width: self.width.unwrap_or(old.width),
            depth: self.depth.unwrap_or(old.depth),
        })
    }
}

/// With no `held_out` shards, it holds out games of the others.
pub(in crate::lab) fn train(
    shards: &[Shard],
    held_out: &[Shard],
    from: Option<&Weights>,
    recipe: &Recipe,
    seed: u64,
    jobs: NonZeroUsize,
) -> Result<Weights> {
    let mut games = Vec::new();
    let mut unseen: Vec<_> =
        held_out.iter().flat_map(|shard| shard.games.iter().map(|game| (game, shard.header))).collect();
    for shard in shards {
        for (number, game) in (1..).zip(&shard.games) {
            if held_out.is_empty() && number % HELD_OUT == 0 { &mut unseen } else { &mut games }
                .push((game, shard.header));
        }
    }
    ensure!(!games.is_empty(), "the shards hold no game");

    let (layout, mut random) = (recipe.layout(from)?, Random::new(seed));
    let mut weights = starting_weights(&layout, from, &mut random);
    let mut adam = Adam::new(layout.len, recipe.decay);
    let targets = Labeller { lambda: recipe.lambda, softness: recipe.softness };
    let shares = LossWeights { policy: recipe.policy_weight, uncertainty: 0.1, draw: 0.1 };
    let mut workers: Vec<_> =
        (0..jobs.min(recipe.batch).get()).map(|_| BatchWorker::new(&layout, targets, shares, true)).collect();

    let (total, mut done) = (games.len() as u64 * u64::from(recipe.epochs.get()), 0);
    let mut progress = ProgressLine::new(total, "games");
    let positions: usize = games.iter().map(|(game, _)| game.positions()).sum();
    progress.note(&format!("training {} on {} games with {positions} positions", layout.sizes, games.len()));
    for epoch in 1..=recipe.epochs.get() {
        random.shuffle(&mut games);
        let mut trained = Loss::default();
        for batch in games.chunks(recipe.batch.get()) {
            trained += run_batch(&mut workers, &weights, batch, true)?;
            let share_done = (done as f32 + batch.len() as f32 / 2.0) / total as f32;
            let rate = recipe.rate * (share_done / WARM_UP).min(1.0) * (1.0 - share_done);
            let [first, others @ ..] = &mut workers[..] else { unreachable!() };
            InstructionSet::chosen().compile(
                #[inline(always)]
                || {
                    for other in others {
                        add_scaled(&mut first.gradient.0, 1.0, &other.gradient.0);
                    }
                    adam.step(&mut weights, &first.gradient, rate);
                    limit_norms(&layout, &mut weights);
                },
            );
            done += batch.len();
            progress.advance(batch.len() as u64, trained.to_string());
        }
        let loss = run_batch(&mut workers, &weights, &unseen, false)?;
        let unseen = if unseen.is_empty() { "nothing".to_owned() } else { loss.to_string() };
        progress.note(&format!("epoch {epoch}: trained {trained}; held out {unseen}"));
    }
    Weights::from_floats(layout.clone(), weights.iter())
}

/// Shares the games out evenly and always alike, so that a run can be repeated.
fn run_batch(
    workers: &mut [BatchWorker],
    weights: &Floats,
    games: &[(&ShardGame, Header)],
    learns: bool,
) -> Result<Loss> {
    let mut longest_first: Vec<_> = games.iter().collect();
    longest_first.sort_by_cached_key(|(game, _)| std::cmp::Reverse(game.positions()));
    let mut parts = vec![(0, Vec::new()); workers.len()];
    for game in longest_first {
        let (positions, part) = parts.iter_mut().min_by_key(|(positions, _)| *positions).expect("there is a worker");
        *positions += game.0.positions();
        part.push(game);
    }
    thread::scope(|scope| {
        let mut tasks = workers
            .iter_mut()
            .zip(parts)
            .map(|(worker, (_, part))| move || worker.run(weights, part.into_iter(), learns));
        let own = tasks.next().expect("there is a worker");
        let others = tasks.map(|task| thread::Builder::new().spawn_scoped(scope, task)).collect::<Result<Vec<_>, _>>();
        let mut loss = own();
        for other in others.context("cannot start that many jobs")? {
            loss += other.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        Ok(loss)
    })
}
