//! Looking up and changing a tree of variations, which may hold a position many times.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::change::{Change, Changes};
use super::find::{Hit, find};
use super::graft::graft_survivors;
use super::page::{BookMove, Page};
use crate::game::{Point, Position, Size, SymmetricKey, Symmetry};
use crate::record::{Edits, Move, MoveValue, NodeEdit, Place, TreeFile};

/// A label, with its point in the wanted orientation and the node at which it is edited.
struct Label {
    point: Point,
    text: String,
    owner: Place,
}

impl Hit {
    fn places(&self) -> impl Iterator<Item = Place> {
        [self.place].into_iter().chain(self.annexes.iter().copied())
    }

    fn labels(&self, file: &TreeFile, size: Size) -> Vec<Label> {
        let own = self.places().flat_map(|place| file.labels_after(place).into_iter().map(move |label| (label, place)));
        let children = self.branches.iter().map(|branch| branch.place).chain(self.annexes.iter().copied());
        let all = own.chain(children.filter_map(|child| Some((file.label_before(child)?, self.place))));
        all.map(|((point, text), owner)| Label { point: self.to_wanted.apply(point, size), text, owner }).collect()
    }

    fn to_file(&self, point: Point, size: Size) -> Point {
        self.to_wanted.inverse().apply(point, size)
    }
}

/// The different comments of these nodes, as one.
fn joined_comments(file: &TreeFile, places: impl Iterator<Item = Place>) -> Option<String> {
    let mut seen = HashSet::new();
    let comments = places.filter_map(|place| file.comment(place)).filter(|comment| seen.insert(comment.clone()));
    comments.reduce(|all, next| all + "\n" + &next)
}

/// Joins what the file says in each place where the position comes.
pub(super) fn look_up(file: &TreeFile, position: &Position) -> Option<Page> {
    let hits = Some(find(file, &[position])).filter(|hits| !hits.is_empty())?;
    let mut page = Page { comment: joined_comments(file, hits.iter().flat_map(Hit::places)), ..Page::default() };
    for Label { point, text, .. } in hits.iter().flat_map(|hit| hit.labels(file, position.size())) {
        page.labels.entry(point).or_insert(text);
    }
    let mut places = HashMap::<_, (usize, Vec<Place>)>::new();
    for branch in hits.iter().flat_map(|hit| &hit.branches) {
        let (index, places) = places.entry(branch.played).or_insert_with(|| {
            let label = branch.played.and_then(|point| page.labels.get(&point)).cloned();
            let value = label.as_deref().and_then(|label| MoveValue::split_label(label).1);
            page.moves.push(BookMove { point: branch.played, label, value, ..BookMove::default() });
            (page.moves.len() - 1, Vec::new())
        });
        page.moves[*index].nodes += branch.nodes;
        places.push(branch.place);
    }
    for (index, places) in places.into_values() {
        page.moves[index].comment = joined_comments(file, places.into_iter());
    }
    Some(page)
}

pub(super) fn delete(file: &mut TreeFile, position: &Position) -> Result<()> {
    let size = position.size();
    let deleted: Vec<_> = find(file, &[position]).into_iter().map(|hit| hit.place).collect();
    let mut edits: Edits =
        deleted.into_iter().map(|place| (place, NodeEdit { is_deleted: true, ..NodeEdit::default() })).collect();
    // SGF keeps a move's label in the node before it.
    let before = |(point, _)| {
        let mut parent = position.clone();
        parent.take_back(point).ok().map(|()| parent)
    };
    let parents: Vec<_> = position.stones().filter(|stone| stone.1 != position.to_move()).filter_map(before).collect();
    for hit in find(file, &parents.iter().collect::<Vec<_>>()) {
        for label in hit.labels(file, size) {
            let mut branches = hit.branches.iter().filter(|branch| branch.played == Some(label.point));
            if branches.any(|branch| edits.contains_key(&branch.place)) {
                edits.entry(label.owner).or_default().labels.insert(hit.to_file(label.point, size), String::new());
            }
        }
    }
    graft_survivors(file, position, &mut edits);
    file.edit(&edits)
}

/// The changes to one position, in the orientation of the first.
struct Group<'a> {
    position: &'a Position,
    changes: Vec<Change>,
}

struct Planner<'a> {
    file: &'a TreeFile,
    /// The groups that the file has no node for, by canonical key.
    homeless: HashMap<u64, Group<'a>>,
    edits: Edits,
}

pub(super) fn change(file: &mut TreeFile, changes: &Changes) -> Result<()> {
    let (mut homeless, mut wanted) = (HashMap::new(), Vec::new());
    for (position, change) in changes {
        let key = SymmetricKey::of(position);
        let group = homeless.entry(key.canonical()).or_insert_with(|| {
            wanted.push(position);
            Group { position, changes: Vec::new() }
        });
        group.changes.push(turned(change, key.onto(&SymmetricKey::of(group.position)), position.size()));
    }
    let hits = find(file, &wanted);
    let home = |hits: &[Hit]| homeless.remove(&SymmetricKey::of(wanted[hits[0].wanted]).canonical());
    let by_position = || hits.chunk_by(|one, other| one.wanted == other.wanted);
    let homed: Vec<_> = by_position().filter_map(home).collect();

    let mut planner = Planner { file, homeless, edits: Edits::new() };
    for (hits, group) in by_position().zip(homed) {
        group.changes.iter().for_each(|change| planner.plan(hits, group.position, change));
    }
    if let Some(group) = planner.homeless.values().min_by_key(|group| group.position.stones().count()) {
        bail!("the library does not hold {}", crate::record::position_string(group.position));
    }
    let edits = planner.edits;
    file.edit(&edits)
}

