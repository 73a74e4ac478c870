//! The end of a game's main line, as `analyze` and `show` both present it.

use anyhow::Result;
use serde::Serialize;

use super::diagram::Diagram;
use super::standing::{self, OutcomeRecord};
use crate::game::{Foul, Point, Position};
use crate::record::{self, Game};

pub(super) struct Scene {
    pub(super) game: Game,
    pub(super) text: String,
    pub(super) position: Position,
    pub(super) forbidden: Vec<(Point, Foul)>,
}

#[derive(Serialize)]
pub(super) struct SceneRecord<'a> {
    position: &'a str,
    rule: &'static str,
    rule_assumed: bool,
    size: String,
    to_move: String,
    outcome: Option<OutcomeRecord>,
    forbidden: Vec<ForbiddenRecord>,
}

#[derive(Serialize)]
pub(super) struct ForbiddenRecord {
    point: String,
    reason: String,
}

impl From<&(Point, Foul)> for ForbiddenRecord {
    fn from((point, foul): &(Point, Foul)) -> Self {
        Self { point: point.to_string(), reason: foul.to_string() }
    }
}

impl Scene {
    pub(super) fn new(game: Game) -> Result<Self> {
        let position = game.position()?;
        Ok(Self { text: record::move_string(&game)?, forbidden: position.forbidden_points(), game, position })
    }

    pub(super) fn record(&self) -> SceneRecord<'_> {
        SceneRecord {
            position: &self.text,
            rule: self.position.rule().name(),
            rule_assumed: self.game.is_rule_assumed(),
            size: self.position.size().to_string(),
            to_move: self.position.to_move().to_string(),
            outcome: OutcomeRecord::of(&self.position),
            forbidden: self.forbidden.iter().map(ForbiddenRecord::from).collect(),
        }
    }

    /// The board, how the game stands, these lines, and the forbidden points.
    pub(super) fn draw(&self, lines: &str, styled: bool) -> String {
        let (position, mark) = (&self.position, Diagram::FORBIDDEN);
        let marks: Vec<_> = self.forbidden.iter().map(|&(point, _)| (point, mark)).collect();
        let board = Diagram { position, last_move: position.last_move(), marks: &marks, styled };
        let (rule, size, state) = (standing::rule(&self.game, position), position.size(), standing::state(position));
        let forbidden = self.forbidden.iter().map(|(point, foul)| format!("Forbidden ({mark}): {point}, {foul}\n"));
        format!("{board}\n{rule}, {size}, {state}\n{lines}{}", forbidden.collect::<String>())
    }
}
