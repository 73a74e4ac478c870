//! The match that new weights must win to be kept.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;

use crate::engine::Engine;
use crate::eval::Network;
use crate::eval::weights::Weights;
use crate::lab::elo::{Pairs, Sprt, SprtResult};
use crate::lab::openings::{BALANCED, balanced_opening};
use crate::lab::pair::play_pair;
use crate::lab::progress::ProgressLine;
use crate::lab::selfplay::Starts;
use crate::lab::workers::share_out;
use crate::random::Random;

/// It ends the match early when one side is clearly the stronger.
const SPRT: Sprt = Sprt { elo0: -5.0, elo1: 15.0 };

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
pub(super) struct Gate {
    /// The most games in the match
    #[arg(long, value_name = "N", default_value = "2000")]
    gate_games: NonZeroU32,
    /// Nodes for each of its moves
    #[arg(long, value_name = "N", default_value = "2000")]
    gate_nodes: NonZeroU64,
}

impl Gate {
    /// The first weights' results against the second, and whether they pass. It counts nodes and not time, so that a
    /// busy machine does no harm.
    pub(super) fn play(
        &self,
        weights: [&Weights; 2],
        games: &[Starts],
        seed: u64,
        jobs: NonZeroUsize,
    ) -> Result<(Pairs, bool)> {
        let networks = |starts: &Starts| weights.map(|weights| Arc::new(Network::new(starts.rule, weights)));
        let networks: Vec<_> = games.iter().map(networks).collect();
        let (count, nodes) = (self.gate_games.get().div_ceil(2), self.gate_nodes.get());
        let (mut pairs, mut progress) = (Pairs::default(), ProgressLine::new(2 * u64::from(count), "games"));
        share_out(
            count as usize,
            jobs,
            |engines: &mut [Engine; 2], pair| {
                for (engine, network) in engines.iter_mut().zip(&networks[pair % games.len()]) {
                    engine.set_hash_bytes(2 << 20);
                    engine.set_network(network.clone());
                }
                let (Starts { rule, size, .. }, random) =
                    (&games[pair % games.len()], &mut Random::for_task(seed, pair as u64));
                let opening = balanced_opening(&mut engines[1], *rule, *size, 2 * nodes, BALANCED, random)?;
                play_pair(engines, &opening, nodes)
            },
            |lead| {
                pairs.0[(2 + lead) as usize] += 1;
                progress.advance(2, pairs.elo().to_string());
                Ok(if SPRT.verdict(pairs).is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        Ok((pairs, SPRT.verdict(pairs).map_or(SPRT.llr(pairs) > 0.0, |verdict| verdict == SprtResult::Passed)))
    }
}
