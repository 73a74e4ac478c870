//! The decisions of the opening rules, made by search.

mod balance;
mod candidates;
mod choice;
#[cfg(test)]
mod tests;
mod thinker;

pub(crate) use balance::{nearest_move, nearest_pair};
#[cfg(feature = "cli")]
pub(crate) use choice::advise;
pub(crate) use choice::{Choice, choose};
