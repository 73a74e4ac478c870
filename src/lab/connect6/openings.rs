//! Varied openings, since no Connect6 engine varies its play by itself.

use anyhow::Result;

use crate::budget::NEVER;
use crate::connect6::{Engine, Position};
use crate::limits::Limits;
use crate::random::Random;

const NODES: u64 = 1000;
/// The most that a level opening's win rate lies from a half.
const LEVEL: f64 = 0.15;
const MOST_TRIES: usize = 50;

/// The centre, and one or two turns at random near it that a short search finds level.
pub(super) fn opening(engine: &mut Engine, random: &mut Random) -> Result<Position> {
    let (centre, mut position) = (Position::size().centre(), Position::default());
    for _ in 0..MOST_TRIES {
        let mut points: Vec<_> = Position::size().points().filter(|point| point.distance(centre) <= 3).collect();
        random.shuffle(&mut points);
        points.sort_by_key(|&point| point != centre);
        position = Position::of(&points[..3 + 2 * random.below(2)])?;
        engine.clear();
        if (engine.analyze(&position, &Limits::nodes(NODES), &NEVER, |_| {})?.lines[0].score.win_rate() - 0.5).abs()
            <= LEVEL
        {
            break;
        }
    }
    Ok(position)
}
