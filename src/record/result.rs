//! The result that a record states, which the board alone may not show.

use std::fmt;

use anyhow::Result;

use super::Game;
use crate::game::{Color, Outcome};

/// How a record says that its game ended. It prints as SGF's `RE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Color, Reason),
    /// Neither side won.
    Draw,
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// By a five, or the record does not say.
    Play,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// By a foul, or by any other breach of the rules.
    Forfeit,
}

impl GameResult {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        if let Self::Win(winner, _) = self { Some(winner) } else { None }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (side, reason) = text.split_once('+').unwrap_or((&text, ""));
        let winner = match side.trim() {
            "b" | "black" | "1-0" | "1:0" => Color::Black,
            "w" | "white" | "0-1" | "0:1" => Color::White,
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" | "½-½" | "0.5-0.5" | "和" | "和棋" | "平局" | "満局" => {
                return Some(Self::Draw);
            }
            _ if side.ends_with(['胜', '勝', 'ち']) && side.starts_with(['黑', '黒']) => Color::Black,
            _ if side.ends_with(['胜', '勝', 'ち']) && side.starts_with('白') => Color::White,
            _ => return None,
        };
        let reason = match reason.trim().chars().next() {
            Some('r') => Reason::Resignation,
            Some('t') => Reason::Time,
            Some('f') => Reason::Forfeit,
            _ => Reason::Play,
        };
        Some(Self::Win(winner, reason))
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Five(winner) => Self::Win(winner, Reason::Play),
            Outcome::Foul(_) => Self::Win(Color::White, Reason::Forfeit),
            Outcome::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(winner, reason) => write!(f, "{}+{}", ["B", "W"][winner], ["", "R", "T", "F"][reason as usize]),
            Self::Draw => f.write_str("0"),
        }
    }
}

impl Game {
    /// The result that the record states.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::parse(self.fact("RE")?)
    }

    pub(crate) fn set_result(&mut self, result: GameResult) -> Result<()> {
        self.add_fact("RE", &result.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_read_as_programs_and_people_write_it() {
        let cases = [
            ("B+R", "B+R"),
            ("w+Resign", "W+R"),
            ("B+Time", "B+T"),
            ("W+F", "W+F"),
            ("B+1", "B+"),
            ("0-1", "W+"),
            ("白中盘胜", "W+"),
            ("Draw", "0"),
            ("和棋", "0"),
        ];
        for (text, result) in cases {
            assert_eq!(GameResult::parse(text).unwrap().to_string(), result, "{text}");
        }
        assert_eq!([GameResult::parse("?"), GameResult::parse("Void")], [None; 2]);
    }
}
