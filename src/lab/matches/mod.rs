//! `tengen-lab match`: two protocol programs play pairs of games.

pub(super) mod opening_rule;
mod options;
mod player;
mod referee;
mod saved;
mod tally;

pub(super) use player::forward_lines;

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;

pub(super) use options::Options;
use player::Contestant;
use referee::{Ending, Referee};
use saved::SavedGames;
use tally::Tally;

use super::progress::ProgressLine;
use super::workers::share_out;
use crate::game::Color;

pub(super) fn run(options: &Options) -> Result<()> {
    let players = options.players()?;
    let openings = options.book.read(options.seed)?;
    let pairs = options.games.map_or(openings.len(), |games| games.get().div_ceil(2) as usize);
    let draw_after = options.draw_after.map_or(options.book.draw_after(), usize::from);
    let mut saved = options.save.as_deref().map(SavedGames::open).transpose()?;

    let mut tally = Tally::default();
    let mut progress = ProgressLine::new(2 * pairs as u64, "games");
    if pairs > openings.len() {
        let fresh = 2 * openings.len();
        progress.note(&format!("warning: openings repeat after {fresh} games, which makes the interval too narrow"));
    }
    let result = share_out(
        pairs,
        options.jobs,
        |referee: &mut Referee, pair| {
            let mut play = |first| {
                if options.fresh {
                    *referee = Referee::default();
                }
                referee.play(&players, first, &openings[pair % openings.len()], draw_after)
            };
            Ok((pair, [play(Color::Black)?, play(Color::White)?]))
        },
        |(pair, games)| {
            tally.add(&games);
            for (number, game) in (2 * pair + 1..).zip(&games) {
                if let Ending::Forfeited(loser, forfeit) = &game.ending {
                    let name = &players[game.seat_of(*loser)].name;
                    progress.note(&format!("game {number}: the {name} forfeits: {}", forfeit.detail));
                }
                if let Some(file) = &mut saved {
                    file.add(number, game, &openings[pair % openings.len()])?;
                }
            }
            progress.advance(2, tally.standing(options.sprt));
            let verdict = options.sprt.and_then(|sprt| sprt.verdict(tally.pairs));
            Ok(if verdict.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        },
    );
    drop(progress);
    // A match that broke off still tells what it found.
    if tally.pairs.count() > 0 {
        writeln!(io::stdout(), "{}", tally.summary(&conditions(options, &players), options.sprt))?;
    }
    result
}

/// The rule and size, the limits and the book.
fn conditions(options: &Options, players: &[Contestant; 2]) -> String {
    let [first, second] = players.each_ref().map(|player| {
        let grace = player.control.has_clock().then(|| format!(" (grace {} ms)", player.grace.as_millis()));
        format!("{}{}", player.control, grace.unwrap_or_default())
    });
    let limits = if first == second { first } else { format!("{first} against {second}") };
    format!("{} {}, {limits}, {}", options.book.rule, options.book.size, options.book.name())
}
