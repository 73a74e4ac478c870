//! Two games from one opening, between two engines in this process.

use anyhow::Result;

use super::book::draw_after;
use crate::engine::{Engine, Score};
use crate::game::{Color, Outcome, Position};
use crate::limits::Limits;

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
    while position.outcome().is_none() && position.stones().count() < draw_after(position.rule(), position.size()) {
        let mover = position.to_move();
        let analysis =
            engines[usize::from(mover != first)].analyze(&position, &Limits::nodes(nodes).without_lines())?;
        // An announced win is a real one, so playing it out would tell nothing.
        if let Score::Win(_) = analysis.score() {
            return Ok(Some(mover));
        }
        position.play(analysis.best())?;
    }
    Ok(position.outcome().and_then(Outcome::winner))
}
