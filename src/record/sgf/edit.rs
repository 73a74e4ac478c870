//! Editing SGF in place, so that every byte that is not edited stays as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use encoding_rs::Encoding;

use super::read::read_with;
use super::token::Token;
use super::write::{escape, label_value, move_value};
use crate::game::Size;
use crate::record::Game;
use crate::record::tree::Move;
use crate::record::walk::{Edits, NodeEdit, Place};
use crate::text;

/// A text, and the part of the file that it replaces.
type Splice = (Range<usize>, String);

/// Where a node stands in the text.
#[derive(Default)]
struct Span {
    /// Its `(` or `;`, or its first property if it shares a `;` with the node before it.
    start: usize,
    has_semicolon: bool,
    is_variation: bool,
    end_of_properties: usize,
    /// The `)` that follows all its descendants.
    close: usize,
    comments: Vec<Value>,
    labels: Vec<Value>,
}

/// One value of a property.
struct Value {
    /// The end of what comes before it and its name.
    lead: usize,
    /// With its brackets.
    range: Range<usize>,
}

/// The bytes after the edits. `games` is what they read as in this encoding.
pub(in crate::record) fn edited(
    bytes: &[u8],
    encoding: &'static Encoding,
    games: &[Game],
    edits: &Edits,
) -> Result<Vec<u8>> {
    let first_child = |place: Place| {
        let (index, node) = place.game_and_node();
        games[index].tree.children(node).next().map(|child| Place::in_game(index, child))
    };
    let (text, _) = text::decode(bytes, Some(encoding));
    let spans = spans(&text, edits.keys().flat_map(|&place| [Some(place), first_child(place)]).flatten())?;

    // At one offset, notes come before new branches, and the branches of the deeper node come first.
    let (mut splices, mut branches) = (Vec::new(), Vec::new());
    for (&place, edit) in edits.iter().rev() {
        let (span, size) = (&spans[&place], games[place.game_and_node().0].size);
        if edit.is_deleted {
            splices.push((span.start..span.close + usize::from(span.is_variation), String::new()));
            continue;
        }
        span.change_notes(&text, edit, size, &mut splices);
        if !edit.children.is_empty() {
            let mut tail = String::new();
            if let Some(child) = first_child(place).filter(|child| !spans[child].is_variation) {
                let Span { start, has_semicolon, .. } = spans[&child];
                branches.push((start..start, if has_semicolon { "(" } else { "(;" }.into()));
                tail.push(')');
            }
            write_children(&edit.children, first_child(place).is_some(), size, &mut tail);
            branches.push((span.close..span.close, tail));
        }
    }
    splices.append(&mut branches);
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    spliced(bytes, encoding, &splices)
}

fn spans(text: &str, wanted: impl Iterator<Item = Place>) -> Result<BTreeMap<Place, Span>> {
    let mut spans: BTreeMap<_, _> = wanted.map(|place| (place, Span::default())).collect();
    let (mut newest, mut lead, mut semicolon) = (None, 0, None);
    // The wanted nodes of each bracket that is open.
    let mut sequences = Vec::<Vec<Place>>::new();
    // The largest board holds every point, and where the points lie does not matter here.
    read_with(text, Size::new(Size::MAX_SIDE, Size::MAX_SIDE).ok(), |token, end, place| {
        match token {
            Token::Open => sequences.push(Vec::new()),
            Token::Node => semicolon = Some(end - 1),
            Token::Close => {
                for closed in sequences.pop().unwrap_or_default() {
                    spans.entry(closed).or_default().close = end - 1;
                }
            }
            Token::Value(..) => {}
        }
        let is_new = newest < Some(place);
        if let Some(span) = spans.get_mut(&place).filter(|_| *token != Token::Close) {
            if is_new {
                span.is_variation = *token == Token::Open;
                span.start = if span.is_variation { end - 1 } else { semicolon.unwrap_or(lead) };
                span.has_semicolon = semicolon.is_some();
                sequences.last_mut().into_iter().for_each(|sequence| sequence.push(place));
            }
            // An empty node after it is no place for its notes.
            if *token != Token::Node || span.end_of_properties == lead && span.is_variation || is_new {
                span.end_of_properties = end;
            }
            if let Token::Value(name, value) = token {
                let value = Value { lead, range: end - value.len() - 2..end };
                match &**name {
                    "C" => span.comments.push(value),
                    "LB" => span.labels.push(value),
                    _ => {}
                }
            }
        }
        (newest, lead) = (newest.max(Some(place)), end);
        semicolon = semicolon.filter(|_| *token == Token::Node);
    })?;
    Ok(spans)
}

