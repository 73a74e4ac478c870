//! The plain game: slow and obviously right. Everything fast is tested against it.

mod color;
#[cfg(test)]
mod diagram;
mod error;
mod foul;
#[cfg(feature = "cli")]
mod named_opening;
mod negotiation;
mod opening_rule;
mod point;
mod position;
mod rule;
mod size;
mod symmetry;

pub use color::Color;
pub use error::Error;
pub use foul::Foul;
#[cfg(feature = "cli")]
pub(crate) use named_opening::NamedOpening;
pub(crate) use negotiation::{Action, Negotiation};
pub(crate) use opening_rule::{Area, OpeningRule, Step};
pub use point::Point;
pub(crate) use position::row_ends;
pub use position::{Outcome, Position};
pub use rule::Rule;
pub use size::Size;
pub(crate) use symmetry::Symmetry;

/// The four directions that a row can take, as steps in x and y.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
