//! The position database of Yixin and Rapfi: a record for each position, with no order of moves and no links.

mod file;
mod graph;
mod key;
mod record;
mod store;
mod tree;

pub(super) use file::is_database;
pub(crate) use graph::Graph;
pub(crate) use key::Key;
pub(crate) use record::Record;
pub(crate) use store::Database;