fn turned(change: &Change, symmetry: Symmetry, size: Size) -> Change {
    let turn = |point| symmetry.apply(point, size);
    match change.clone() {
        Change::Add(played) => Change::Add(played.map(turn)),
        Change::Label(point, text) => Change::Label(turn(point), text),
        Change::Value(point, value, depth) => Change::Value(turn(point), value, depth),
        comment @ Change::Comment(_) => comment,
    }
}

/// Whether two moves lead to one position.
fn is_same_move(key: &SymmetricKey, one: Option<Point>, other: Option<Point>) -> bool {
    key.after(key.to_move, one).canonical() == key.after(key.to_move, other).canonical()
}

impl Planner<'_> {
    /// What is new goes to the first hit. A text is also replaced in every other place that has one.
    fn plan(&mut self, hits: &[Hit], position: &Position, change: &Change) {
        let (key, size, file) = (SymmetricKey::of(position), position.size(), self.file);
        let branches = || hits.iter().flat_map(|hit| hit.branches.iter().map(move |branch| (hit, branch.played)));
        let known = |played| {
            let same = branches().find(|known| known.1 == played);
            same.or_else(|| branches().find(|known| is_same_move(&key, known.1, played)))
        };
        match *change {
            Change::Add(played) if known(played).is_some() => {}
            Change::Comment(ref comment) => {
                let old = hits.iter().flat_map(Hit::places).filter(|&place| file.comment(place).is_some());
                old.for_each(|place| self.edits.entry(place).or_default().comment = Some(String::new()));
                self.edits.entry(hits[0].place).or_default().comment = Some(comment.clone());
            }
            Change::Label(point, _) | Change::Value(point, ..) if self.relabel(hits, size, point, change) => {}
            Change::Label(point, _) | Change::Value(point, ..) if known(Some(point)).is_some() => {
                let (hit, point) =
                    known(Some(point)).and_then(|(hit, played)| Some((hit, played?))).unwrap_or((&hits[0], point));
                if !self.relabel(hits, size, point, change) {
                    self.edits
                        .entry(hit.place)
                        .or_default()
                        .labels
                        .insert(hit.to_file(point, size), relabelled("", change));
                }
            }
            _ => {
                let (hit, to_file) = (&hits[0], hits[0].to_wanted.inverse());
                let mut edit = self.edits.remove(&hit.place).unwrap_or_default();
                let key = SymmetricKey::of(&position.mapped(|point| to_file.apply(point, size)));
                self.add_to(&mut edit, &key, &turned(change, to_file, size));
                self.edits.insert(hit.place, edit);
            }
        }
    }

    /// Changes the labels that a point has already, and tells whether it has any.
    fn relabel(&mut self, hits: &[Hit], size: Size, point: Point, change: &Change) -> bool {
        let mut has_any = false;
        for hit in hits {
            for label in hit.labels(self.file, size).into_iter().filter(|label| label.point == point) {
                let labels = &mut self.edits.entry(label.owner).or_default().labels;
                let text = labels.entry(hit.to_file(point, size)).or_insert(label.text);
                (*text, has_any) = (relabelled(text, change), true);
            }
        }
        has_any
    }

    /// Makes a change that touches nothing in the file. The key and the change are in the file's orientation.
    fn add_to(&mut self, edit: &mut NodeEdit, key: &SymmetricKey, change: &Change) {
        let added =
            |played| edit.children.iter().map(|child| child.0.point).find(|&known| is_same_move(key, known, played));
        match *change {
            Change::Add(played) if added(played).is_some() => {}
            Change::Add(point) => {
                let (mut child, child_key) = (NodeEdit::default(), key.after(key.to_move, point));
                if let Some(Group { position, changes }) = self.homeless.remove(&child_key.canonical()) {
                    let to_file = SymmetricKey::of(position).onto(&child_key);
                    changes.iter().for_each(|change| {
                        self.add_to(&mut child, &child_key, &turned(change, to_file, position.size()))
                    });
                }
                edit.children.push((Move { color: key.to_move, point }, child));
            }
            Change::Comment(ref comment) => edit.comment = Some(comment.clone()),
            Change::Label(point, _) | Change::Value(point, ..) => {
                let text = edit.labels.entry(added(Some(point)).flatten().unwrap_or(point)).or_default();
                *text = relabelled(text, change);
            }
        }
    }
}

fn relabelled(old: &str, change: &Change) -> String {
    match change {
        Change::Label(_, text) => text.clone(),
        Change::Value(_, value, _) if value.may_replace(MoveValue::split_label(old).1) => value.in_label(old),
        _ => old.to_owned(),
    }
}
