//! Lines of numbers, as the plain text formats have them.

use std::iter::from_fn;

use anyhow::{Context, Result};

use super::from_top;
use super::game::MainLine;
use crate::game::Error;

/// The SGF property that holds the milliseconds spent on a move.
pub(super) const MOVE_TIME: &str = "MT";

/// What spreadsheets put between and around fields.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}' | '\u{1a}')
}

/// The lines that are not blank, with their numbers from 1. LF, CR LF and CR all end a line.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let all = from_fn(move || {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let more = !text.is_empty();
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        more.then(|| line.trim_matches(is_padding))
    });
    (1..).zip(all).filter(|(_, line)| !line.is_empty())
}

pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|field| !field.is_empty())
}

/// The first `N` fields, if they are integers.
pub(super) fn integers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let mut fields = fields(line);
    let mut values = [0; N];
    for value in &mut values {
        *value = fields.next()?.parse().ok()?;
    }
    Some(values)
}

/// Adds the move on a line `x,y,milliseconds`, whose coordinates count from `origin`.
pub(super) fn push_timed_move(game: &mut MainLine, (number, line): (usize, &str), origin: i64) -> Result<()> {
    let point = integers(line)
        .context("not a move such as 8,8,0")
        .and_then(|[x, y]| from_top(x.saturating_sub(origin), y.saturating_sub(origin), game.game.size));
    let point = point.map_err(|cause| anyhow::anyhow!("'{}' is {cause}", Error::excerpt(line)));
    game.push(point.map(Some)).with_context(|| format!("line {number}"))?;
    match integers(line) {
        Some([_, _, time]) if time > 0 => game.game.tree.set_property(game.last, MOVE_TIME, &time.to_string()),
        _ => Ok(()),
    }
}
