//! Scores and lines of play, for people and in JSON.

use std::fmt::Write;

use serde::Serialize;

use crate::engine::Score;
use crate::game::Point;

/// A score in JSON.
#[derive(Serialize)]
pub(super) struct ScoreRecord {
    score: Option<i32>,
    win_rate: Option<f64>,
    win_in: Option<i32>,
}

impl ScoreRecord {
    /// For a finished game.
    pub(super) const NONE: Self = Self { score: None, win_rate: None, win_in: None };
}

impl From<Score> for ScoreRecord {
    fn from(score: Score) -> Self {
        Self { score: Some(score.as_number()), win_rate: Some(rounded(score.win_rate())), win_in: score.win_in() }
    }
}

/// A line of play in JSON.
#[derive(Serialize)]
pub(super) struct LineRecord {
    r#move: String,
    #[serde(flatten)]
    score: ScoreRecord,
    pv: Vec<String>,
}

impl LineRecord {
    pub(super) fn new(score: Score, pv: Vec<String>) -> Self {
        Self { r#move: pv[0].clone(), score: score.into(), pv }
    }
}

/// A win rate without the digits that mean nothing.
pub(super) fn rounded(rate: f64) -> f64 {
    (rate * 1000.0).round() / 1000.0
}

/// A score for people: `55%`, `wins in 7` or `loses in 6`.
pub(super) fn prospect(score: Score) -> String {
    match score {
        Score::Estimate(_) => format!("{:.0}%", (score.win_rate() * 100.0).clamp(1.0, 99.0)),
        Score::Win(plies) => format!("wins in {plies}"),
        Score::Loss(plies) => format!("loses in {plies}"),
    }
}

pub(super) fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

pub(super) fn move_name(point: Option<Point>) -> String {
    point.map_or("pass".to_owned(), |point| point.to_string())
}

/// As many moves of a line as fit in `width` columns.
pub(super) fn abridged(points: &[impl Into<Option<Point>> + Copy], width: usize) -> String {
    let mut text = String::new();
    for &point in points {
        if text.len() + " a10".len() > width {
            break;
        }
        write!(text, "{}{}", if text.is_empty() { "" } else { " " }, move_name(point.into())).ok();
    }
    text
}
