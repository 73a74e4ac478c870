//! The results so far, and how they are told.

use std::collections::BTreeMap;

use crate::lab::elo::{Pairs, Sprt, SprtResult};
use crate::record::{SEATS, SavedGame};

#[derive(Default)]
pub(super) struct Tally {
    pub(super) pairs: Pairs,
    /// The first player's losses, draws and wins.
    games: [u64; 3],
    /// Counts by seat and cause.
    forfeits: [BTreeMap<String, u64>; 2],
}

impl Tally {
    pub(super) fn add(&mut self, pair: &[SavedGame; 2]) {
        let mut pair_half_points = 0;
        for game in pair {
            let half_points = game.winner.as_ref().map_or(1, |winner| if winner == SEATS[0] { 2 } else { 0 });
            self.games[half_points] += 1;
            pair_half_points += half_points;
            if !["five", "foul", "draw"].contains(&&*game.ending) {
                *self.forfeits[half_points / 2].entry(game.ending.clone()).or_default() += 1;
            }
        }
        self.pairs.0[pair_half_points] += 1;
    }

    /// A paragraph on the forfeits, if they are a tenth of the games or make the difference.
    pub(super) fn warning(&self, names: [&str; 2]) -> String {
        let ([lost, _, won], games) = (self.games, 2 * self.pairs.count());
        let forfeits: u64 = self.forfeits.iter().flat_map(BTreeMap::values).sum();
        if forfeits == 0 || 10 * forfeits < games && forfeits < won.abs_diff(lost) {
            return String::new();
        }
        let mut text = format!(
            "Forfeits decided this match, so its score says little of strength: {forfeits} of {games} games.\n"
        );
        for (name, causes) in names.into_iter().zip(&self.forfeits) {
            text.extend(causes.iter().map(|(cause, count)| format!("In {count}, {name} {}.\n", remedy(cause))));
        }
        text + "\n"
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
        let result = format!("{}, {}", self.standing(sprt), self.pairs);
        format!("{}\n\n{conditions}\n{result}", lines.join("\n"))
    }
}

/// What happened, and the option that may help.
fn remedy(cause: &str) -> &'static str {
    match cause {
        "time" => "gave no move in time. Try --pause-ms 20 if it drops commands, as Rapfi does, or more --grace-ms",
        "crash" => "ended. Try --fresh, or more memory with --info max_memory=BYTES",
        "illegal" => "played a taken point or one off the board. Try --fresh, or --pause-ms 20",
        _ => "answered with an error. Check that it knows this --rule and --size",
    }
}
