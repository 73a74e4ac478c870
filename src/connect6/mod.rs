//! Connect6: Black plays one stone, then each side plays two a turn, and six or more in a row win, on 19x19.
//!
//! It shares points, limits and scores with gomoku, and has a board and a search of its own. A ply here is a whole turn.

mod analysis;
mod board;
mod engine;
mod history;
#[cfg(feature = "records")]
pub(crate) mod live;
pub(crate) mod notation;
mod position;
#[cfg(feature = "cli")]
pub(crate) mod protocol;
#[cfg(feature = "records")]
pub(crate) mod record;
mod root;
mod search;
mod selectivity;
pub(crate) mod shapes;
#[cfg(test)]
mod tests;
mod threats;
mod turns;
mod vcdt;
pub(crate) mod weights;
mod windows;

pub(crate) use analysis::{Analysis, Line};
pub(crate) use board::Board;
pub(crate) use engine::Engine;
pub(crate) use position::{Position, turn_name};
pub(crate) use windows::Cell;
