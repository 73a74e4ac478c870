//! Looking a position up in a proof, by following only the moves that the position has stones for.

use std::collections::{BTreeSet, HashSet};

use super::page::{BookMove, Page};
use crate::game::{Color, Point, Position, Symmetry};
use crate::proof::{Answer, Claim, NodeId, Proof};
use crate::record::{MoveValue, unfolded_sizes};

/// It takes the proof's word, and checks nothing.
pub(super) fn look_up(proof: &Proof, position: &Position) -> Option<Page> {
    let start = &proof.position;
    let symmetries = Symmetry::all(start.size()).filter(|_| start.size() == position.size());
    let starts = symmetries.filter(|symmetry| {
        start.stones().all(|(point, color)| position.stone_at(symmetry.apply(point, start.size())) == Some(color))
    });
    let mut tries = starts.flat_map(|symmetry| proof.roots.by_prover().into_iter().map(move |root| (symmetry, root)));
    tries.find_map(|(symmetry, (prover, root))| {
        let played: Vec<_> = start.stones().map(|(point, _)| symmetry.apply(point, start.size())).collect();
        let left = position.stones().map(|stone| stone.0).filter(|point| !played.contains(point)).collect();
        let mut trail = Trail { proof, position, prover, left, seen: HashSet::new() };
        let (node, symmetry) = trail.follow(root, start.to_move(), symmetry)?;
        Some(trail.page(node, symmetry))
    })
}

/// Each symmetry here takes the proof's points to the position's.
struct Trail<'a> {
    proof: &'a Proof,
    position: &'a Position,
    prover: Color,
    /// The stones that are yet to be played.
    left: BTreeSet<Point>,
    seen: HashSet<(NodeId, Color, Symmetry, BTreeSet<Point>)>,
}

impl Trail<'_> {
    /// The node that holds once all the stones are played.
    fn follow(&mut self, id: NodeId, mover: Color, symmetry: Symmetry) -> Option<(NodeId, Symmetry)> {
        if self.left.is_empty() && mover == self.position.to_move() {
            return Some((id, symmetry));
        } else if !self.seen.insert((id, mover, symmetry, self.left.clone())) {
            return None;
        }
        let size = self.position.size();
        let moves: Vec<_> = match mover == self.prover {
            true => vec![(Some(symmetry.apply(self.proof.nodes.get(id).play?, size)), id, symmetry)],
            false => {
                let own = self.left.iter().copied().filter(|&point| self.position.stone_at(point) == Some(mover));
                let answer =
                    |played| self.answer(id, played, symmetry).map(|(next, symmetry)| (played, next, symmetry));
                own.map(Some).chain([None]).filter_map(answer).collect()
            }
        };
        moves.into_iter().find_map(|(played, next, symmetry)| {
            let is_due = |point| self.position.stone_at(point) == Some(mover) && self.left.remove(&point);
            let found = played.is_none_or(is_due).then(|| self.follow(next, !mover, symmetry))?;
            self.left.extend(played.filter(|_| found.is_none()));
            found
        })
    }

    /// The node that answers a reply.
    fn answer(&self, id: NodeId, played: Option<Point>, symmetry: Symmetry) -> Option<(NodeId, Symmetry)> {
        let (answers, size) = (self.proof.nodes.get(id).answers, self.position.size());
        let in_proof = played.map(|point| symmetry.inverse().apply(point, size));
        let node_for = |wanted| {
            answers.iter().find_map(|&answer| match answer {
                Answer::Node(point, next) if Some(point) == wanted => Some(next),
                Answer::Otherwise(next) if wanted.is_none() => Some(next),
                _ => None,
            })
        };
        let image = answers.iter().find_map(|&answer| match answer {
            Answer::Mirror(point, image) if Some(point) == in_proof => Some(image),
            _ => None,
        });
        let Some(image) = image else { return Some((node_for(in_proof).or_else(|| node_for(None))?, symmetry)) };
        let mut so_far = self.position.clone();
        self.left.iter().try_for_each(|&point| so_far.take_back(point)).ok()?;
        let mirror = Symmetry::keeping(&so_far)
            .find(|mirror| Some(mirror.apply(symmetry.apply(image, size), size)) == played)?;
        Some((node_for(Some(image))?, symmetry.then(mirror)))
    }

    fn page(&self, id: NodeId, symmetry: Symmetry) -> Page {
        let (node, sizes, mut page) = (self.proof.nodes.get(id), unfolded_sizes(self.proof), Page::default());
        let turned = |point| symmetry.apply(point, self.position.size());
        let won = if self.proof.claim() == Claim::Draw { MoveValue::Draw } else { MoveValue::Win(None) };
        let known = |point, value, nodes: f64| BookMove {
            point,
            value: Some(value),
            nodes: nodes as u64,
            ..BookMove::default()
        };
        if self.proof.variant.winner(self.position).is_some() {
            return page;
        } else if self.position.to_move() == self.prover {
            page.moves.extend(node.play.map(|point| known(Some(turned(point)), won, sizes[id as usize])));
            return page;
        }
        for (&answer, number) in node.answers.iter().zip(1..) {
            let (played, label) = match answer {
                Answer::Node(point, _) => (Some(turned(point)), None),
                Answer::Mirror(point, image) => (Some(turned(point)), Some(format!("={}", turned(image)))),
                Answer::Otherwise(_) => (None, None),
                Answer::Pair(first, second) => {
                    page.labels.extend([first, second].map(|point| (turned(point), format!("{number}"))));
                    continue;
                }
            };
            let next =
                self.answer(id, played, symmetry).filter(|_| played.is_none_or(|point| self.position.is_legal(point)));
            let Some((next, _)) = next else { continue };
            page.labels.extend(played.zip(label.clone()));
            let comment = played.is_none().then(|| "It stands for every other move.".to_owned());
            page.moves.push(BookMove {
                label,
                comment,
                ..known(played, won.one_ply_earlier(), 1.0 + sizes[next as usize])
            });
        }
        page.moves.sort_by_key(|known| std::cmp::Reverse((known.point.is_some(), known.nodes)));
        page
    }
}
