//! How the page names a position, and what it needs to draw one.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::{Color, NamedOpening, Outcome, Point, Position};
use crate::record::{self, Game, GameResult, ReadOptions, Reason};

const PASS: &str = "pass";

#[derive(Deserialize, Serialize)]
pub(super) struct Board {
    pub(super) rule: String,
    size: String,
    /// `empty`, or `BLACK/WHITE/SIDE`.
    start: String,
    moves: Vec<String>,
}

impl Board {
    pub(super) fn of(game: &Game) -> Result<Self> {
        let (start, moves) = game.line()?;
        start.size().ensure_playable()?;
        let stones = |color| {
            start.stones().filter(|stone| stone.1 == color).map(|stone| stone.0.to_string()).collect::<String>()
        };
        let is_empty = start.stones().next().is_none() && start.to_move() == Color::Black;
        let set_up = format!("{}/{}/{}", stones(Color::Black), stones(Color::White), ["b", "w"][start.to_move()]);
        Ok(Self {
            rule: start.rule().name().into(),
            size: start.size().to_string(),
            start: if is_empty { "empty".into() } else { set_up },
            moves: moves.into_iter().map(name).collect(),
        })
    }

    pub(super) fn game(&self) -> Result<Game> {
        let options =
            ReadOptions { rule: Some(self.rule.parse()?), size: Some(self.size.parse()?), ..ReadOptions::default() };
        let start = record::parse_position(&self.start, &options)?.position()?;
        let moves: Result<Vec<_>> = self.moves.iter().map(|text| parse_move(text)).collect();
        let mut game = Game::from_position(&start);
        game.play_on(start.to_move(), &moves?);
        Ok(game)
    }

    pub(super) fn position(&self) -> Result<Position> {
        Ok(self.game()?.position()?)
    }
}

pub(super) fn name(played: Option<Point>) -> String {
    played.map_or(PASS.into(), |point| point.to_string())
}

pub(super) fn parse_move(text: &str) -> Result<Option<Point>> {
    Ok(if text == PASS { None } else { Some(text.parse()?) })
}

pub(super) fn outcome(outcome: Outcome) -> Value {
    let foul = if let Outcome::Foul(foul) = outcome { Some(foul.to_string()) } else { None };
    json!({ "winner": outcome.winner().map(|winner| winner.to_string()), "foul": foul })
}

pub(super) fn view(position: &Position) -> Value {
    let stone = |(point, color): (Point, Color)| json!({ "point": point.to_string(), "color": color.to_string() });
    let forbidden = position
        .forbidden_points()
        .into_iter()
        .map(|(point, foul)| json!({ "point": point.to_string(), "foul": foul.to_string() }));
    json!({
        "width": position.size().width(),
        "height": position.size().height(),
        "stones": position.stones().map(stone).collect::<Value>(),
        "last": position.last_move().map(|point| point.to_string()),
        "toMove": position.to_move().to_string(),
        "forbidden": forbidden.collect::<Value>(),
        "outcome": position.outcome().map(outcome),
        "opening": NamedOpening::of(position).map(|opening| json!({ "en": opening.japanese, "zh": opening.chinese })),
    })
}

pub(super) fn result(result: GameResult) -> Value {
    let is_resigned = matches!(result, GameResult::Win(_, Reason::Resignation));
    json!({ "winner": result.winner().map(|winner| winner.to_string()), "resigned": is_resigned })
}
