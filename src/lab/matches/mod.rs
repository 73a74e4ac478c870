//! `tengen-lab match`: two protocol programs play pairs of games.

mod cross_table;
pub(super) mod gauntlet;
mod log;
pub(super) mod opening_rule;
mod options;
mod player;
mod referee;
mod saved;
mod tally;
mod terms;

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;

pub(super) use options::Options;
use referee::Referee;
use saved::SavedGames;
use tally::Tally;

use super::workers::share_out;

pub(super) fn run(options: &Options) -> Result<()> {
    let (players, terms) = (options.players()?, &options.terms);
    let openings = terms.book.read(terms.seed)?;
    let mut saved = options.save.as_deref().map(SavedGames::open).transpose()?;

    let (pairs, mut tally) = (terms.pairs(&openings), Tally::default());
    let mut progress = terms.progress(2 * pairs, &openings);
    let result = share_out(
        pairs,
        terms.jobs,
        |referee: &mut Referee, pair| referee.play_pair(players.each_ref(), pair, &openings, terms),
        |played| {
            tally.add(&played.games);
            played.forfeits.iter().for_each(|forfeit| progress.note(forfeit));
            saved.iter_mut().try_for_each(|file| file.add(&played.games))?;
            progress.advance(2, tally.standing(options.sprt));
            let verdict = options.sprt.and_then(|sprt| sprt.verdict(tally.pairs));
            Ok(if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        },
    );
    drop(progress);
    // A match that broke off still tells what it found.
    if tally.pairs.count() > 0 {
        let warning = tally.warning(["the first player", "the second player"]);
        writeln!(io::stdout(), "{warning}{}", tally.summary(&terms.describe(&players), options.sprt))?;
    }
    result
}
