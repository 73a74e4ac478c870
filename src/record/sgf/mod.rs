//! Smart Game Format: collections of trees with comments, labels and set-up stones.

mod edit;
mod read;
mod token;
mod write;

pub(super) use edit::edited;
pub(super) use read::read;
pub(crate) use token::{Token, Tokens, find_tree, unescape};
pub(crate) use write::escape;
pub(super) use write::write;
