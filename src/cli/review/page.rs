//! A review as one web page: a fixed template, and the game as JSON, which its script only ever shows as text.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::json::{self, MoveRecord};
use super::text;
use crate::cli::scene::ForbiddenRecord;
use crate::cli::score::names;
use crate::game::{Color, Position};
use crate::review::{Review, Verdict};

#[derive(Serialize)]
struct Page<'a> {
    width: u8,
    height: u8,
    players: [Option<String>; 2],
    facts: Vec<String>,
    moves: Vec<MoveRecord<'a>>,
    /// For each move, what there is to say of the opening's choices.
    notes: Vec<Vec<String>>,
    /// The first position, and the one after each move.
    boards: Vec<BoardView>,
}

#[derive(Serialize)]
struct BoardView {
    /// Black's and White's points, with spaces between them.
    stones: [String; 2],
    forbidden: Vec<ForbiddenRecord>,
}

impl BoardView {
    fn new(position: &Position) -> Self {
        let points = |color| position.stones().filter(move |stone| stone.1 == color).map(|stone| stone.0);
        Self {
            stones: Color::BOTH.map(|color| names(&points(color).collect::<Vec<_>>()).join(" ")),
            forbidden: position.forbidden_points().iter().map(ForbiddenRecord::from).collect(),
        }
    }
}

pub(super) fn write(review: &Review, number: usize, out: &mut dyn Write) -> Result<()> {
    let start = &review.verdicts[0].turn.before;
    let positions = [start].into_iter().chain(review.verdicts.iter().map(|verdict| &verdict.turn.after));
    let occasion = ["EV", "DT"].into_iter().filter_map(|name| review.game.fact(name)).map(str::to_owned);
    let page = Page {
        width: start.size().width(),
        height: start.size().height(),
        players: Color::BOTH.map(|color| review.player(color)),
        facts: occasion.chain(text::facts(review)).collect(),
        moves: json::moves(review, number).collect(),
        notes: review.verdicts.iter().map(notes).collect(),
        boards: positions.map(BoardView::new).collect(),
    };
    // Without a `<`, no name can end the element that holds it.
    let data = serde_json::to_string(&page)?.replace('<', "\\u003c");
    let (style, script) = (include_str!("page.css"), include_str!("page.js"));
    Ok(write!(out, include_str!("page.html"), style = style, data = data, script = script)?)
}

fn notes(verdict: &Verdict) -> Vec<String> {
    verdict.choices.iter().map(text::choice_note).chain(text::role_note(verdict)).collect()
}
