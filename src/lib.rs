//! A gomoku and renju engine.
//!
//! Build a [`Position`], give it to an [`Engine`] with some [`Limits`], and read the [`Analysis`]:
//!
//! ```
//! use tengen::{Engine, Limits, Position, Rule, Size};
//!
//! let position = Position::from_moves(Rule::Renju, Size::default(), "h8 g8 i8 a1 j8 a3 k8 a5")?;
//! let analysis = Engine::new().analyze(&position, &Limits::nodes(10_000))?;
//! assert_eq!(analysis.best().to_string(), "l8");
//! # Ok::<(), tengen::Error>(())
//! ```

#[cfg(feature = "cli")]
mod atomic;
mod bench;
mod board;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod eval;
mod game;
#[cfg(feature = "lab")]
mod lab;
mod lines;
mod opening;
#[cfg(feature = "cli")]
mod proof;
mod protocol;
mod random;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod review;
mod search;
#[cfg(feature = "cli")]
mod solve;
mod stack;
#[cfg(feature = "cli")]
mod text;

pub use engine::{Analysis, Engine, Limits, Line, Score};
pub use game::{Color, Error, Foul, Outcome, Point, Position, Rule, Size};

/// What the programs and benchmarks of this package need. It is no part of the API and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{Workload, fixed_search, instruction_sets};
    #[cfg(feature = "cli")]
    pub use crate::cli::run_cli;
    #[cfg(feature = "lab")]
    pub use crate::lab::run as run_lab;
    pub use crate::protocol::run_protocol;
}
