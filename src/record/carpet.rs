//! A proof, unfolded into the tree that players call a carpet: one move against every defence.

use std::collections::HashSet;
use std::io::BufRead;

use anyhow::{Context, Result};

use super::tree::{Move, NodeId, Note};
use super::{Entry, Game};
use crate::game::{Color, Point, Position};
use crate::proof::{self, Answer, Claim, Proof};
use crate::random::Random;

/// A small proof can unfold beyond any memory. This many moves take 3 GB, and make a RenLib file of 500 MB.
const MOST_MOVES: usize = 250_000_000;
/// A part with fewer moves is repeated rather than called a transposition.
const SMALL_PART: f64 = 40.0;

/// One game for a win or for each of its offers, and one for each side in a draw.
pub(super) fn read(reader: impl BufRead, is_main_line_enough: bool) -> Result<Vec<Entry>> {
    let proof = Proof::read(reader)?;
    let most_replies = if is_main_line_enough { 1 } else { usize::MAX };
    let unfolded = |(prover, root)| carpet(&proof, prover, root, MOST_MOVES, most_replies);
    let carpets = proof.roots.by_prover().into_iter().map(unfolded);
    Ok(carpets.zip(1..).map(|(game, number)| Entry { number: Some(number), ..Entry::whole(game) }).collect())
}

/// Leaves out ever larger parts at the ends of the lines until the rest fits.
fn carpet(proof: &Proof, prover: Color, root: proof::NodeId, most_moves: usize, most_replies: usize) -> Result<Game> {
    let (sizes, mut cut) = (unfolded_sizes(proof), 0.0);
    loop {
        let (game, position) = (Game::from_position(&proof.position), proof.position.clone());
        let start = game.tree.main_line().last().unwrap_or(NodeId::ROOT);
        let (seen, room) = (HashSet::new(), most_moves);
        let mut unfolder =
            Unfolder { proof, prover, sizes: &sizes, cut, game, position, key: 0, seen, room, most_replies };
        match proof.position.to_move() == prover {
            true => unfolder.provers_turn(start, root)?,
            false => unfolder.opponents_turn(start, root)?,
        }
        if unfolder.room > 0 {
            let claim = if proof.claim() == Claim::Draw { "does not lose" } else { "wins" };
            let marks = if cut > 0.0 { " After a marked move, only the proof holds the rest." } else { "" };
            let (side, row) = (["Black", "White"][prover], proof.variant.in_a_row);
            let legend = format!("{side} {claim} at {row} in a row.\nAny pass stands for every other move.{marks}");
            unfolder.game.tree.annotate(NodeId::ROOT, Note::Comment, &legend)?;
            unfolder.game.tree.sort_notes();
            return Ok(unfolder.game);
        }
        cut = f64::max(16.0, cut * cut.sqrt());
    }
}

/// For each node, the moves that it would have as a tree.
pub(crate) fn unfolded_sizes(proof: &Proof) -> Vec<f64> {
    let mut sizes = Vec::with_capacity(proof.nodes.len());
    for id in 0..proof.nodes.len() {
        let below = proof.nodes.get(id as proof::NodeId).answers.iter().map(|answer| match *answer {
            Answer::Node(_, next) | Answer::Otherwise(next) => 1.0 + sizes[next as usize],
            Answer::Mirror(..) | Answer::Pair(..) => 1.0,
        });
        sizes.push(below.sum::<f64>() + 1.0);
    }
    sizes
}

/// It recurses, but no deeper than the board has points.
struct Unfolder<'a> {
    proof: &'a Proof,
    prover: Color,
    sizes: &'a [f64],
    /// Parts up to this size show only their first move.
    cut: f64,
    game: Game,
    position: Position,
    /// Of the stones played since the start.
    key: u64,
    seen: HashSet<(proof::NodeId, u64)>,
    /// How many more moves and labels fit.
    room: usize,
    /// How many replies to each move are followed, the longest first.
    most_replies: usize,
}

