//! What can be wrong with a request.

use std::fmt;

use super::{Point, Rule, Size};

/// Why a text, a move or a search was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This text is not a point such as `h8`.
    BadPoint(String),
    /// This text is not a size that can be played.
    BadSize(String),
    /// This text names no rule.
    BadRule(String),
    /// The point lies outside a board of this size.
    OffBoard(Point, Size),
    /// The point already holds a stone.
    Taken(Point),
    /// The point holds no stone to remove.
    Vacant(Point),
    /// The move with this number, counted from 1, was refused.
    InMove(usize, Box<Error>),
    /// There is no empty point to search.
    NoMove,
    /// This board of an m,n,k game is too small for anything but the solver.
    TooSmall(Size),
    /// A limit or a stop flag ended work that has no result until it is done.
    Stopped,
}

impl Error {
    /// The start of a user's text, short and escaped, so that it is safe to print.
    pub(crate) fn excerpt(text: &str) -> String {
        const SHOWN: usize = 24;
        let shown: String = text.chars().take(SHOWN).flat_map(char::escape_debug).collect();
        if text.chars().nth(SHOWN).is_some() { shown + "..." } else { shown }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadPoint(text) => write!(f, "'{text}' is not a point such as h8"),
            Self::BadSize(text) => {
                write!(f, "'{text}' is not a board size: each side is {} to {}", Size::MIN_SIDE, Size::MAX_SIDE)
            }
            Self::BadRule(text) => write!(f, "'{text}' is not a rule: use {}", Rule::ALL.map(Rule::name).join(", ")),
            Self::OffBoard(point, size) => write!(f, "{point} is off the {size} board"),
            Self::Taken(point) => write!(f, "{point} is already taken"),
            Self::Vacant(point) => write!(f, "there is no stone on {point}"),
            Self::InMove(number, cause) => write!(f, "move {number}: {cause}"),
            Self::NoMove => f.write_str("there is no empty point to play"),
            Self::TooSmall(size) => {
                write!(f, "the {size} board of this m,n,k game is too small: each side must be at least 5")
            }
            Self::Stopped => f.write_str("it was stopped before it was done"),
        }
    }
}

impl std::error::Error for Error {}
