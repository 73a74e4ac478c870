//! Game files: one tree type, and a reader or writer for each format.
//!
//! Files count rows from the top and the program counts them from the bottom; [`from_top`] and [`row_from_top`]
//! are the only places that turn them over. The depth of a file cannot exhaust any reader's stack.

mod annotate;
mod carpet;
mod detect;
#[cfg(test)]
mod fuzz;
mod game;
mod list;
mod loss;
mod moves;
mod opening;
mod pos;
mod psq;
mod read;
mod rec;
mod renlib;
mod result;
mod rif;
#[cfg(test)]
mod round_trip;
mod rule;
mod sav;
mod saved_match;
mod sgf;
mod steps;
mod table;
mod tree;
mod write;

use anyhow::{Context, Result};

pub(crate) use annotate::Annotation;
pub(crate) use game::Game;
pub(crate) use moves::{move_string, parse_position, position_string};
pub(crate) use opening::Decision;
pub(crate) use read::{Entries, Entry, ReadOptions, has_format, open, read};
pub(crate) use result::{GameResult, Reason};
#[cfg(feature = "lab")]
pub(crate) use saved_match::{SEATS, SavedGame};
pub(crate) use steps::{OpeningSteps, typed};
pub(crate) use write::{Target, Writer};

use crate::game::{Point, Size};

/// The largest file that is read whole. Lists of positions are streamed and may be of any length.
const MAX_FILE_BYTES: u64 = 2 << 30;
/// The most games in one file that is read whole.
const MAX_GAMES: usize = 2_000_000;
/// The most nodes in one line of play, and the deepest nesting of variations.
const MAX_DEPTH: usize = 10_000;
/// The longest line in a list of positions.
const MAX_LINE_BYTES: usize = 64 << 10;

/// The point in column `x` and row `y` from the top, both from 0.
fn from_top(x: i64, y: i64, size: Size) -> Result<Point> {
    let below = |value, side| u8::try_from(value).ok().filter(|&value| value < side);
    let (x, y) =
        below(x, size.width()).zip(below(y, size.height())).with_context(|| format!("off the {size} board"))?;
    Ok(Point::new(x, size.height() - 1 - y))
}

fn row_from_top(point: Point, size: Size) -> u8 {
    size.height() - 1 - point.y
}
