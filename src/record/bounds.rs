//! How much the readers take. The depth of a file cannot exhaust any reader's stack.

/// The largest file that is read whole. Lists of positions are streamed and may be of any length.
pub(super) const MAX_FILE_BYTES: u64 = 2 << 30;
/// The most games in one file that is read whole.
pub(super) const MAX_GAMES: usize = 2_000_000;
/// The most nodes in one line of play, and the deepest nesting of variations.
pub(super) const MAX_DEPTH: usize = 10_000;
/// The longest line in a list of positions.
pub(super) const MAX_LINE_BYTES: usize = 64 << 10;
