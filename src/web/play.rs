//! A game in progress. The page keeps it as SGF, which holds the rule, the players and the steps of the opening too.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{self, Board};
use super::connect6;
use crate::engine::Engine;
use crate::engine::level::Level;
use crate::game::{Area, Color, Negotiation, Step};
use crate::limits::Limits;
use crate::play::{Advice, LiveGame, Player};
use crate::random::Random;
use crate::record::{self, Format, ReadOptions, typed};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NewGame {
    board: Board,
    opening_rule: Option<String>,
    /// Black's and White's. `None` is a person.
    levels: [Option<u8>; 2],
}

pub(super) fn start(NewGame { board, opening_rule, levels }: &NewGame) -> Result<Value> {
    let opening_rule = opening_rule.as_deref().map(str::parse).transpose().map_err(anyhow::Error::msg)?;
    let players = levels.map(|level| level.map_or(Player::Person, |level| Player::Engine(level.clamp(1, 10))));
    if board.rule == connect6::RULE {
        return Ok(connect6::start(players));
    }
    state(&LiveGame::new(&board.game()?, opening_rule, players)?)
}

fn resume(sgf: &str) -> Result<LiveGame> {
    let game = record::read(sgf.as_bytes(), ReadOptions::default()).next().context("there is no game")?.game?;
    LiveGame::new(&game, None, Color::BOTH.map(|color| Player::of(&game, color).unwrap_or(Player::Person)))
}

/// An action is what a person would type in the terminal.
pub(super) fn act(sgf: &str, action: Option<&str>) -> Result<Value> {
    let mut game = resume(sgf)?;
    match (action, game.pending()) {
        (None, _) => {}
        (Some("undo"), _) => game.undo()?,
        (Some("resign"), _) => game.resign()?,
        (Some(text), Some(opening)) => game.act(opening.read(text)?)?,
        (Some(text), None) => game.play(board::parse_move(text)?)?,
    }
    state(&game)
}

pub(super) fn advise(sgf: &str, is_hint: bool, engine: &mut Engine, limits: &Limits, seed: u64) -> Result<String> {
    let game = resume(sgf)?;
    let level = game.players[game.actor()].level();
    ensure!(is_hint || level.is_some(), "it is not the engine's turn");
    let level = level.filter(|_| !is_hint).map_or(Level::FULL, |level| Level::nearest(level.into()));
    Ok(match game.advise(engine, limits, level, &mut Random::new(seed))? {
        Advice::Step(action) => typed(&action),
        Advice::Pass => board::name(None),
        Advice::Move(analysis) => analysis.best().to_string(),
    })
}

fn state(game: &LiveGame) -> Result<Value> {
    let (record, mut sgf) = (game.record()?, Vec::new());
    let board = Board::of(&record)?;
    record::write([record], Format::Sgf, &mut sgf)?;
    Ok(json!({
        "sgf": String::from_utf8(sgf)?,
        "board": board,
        "view": board::view(&game.position),
        "levels": game.players.map(Player::level),
        "actor": game.actor().to_string(),
        "openingRule": game.opening.as_ref().map(|opening| opening.rule.name),
        "step": game.pending().map(|opening| step(&opening.negotiation)),
        "canUndo": game.clone().undo().is_ok(),
        "result": game.result().map(board::result),
    }))
}

/// What may be done now: a swap, and the points to pick, if any.
fn step(negotiation: &Negotiation) -> Value {
    let (may_swap, pick) = match negotiation.step() {
        Some(Step::Swap(instead)) => (true, instead.first().copied()),
        other => (false, other),
    };
    let anywhere = || negotiation.points_in(Area::Anywhere);
    let (kind, points, most_declared) = match pick {
        Some(Step::Place(areas, most)) => {
            ("place", areas.iter().map(|&area| negotiation.points_in(area)).collect(), most)
        }
        Some(Step::Offer(fixed)) => ("offer", vec![anywhere(); negotiation.offers_due(fixed)], None),
        Some(Step::Keep) => ("keep", vec![negotiation.offers().to_vec()], None),
        Some(Step::Swap(_)) | None => ("none", Vec::new(), None),
    };
    let allowed: Vec<Vec<_>> = points.iter().map(|points| points.iter().map(ToString::to_string).collect()).collect();
    json!({ "maySwap": may_swap, "kind": kind, "allowed": allowed, "mostDeclared": most_declared, "declared": negotiation.offers_due(None) })
}
