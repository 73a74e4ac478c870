//! RenLib's `.lib`: a tree of moves on 15x15 in depth-first order, two bytes a node, with comments and board texts.

pub(super) mod bytes;
mod edit;
mod file;
mod read;
mod record;
mod write;

pub(crate) use file::LibFile;
pub(super) use read::read;
pub(super) use write::write;
