//! Finding positions in a tree of variations, in one pass and with no index.

use std::collections::HashMap;

use crate::game::{Point, Position, SymmetricKey, Symmetry};
use crate::record::{Effect, Move, Place, TreeFile, Visit};

/// A node whose position is one of those wanted.
pub(super) struct Hit {
    /// The position's index.
    pub(super) wanted: usize,
    pub(super) place: Place,
    /// Takes the file's points to those of the wanted position.
    pub(super) to_wanted: Symmetry,
    /// Whether the file reaches it by the very same moves.
    is_exact: bool,
    /// The nodes below it that have no move, and so hold more notes on the same position.
    pub(super) annexes: Vec<Place>,
    pub(super) branches: Vec<Branch>,
}

/// A move from a hit.
pub(super) struct Branch {
    pub(super) place: Place,
    /// In the wanted position's orientation.
    pub(super) played: Option<Point>,
    /// The moves of its subtree.
    pub(super) nodes: u64,
}

/// A node on the way from the root.
#[derive(Clone, Copy)]
struct Frame {
    /// `None` beyond the last of the wanted positions.
    key: Option<SymmetricKey>,
    /// A hash of the stones in their order.
    line: u64,
    hit: Option<usize>,
    /// The hit whose latest branch this is.
    branch_of: Option<usize>,
}

fn extended(line: u64, point: Point) -> u64 {
    line.wrapping_mul(1009).wrapping_add(u64::from(point.x) * 31 + u64::from(point.y) + 1)
}

fn line_of(position: &Position) -> u64 {
    position.stones().fold(0, |line, (point, _)| extended(line, point))
}

/// The hits of different positions on one board, by position, and exact ones first.
pub(super) fn find(file: &TreeFile, wanted: &[&Position]) -> Vec<Hit> {
    let Some(size) = wanted.first().map(|position| position.size()) else { return Vec::new() };
    let keys: Vec<_> = wanted.iter().map(|position| (SymmetricKey::of(position), line_of(position))).collect();
    let by_key: HashMap<_, _> = keys.iter().enumerate().map(|(index, (key, _))| (key.canonical(), index)).collect();
    let counts = keys.iter().map(|(key, _)| key.stones);
    let (fewest, most) = (counts.clone().min().unwrap_or(0), counts.max().unwrap_or(0));

    let (mut hits, mut path, mut moves) = (Vec::<Hit>::new(), Vec::<Frame>::new(), 0);
    // While a branch is open, it holds the count of moves at its start.
    let close = |frame: &Frame, hits: &mut [Hit], moves: u64| {
        if let Some(branch) = frame.branch_of.and_then(|hit| hits[hit].branches.last_mut()) {
            branch.nodes = moves - branch.nodes;
        }
    };
    file.walk(wanted[0], |Visit { depth, place, effect }| {
        path.iter().skip(depth).for_each(|frame| close(frame, &mut hits, moves));
        path.truncate(depth);
        let mut frame = Frame { key: None, line: 0, hit: None, branch_of: None };
        match (effect, path.last()) {
            (Effect::Position(position), _) => {
                (frame.key, frame.line) = (Some(SymmetricKey::of(&position)), line_of(&position))
            }
            (Effect::Move(Move { color, point }), Some(parent)) => {
                if let Some(key) = &parent.key {
                    frame.branch_of = parent.hit.filter(|_| color == key.to_move);
                    if let Some(hit) = frame.branch_of.map(|hit| &mut hits[hit]) {
                        let played = point.map(|point| hit.to_wanted.apply(point, size));
                        hit.branches.push(Branch { place, played, nodes: moves });
                    }
                    frame.key = (key.stones < most || point.is_none()).then(|| key.after(color, point));
                    frame.line = point.map_or(parent.line, |point| extended(parent.line, point));
                }
                moves += 1;
            }
            (_, parent) => {
                let annex = Frame { branch_of: None, ..*parent.unwrap_or(&frame) };
                annex.hit.inspect(|&hit| hits[hit].annexes.push(place));
                return path.push(annex);
            }
        }
        if let Some(key) = frame.key.as_ref().filter(|key| key.stones >= fewest)
            && let Some(&wanted) = by_key.get(&key.canonical())
        {
            let (to_wanted, is_exact) = (key.onto(&keys[wanted].0), frame.line == keys[wanted].1);
            frame.hit = Some(hits.len());
            hits.push(Hit { wanted, place, to_wanted, is_exact, annexes: Vec::new(), branches: Vec::new() });
        }
        path.push(frame);
    });
    path.iter().for_each(|frame| close(frame, &mut hits, moves));
    hits.sort_by_key(|hit| (hit.wanted, !hit.is_exact));
    hits
}
