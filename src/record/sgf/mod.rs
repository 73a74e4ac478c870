//! Smart Game Format: collections of trees with comments, labels and set-up stones.

mod edit;
mod read;
mod token;
mod write;

pub(super) use edit::edited;
pub(super) use read::read;
pub(super) use token::find_tree;
pub(super) use write::write;
