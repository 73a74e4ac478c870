//! Values inside the search: estimates in the middle, proven wins and losses at the two ends.

/// A position's worth to the side to move.
pub(crate) type Value = i32;

/// Depth is counted in fractions of a ply.
pub(crate) const ONE_PLY: i32 = 32;

/// The longest line that the search follows.
pub(super) const MAX_PLY: usize = 120;

/// Users see this in JSON and in self-play shards.
const FIVE: Value = 30_000;
pub(super) const INFINITY: Value = FIVE + 1;

/// The value of making five on this ply, counted from the root.
pub(crate) fn win_in(plies: i32) -> Value {
    FIVE - plies
}

pub(crate) fn is_win(value: Value) -> bool {
    value > FIVE - 1000
}

pub(crate) fn is_loss(value: Value) -> bool {
    is_win(-value)
}

pub(crate) fn is_proven(value: Value) -> bool {
    is_win(value.abs())
}

/// The plies to the five that ends a proven win or loss.
pub(crate) fn plies_to_five(value: Value) -> u32 {
    FIVE.abs_diff(value.abs())
}

/// The same value, seen from a position `plies` further from the root.
pub(crate) fn shifted(value: Value, plies: i32) -> Value {
    if is_proven(value) { value + value.signum() * plies } else { value }
}
