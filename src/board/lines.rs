//! The board as bit rows, once for each direction.

use super::cell::{Cell, set_bits};
use super::pattern::Offsets;
use crate::game::{Color, Point, Size};

/// A point takes two bits: the low one for Black, the high one for White, and both for a wall.
const WALL: u64 = 3;

/// Every row, column and diagonal, with five walls before its first point.
#[derive(Clone)]
pub(crate) struct PackedLines([[u64; 64]; 4]);

impl PackedLines {
    pub(crate) const ALL_WALLS: Self = Self([[u64::MAX; 64]; 4]);

    /// Turns a wall into an empty point.
    pub(crate) fn open(&mut self, cell: Cell) {
        self.toggle_bits(cell, WALL);
    }

    /// Puts a stone on an empty point, or takes it off again.
    #[inline]
    pub(crate) fn toggle(&mut self, cell: Cell, color: Color) {
        self.toggle_bits(cell, 1 << color as u32);
    }

    #[inline]
    pub(crate) fn through(&self, cell: Cell, direction: usize) -> PackedLine {
        let (index, place) = locate(cell, direction);
        PackedLine { bits: self.0[direction][index], place }
    }

    #[inline]
    fn toggle_bits(&mut self, cell: Cell, bits: u64) {
        for direction in 0..4 {
            let (index, place) = locate(cell, direction);
            self.0[direction][index] ^= bits << (2 * (place + 5));
        }
    }
}

/// Which line of a direction holds the cell, and where along it.
#[inline]
fn locate(cell: Cell, direction: usize) -> (usize, u32) {
    let (x, y) = (cell.x(), cell.y());
    let (index, place) = [(y, x), (x, y), (x + 32 - y, x), (x + y, x)][direction];
    (index % 64, place as u32)
}

/// A whole line, and a point on it.
#[derive(Clone, Copy)]
pub(crate) struct PackedLine {
    bits: u64,
    place: u32,
}

impl PackedLine {
    /// The surroundings of the point itself.
    #[inline]
    pub(crate) fn window(self) -> Window {
        Window(self.bits >> (2 * self.place))
    }

    /// The surroundings of a point up to five steps away. Off the board they mean nothing.
    #[inline(always)]
    pub(crate) fn window_at(self, offset: i32) -> Window {
        // Only the second shift depends on the offset, and it is by a constant.
        Window(self.bits.rotate_right((2 * self.place).wrapping_sub(10)) >> (2 * (offset + 5)))
    }

    /// The offsets of the empty points within `reach`.
    #[inline]
    pub(crate) fn empty_neighbours(self, reach: u32) -> impl Iterator<Item = i32> {
        let within_reach = ((1 << (4 * reach + 2)) - 1) << (2 * (5 - reach));
        set_bits(self.window().empty_bits() & within_reach).map(offset_of)
    }
}

/// The low bit of the point at this offset in a [`Window`].
pub(super) const fn offset_bit(offset: i32) -> u32 {
    1 << (2 * (offset + 5))
}

/// The offset of the point that holds this bit of a [`Window`].
pub(super) const fn offset_of(bit: u32) -> i32 {
    (bit / 2) as i32 - 5
}

/// A point with five neighbours on either side, in the low 22 bits.
#[derive(Clone, Copy)]
pub(crate) struct Window(u64);

impl Window {
    pub(crate) const HALF_KEYS: usize = 1 << 10;

    #[inline]
    pub(crate) fn on_empty_board(point: Point, (dx, dy): (i32, i32), size: Size) -> Self {
        let room = |at: u8, length: u8, step: i32| [at, 5, length - 1 - at][(step + 1) as usize].min(5);
        let [before, after] =
            [-1, 1].map(|sign| room(point.x, size.width(), sign * dx).min(room(point.y, size.height(), sign * dy)));
        let on_board = ((1 << (2 * (before + 1 + after))) - 1) << (2 * (5 - before));
        Self(!on_board)
    }

    /// The five points before the middle, and the five after it.
    #[inline]
    pub(crate) fn half_keys(self) -> [usize; 2] {
        [self.0 as usize % Self::HALF_KEYS, (self.0 >> 12) as usize % Self::HALF_KEYS]
    }

    /// Those of the offsets whose points are empty.
    #[inline]
    pub(crate) fn empty_among(self, offsets: Offsets) -> Offsets {
        set_bits(offsets.into()).map(|bit| ((self.empty_bits() >> (2 * bit) & 1) as Offsets) << bit).sum()
    }

    pub(crate) fn with_black_at(self, offset: i32) -> Self {
        Self(self.0 | u64::from(offset_bit(offset)))
    }

    /// The low bit of each empty point.
    #[inline]
    pub(super) fn empty_bits(self) -> u64 {
        !(self.0 | self.0 >> 1) & 0x15_5555
    }
}

/// The cells at these offsets from `cell`.
pub(crate) fn cells_at(cell: Cell, direction: usize, offsets: Offsets) -> impl Iterator<Item = Cell> {
    set_bits(offsets.into()).map(move |bit| cell.step(direction, bit as i32 - 5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_boards_window_has_a_wall_wherever_a_step_leaves_the_board() {
        let size = Size::new(7, 13).unwrap();
        for point in size.points() {
            for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let is_wall = |&offset: &i32| point.step(direction, offset).is_none_or(|other| !size.contains(other));
                let walls = Window((-5..=5).filter(is_wall).map(|offset| WALL << (2 * (offset + 5))).sum());
                assert_eq!(Window::on_empty_board(point, direction, size).0 % (1 << 22), walls.0, "{point}");
            }
        }
    }
}
