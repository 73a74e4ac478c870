//! A game of Connect6, in the shape that the page has for any game. A person puts down one stone at a time.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::board;
use crate::budget::NEVER;
use crate::connect6::live::LiveGame;
use crate::connect6::{Engine, Position, record, turn_name};
use crate::game::Point;
use crate::limits::Limits;
use crate::play::Player;

pub(super) const RULE: &str = "connect6";

pub(super) fn start(players: [Player; 2]) -> Value {
    state(&LiveGame::new(Position::default(), players))
}

/// `None` for a game of gomoku, which always names its rule.
pub(super) fn resume(sgf: &str) -> Option<LiveGame> {
    LiveGame::resume(&record::read(sgf).pop()?.ok()?)
}

pub(super) fn act(mut game: LiveGame, action: Option<&str>) -> Result<Value> {
    match action {
        None => {}
        Some("undo") => game.undo()?,
        Some("resign") => game.resign()?,
        Some(stones) => {
            ensure!(game.result().is_none(), "the game is over");
            Point::parse_list(stones)?.into_iter().try_for_each(|point| game.position.place(point))?;
        }
    }
    Ok(state(&game))
}

pub(super) fn advise(game: &LiveGame, is_hint: bool, limits: &Limits, seed: u64) -> Result<String> {
    let level = if is_hint { 10 } else { game.level().context("it is not the engine's turn")? };
    let limits = limits.clone().in_a_game();
    Ok(turn_name(Engine::default().choose(&game.position, &limits, level, seed, &NEVER)?.best()))
}

fn state(game: &LiveGame) -> Value {
    let (position, mut view) = (&game.position, board::view(&game.position.picture()));
    let moves: Value = position.stones().map(|(point, _)| point.to_string()).collect();
    view["opening"] = Value::Null;
    view["outcome"] = position.outcome().map(board::outcome).into();
    view["beforeLast"] = position.turns().last().filter(|turn| turn.len() == 2).map(|turn| turn[0].to_string()).into();
    json!({
        "sgf": game.record().sgf(),
        "board": { "rule": RULE, "size": Position::size().to_string(), "start": "empty", "moves": moves },
        "view": view,
        "levels": game.players.map(Player::level),
        "actor": position.to_move().to_string(),
        "openingRule": null,
        "step": null,
        "stonesDue": position.due(),
        "canUndo": game.clone().undo().is_ok(),
        "result": game.result().map(board::result),
    })
}
