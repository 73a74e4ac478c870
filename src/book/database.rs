//! Looking up and changing a position database.

use std::collections::HashMap;

use anyhow::Result;

use super::change::{Change, Changes};
use super::page::{BookMove, Page};
use crate::game::{Position, SymmetricKey};
use crate::record::{Database, Graph, Record};

/// A move is known if it has a record or a mark, and so are its mirror images. The best come first.
pub(super) fn look_up(database: &Database, graph: &Graph, position: &Position) -> Option<Page> {
    let (labels, mut sizes) = (database.marks(position), HashMap::new());
    let known = position.empty_points().filter_map(|point| {
        let next = position.after(Some(point)).ok()?;
        let (record, mark) = (database.get(&next), labels.get(&point).cloned());
        let value = record.and_then(Record::move_value);
        let tag = record.filter(|_| value.is_none()).map(Record::shown).filter(|tag| !tag.is_empty());
        (record.is_some() || mark.is_some()).then(|| BookMove {
            point: Some(point),
            label: mark.or(tag),
            comment: record.and_then(|record| database.comment(record)),
            value,
            nodes: *sizes.entry(SymmetricKey::of(&next).canonical()).or_insert_with(|| graph.count_from(&next) as u64),
        })
    });
    let mut moves: Vec<_> = known.collect();
    moves.sort_by_key(|known| std::cmp::Reverse((known.value.map(|value| value.score().as_number()), known.nodes)));
    let own = database.get(position);
    let is_held = own.is_some() || !moves.is_empty() || position.stones().next().is_none();
    is_held.then(|| Page { comment: own.and_then(|record| database.comment(record)), labels, moves })
}

pub(super) fn change(database: &mut Database, changes: &Changes) -> Result<()> {
    for (position, change) in changes {
        match change {
            Change::Add(played) => _ = database.entry(&position.after(*played)?)?,
            Change::Comment(comment) => database.set_comment(position, comment)?,
            Change::Label(point, label) => database.set_mark(position, *point, label)?,
            Change::Value(point, value, depth) => {
                let record = database.entry(&position.after(Some(*point))?)?;
                if value.may_replace(record.move_value()) {
                    record.set_move_value(*value, (*depth).max(record.depth().max(0) as u32));
                }
            }
        }
    }
    Ok(())
}
