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
#[cfg(feature = "database")]
mod recall;

#[cfg(not(feature = "database"))]
pub(super) use absent::DatabaseState;
pub(super) use command::{DatabaseCommand, FileTask, Query};
#[cfg(feature = "database")]
pub(super) use obey::DatabaseState;
