//! Libraries of variations: RenLib and SGF files, the databases of Yixin and Rapfi, and proofs.
//!
//! A position is found in any orientation and after any order of moves, and is answered in the orientation asked.
//!
//! ```
//! use tengen::book::Book;
//! use tengen::record::ReadOptions;
//! use tengen::{Position, Rule, Size};
//!
//! let sgf = "(;SZ[15];B[hh];W[hg]LB[ig:A];B[ig]C[Kagetsu])";
//! let mut book = Book::read(sgf.into(), ReadOptions::default())?;
//! let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 h7")?;
//! let known = &book.look_up(&position).unwrap().moves[0];
//! assert_eq!((known.point, known.label.as_deref()), (Some("i7".parse()?), Some("A")));
//!
//! book.set_comment(&position, "Direct")?;
//! let mut file = Vec::new();
//! book.write(&mut file)?;
//! assert_eq!(file, b"(;SZ[15];B[hh];W[hg]LB[ig:A]C[Direct];B[ig]C[Kagetsu])");
//! # Ok::<(), anyhow::Error>(())
//! ```

mod change;
mod database;
mod drill;
mod find;
mod games;
mod graft;
mod grow;
mod opening_table;
mod page;
mod proof;
mod store;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use drill::Drill;
pub(crate) use games::{Statistics, Tally};
pub use page::{BookMove, Page};
pub use store::Book;

pub use crate::record::MoveValue;
