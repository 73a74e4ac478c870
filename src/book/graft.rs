//! Saving what a deletion would take from another order of moves.
//!
//! A merged tree holds a position's continuation once, and any other move into it ends its line. If the place that has
//! the continuation is deleted, it moves to one of those ends.

use std::collections::{HashMap, HashSet};

use crate::game::{Position, Size, SymmetricKey};
use crate::record::{Edits, Effect, Move, NodeEdit, Place, TreeFile, Visit};

#[derive(Clone, Copy)]
struct Node {
    place: Place,
    key: SymmetricKey,
    is_deleted: bool,
}

/// Shows each move that is deleted or could lead below the deleted position, after the node that it follows.
fn walk(file: &TreeFile, deleted: &Position, edits: &Edits, mut visit: impl FnMut(&Node, Move, &Node)) {
    let (mut path, stones) = (Vec::<Node>::new(), SymmetricKey::of(deleted).stones);
    file.walk(deleted, |Visit { depth, place, effect }| {
        path.truncate(depth);
        let is_deleted = path.last().is_some_and(|parent| parent.is_deleted)
            || edits.get(&place).is_some_and(|edit| edit.is_deleted);
        let node = match (effect, path.last()) {
            (Effect::Move(played), Some(parent)) => {
                let node = Node { place, key: parent.key.after(played.color, played.point), is_deleted };
                if node.key.stones > stones {
                    visit(parent, played, &node);
                }
                node
            }
            (Effect::Position(position), _) => Node { place, key: SymmetricKey::of(&position), is_deleted },
            (_, parent) => {
                parent.copied().unwrap_or(Node { place, key: SymmetricKey::empty(deleted.size()), is_deleted })
            }
        };
        path.push(node);
    });
}

/// Adds to the edits that delete a position.
pub(super) fn graft_survivors(file: &TreeFile, deleted: &Position, edits: &mut Edits) {
    // Mostly there is nothing to save, which the keys alone can tell.
    let (mut lost, mut ends) = (HashSet::new(), Vec::new());
    walk(file, deleted, edits, |parent, _, _| lost.extend(parent.is_deleted.then(|| parent.key.canonical())));
    if lost.is_empty() {
        return;
    }
    let mut kept = HashSet::new();
    walk(file, deleted, edits, |parent, _, node| {
        if !node.is_deleted {
            kept.extend(Some(parent.key.canonical()).filter(|key| lost.contains(key)));
            ends.extend(lost.contains(&node.key.canonical()).then_some(*node));
        }
    });
    ends.retain(|end| !kept.contains(&end.key.canonical()));
    if ends.is_empty() {
        return;
    }
    let mut grafter = Grafter { file, size: deleted.size(), branches: HashMap::new() };
    walk(file, deleted, edits, |parent, played, node| {
        if parent.is_deleted && !kept.contains(&parent.key.canonical()) {
            grafter.branches.entry(parent.key.canonical()).or_default().push((*parent, played, node.place));
        }
    });
    for end in ends {
        grafter.continue_at(edits.entry(end.place).or_default(), &end.key);
    }
}

struct Grafter<'a> {
    file: &'a TreeFile,
    size: Size,
    /// By position, each deleted move from it: the node before it, and its own place.
    branches: HashMap<u64, Vec<(Node, Move, Place)>>,
}

impl Grafter<'_> {
    fn continue_at(&mut self, edit: &mut NodeEdit, key: &SymmetricKey) {
        for (parent, Move { color, point }, place) in self.branches.remove(&key.canonical()).unwrap_or_default() {
            let (symmetry, size) = (parent.key.onto(key), self.size);
            let labels = self.file.labels_after(parent.place).into_iter().chain(self.file.label_before(place));
            edit.labels.extend(labels.map(|(point, text)| (symmetry.apply(point, size), text)));
            edit.comment = edit.comment.take().or(self.file.comment(parent.place));
            let played = Move { color, point: point.map(|point| symmetry.apply(point, size)) };
            if edit.children.iter().all(|child| child.0 != played) {
                let mut child = NodeEdit { comment: self.file.comment(place), ..NodeEdit::default() };
                self.continue_at(&mut child, &key.after(color, played.point));
                edit.children.push((played, child));
            }
        }
    }
}
