//! Board sizes.

use std::fmt;

use super::Point;

/// A board's width and height, each from 5 to 22, or from 3 in an m,n,k game.
///
/// It parses from `15` or `20x15`; the default is 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub(super) width: u8,
    pub(super) height: u8,
}

impl Size {
    pub(crate) const MIN_SIDE: u8 = 5;
    pub(crate) const MAX_SIDE: u8 = 22;
    pub(crate) const MAX_AREA: usize = Self::MAX_SIDE as usize * Self::MAX_SIDE as usize;

    /// Whether a side is under 5, as only in an m,n,k game.
    pub(crate) fn is_narrow(self) -> bool {
        self.width.min(self.height) < Self::MIN_SIDE
    }

    /// The number of columns.
    pub fn width(self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u8 {
        self.height
    }

    /// Whether the point is on the board.
    pub fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// Every point, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.width / 2, self.height / 2)
    }

    /// The place of a point in [`Self::points`].
    pub(crate) fn index_of(self, point: Point) -> Option<usize> {
        self.contains(point).then(|| usize::from(point.y) * usize::from(self.width) + usize::from(point.x))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
