//! Yixin-Board's database: the engine owns the file, and the GUI asks it what to draw.

#[cfg(not(feature = "database"))]
mod absent;
mod command;
#[cfg(feature = "database")]
mod exchange;
#[cfg(feature = "database")]
mod file;
#[cfg(feature = "database")]
mod obey;
mod parse;
#[cfg(feature = "database")]
mod recall;
mod state;

pub(super) use command::{DatabaseCommand, FileTask, Query};
pub(super) use state::DatabaseState;
