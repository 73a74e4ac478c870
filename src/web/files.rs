//! The games of a file or a pasted text, and their reviews.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{self, Board};
use super::search::line;
use crate::budget::NEVER;
use crate::engine::Engine;
use crate::game::Color;
use crate::limits::Limits;
use crate::record::{self, Entries, Game, ReadOptions, typed};
use crate::review::{ChoiceVerdict, Verdict, review_with};

/// No list on a phone is read further.
const MOST_GAMES: usize = 500;

#[derive(Deserialize)]
pub(super) struct File {
    pub(super) name: String,
    /// It overrules the file's.
    rule: Option<String>,
}

impl File {
    pub(super) fn options(&self) -> Result<ReadOptions> {
        let rule = self.rule.as_deref().map(str::parse).transpose()?;
        Ok(ReadOptions { rule, is_main_line_enough: true, ..ReadOptions::default() })
    }

    fn entries<'a>(&self, bytes: &'a [u8]) -> Result<Entries<'a>> {
        Ok(record::read_named(bytes, &self.name, self.options()?))
    }
}

fn summary(game: &Game) -> Result<Value> {
    Ok(json!({
        "board": Board::of(game)?,
        "ruleAssumed": game.is_rule_assumed(),
        "players": Color::BOTH.map(|color| game.player(color)),
        "event": game.fact("EV"),
        "result": game.result().map(|result| result.to_string()),
        "cutOff": game.is_cut_off,
    }))
}

/// Each game, or what is wrong with it.
pub(super) fn games(file: &File, bytes: &[u8]) -> Result<Value> {
    let mut entries = file.entries(bytes)?;
    let listed = entries.by_ref().take(MOST_GAMES).map(|entry| entry.game.and_then(|game| summary(&game)));
    let games: Vec<_> =
        listed.map(|game| game.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }))).collect();
    ensure!(!games.is_empty(), "there is no game");
    Ok(json!({ "games": games, "hasMore": entries.next().is_some() }))
}

pub(super) fn review(
    file: &File,
    bytes: &[u8],
    index: usize,
    engine: &mut Engine,
    limits: &Limits,
    mut report: impl FnMut(Value),
) -> Result<Value> {
    let game = file.entries(bytes)?.nth(index).context("there is no such game")?.game?;
    let review = review_with(game, engine, limits, &NEVER, |done, count| report((done as f64 / count as f64).into()))?;
    let choice = |ChoiceVerdict { action, best, judgement }: &ChoiceVerdict| json!({ "choice": typed(action), "best": typed(best), "marks": judgement.marks });
    let verdict = |Verdict { turn, score, best, judgement, choices, .. }: &Verdict| {
        json!({
            "move": board::name(turn.point),
            "before": board::view(&turn.before),
            "winRate": score.win_rate(),
            "best": line(best),
            "marks": judgement.marks,
            "choices": choices.iter().map(choice).collect::<Value>(),
        })
    };
    Ok(json!({ "verdicts": review.verdicts.iter().map(verdict).collect::<Value>(), "end": board::view(review.end()) }))
}
