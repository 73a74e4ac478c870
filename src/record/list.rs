//! Lists with one position or saved game a line, read as they arrive and in constant memory.

use std::io::BufRead;

use anyhow::anyhow;

use super::{Entry, MAX_LINE_BYTES, ReadOptions, moves, saved_match, table};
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
        |text: Option<&str>, game| Entry { line: Some(line.number), number: None, text: text.map(Into::into), game };
    if line.end == End::Limit {
        return Some(entry(None, Err(anyhow!("the line is over the limit of {} KiB", MAX_LINE_BYTES >> 10))));
    }
    let (text, _) = text::decode(&line.bytes, None);
    if text.trim_start().starts_with('{') {
        return Some(entry(None, saved_match::read(&text).and_then(|game| game.overruled(options))));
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
