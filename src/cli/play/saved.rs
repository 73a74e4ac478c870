//! The file that a game in progress is kept in.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Player;
use crate::atomic::write_whole;
use crate::game::{Color, Position};
use crate::record::{Game, GameResult, OpeningSteps, Reason, Target, Writer};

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
        "RE" => result.is_some_and(|result| result.to_string() == value),
        _ => name == OpeningSteps::FACT,
    }))
}

/// Who resigned, in a game that [`write`] saved. Playing on must not erase the result of anybody else's game.
pub(super) fn resigner(game: &Game) -> Option<Color> {
    let is_ours = Color::BOTH.into_iter().all(|color| Player::of(game, color).is_some());
    Color::BOTH
        .into_iter()
        .find(|&color| is_ours && game.result() == Some(GameResult::Win(!color, Reason::Resignation)))
}

fn result(position: &Position, resigned: Option<Color>) -> Option<GameResult> {
    resigned.map(|loser| GameResult::Win(!loser, Reason::Resignation)).or(position.outcome().map(GameResult::from))
}

/// Writes the game, and returns what the format drops.
pub(super) fn write(
    path: &Path,
    mut game: Game,
    opening: Option<&OpeningSteps>,
    players: [Player; 2],
    resigned: Option<Color>,
) -> Result<Vec<&'static str>> {
    let target = target(path);
    if let Some(opening) = opening {
        ensure!(target == Target::Sgf, "only SGF keeps the steps of an opening rule: name a file such as game.sgf");
        game.add_fact(OpeningSteps::FACT, &opening.saved())?;
    }
    for color in Color::BOTH {
        game.add_player(color, &players[color].name())?;
    }
    result(&game.position()?, resigned).map_or(Ok(()), |result| game.set_result(result))?;

    let mut writer = Writer::new(target, None);
    let mut dropped = Vec::new();
    write_whole(path, |out| {
        writer.add(game, out)??;
        dropped = writer.finish(out)?;
        Ok(())
    })?;
    Ok(dropped)
}
