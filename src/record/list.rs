//! Lists with one position, request or saved game a line, read as they arrive and in constant memory.

use std::io::BufRead;

use anyhow::anyhow;
use serde_json::Map;

use super::{Entry, MAX_LINE_BYTES, ReadOptions, Request, moves, saved_match, table};
use crate::lines::{End, Lines, RawLine};
use crate::text;

pub(super) fn read(reader: impl BufRead, options: ReadOptions) -> impl Iterator<Item = Entry> {
    Lines::new(reader, MAX_LINE_BYTES).filter_map(move |line| match line {
        Ok(line) => entry(&line, &options),
        Err(error) => Some(Entry::whole(Err(error.into()))),
    })
}

/// A blank line or a comment is none.
fn entry(line: &RawLine, options: &ReadOptions) -> Option<Entry> {
    let entry =
        |text: Option<&str>, game| Entry { line: Some(line.number), text: text.map(Into::into), ..Entry::whole(game) };
    if line.end == End::Limit {
        return Some(entry(None, Err(anyhow!("the line is over the limit of {} KiB", MAX_LINE_BYTES >> 10))));
    }
    let (text, _) = text::decode(&line.bytes, None);
    if text.trim_start().starts_with('{') {
        let mut request = Request::default();
        let game = match serde_json::from_str::<Map<_, _>>(&text) {
            Ok(keys) if !keys.contains_key("black_ms") => request.read(&keys, options),
            Err(cause) if !text.contains("\"black") => Err(anyhow!("this is not a whole JSON object: {cause}")),
            _ => saved_match::read(&text).and_then(|game| game.overruled(options)),
        };
        return Some(Entry { request, ..entry(None, game) });
    }
    let text = Some(without_comment(&text).trim_matches(table::is_padding)).filter(|text| !text.is_empty())?;
    let game = moves::parse_position(text, options).map_err(|error| {
        let is_title = line.number == 1 && text.contains(' ') && text.chars().take(2).all(char::is_alphabetic);
        if is_title { anyhow!("{error:#}; if this is a title, begin it with #") } else { error }
    });
    Some(entry(Some(text), game))
}

/// A `#` begins a comment, except in the `#/` of a link.
pub(super) fn without_comment(line: &str) -> &str {
    let start = line.match_indices('#').map(|(at, _)| at).find(|&at| !line[at..].starts_with("#/"));
    &line[..start.unwrap_or(line.len())]
}
