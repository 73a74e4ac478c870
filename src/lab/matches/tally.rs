//! The results so far, and how they are told.

use std::collections::BTreeMap;

use super::referee::{Ending, MatchGame};
use crate::lab::elo::{Pairs, Sprt, SprtResult};

#[derive(Default)]
pub(super) struct Tally {
    pub(super) pairs: Pairs,
    /// The first player's losses, draws and wins.
    games: [u64; 3],
    /// Counts by seat and cause.
    forfeits: [BTreeMap<&'static str, u64>; 2],
}

impl Tally {
    pub(super) fn add(&mut self, pair: &[MatchGame; 2]) {
        let mut pair_half_points = 0;
        for game in pair {
            let half_points = game.winner().map_or(1, |winner| if winner == game.first { 2 } else { 0 });
            self.games[half_points] += 1;
            pair_half_points += half_points;
            if let Ending::Forfeited(loser, forfeit) = &game.ending {
                *self.forfeits[game.seat_of(*loser)].entry(forfeit.cause).or_default() += 1;
            }
        }
        self.pairs.0[pair_half_points] += 1;
    }

    /// The figures that matter while the match runs.
    pub(super) fn standing(&self, sprt: Option<Sprt>) -> String {
        let llr = sprt.map(|sprt| format!(", LLR {:.2} {sprt}", sprt.llr(self.pairs)));
        format!("{}{}", self.pairs.elo(), llr.unwrap_or_default())
    }

    /// A paragraph of details, then the two lines that a commit message quotes.
    pub(super) fn summary(&self, conditions: &str, sprt: Option<Sprt>) -> String {
        let ([lost, drawn, won], elo) = (self.games, self.pairs.elo());
        let percent = 100.0 * self.pairs.score();
        let [first, second] = self.forfeits.each_ref().map(|causes| {
            let counts: Vec<_> = causes.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
            if counts.is_empty() { "none".into() } else { counts.join(", ") }
        });
        let mut lines = vec![
            format!("Score +{won} ={drawn} -{lost}, {percent:.1}%, 95% interval {:.1} to {:.1} Elo", elo.low, elo.high),
            format!("Forfeits: first {first}; second {second}"),
        ];
        lines.extend(sprt.map(|sprt| match sprt.verdict(self.pairs) {
            Some(SprtResult::Passed) => "SPRT passed".into(),
            Some(SprtResult::Failed) => "SPRT failed".into(),
            None => "SPRT undecided".into(),
        }));
        let result = format!("{}, {} games, pairs {:?}", self.standing(sprt), 2 * self.pairs.count(), self.pairs.0);
        format!("{}\n\n{conditions}\n{result}", lines.join("\n"))
    }
}
