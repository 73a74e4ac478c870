//! Judging a game: what each move and each choice in the opening gave away, and whose it was.

mod judge;
mod roles;
mod totals;
mod verdict;

use anyhow::{Result, ensure};

pub(crate) use roles::Role;
pub(crate) use totals::Totals;
pub(crate) use verdict::{Choice, Judgement, Mark, Turn, Verdict};

use crate::engine::{Engine, Limits};
use crate::game::{Color, OpeningRule, Position};
use crate::record::{Decision, Game, GameResult};

/// A game of at least one move, ready to be judged.
pub(crate) struct Subject {
    game: Game,
    turns: Vec<Turn>,
    opening: Option<(OpeningRule, Vec<Decision>)>,
    /// How many moves the record has after the one that ends the game.
    pub(crate) surplus: usize,
}

impl Subject {
    pub(crate) fn new(game: Game) -> Result<Self> {
        let mut moves = Vec::new();
        game.replay(|before, played| moves.push((before.clone(), played.point)))?;
        let count = moves.len();
        let mut turns = Vec::new();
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
        Ok(Self { opening: game.opening()?, game, surplus: count - turns.len(), turns })
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Searches with these limits for each move, and calls `tick` after it.
    pub(crate) fn judge(self, engine: &mut Engine, limits: &Limits, tick: impl Fn()) -> Result<Review> {
        let (opening_rule, decisions) = self.opening.unzip();
        let parts = roles::parts(&decisions.unwrap_or_default(), &self.turns);
        let verdicts = judge::judge(self.turns, parts, engine, limits, tick)?;
        let mut review = Review { game: self.game, opening_rule, verdicts };
        let result = review.result();
        verdict::mark_losing_decision(&mut review.verdicts, result);
        Ok(review)
    }
}

/// A game, judged.
pub(crate) struct Review {
    pub(crate) game: Game,
    pub(crate) opening_rule: Option<OpeningRule>,
    /// One for each move; never empty.
    pub(crate) verdicts: Vec<Verdict>,
}

impl Review {
    pub(crate) fn end(&self) -> &Position {
        &self.verdicts[self.verdicts.len() - 1].turn.after
    }

    /// What the board shows, or else what the record says.
    pub(crate) fn result(&self) -> Option<GameResult> {
        self.end().outcome().map(GameResult::from).or(self.game.result())
    }

    /// The name of the player who had this colour once the opening was over.
    pub(crate) fn player(&self, color: Color) -> Option<String> {
        self.game.player(color).map(|name| name.replace('\n', " "))
    }
}
