//! Moves with their scores, packed so that picking the best needs no sorting.

/// A score above a cell's bits, so that the greatest number is the best move.
pub(super) type Scored = i32;
/// Pads a list of moves.
pub(super) const NO_MOVE: Scored = i32::MIN;

/// [`NO_MOVE`] if there is none.
#[inline(always)]
pub(crate) fn greatest_below(numbers: &[i32], bar: i32) -> i32 {
    // As unsigned gaps, the numbers from the bar up are the farthest from it, and a plain minimum vectorises.
    let gap = |number: i32| (bar - 1).wrapping_sub(number) as u32;
    (bar - 1).wrapping_sub(numbers.iter().fold(gap(NO_MOVE), |least, &number| least.min(gap(number))) as i32)
}
