//! Two games from one opening, between two engines in this process.

use anyhow::Result;

use super::book::draw_after;
use crate::engine::{Engine, Score};
use crate::game::{Color, Outcome, Position};
use crate::limits::Limits;

/// Games are called early, since their ends take much of the time and tell little. One with this many stones is a draw.
const DRAWN_STONES: usize = 100;
/// A game is won once both engines give the same side this chance.
const WINNING_CHANCE: f64 = 0.97;

/// How many more of the two games the first engine won than it lost.
pub(super) fn play_pair(engines: &mut [Engine; 2], opening: &Position, nodes: u64) -> Result<i32> {
    let mut lead = 0;
    for first in Color::BOTH {
        lead += play(engines, first, opening, nodes)?.map_or(0, |winner| if winner == first { 1 } else { -1 });
    }
    Ok(lead)
}

/// The winner of a game in which the first engine has the colour `first`.
fn play(engines: &mut [Engine; 2], first: Color, opening: &Position, nodes: u64) -> Result<Option<Color>> {
    engines.iter_mut().for_each(Engine::clear);
    let mut position = opening.clone();
    let (most_stones, mut last_chance) = (draw_after(position.rule(), position.size()).min(DRAWN_STONES), 0.5);
    while position.outcome().is_none() && position.stones().count() < most_stones {
        let mover = position.to_move();
        let analysis =
            engines[usize::from(mover != first)].analyze(&position, &Limits::nodes(nodes).without_lines())?;
        let chance = analysis.score().win_rate();
        // An announced win is a real one, and needs no second opinion.
        if matches!(analysis.score(), Score::Win(_)) || chance.min(1.0 - last_chance) >= WINNING_CHANCE {
            return Ok(Some(mover));
        }
        last_chance = chance;
        position.play(analysis.best())?;
    }
    Ok(position.outcome().and_then(Outcome::winner))
}
