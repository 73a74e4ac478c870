//! Board sizes.

use std::fmt;
use std::str::FromStr;

use super::{Error, Point};

/// A board's width and height, each from 5 to 22. It parses from `15` or `20x15`; the default is 15.
// Inside the crate, the solver's m,n,k games and their proofs can also have sides of 3 and 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MIN_SIDE: u8 = 5;
    pub(crate) const MAX_SIDE: u8 = 22;

    /// A board `width` columns wide and `height` rows high.
    pub fn new(width: u8, height: u8) -> Result<Self, Error> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(Error::BadSize(format!("{width}x{height}")))
        }
    }

    /// Reads a size whose sides may be as short as 3. The fast board takes no side under 5.
    #[cfg(feature = "cli")]
    pub(crate) fn parse_small(text: &str) -> Result<Self, String> {
        let sides = 3..=Self::MAX_SIDE;
        let size = Self::parse_sides(text).filter(|size| sides.contains(&size.width) && sides.contains(&size.height));
        size.ok_or_else(|| format!("'{}' is not a board size: each side is 3 to {}", Error::excerpt(text), sides.end()))
    }

    /// Whether a side is under 5, as only in an m,n,k game.
    #[cfg(feature = "cli")]
    pub(crate) fn is_narrow(self) -> bool {
        self.width.min(self.height) < Self::MIN_SIDE
    }

    fn parse_sides(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
        Some(Self { width: width.trim().parse().ok()?, height: height.trim().parse().ok()? })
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

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_sides(text)
            .and_then(|Self { width, height }| Self::new(width, height).ok())
            .ok_or_else(|| Error::BadSize(Error::excerpt(text)))
    }
}
