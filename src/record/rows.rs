//! Files count rows from the top and the program counts them from the bottom.

use anyhow::{Context, Result};

use crate::game::{Point, Size};

/// The point in column `x` and row `y` from the top, both from 0.
pub(super) fn from_top(x: i64, y: i64, size: Size) -> Result<Point> {
    let below = |value, side| u8::try_from(value).ok().filter(|&value| value < side);
    let (x, y) =
        below(x, size.width()).zip(below(y, size.height())).with_context(|| format!("off the {size} board"))?;
    Ok(Point::new(x, size.height() - 1 - y))
}

pub(super) fn row_from_top(point: Point, size: Size) -> u8 {
    size.height() - 1 - point.y
}
