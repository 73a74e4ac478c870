//! Learns value and policy from self-play shards.

mod adam;
mod layers;
mod loss;
mod model;
mod samples;
#[cfg(test)]
mod tests;

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::progress::Progress;
use super::shard::{Game, Header, Shard};
use crate::atomic::{check_writable, write_whole};
use crate::eval::weights::Weights;
use crate::game::Rule;
use crate::random::Random;
use adam::Adam;
use loss::Loss;
use model::Model;
use samples::{Sample, add_samples};

const BATCH: usize = 1024;
/// The positions of this many games are shuffled together. They take about 80 KB a game.
const GAMES_AT_ONCE: usize = 5000;
/// One game in this many is kept out of training, to measure on.
const HELD_OUT: usize = 40;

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
    /// Weights to start from, of this rule or another [default: random ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value = "4")]
    epochs: NonZeroU32,
    /// The first learning rate, which falls to nothing
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    rate: f32,
    /// The weight decay
    #[arg(long, default_value_t = 0.03, value_parser = fraction)]
    decay: f32,
    /// How much of a position's target comes from the next position, and not from its own score
    #[arg(long, default_value_t = 0.9, value_parser = fraction)]
    foresight: f32,
    /// How much the policy's loss counts beside the value's
    #[arg(long, default_value_t = 0.08, value_parser = fraction)]
    policy_weight: f32,
    /// Decides the random weights and the order of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("give a number from 0 to 1")
}

pub(super) fn run(options: &Options) -> Result<()> {
    let shards = options.shards.iter().map(|path| Shard::read(path)).collect::<Result<Vec<_>>>()?;
    let (mut games, mut held_out) = (Vec::new(), Vec::new());
    for shard in &shards {
        for (number, game) in (1..).zip(&shard.games) {
            if number % HELD_OUT == 0 { &mut held_out } else { &mut games }.push((game, shard.header));
        }
    }
    ensure!(!games.is_empty(), "the shards hold no game");
    // With the name left out, `--output` takes the first shard.
    ensure!(
        Shard::read(&options.output).is_err(),
        "{} holds games, and weights would replace them",
        options.output.display()
    );
    check_writable(&options.output)?;

    let mut random = Random::new(options.seed);
    let mut weights = match &options.from {
        Some(path) => Weights::read(path)?.to_floats(),
        None => Model::random_weights(&mut random),
    };
    let mut models = Rule::ALL.map(|rule| Model::new(rule, options.policy_weight));
    let mut adam = Adam::new(weights.len(), options.decay);
    let mut gradient = vec![0.0; weights.len()];
    let (total, mut done) = (games.len() as f32 * options.epochs.get() as f32, 0.0);
    let mut progress = Progress::new(total as u64, "games");

    for epoch in 1..=options.epochs.get() {
        random.shuffle(&mut games);
        let mut trained = Loss::default();
        for games in games.chunks(games.len().div_ceil(games.len().div_ceil(GAMES_AT_ONCE))) {
            let mut samples = samples_by_rule(games, options.foresight);
            samples.iter_mut().for_each(|samples| random.shuffle(samples));
            // A batch is of one rule, since each rule has its own shapes.
            let mut batches: Vec<_> = (0..)
                .zip(&samples)
                .flat_map(|(rule, samples)| samples.chunks(BATCH).map(move |batch| (rule, batch)))
                .collect();
            random.shuffle(&mut batches);
            for &(rule, batch) in &batches {
                gradient.fill(0.0);
                models[rule].run(&weights, batch, &mut trained, Some(&mut gradient));
                done += games.len() as f32 / batches.len() as f32;
                let warmth = (50.0 * done / total).min(1.0);
                adam.step(&mut weights, &gradient, options.rate * warmth * (1.0 - done / total).max(0.0));
            }
            progress.advance(games.len() as u64, trained.to_string());
        }
        let mut unseen = Loss::default();
        for games in held_out.chunks(GAMES_AT_ONCE) {
            for (model, samples) in models.iter_mut().zip(samples_by_rule(games, options.foresight)) {
                model.run(&weights, &samples, &mut unseen, None);
            }
        }
        let unseen = if held_out.is_empty() { "nothing".to_owned() } else { unseen.to_string() };
        progress.note(&format!("epoch {epoch}: trained {trained}; held out {unseen}"));
    }

    write_whole(&options.output, |out| Ok(out.write_all(&Weights::from_floats(&weights).to_bytes())?))
}

fn samples_by_rule(games: &[(&Game, Header)], foresight: f32) -> [Vec<Sample>; Rule::ALL.len()] {
    let mut samples = Rule::ALL.map(|_| Vec::new());
    for &(game, Header { rule, size, .. }) in games {
        add_samples(game, rule, size, foresight, &mut samples[rule as usize]);
    }
    samples
}
