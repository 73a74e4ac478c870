//! The games that `tengen-lab match --save` writes: one JSON object a line.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Game, GameResult, ReadOptions, Reason, moves};
use crate::game::Color;

/// What the two players of a match are called.
pub(crate) const SEATS: [&str; 2] = ["first", "second"];

/// The fields are in the order in which they are written.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    /// Black's seat.
    pub(crate) black: String,
    pub(crate) black_ms: u64,
    /// `five`, `foul`, `draw` or a forfeit's name.
    pub(crate) ending: String,
    pub(crate) game: usize,
    pub(crate) moves: String,
    pub(crate) opening: String,
    pub(crate) rule: String,
    pub(crate) size: String,
    pub(crate) version: u32,
    pub(crate) white_ms: u64,
    /// The winner's seat.
    pub(crate) winner: Option<String>,
}

impl SavedGame {
    pub(crate) const VERSION: u32 = 1;

    pub(crate) fn parse(line: &str) -> Result<Self> {
        let saved: Self = serde_json::from_str(line).context("this is not a whole game of a saved match")?;
        let (version, known) = (saved.version, SavedGame::VERSION);
        ensure!(version == known, "the saved game has version {version}, and this program reads {known}");
        Ok(saved)
    }

    /// The game, with these names for the two seats.
    pub(crate) fn game(&self, names: [&str; 2]) -> Result<Game> {
        let options =
            ReadOptions { rule: Some(self.rule.parse()?), size: Some(self.size.parse()?), ..ReadOptions::default() };
        let mut game = moves::parse_position(if self.moves.is_empty() { "empty" } else { &self.moves }, &options)?;
        let black = usize::from(self.black != SEATS[0]);
        game.add_player(Color::Black, names[black])?;
        game.add_player(Color::White, names[1 - black])?;
        let reason = match self.ending.as_str() {
            "five" | "draw" => Reason::Play,
            "time" => Reason::Time,
            _ => Reason::Forfeit,
        };
        let winner = self.winner.as_ref().map(|seat| if *seat == self.black { Color::Black } else { Color::White });
        game.set_result(winner.map_or(GameResult::Draw, |winner| GameResult::Win(winner, reason)))?;
        Ok(game)
    }
}

pub(super) fn read(line: &str) -> Result<Game> {
    SavedGame::parse(line)?.game(SEATS)
}
