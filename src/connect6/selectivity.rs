//! How the search prunes and reduces. The numbers were tuned by SPSA, at 3,000 nodes a turn.
//!
//! Depths are in 32nds of a turn, and negative log policies in 64ths of a nat.

use crate::eval::NAT;
use crate::search::value::{ONE_PLY, Value};

/// The depth that a turn uses up, by the threats that it makes. The blocks of a double threat use none.
pub(super) const TURN_COSTS: [i32; 3] = [ONE_PLY, 25, 24];
/// What each block of a double threat but the first loses in its first search.
pub(super) const LATE_BLOCK_REDUCTION: i32 = 12;
/// What a node that is not in the table loses.
pub(super) const NEW_NODE_REDUCTION: i32 = 11;
/// From this depth on, a node looks for a VCDT, with so many nodes.
pub(super) const VCDT_DEPTH: i32 = 4 * ONE_PLY;
pub(super) const VCDT_NODES: u64 = 23;
/// What the root adds to its [`width`].
pub(super) const ROOT_WIDTH: i32 = 107;

/// The most negative log policy that a turn may have to be searched. A node that is losing looks further.
pub(super) fn width(depth: i32, is_losing: bool) -> i32 {
    231 + 88 * depth / ONE_PLY + 80 * i32::from(is_losing)
}

/// How far over beta a node must stand to go unsearched.
pub(super) fn reverse_futility_margin(depth: i32, is_threatened: bool) -> Value {
    125 + 175 * depth / ONE_PLY + 116 * Value::from(is_threatened)
}

/// How far under alpha a node must stand to be taken for a leaf.
pub(super) fn razor_margin(depth: i32) -> Value {
    395 + 361 * depth / ONE_PLY
}

/// The depth that a turn has in its first search. A last hope must be searched well enough to be refuted.
pub(super) fn reduced(depth: i32, neg_log_policy: i32, is_losing: bool) -> i32 {
    (depth - (12 * (neg_log_policy - 86) / NAT).max(0)).max(if is_losing { depth * 5 / 8 } else { 0 })
}
