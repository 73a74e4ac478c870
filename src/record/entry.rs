//! What reading yields.

use anyhow::{Result, ensure};

use super::{Game, MAX_GAMES, Request};

/// One game of a file or one line of a list, or what is wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it begins, in a list or a collection.
    pub line: Option<usize>,
    /// Its place from 1 in a collection of several games.
    pub number: Option<usize>,
    /// The position as it was written, if it is one line.
    pub text: Option<String>,
    /// The game, or why it cannot be read.
    pub game: Result<Game>,
    pub(crate) request: Request,
}

impl Entry {
    /// An entry that is all of its source.
    pub(crate) fn whole(game: Result<Game>) -> Self {
        Self { line: None, number: None, text: None, game, request: Request::default() }
    }

    /// Adds a game to a collection.
    pub(super) fn push(entries: &mut Vec<Self>, line: usize, game: Result<Game>) -> Result<()> {
        ensure!(entries.len() < MAX_GAMES, "line {line}: the file is over the limit of {MAX_GAMES} games");
        entries.push(Self { line: Some(line), number: Some(entries.len() + 1), ..Self::whole(game) });
        Ok(())
    }
}

/// The entries of one source, in order.
pub type Entries<'a> = Box<dyn Iterator<Item = Entry> + 'a>;
