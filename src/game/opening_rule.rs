//! The opening rules, each as a table of steps.

use std::fmt;
use std::str::FromStr;

use super::{Error, Point, Size};

/// Where a stone may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// The whole board.
    Anywhere,
    /// The square with this side around the centre.
    Central(u8),
}

impl Area {
    /// Whether it holds this point of such a board.
    pub fn contains(self, point: Point, size: Size) -> bool {
        let centre = size.centre();
        match self {
            Self::Anywhere => true,
            Self::Central(side) => point.distance(centre) <= side / 2,
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Central(1) => f.write_str("on the centre"),
            Self::Central(side) => write!(f, "inside the central {side}x{side} square"),
        }
    }
}

/// One decision. It falls to the player whose colour is to move, except for [`Step::Keep`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Put a stone in each area, the colours in turn. With a number, also declare up to that many offers.
    Place(&'static [Area], Option<usize>),
    /// Change colours or stay. If there are steps here, the player may go on with those instead.
    Swap(&'static [Step]),
    /// Black offers this many fifth moves, or else as many as were declared.
    Offer(Option<usize>),
    /// White keeps one of the offers.
    Keep,
}

/// How two players settle the first stones and who has which colour. It prints and parses as `swap2`, `rif` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningRule {
    pub(crate) name: &'static str,
    pub(crate) steps: &'static [Step],
}

use Area::{Anywhere, Central};
use Step::{Keep, Offer, Place, Swap};

/// Up to symmetry, these areas hold exactly the 26 named openings.
const NAMED_OPENING: &[Area] = &[Central(1), Central(3), Central(5)];
const SWAP: Step = Swap(&[]);

impl OpeningRule {
    /// After the first stone, the opponent may swap.
    pub const SWAP1: Self = Self { name: "swap1", steps: &[Place(&[Anywhere], None), SWAP] };

    /// After three stones the opponent picks a colour, or adds two and leaves the choice to the opener.
    pub const SWAP2: Self =
        Self { name: "swap2", steps: &[Place(&[Anywhere; 3], None), Swap(&[Place(&[Anywhere; 2], None), SWAP])] };

    /// A named opening, a swap, a free fourth move, and two fifth moves.
    pub const RIF: Self = Self {
        name: "rif",
        steps: &[Place(NAMED_OPENING, None), SWAP, Place(&[Anywhere], None), Offer(Some(2)), Keep],
    };

    /// As RIF, but the opener declares how many fifth moves there will be.
    // The published rule has no upper limit. This one can be met after any fourth move on any board allowed.
    pub const YAMAGUCHI: Self = Self {
        name: "yamaguchi",
        steps: &[Place(NAMED_OPENING, Some(16)), SWAP, Place(&[Anywhere], None), Offer(None), Keep],
    };

    /// As RIF, but the fourth move comes with a number of fifth moves up to 8, and another swap.
    pub const SOOSORV_8: Self = Self {
        name: "soosorv-8",
        steps: &[Place(NAMED_OPENING, None), SWAP, Place(&[Anywhere], Some(8)), SWAP, Offer(None), Keep],
    };

    /// A swap after each of five moves in growing squares, or ten fifth moves instead of the last two.
    pub const TARAGUCHI_10: Self = Self {
        name: "taraguchi-10",
        steps: &[
            Place(&[Central(1)], None),
            SWAP,
            Place(&[Central(3)], None),
            SWAP,
            Place(&[Central(5)], None),
            SWAP,
            Place(&[Central(7)], None),
            Swap(&[Offer(Some(10)), Keep]),
            Place(&[Central(9)], None),
            SWAP,
        ],
    };

    pub(crate) const ALL: [Self; 6] =
        [Self::SWAP1, Self::SWAP2, Self::RIF, Self::YAMAGUCHI, Self::SOOSORV_8, Self::TARAGUCHI_10];

    /// The rule of play that goes with it.
    pub fn usual_rule(self) -> super::Rule {
        if self.is_for_renju() {
            super::Rule::Renju
        } else if self == Self::SWAP2 {
            super::Rule::Standard
        } else {
            super::Rule::Freestyle
        }
    }

    /// Whether it is one of renju's rules, which all start from the centre.
    pub(crate) fn is_for_renju(self) -> bool {
        matches!(self.steps, [Place([Central(_), ..], _), ..])
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for OpeningRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|rule| rule.name.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.name).join(", ");
            format!("'{}' is not an opening rule: use {names}", Error::excerpt(text))
        })
    }
}
