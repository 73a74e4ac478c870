//! How a position stands by the rules alone, for people and in JSON.

use serde::Serialize;

use crate::game::{Color, NamedOpening, Outcome, Position};
use crate::record::{Game, GameResult, Reason};

#[derive(Serialize)]
pub(super) struct OutcomeRecord {
    winner: Option<String>,
    reason: String,
}

impl OutcomeRecord {
    pub(super) fn new(winner: Option<Color>, reason: String) -> Self {
        Self { winner: winner.map(|winner| winner.to_string()), reason }
    }

    /// `None` while the game goes on.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let outcome = position.outcome()?;
        let reason = match outcome {
            Outcome::Five(_) => "five".to_owned(),
            Outcome::Foul(foul) => foul.to_string(),
            Outcome::Draw if position.empty_points().next().is_some() => "two-passes".to_owned(),
            Outcome::Draw => "full-board".to_owned(),
        };
        Some(Self::new(outcome.winner(), reason))
    }
}

/// Who is to move, or how the game ended.
pub(super) fn state(position: &Position) -> String {
    match position.outcome() {
        None => format!("{} to move", position.to_move()),
        Some(Outcome::Five(color)) => format!("{color} has won"),
        Some(Outcome::Foul(foul)) => format!("white has won by black's {foul}"),
        Some(Outcome::Draw) => "drawn".to_owned(),
    }
}

/// The same, with the result that the record states where the board shows none or another.
pub(super) fn ending(position: &Position, recorded: Option<GameResult>) -> String {
    let words = |result| match result {
        GameResult::Win(winner, Reason::Play) => format!("{winner} has won"),
        GameResult::Win(winner, Reason::Resignation) => format!("{winner} has won by resignation"),
        GameResult::Win(winner, Reason::Time) => format!("{winner} has won on time"),
        GameResult::Win(winner, Reason::Forfeit) => format!("{winner} has won by forfeit"),
        GameResult::Draw => "drawn".to_owned(),
    };
    match (position.outcome(), recorded) {
        (None, Some(result)) => words(result),
        (Some(outcome), Some(result)) if outcome.winner() != result.winner() => {
            format!("{} (the record says: {})", state(position), words(result))
        }
        _ => state(position),
    }
}

/// The rule of the game that has reached this position, and whether it is only assumed.
pub(super) fn rule(game: &Game, position: &Position) -> String {
    format!("{}{}", position.rule(), if game.is_rule_assumed() { " (assumed)" } else { "" })
}

/// The names and code of the opening, if it has any.
pub(super) fn opening(position: &Position) -> Option<String> {
    NamedOpening::of(position).map(|opening| format!("{} {} ({})", opening.japanese, opening.chinese, opening.code))
}
