//! The review of a whole game.

use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};

use super::verdict::{Turn, Verdict, mark_losing_decision};
use super::{judge, roles};
use crate::budget::NEVER;
use crate::engine::Engine;
use crate::game::{Color, OpeningRule, Position};
use crate::limits::Limits;
use crate::record::{Game, GameResult};

/// A game, judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The record that it was made from.
    pub game: Game,
    /// The rule that its opening was judged by.
    pub opening_rule: Option<OpeningRule>,
    /// One for each move; never empty.
    pub verdicts: Vec<Verdict>,
    /// How many moves the record has after the one that ends the game.
    pub surplus: usize,
}

/// Judges a game's main line, with these limits for each search. It fails if there is no move, or an illegal one.
pub fn review(game: Game, engine: &mut Engine, limits: &Limits) -> Result<Review> {
    review_with(game, engine, limits, &NEVER, |_, _| {})
}

/// As [`review`], but it reports how many moves of how many are done, and `stop` ends it with
/// [`Error::Stopped`](crate::Error::Stopped).
pub fn review_with(
    game: Game,
    engine: &mut Engine,
    limits: &Limits,
    stop: &AtomicBool,
    report: impl FnMut(usize, usize),
) -> Result<Review> {
    game.size().ensure_playable()?;
    let mut moves = Vec::new();
    game.replay(|before, played| moves.push((before.clone(), played.point)))?;
    let (count, mut turns) = (moves.len(), Vec::new());
    // Play may go on after two passes, but not after a five or a foul.
    let goes_on = |before: &Position| before.outcome().is_none_or(|outcome| outcome.winner().is_none());
    for (before, point) in moves.into_iter().take_while(|(before, _)| goes_on(before)) {
        let mut after = before.clone();
        match point {
            Some(point) => after.play(point)?,
            None => after.pass(),
        }
        turns.push(Turn { before, point, after });
    }
    ensure!(!turns.is_empty(), "there is no move to review");
    let (opening_rule, decisions) = game.opening()?.unzip();
    let parts = roles::parts(&decisions.unwrap_or_default(), &turns);
    let verdicts = judge::judge(turns, parts, engine, limits, stop, report)?;
    let mut review = Review { game, opening_rule, surplus: count - verdicts.len(), verdicts };
    let result = review.result();
    mark_losing_decision(&mut review.verdicts, result);
    Ok(review)
}

impl Review {
    pub(crate) fn end(&self) -> &Position {
        &self.verdicts[self.verdicts.len() - 1].turn.after
    }

    /// What the board shows, or else what the record says.
    pub fn result(&self) -> Option<GameResult> {
        self.end().outcome().map(GameResult::from).or(self.game.result())
    }

    /// The name of the player who had this colour once the opening was over.
    pub(crate) fn player(&self, color: Color) -> Option<String> {
        self.game.player(color).map(|name| name.replace('\n', " "))
    }
}