impl Span {
    fn change_notes(&self, text: &str, edit: &NodeEdit, size: Size, splices: &mut Vec<Splice>) {
        let removal = |value: &Value| (value.lead..value.range.end, String::new());
        let mut added = String::new();
        if let Some(comment) = &edit.comment {
            splices.extend(self.comments.iter().map(removal));
            added += &comment_property(comment);
        }

        let is_edited = |value: &&Value| {
            let at = text[value.range.start + 1..].split(':').next().unwrap_or_default().trim();
            edit.labels.keys().any(|&point| move_value(Some(point), size).eq_ignore_ascii_case(at))
        };
        let (values, keeps_any) = (label_values(edit, size), !self.labels.iter().all(|value| is_edited(&value)));
        match self.labels.last().filter(|_| keeps_any) {
            Some(last) => {
                splices.extend(self.labels.iter().filter(is_edited).map(|value| (value.range.clone(), String::new())));
                splices.push((last.range.end..last.range.end, values));
            }
            None => {
                splices.extend(self.labels.iter().map(removal));
                added += &label_property(&values);
            }
        }
        splices.push((self.end_of_properties..self.end_of_properties, added));
    }
}

fn write_children(children: &[(Move, NodeEdit)], has_others: bool, size: Size, out: &mut String) {
    let [open, close] = if has_others || children.len() > 1 { ["\n(", ")"] } else { [""; 2] };
    for (Move { color, point }, child) in children {
        *out += &format!("{open};{}[{}]", ["B", "W"][*color], move_value(*point, size));
        *out += &label_property(&label_values(child, size));
        *out += &comment_property(child.comment.as_deref().unwrap_or_default());
        write_children(&child.children, false, size, out);
        *out += close;
    }
}

fn comment_property(comment: &str) -> String {
    if comment.is_empty() { String::new() } else { format!("C[{}]", escape(comment)) }
}

fn label_values(edit: &NodeEdit, size: Size) -> String {
    let labels = edit.labels.iter().filter(|(_, text)| !text.is_empty());
    labels.map(|(&point, text)| format!("[{}]", label_value(point, text, size))).collect()
}

fn label_property(values: &str) -> String {
    if values.is_empty() { String::new() } else { format!("LB{values}") }
}

/// Makes sorted splices, whose offsets count the decoded text, in the bytes. Encoding that text again would not give
/// back the bytes that are no character.
fn spliced(bytes: &[u8], encoding: &'static Encoding, splices: &[Splice]) -> Result<Vec<u8>> {
    let (mut decoder, mut read, mut decoded) = (encoding.new_decoder(), 0, 0);
    let mut byte_offset = |offset: usize| {
        while decoded < offset {
            decoded += decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false).2;
            read += 1;
        }
        read
    };
    let (mut out, mut copied, mut end_in_text) = (Vec::with_capacity(bytes.len()), 0, 0);
    for (range, text) in splices {
        // A position can come again below itself, after two passes.
        if range.start >= end_in_text {
            out.extend(&bytes[copied..byte_offset(range.start)]);
            out.extend(text::encode(text, encoding)?);
            (copied, end_in_text) = (byte_offset(range.end), range.end);
        }
    }
    out.extend(&bytes[copied..]);
    Ok(out)
}
