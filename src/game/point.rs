//! Points.

use std::fmt;

/// The four directions that a row can take, as steps in x and y.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// An intersection. It prints and parses as `h8`: the letter is x (a = 0) and the number is y + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column, from 0 at the left.
    pub x: u8,
    /// The row, from 0 at the bottom.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The point `steps` along `direction`, unless a coordinate would leave its range.
    pub(crate) fn step(self, (dx, dy): (i32, i32), steps: i32) -> Option<Self> {
        let x = u8::try_from(i32::from(self.x) + dx * steps).ok()?;
        let y = u8::try_from(i32::from(self.y) + dy * steps).ok()?;
        Some(Self::new(x, y))
    }

    /// The steps to another point, where a diagonal step is one.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (b'a'..=b'z').nth(self.x.into()) {
            Some(letter) => write!(f, "{}{}", char::from(letter), u32::from(self.y) + 1),
            None => write!(f, "{},{}", self.x, self.y),
        }
    }
}
