//! Judging a game: what each move and each choice in the opening gave away, and whose it was.
//!
//! ```
//! use tengen::record::{ReadOptions, parse_position};
//! use tengen::review::{Mark, review};
//! use tengen::{Engine, Limits};
//!
//! let game = parse_position("h8 g8 i8 a1 j8 a3 k8 a5 o1", &ReadOptions::default())?;
//! let review = review(game, &mut Engine::new(), &Limits::nodes(1000))?;
//! let last = &review.verdicts[8];
//! assert!(last.judgement.marks.contains(&Mark::MissedWin));
//! assert_eq!(last.best.moves[0], Some("l8".parse()?));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod game;
mod judge;
mod puzzles;
mod roles;
mod totals;
mod verdict;

pub use game::{Review, review, review_with};
pub(crate) use puzzles::{GamePuzzle, find_puzzles};
pub(crate) use totals::Totals;
pub(crate) use verdict::Role;
pub use verdict::{ChoiceVerdict, Judgement, Mark, Turn, Verdict};

pub use crate::engine::Variation;
