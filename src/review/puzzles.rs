//! The puzzles that a game went through.

use anyhow::Result;

use crate::engine::Engine;
use crate::game::{Point, Position};
use crate::limits::Limits;
use crate::record::Game;
use crate::solve::Puzzle;

pub(crate) struct GamePuzzle {
    pub(crate) position: Position,
    pub(crate) puzzle: Puzzle,
    /// What the game went on with, if it did.
    pub(crate) played: Option<Option<Point>>,
}

/// The step after a puzzle that the player solved is no new one.
pub(crate) fn find_puzzles(game: &Game, engine: &mut Engine, limits: &Limits) -> Result<Vec<GamePuzzle>> {
    let mut steps = Vec::new();
    let end = game.replay(|position, played| steps.push((position.clone(), Some(played.point))))?;
    let (mut found, mut is_winning) = (Vec::new(), [false; 2]);
    for (position, played) in steps.into_iter().chain([(end, None)]) {
        let (puzzle, mover) = (Puzzle::at(engine, &position, limits)?, position.to_move());
        let is_on_course = puzzle.as_ref().is_some_and(|puzzle| played == Some(Some(puzzle.line[0])));
        if !std::mem::replace(&mut is_winning[mover], is_on_course) {
            found.extend(puzzle.map(|puzzle| GamePuzzle { position, puzzle, played }));
        }
    }
    Ok(found)
}
