//! One game between two programs, judged by the plain rules.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::player::{Contestant, Forfeit, Process};
use crate::game::{Color, Outcome, Position};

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

    /// 0 if the first player has this colour, and 1 if the second has.
    pub(super) fn seat_of(&self, color: Color) -> usize {
        usize::from(color != self.first)
    }
}

/// A place to play games at, which keeps the players' processes from one to the next.
#[derive(Default)]
pub(super) struct Referee<'a> {
    processes: [Option<Process<'a>>; 2],
}

impl<'a> Referee<'a> {
    /// Plays a game in which the first player has the colour `first`. It fails if a new process cannot be set up.
    pub(super) fn play(
        &mut self,
        players: &'a [Contestant; 2],
        first: Color,
        opening: &Position,
        draw_after: usize,
    ) -> Result<MatchGame> {
        let seats = Color::BOTH.map(|color| usize::from(color != first));
        let mut seat = |color: Color| ready(self.processes[seats[color]].take(), &players[seats[color]], opening);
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
    if let Some(mut process) = kept
        && process.start(opening).is_ok()
    {
        return Ok(process);
    }
    let mut process = Process::launch(player)?;
    process.start(opening).map_err(|forfeit| anyhow!("the {} cannot begin a game: {}", player.name, forfeit.detail))?;
    Ok(process)
}
