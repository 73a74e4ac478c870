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
}

pub(super) fn read(line: &str) -> Result<Game> {
    let saved: SavedGame = serde_json::from_str(line).context("this is not a whole game of a saved match")?;
    let (version, known) = (saved.version, SavedGame::VERSION);
    ensure!(version == known, "the saved game has version {version}, and this program reads {known}");
    let options =
        ReadOptions { rule: Some(saved.rule.parse()?), size: Some(saved.size.parse()?), ..ReadOptions::default() };
    let mut game = moves::parse_position(if saved.moves.is_empty() { "empty" } else { &saved.moves }, &options)?;
    game.add_player(Color::Black, &saved.black)?;
    game.add_player(Color::White, SEATS[usize::from(saved.black == SEATS[0])])?;
    let reason = match saved.ending.as_str() {
        "five" | "draw" => Reason::Play,
        "time" => Reason::Time,
        _ => Reason::Forfeit,
    };
    let winner = saved.winner.map(|seat| if seat == saved.black { Color::Black } else { Color::White });
    game.set_result(winner.map_or(GameResult::Draw, |winner| GameResult::Win(winner, reason)))?;
    Ok(game)
}
