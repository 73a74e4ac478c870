//! What a file of the proof format holds.

use anyhow::{Result, ensure};

use crate::game::{Color, Point, Position, Rule, Size};

/// The first word of a proof, and of saved work.
pub(crate) const SIGNATURE: &str = "tengen-proof";
pub(crate) const WORK_SIGNATURE: &str = "tengen-work";
pub(crate) const VERSION: u32 = 1;
/// Only a proof with several offers has this version, so that older programs read all others.
pub(crate) const OFFERS_VERSION: u32 = 2;

/// A node's place in its file, from 0.
pub(crate) type NodeId = u32;

/// The game that a proof is about. From a position it takes the rule and the size, with five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The rule of play.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// How many stones in a row win: the k of an m,n,k game.
    pub in_a_row: u8,
}

impl From<&Position> for Variant {
    fn from(position: &Position) -> Self {
        Self { rule: position.rule(), size: position.size(), in_a_row: 5 }
    }
}

impl Variant {
    /// Rows of 3 or 4, and sides under 5, need freestyle rules.
    pub fn new(rule: Rule, size: Size, in_a_row: u8) -> Result<Self> {
        ensure!((3..=5).contains(&in_a_row), "in-a-row is 3, 4 or 5");
        let is_plain = in_a_row == 5 && !size.is_narrow();
        ensure!(is_plain || rule == Rule::Freestyle, "rows or sides under 5 need freestyle rules, not {rule}");
        Ok(Self { rule, size, in_a_row })
    }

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
    pub(super) heads: Vec<(Option<Point>, usize)>,
    pub(super) answers: Vec<Answer>,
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

/// What a proof says of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// This side wins against every defence.
    Win(Color),
    /// Each side can avoid a loss.
    Draw,
}

impl Claim {
    /// The side that wins, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        if let Self::Win(winner) = self { Some(winner) } else { None }
    }
}

/// A claim, with the start of each strategy that backs it.
#[derive(Clone)]
pub(crate) enum Roots<T> {
    Win(Color, T),
    /// The loser moves first, and each of these wins meets that move with another one.
    Offers(Color, Vec<T>),
    /// How Black avoids a loss, and how White does.
    Draw([T; 2]),
}

impl<T: Clone> Roots<T> {
    pub(crate) fn claim(&self) -> Claim {
        if let Self::Win(winner, _) | Self::Offers(winner, _) = *self { Claim::Win(winner) } else { Claim::Draw }
    }

    pub(crate) fn by_prover(&self) -> Vec<(Color, T)> {
        match self.clone() {
            Self::Win(winner, root) => vec![(winner, root)],
            Self::Offers(winner, roots) => roots.into_iter().map(|root| (winner, root)).collect(),
            Self::Draw(roots) => Color::BOTH.into_iter().zip(roots).collect(),
        }
    }

    pub(crate) fn offers(&self) -> usize {
        if let Self::Offers(_, roots) = self { roots.len() } else { 1 }
    }
}

/// A claim about a position, and an answer to every defence. Whether it holds is for [`Proof::verify`] to say.
pub struct Proof {
    pub(crate) variant: Variant,
    pub(crate) nodes: Nodes,
    pub(crate) position: Position,
    pub(crate) roots: Roots<NodeId>,
}

impl Proof {
    /// The game that it is about.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position that it is about.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What it says of that position.
    pub fn claim(&self) -> Claim {
        self.roots.claim()
    }

    /// How many different winning moves it has against each first move of the loser. For an ordinary proof that is 1.
    pub fn offers(&self) -> usize {
        self.roots.offers()
    }

    /// Its size: how many nodes its file has.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }
}

/// What an unfinished search has proved.
pub(crate) struct Work {
    pub(crate) variant: Variant,
    pub(crate) nodes: Nodes,
    pub(crate) claims: Vec<(Position, Roots<NodeId>)>,
    /// The bytes of its whole lines. A kill can leave part of one more.
    pub(crate) length: u64,
}
