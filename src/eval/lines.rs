//! Mixing along lines: each empty point sends a message to each of its four lines, and a line sums what it gets.
//!
//! So the value can see threats that one line joins, and the policy that a move would build on such a line, or cut it.

use crate::board::{ByCell, Cell};
use crate::game::Size;

/// A number for each row, column and diagonal of a board.
pub(crate) struct LineNumbers {
    /// By direction.
    through: ByCell<[u8; 4]>,
    pub(crate) count: usize,
}

impl LineNumbers {
    pub(crate) fn new(size: Size) -> Box<Self> {
        let (width, height) = (size.width(), size.height());
        let (straight, diagonals) = (width + height, width + height - 1);
        let mut through = ByCell::filled([0; 4]);
        for point in size.points() {
            let (x, y) = (point.x, point.y);
            through[point.into()] = [y, height + x, straight + x + (height - 1 - y), straight + diagonals + x + y];
        }
        Box::new(Self { through, count: (straight + 2 * diagonals).into() })
    }

    #[inline(always)]
    pub(crate) fn through(&self, cell: Cell) -> &[u8; 4] {
        &self.through[cell]
    }
}
