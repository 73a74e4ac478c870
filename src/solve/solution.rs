//! What the solver tells its caller.

use std::io::{self, Write};
use std::time::Duration;

use super::strategy::Strategy;
use super::write::write_proof;
use crate::game::{Point, Position};
use crate::proof::{Claim, Roots, Variant};

/// How far the solver has got.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Positions visited.
    pub nodes: u64,
    /// How many positions are known to be won that were hard enough to save.
    pub wins: usize,
    /// The line that is being worked on.
    pub(crate) line: Vec<Exchange>,
}

#[derive(Clone, Debug)]
pub(crate) struct Exchange {
    /// The attacker's move, unless the defender moves first.
    pub(crate) play: Option<Point>,
    /// The hardest reply to it. `None` is a pass.
    pub(crate) reply: Option<Point>,
    /// How many replies are still without an answer.
    pub(crate) open: usize,
}

/// What the solver found out about a position.
pub struct Solution {
    /// Positions visited.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
    /// If nothing was proved, the positions that the likeliest proof still needs. That may be the position itself.
    pub open: Vec<Position>,
    pub(crate) variant: Variant,
    pub(crate) position: Position,
    pub(super) proved: Option<Roots<Strategy>>,
}

impl Solution {
    /// What was proved, or `None` if the solver gave up first.
    pub fn claim(&self) -> Option<Claim> {
        self.proved.as_ref().map(Roots::claim)
    }

    /// How many winning answers it has to each move of the loser: 1, unless [`Solver::set_offers`](super::Solver::set_offers) was met.
    pub fn offers(&self) -> usize {
        self.proved.as_ref().map_or(1, Roots::offers)
    }

    /// The mover's best move and what follows, as far as the proof names the replies.
    pub fn main_line(&self) -> Vec<Point> {
        let strategy = match &self.proved {
            Some(Roots::Win(_, strategy)) => strategy,
            Some(Roots::Offers(_, strategies)) => &strategies[0],
            Some(Roots::Draw(strategies)) => &strategies[self.position.to_move()],
            None => return Vec::new(),
        };
        strategy.main_line(|point| !self.position.is_empty_at(point))
    }

    /// Writes the text that [`Proof::read`](crate::proof::Proof::read) reads, and returns how many nodes it has.
    /// It fails if nothing was proved.
    pub fn write_proof(&self, mut out: impl Write) -> io::Result<u32> {
        let proved = self.proved.as_ref().ok_or_else(|| io::Error::other("nothing was proved"))?;
        write_proof(&mut out, self.variant, &self.position, proved)
    }
}
