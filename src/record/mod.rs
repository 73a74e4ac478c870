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

mod annotate;
mod bounds;
mod carpet;
mod database;
mod detect;
mod entry;
mod format;
#[cfg(test)]
mod fuzz;
mod game;
mod library;
mod line_counter;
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
mod rows;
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

pub(crate) use annotate::Annotation;
use bounds::{MAX_DEPTH, MAX_FILE_BYTES, MAX_GAMES, MAX_LINE_BYTES};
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
use rows::{from_top, row_from_top};
pub(crate) use saved_match::{SEATS, SavedGame};
pub(crate) use sgf::{Token, Tokens, escape, find_tree, unescape};
pub(crate) use steps::{OpeningSteps, typed};
pub(crate) use tree::Move;
pub use value::MoveValue;
pub(crate) use walk::{Edits, Effect, NodeEdit, Place, Visit};
pub(crate) use write::Writer;
pub use write::write;
