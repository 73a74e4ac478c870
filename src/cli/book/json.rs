//! A library's page as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::view::{Reached, View};
use crate::book::{BookMove, MoveValue, Tally};
use crate::cli::score::{move_name, rounded};
use crate::record;

#[derive(Serialize)]
pub(super) struct PageRecord<'a> {
    position: String,
    rule: &'static str,
    rule_assumed: bool,
    size: String,
    to_move: String,
    found: bool,
    comment: Option<&'a str>,
    labels: BTreeMap<String, &'a str>,
    moves: Vec<MoveRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<DatabaseRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<&'a [Reached]>,
}

#[derive(Serialize)]
struct MoveRecord {
    r#move: String,
    label: Option<String>,
    comment: Option<String>,
    nodes: u64,
    value: Option<String>,
    win_rate: Option<f64>,
    proved: bool,
    #[serde(flatten)]
    tally: Option<TallyRecord>,
}

#[derive(Serialize)]
struct TallyRecord {
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    score: Option<f64>,
}

/// The fields as the file has them.
#[derive(Serialize)]
struct DatabaseRecord {
    label: String,
    value: i16,
    depth: i16,
    bound: i16,
    shown: String,
}

pub(super) fn record<'a>(view: &'a View) -> PageRecord<'a> {
    let View { book, position, page, games, .. } = view;
    let labels = page.iter().flat_map(|page| &page.labels);
    PageRecord {
        position: record::position_string(position),
        rule: position.rule().name(),
        rule_assumed: book.is_rule_assumed,
        size: position.size().to_string(),
        to_move: position.to_move().to_string(),
        found: page.is_some(),
        comment: page.as_ref().and_then(|page| page.comment.as_deref()),
        labels: labels.map(|(point, label)| (point.to_string(), label.as_str())).collect(),
        moves: view.moves().into_iter().map(move_record).collect(),
        record: book.record(position).map(|record| DatabaseRecord {
            label: record.letter().map_or(record.label.to_string(), |_| char::from(record.label as u8).into()),
            value: record.value,
            depth: record.depth(),
            bound: record.bound(),
            shown: record.shown(),
        }),
        games: view.has_statistics().then_some(games),
    }
}

fn move_record((known, tally): (BookMove, Option<Tally>)) -> MoveRecord {
    let BookMove { point, label, comment, value, nodes } = known;
    let tally_record = |tally @ Tally { games, wins, draws, losses }| TallyRecord {
        games,
        wins,
        draws,
        losses,
        score: tally.score().map(rounded),
    };
    MoveRecord {
        r#move: move_name(point),
        label,
        comment,
        nodes,
        value: value.map(|value| value.to_string()),
        win_rate: value.map(|value| rounded(value.win_rate())),
        proved: value.is_some_and(MoveValue::is_proved),
        tally: tally.map(tally_record),
    }
}
