//! The changes that can be made to a library.

use crate::game::{Point, Position};
use crate::record::MoveValue;

/// A change to one position. An empty text removes the old one.
#[derive(Clone)]
pub(crate) enum Change {
    /// Adds this move or pass, unless the library has it or a mirror image of it.
    Add(Option<Point>),
    Comment(String),
    Label(Point, String),
    /// With the depth of the search that found it.
    Value(Point, MoveValue, u32),
}

/// Many changes cost a large file little more than one.
pub(super) type Changes = [(Position, Change)];
