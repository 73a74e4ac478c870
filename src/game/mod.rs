//! The plain game: slow and obviously right. Everything fast is tested against it.

mod color;
#[cfg(test)]
mod diagram;
mod error;
mod forcing;
mod foul;
mod named_opening;
mod negotiation;
mod opening_rule;
mod outcome;
mod parse;
mod point;
mod position;
mod rule;
mod size;
mod symmetric_key;
mod symmetry;

pub use color::Color;
pub use error::Error;
pub(crate) use forcing::{ForcingMove, forcing_moves};
pub(crate) use named_opening::NamedOpening;
pub use negotiation::{Action, Breach, Negotiation};
pub use opening_rule::{Area, OpeningRule, Step};
pub use outcome::{Foul, Outcome};
pub(crate) use point::DIRECTIONS;
pub use point::Point;
pub use position::Position;
pub(crate) use position::row_ends;
pub use rule::Rule;
pub use size::Size;
pub(crate) use symmetric_key::SymmetricKey;
pub use symmetry::Symmetry;