impl Unfolder<'_> {
    fn provers_turn(&mut self, parent: NodeId, id: proof::NodeId) -> Result<()> {
        if self.position.empty_points().next().is_none() {
            return Ok(());
        }
        let point = self.proof.nodes.get(id).play.filter(|&point| self.position.is_empty_at(point));
        let point = point.with_context(|| format!("node {} has no legal move, so the proof does not hold", id + 1))?;
        let (node, size) = (self.add(parent, None, self.prover, Some(point)), self.sizes[id as usize]);
        self.toggle(point, self.prover)?;
        if self.position.winning_row(point, self.proof.variant.in_a_row).is_none() {
            if size <= self.cut {
                self.game.tree.mark(node);
            } else if size > SMALL_PART && !self.seen.insert((id, self.key)) {
                self.game.tree.annotate(node, Note::Comment, "Transposes.")?;
            } else {
                self.opponents_turn(node, id)?;
            }
        }
        self.toggle(point, self.prover)
    }

    fn opponents_turn(&mut self, parent: NodeId, id: proof::NodeId) -> Result<()> {
        let (mut replies, mut otherwise) = (Vec::new(), None);
        for (&answer, number) in self.proof.nodes.get(id).answers.iter().zip(1..) {
            match answer {
                Answer::Node(point, next) if self.is_legal_reply(point) => replies.push((Some(point), next)),
                Answer::Node(..) => {}
                Answer::Mirror(point, image) => self.label(parent, point, &format!("={image}"))?,
                Answer::Pair(first, second) => {
                    [first, second].into_iter().try_for_each(|point| self.label(parent, point, &number.to_string()))?;
                }
                Answer::Otherwise(next) => otherwise = Some(next),
            }
        }
        replies.sort_by(|a, b| self.sizes[b.1 as usize].total_cmp(&self.sizes[a.1 as usize]));
        // Nobody needs to be shown that a four makes five.
        let pass = otherwise.filter(|&next| replies.is_empty() || self.sizes[next as usize] > 1.0);
        let mut last = None;
        for (point, next) in replies.into_iter().chain(pass.map(|next| (None, next))).take(self.most_replies) {
            if self.room == 0 {
                break;
            }
            let node = self.add(parent, last, !self.prover, point);
            point.map_or(Ok(()), |point| self.toggle(point, !self.prover))?;
            self.provers_turn(node, next)?;
            point.map_or(Ok(()), |point| self.toggle(point, !self.prover))?;
            last = Some(node);
        }
        Ok(())
    }

    fn is_legal_reply(&self, point: Point) -> bool {
        self.position.is_empty_at(point) && self.position.foul_for(!self.prover, point).is_none()
    }

    fn add(&mut self, parent: NodeId, last_child: Option<NodeId>, color: Color, point: Option<Point>) -> NodeId {
        let node = self.game.tree.add_child(parent, last_child);
        self.game.tree.set_move(node, Move { color, point });
        self.room = self.room.saturating_sub(1);
        node
    }

    fn label(&mut self, node: NodeId, point: Point, text: &str) -> Result<()> {
        self.room = self.room.saturating_sub(1);
        self.game.tree.annotate(node, Note::Label(point), text)
    }

    fn toggle(&mut self, point: Point, color: Color) -> Result<()> {
        self.key ^= Random::new(u64::from_le_bytes([point.x, point.y, color as u8, 0, 0, 0, 0, 0])).next_u64();
        match self.position.is_empty_at(point) {
            true => Ok(self.position.place(point, color)?),
            false => Ok(self.position.take_back(point)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::proof::tests::{parsed, proof_of};

    /// The moves, the marked ones among them, and the lines that end with neither a mark, a comment nor a win.
    fn census(game: &Game, node: NodeId, position: &Position) -> [usize; 3] {
        let mut position = position.clone();
        let played = game.tree.move_at(node).and_then(|played| played.point.zip(Some(played.color)));
        played.inspect(|&(point, color)| position.place(point, color).unwrap());
        let has_won = played.is_some_and(|(point, _)| position.winning_row(point, 5).is_some());
        let is_marked = game.tree.is_marked(node);
        let goes_on = game.tree.children(node).next().is_some() || game.tree.comment(node).is_some();
        let own = [1, usize::from(is_marked), usize::from(!has_won && !is_marked && !goes_on)];
        let below = game.tree.children(node).map(|child| census(game, child, &position));
        below.fold(own, |sum, part| std::array::from_fn(|index| sum[index] + part[index]))
    }

    #[test]
    fn every_line_ends_in_five_unless_the_carpet_has_to_be_cut() {
        let proof = parsed(&proof_of(Rule::Freestyle, "h8h9i9a1"));
        let proof::Roots::Win(prover, root) = proof.roots else { panic!("it is a win") };
        let empty = Position::new(Rule::Freestyle, proof.variant.size);
        let [whole, marked, loose] =
            census(&carpet(&proof, prover, root, MOST_MOVES, usize::MAX).unwrap(), NodeId::ROOT, &empty);
        assert_eq!((marked, loose), (0, 0));
        let [moves, marked, loose] =
            census(&carpet(&proof, prover, root, whole / 3, usize::MAX).unwrap(), NodeId::ROOT, &empty);
        assert!(moves < whole / 2 && marked > 0 && loose == 0, "{moves} of {whole}, {marked} marked, {loose} loose");
    }
}
