//! The file that a game in progress is kept in.

use std::path::Path;

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;

use super::Player;
use super::opening::{self, Opening};
use crate::atomic::write_whole;
use crate::game::{Color, Outcome, Position};
use crate::record::{Game, Target, Writer};

/// The result when Black resigns, and when White does.
const RESIGNATIONS: [&str; 2] = ["W+R", "B+R"];

/// Whether writing to this path would replace anything.
pub(super) fn is_taken(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// The format that the file's name shows, or else SGF.
pub(super) fn target(path: &Path) -> Target {
    Target::of_path(path).unwrap_or(Target::Sgf)
}

/// Whether a game holds nothing that [`write`] would leave out. A plain rule is no fact, so any `RU` says more.
pub(super) fn would_keep(game: &Game) -> Result<bool> {
    let result = result(&game.position()?, resigner(game));
    Ok(game.is_bare(|name, value| match name {
        "PB" | "PW" => Player::named(value).is_some(),
        "RE" => result == Some(value),
        _ => name == opening::FACT,
    }))
}

/// Who resigned, in a game that [`write`] saved. Playing on must not erase the result of anybody else's game.
pub(super) fn resigner(game: &Game) -> Option<Color> {
    let is_ours = Color::BOTH.into_iter().all(|color| Player::of(game, color).is_some());
    Color::BOTH.into_iter().find(|&color| is_ours && game.fact("RE") == Some(RESIGNATIONS[color]))
}

fn result(position: &Position, resigned: Option<Color>) -> Option<&'static str> {
    match (resigned, position.outcome()) {
        (Some(loser), _) => Some(RESIGNATIONS[loser]),
        (None, Some(Outcome::Five(winner))) => Some(["B+", "W+"][winner]),
        (None, Some(Outcome::Foul(_))) => Some("W+F"),
        (None, Some(Outcome::Draw)) => Some("0"),
        (None, None) => None,
    }
}

/// Writes the game, and returns what the format drops.
pub(super) fn write(
    path: &Path,
    position: &Position,
    opening: Option<&Opening>,
    players: [Player; 2],
    resigned: Option<Color>,
) -> Result<Vec<&'static str>> {
    let target = target(path);
    let mut game = Game::from_position(position);
    if let Some(opening) = opening {
        ensure!(target == Target::Sgf, "only SGF keeps the steps of an opening rule: name a file such as game.sgf");
        game.add_fact(opening::FACT, &opening.saved())?;
    }
    for color in Color::BOTH {
        game.add_player(color, &players[color].name())?;
    }
    result(position, resigned).map_or(Ok(()), |result| game.add_fact("RE", result))?;

    let mut writer = Writer::new(target, UTF_8);
    let mut dropped = Vec::new();
    write_whole(path, |out| {
        writer.add(game, out)??;
        dropped = writer.finish(out)?;
        Ok(())
    })?;
    Ok(dropped)
}
