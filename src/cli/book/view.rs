//! All that is known of one position: the library's page, and the games that reached it.

use anyhow::Result;
use serde::Serialize;

use crate::book::{Book, BookMove, Page, Statistics, Tally};
use crate::cli::output::Origin;
use crate::cli::score::move_name;
use crate::game::{Color, Position};
use crate::record::Game;

pub(super) struct View<'a> {
    pub(super) book: &'a Book,
    pub(super) position: Position,
    pub(super) page: Option<Page>,
    /// `None` until a game has been looked at.
    statistics: Option<Statistics>,
    pub(super) games: Vec<Reached>,
}

/// A game that reached the position.
#[derive(Serialize)]
pub(super) struct Reached {
    pub(super) file: Option<String>,
    pub(super) game: Option<usize>,
    pub(super) black: Option<String>,
    pub(super) white: Option<String>,
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    pub(super) result: Option<String>,
    /// What was played next.
    pub(super) r#move: Option<String>,
}

impl<'a> View<'a> {
    pub(super) fn new(book: &'a Book, position: Position) -> Self {
        Self { book, page: book.look_up(&position), position, statistics: None, games: Vec::new() }
    }

    pub(super) fn has_statistics(&self) -> bool {
        self.statistics.is_some()
    }

    pub(super) fn count(&mut self, origin: &Origin, game: &Game) -> Result<()> {
        let known = self.page.iter().flat_map(|page| &page.moves).map(|known| known.point);
        let statistics = self.statistics.get_or_insert_with(|| Statistics::new(&self.position, known));
        let Some(passage) = statistics.add(game)? else { return Ok(()) };
        let [black, white] = Color::BOTH.map(|color| game.player(color).map(Into::into));
        let [event, date] = ["EV", "DT"].map(|name| game.fact(name).map(Into::into));
        let (result, r#move) = (passage.result.map(|result| result.to_string()), passage.next.map(move_name));
        let (file, game) = (origin.file.clone(), origin.game.or(origin.line));
        self.games.push(Reached { file, game, black, white, event, date, result, r#move });
        Ok(())
    }

    /// The library's moves, and then those that only the games have, the commonest first.
    pub(super) fn moves(&self) -> Vec<(BookMove, Option<Tally>)> {
        let known = self.page.as_ref().map_or(&[][..], |page| &page.moves);
        let Some(statistics) = &self.statistics else {
            return known.iter().map(|known| (known.clone(), None)).collect();
        };
        let row = |(index, &(point, tally))| {
            (known.get::<usize>(index).cloned().unwrap_or(BookMove { point, ..BookMove::default() }), Some(tally))
        };
        let mut rows: Vec<_> = statistics.moves.iter().enumerate().map(row).collect();
        rows[known.len()..].sort_by_key(|(_, tally)| std::cmp::Reverse(tally.map(|tally: Tally| tally.games)));
        rows
    }
}
