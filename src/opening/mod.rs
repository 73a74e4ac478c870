//! Opening rules, by which two players settle the first stones and the colours, and the engine's choices under them.
//!
//! ```
//! use tengen::opening::{Negotiation, OpeningRule, choose};
//! use tengen::{Engine, Limits, Rule, Size};
//!
//! let mut engine = Engine::new();
//! let mut opening = Negotiation::new(OpeningRule::SOOSORV_8, Rule::Renju, Size::default())?;
//! while opening.step().is_some() {
//!     let choice = choose(&mut engine, &opening, &Limits::nodes(2000), 1)?;
//!     opening.act(&choice.action)?;
//! }
//! assert_eq!(opening.position().stones().count(), 5);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod advice;
mod balance;
mod candidates;
mod choice;
mod sub_search;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use advice::{Advice, advise_on, negotiation_at};
pub(crate) use balance::{nearest_move, nearest_pair};
pub(crate) use choice::advise;
pub use choice::{Choice, choose, choose_with};
pub(crate) use table::{Fifth, Fourth, Table};

pub use crate::game::{Action, Area, Breach, Negotiation, OpeningRule, Step};
