//! Game files: SGF, Piskvork's and RenLib's files, the databases of renju.net and of Yixin, proofs, and lists of positions.
//!
//! ```
//! use tengen::record::{self, Format, ReadOptions};
//!
//! let sgf = "(;GM[4]SZ[15]RU[renju]PB[Ann];B[hh];W[ig])";
//! let game = record::read(sgf.as_bytes(), ReadOptions::default()).next().unwrap().game?;
//! assert_eq!(game.position()?.to_string(), "h8i9");
//!
//! let mut text = Vec::new();
//! let left_out = record::write([game], Format::Moves, &mut text)?;
//! assert_eq!((&text[..], left_out), (&b"h8i9\n"[..], vec!["names and other properties", "the rule"]));
//! # Ok::<(), anyhow::Error>(())
//! ```

// Files count rows from the top and the program counts them from the bottom; `from_top` and `row_from_top` are the only
// places that turn them over. The depth of a file cannot exhaust any reader's stack.

mod annotate;
mod carpet;
mod database;
mod detect;
mod entry;
mod format;
#[cfg(test)]
mod fuzz;
mod game;
mod library;
mod list;
mod merge;
mod moves;
mod omission;
mod opening;
mod options;
mod pos;
mod psq;
mod read;
mod rec;
mod renlib;
mod request;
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
mod value;
mod walk;
mod write;

use anyhow::{Context, Result};

pub(crate) use annotate::Annotation;
pub(crate) use carpet::unfolded_sizes;
pub(crate) use database::{Database, Graph, Key, Record};
pub use entry::{Entries, Entry};
pub use format::Format;
pub use game::Game;
pub(crate) use library::{CUT_OFF, Library, READ_ONLY, TreeFile};
pub use moves::parse_position;
pub(crate) use moves::{move_string, position_string};
pub(crate) use opening::Decision;
pub use options::ReadOptions;
pub(crate) use read::has_format;
#[cfg(feature = "web")]
pub(crate) use read::read_named;
pub use read::{open, read};
pub(crate) use request::Request;
pub use result::{GameResult, Reason};
pub(crate) use saved_match::{SEATS, SavedGame};
pub(crate) use sgf::{Token, Tokens, escape, find_tree, unescape};
pub(crate) use steps::{OpeningSteps, typed};
pub(crate) use tree::Move;
pub use value::MoveValue;
pub(crate) use walk::{Edits, Effect, NodeEdit, Place, Visit};
pub(crate) use write::Writer;
pub use write::write;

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
