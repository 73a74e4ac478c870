//! A library or a proof, to browse or to play against.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::board::{self, Board};
use super::files::File;
use crate::book::{Book, BookMove, Drill};
use crate::game::Position;
use crate::random::Random;
use crate::record::Game;

/// A file that cannot be read leaves the old library open.
pub(super) fn open(file: &File, bytes: Vec<u8>, library: &mut Option<Drill>) -> Result<Value> {
    let book = Book::read_named(bytes, Path::new(&file.name), file.options()?)?;
    let faults: Value = book.faults().iter().map(|fault| format!("{fault:#}")).collect();
    let answer = json!({ "board": Board::of(&Game::from_position(book.start()))?, "ruleAssumed": book.is_rule_assumed, "faults": faults });
    *library = Some(Drill(book));
    Ok(answer)
}

/// With the move that the library would play.
pub(super) fn look_up(library: Option<&Drill>, position: &Position, seed: u64) -> Result<Value> {
    let drill = library.context("no library is open")?;
    let page = drill.0.look_up(position);
    let known = |BookMove { point, label, comment, value, nodes }: &BookMove| json!({ "move": board::name(*point), "label": label, "comment": comment, "value": value.map(|value| value.to_string()), "nodes": nodes });
    let labels = page.iter().flat_map(|page| &page.labels).map(|(point, text)| (point.to_string(), text.as_str()));
    Ok(json!({
        "view": board::view(position),
        "found": page.is_some(),
        "comment": page.as_ref().and_then(|page| page.comment.as_ref()),
        "labels": Value::Object(labels.map(|(point, text)| (point, text.into())).collect()),
        "moves": page.iter().flat_map(|page| &page.moves).map(known).collect::<Value>(),
        "reply": drill.choose(position, &mut Random::new(seed)).map(|point| point.to_string()),
    }))
}
