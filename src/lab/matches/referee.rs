//! One game between two programs, judged by the plain rules.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::player::{Contestant, Forfeit, Process};
use super::terms::Terms;
use crate::game::{Color, Outcome, Position};
use crate::record::{SEATS, SavedGame};

pub(super) enum Ending {
    Played(Outcome),
    Forfeited(Color, Forfeit),
}

pub(super) struct MatchGame {
    /// The first player's colour.
    pub(super) first: Color,
    /// The last position, opening included.
    pub(super) position: Position,
    pub(super) ending: Ending,
    /// Thinking time by colour.
    pub(super) used: [Duration; 2],
}

impl MatchGame {
    pub(super) fn winner(&self) -> Option<Color> {
        match self.ending {
            Ending::Played(outcome) => outcome.winner(),
            Ending::Forfeited(loser, _) => Some(!loser),
        }
    }

    pub(super) fn saved(&self, number: usize, opening: &Position) -> SavedGame {
        let seat = |color| SEATS[usize::from(color != self.first)].to_owned();
        let ending = match &self.ending {
            Ending::Played(Outcome::Five(_)) => "five",
            Ending::Played(Outcome::Foul(_)) => "foul",
            Ending::Played(Outcome::Draw) => "draw",
            Ending::Forfeited(_, forfeit) => forfeit.cause,
        };
        SavedGame {
            version: SavedGame::VERSION,
            game: number,
            rule: opening.rule().to_string(),
            size: opening.size().to_string(),
            black: seat(Color::Black),
            opening: opening.to_string(),
            moves: self.position.to_string(),
            winner: self.winner().map(seat),
            ending: ending.to_owned(),
            black_ms: self.used[Color::Black].as_millis() as u64,
            white_ms: self.used[Color::White].as_millis() as u64,
        }
    }
}

/// The two games of an opening.
pub(super) struct PlayedPair {
    pub(super) games: [SavedGame; 2],
    /// A sentence for each.
    pub(super) forfeits: Vec<String>,
}

/// A place to play games at, which keeps the players' processes from one to the next.
#[derive(Default)]
pub(super) struct Referee<'a> {
    processes: [Option<Process<'a>>; 2],
}

impl<'a> Referee<'a> {
    /// Plays the pair with this number, from 0.
    pub(super) fn play_pair(
        &mut self,
        players: [&'a Contestant; 2],
        pair: usize,
        openings: &[Position],
        terms: &Terms,
    ) -> Result<PlayedPair> {
        let (opening, mut forfeits) = (&openings[pair % openings.len()], Vec::new());
        let mut play = |first: Color| {
            if terms.fresh {
                *self = Self::default();
            }
            let (game, number) =
                (self.play(players, first, opening, terms.draw_after())?, 2 * pair + 1 + first as usize);
            if let Ending::Forfeited(loser, forfeit) = &game.ending {
                let name = &players[usize::from(*loser != first)].name;
                forfeits.push(format!("game {number}: the {name} forfeits: {}", forfeit.detail));
            }
            anyhow::Ok(game.saved(number, opening))
        };
        Ok(PlayedPair { games: [play(Color::Black)?, play(Color::White)?], forfeits })
    }

    /// Plays a game in which the first player has the colour `first`. It fails if a new process cannot be set up.
    fn play(
        &mut self,
        players: [&'a Contestant; 2],
        first: Color,
        opening: &Position,
        draw_after: usize,
    ) -> Result<MatchGame> {
        let seats = Color::BOTH.map(|color| usize::from(color != first));
        let mut seat = |color: Color| ready(self.processes[seats[color]].take(), players[seats[color]], opening);
        let mut processes = [seat(Color::Black)?, seat(Color::White)?];
        let mut position = opening.clone();
        let ending = loop {
            let mover = position.to_move();
            if let Some(outcome) = position.outcome() {
                break Ending::Played(outcome);
            }
            if position.stones().count() >= draw_after {
                break Ending::Played(Outcome::Draw);
            }
            let answer = processes[mover].think(&position);
            if let Err(forfeit) = answer.and_then(|point| position.play(point).map_err(Forfeit::illegal)) {
                break Ending::Forfeited(mover, forfeit);
            }
        };
        let used = processes.each_ref().map(|process| process.used);
        for (color, process) in Color::BOTH.into_iter().zip(processes) {
            // After a forfeit, a late answer could be taken for a move of the next game.
            let is_sound = !matches!(ending, Ending::Forfeited(loser, _) if loser == color);
            self.processes[seats[color]] = is_sound.then_some(process);
        }
        Ok(MatchGame { first, position, ending, used })
    }
}

/// A process that is set up for a game: the one that was kept if it still answers, or else a new one.
fn ready<'a>(kept: Option<Process<'a>>, player: &'a Contestant, opening: &Position) -> Result<Process<'a>> {
    if let Some(mut process) = kept.filter(|process| std::ptr::eq(process.player, player))
        && process.start(opening).is_ok()
    {
        return Ok(process);
    }
    let mut process = Process::launch(player)?;
    process.start(opening).map_err(|forfeit| anyhow!("the {} cannot begin a game: {}", player.name, forfeit.detail))?;
    Ok(process)
}
