//! What a library says of one position.

use std::collections::BTreeMap;

use crate::game::Point;
use crate::record::MoveValue;

/// A position's notes and its known moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// The comment on the position.
    pub comment: Option<String>,
    /// Every label on the board, with or without a move.
    pub labels: BTreeMap<Point, String>,
    /// In the library's order.
    pub moves: Vec<BookMove>,
}

/// A move that a library knows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// `None` is a pass.
    pub point: Option<Point>,
    /// The label on its point.
    pub label: Option<String>,
    /// The comment on the position after it.
    pub comment: Option<String>,
    /// Its worth to the side that makes it.
    pub value: Option<MoveValue>,
    /// The size of its subtree, which includes the move itself.
    pub nodes: u64,
}
