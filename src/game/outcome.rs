//! How games end.

use std::fmt;

use super::Color;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// This side made a winning row.
    Five(Color),
    /// Black played a forbidden move, so White won.
    Foul(Foul),
    /// The board is full or, in renju, both sides have passed in a row.
    Draw,
}

impl Outcome {
    /// The side that won, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Five(color) => Some(color),
            Self::Foul(_) => Some(Color::White),
            Self::Draw => None,
        }
    }
}

/// Why Black may not play a point in renju. It prints as `double-four`, `double-three` or `overline`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foul {
    /// Two fours at once, on one line or on two.
    DoubleFour,
    /// Two threes at once, each of which a legal move can turn into an open four.
    DoubleThree,
    /// Six or more in a row.
    Overline,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
            Self::Overline => "overline",
        })
    }
}
