//! What counts as a win.

use std::fmt;

use super::Color;

/// The rule of play. It prints and parses as `freestyle`, `standard`, `renju`, `caro` or `caro-overline`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win; a longer row is worth nothing.
    Standard,
    /// White wins with five or more. Black needs exactly five, and loses by a [`Foul`](super::Foul).
    Renju,
    /// Exactly five win, unless opposing stones touch both ends.
    Caro,
    /// As caro, and six or more always win.
    CaroOverline,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroOverline];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroOverline => "caro-overline",
        }
    }

    /// Its number in the protocol's `INFO rule`.
    pub(crate) fn number(self) -> i64 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::CaroOverline => 8,
            Self::Caro => 9,
        }
    }

    pub(crate) fn numbered(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.number() == number)
    }

    /// Whether an unbroken row wins. It is `shut_in` when opposing stones touch both its ends.
    pub(crate) fn row_wins(self, color: Color, length: i32, shut_in: bool) -> bool {
        match length {
            ..5 => false,
            5 => !(shut_in && self.is_caro()),
            _ => match self {
                Self::Freestyle | Self::CaroOverline => true,
                Self::Standard | Self::Caro => false,
                Self::Renju => color == Color::White,
            },
        }
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }

    pub(crate) fn has_fouls_for(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
