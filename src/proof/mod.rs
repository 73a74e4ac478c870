//! Proofs as their files hold them, and the checker. It knows only the plain game, and nothing of any search.
//!
//! `docs/proofs.md` describes the format, and why the checker's shortcuts are sound.

mod check;
mod read;
#[cfg(test)]
pub(crate) mod tests;
mod zone;

pub(crate) use check::check;
pub(crate) use read::{read, read_work};

use crate::game::{Color, Point, Position, Rule, Size};

/// The first word of a proof, and of saved work.
pub(crate) const SIGNATURE: &str = "tengen-proof";
pub(crate) const WORK_SIGNATURE: &str = "tengen-work";
pub(crate) const VERSION: u32 = 1;

/// A node's place in its file, from 0.
pub(crate) type NodeId = u32;

/// The game that a file is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) in_a_row: u8,
}

impl Variant {
    /// The side that has a winning row on the board already.
    pub(crate) fn winner(self, position: &Position) -> Option<Color> {
        position.stones().find(|&(point, _)| position.winning_row(point, self.in_a_row).is_some()).map(|stone| stone.1)
    }
}

/// What the prover says to one move of its opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// `g7:12` is answered by this node.
    Node(Point, NodeId),
    /// `g7=i9` is the mirror image of a move that has a node.
    Mirror(Point, Point),
    /// `g7+g8` are a pair: each is the answer to the other.
    Pair(Point, Point),
    /// `*:12` answers a pass, and every move that is not named.
    Otherwise(NodeId),
}

/// The prover's move, unless the opponent moves first, and its answers to what follows.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(crate) play: Option<Point>,
    pub(crate) answers: &'a [Answer],
}

/// A graph of nodes, each of which refers only to earlier ones.
#[derive(Default)]
pub(crate) struct Nodes {
    /// Each node's move, and where its answers end.
    heads: Vec<(Option<Point>, usize)>,
    answers: Vec<Answer>,
}

impl Nodes {
    pub(crate) fn len(&self) -> usize {
        self.heads.len()
    }

    pub(crate) fn get(&self, id: NodeId) -> Node<'_> {
        let start = id.checked_sub(1).map_or(0, |previous| self.heads[previous as usize].1);
        let (play, end) = self.heads[id as usize];
        Node { play, answers: &self.answers[start..end] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Win(Color, NodeId),
    /// How Black avoids a loss, and how White does.
    Draw([NodeId; 2]),
}

pub(crate) struct Proof {
    pub(crate) variant: Variant,
    pub(crate) nodes: Nodes,
    pub(crate) position: Position,
    pub(crate) claim: Claim,
}

/// What an unfinished search has proved.
pub(crate) struct Work {
    pub(crate) variant: Variant,
    pub(crate) nodes: Nodes,
    pub(crate) claims: Vec<(Position, Claim)>,
    /// The bytes of its whole lines. A kill can leave part of one more.
    pub(crate) length: u64,
}
