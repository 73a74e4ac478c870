//! One game of self-play, as samples to learn from.

use anyhow::Result;

use super::train::Sample;
use crate::budget::NEVER;
use crate::connect6::{Engine, Position};
use crate::engine::Score;
use crate::limits::Limits;
use crate::random::Random;

/// A game that lasts longer is drawn.
pub(super) const MOST_TURNS: usize = 40;
/// How much of a position's target comes from the next one's.
const LAMBDA: f32 = 0.8;
/// The most positions in a variation.
const VARIATION_TURNS: usize = 2;

/// The search mostly judges positions that good play never reaches, so each turn also gets a variation that begins with
/// a turn from the policy.
pub(super) fn self_play(engine: &mut Engine, start: Position, nodes: u64, random: &mut Random) -> Result<Vec<Sample>> {
    engine.clear();
    let mut samples = play_out(engine, start, nodes, MOST_TURNS)?;
    for index in 0..samples.len() {
        let mut position = samples[index].position.clone();
        if samples[index].target > 0.01 {
            position.play(&engine.likely_turn(&position, random))?;
            samples.extend(play_out(engine, position, nodes / 2, VARIATION_TURNS)?);
        }
    }
    Ok(samples)
}

/// Plays until a six is a turn away.
fn play_out(engine: &mut Engine, mut position: Position, nodes: u64, turns: usize) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    while samples.len() < turns && position.outcome().is_none() {
        let analysis = engine.analyze(&position, &Limits::nodes(nodes), &NEVER, |_| {})?;
        let score = analysis.lines[0].score;
        if matches!(score, Score::Win(..=1) | Score::Loss(..=2)) {
            break;
        }
        samples.push(Sample {
            position: position.clone(),
            turn: analysis.best().to_vec(),
            target: score.win_rate() as f32,
        });
        position.play(analysis.best())?;
    }
    for index in (1..samples.len()).rev() {
        let (later, target) = (1.0 - samples[index].target, &mut samples[index - 1].target);
        // A proof needs no second opinion.
        if *target > 0.0 && *target < 1.0 {
            *target += LAMBDA * (later - *target);
        }
    }
    Ok(samples)
}
