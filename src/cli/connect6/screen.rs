//! A position for people.

use crate::cli::diagram::Diagram;
use crate::connect6::Position;
use crate::game::{Outcome, Point};

pub(super) fn state(position: &Position) -> String {
    match position.outcome().map(Outcome::winner) {
        None => format!("{} to play {}", position.to_move(), ["one stone", "two stones"][position.due() - 1]),
        Some(Some(winner)) => format!("{winner} has won"),
        Some(None) => "drawn".into(),
    }
}

pub(super) fn draw(position: &Position, hint: &[Point], styled: bool) -> String {
    let (picture, marks) = (position.picture(), hint.iter().map(|&point| (point, '*')).collect::<Vec<_>>());
    Diagram { position: &picture, last_move: picture.last_move(), marks: &marks, styled }.to_string()
}
