//! What a player's games add up to.

use super::{Mark, Review, Verdict};
use crate::game::Color;

#[derive(Clone, Debug, Default, serde::Serialize)]
pub(crate) struct Totals {
    pub(crate) games: usize,
    pub(crate) wins: usize,
    pub(crate) draws: usize,
    pub(crate) losses: usize,
    /// Moves, and choices in the opening.
    pub(crate) decisions: usize,
    pub(crate) inaccuracies: usize,
    pub(crate) mistakes: usize,
    pub(crate) missed_wins: usize,
    #[serde(skip)]
    win_rate_lost: f64,
}

impl Totals {
    /// Adds the game of the player who has this colour.
    pub(crate) fn add(&mut self, review: &Review, color: Color) {
        self.games += 1;
        match review.result().map(|result| result.winner()) {
            Some(Some(winner)) if winner == color => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
        for judgement in review.verdicts.iter().flat_map(Verdict::judgements).filter(|each| each.by == Some(color)) {
            let count = |mark| usize::from(judgement.marks.contains(&mark));
            self.decisions += 1;
            self.inaccuracies += count(Mark::Inaccuracy);
            self.mistakes += count(Mark::Mistake);
            self.missed_wins += count(Mark::MissedWin);
            self.win_rate_lost += judgement.loss;
        }
    }

    /// The win rate that a decision gave away on average.
    pub(crate) fn mean_loss(&self) -> f64 {
        self.win_rate_lost / self.decisions.max(1) as f64
    }
}
