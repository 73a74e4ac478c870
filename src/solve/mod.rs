//! The solver. It finds strategies and writes them as proofs, which `proof` checks without any of this code.

mod archive;
mod attack;
mod budget;
mod builder;
mod contest;
mod crew;
mod fours;
mod memory;
mod mnk;
mod plan;
mod strategy;
#[cfg(test)]
mod tests;
mod threats;
mod worker;
mod write;
mod zone;

use anyhow::Result;

pub(crate) use archive::Archive;
pub(crate) use mnk::is_mnk;
pub(crate) use write::write_proof;

use crate::engine::Limits;
use crate::game::{Color, Point, Position};
use budget::Account;
use contest::Contest;
use strategy::Strategy;

pub(crate) struct Settings {
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
    pub(crate) hash_bytes: usize,
}

pub(crate) enum Verdict {
    Win(Color, Strategy),
    /// How Black avoids a loss, and how White does.
    Draw([Strategy; 2]),
}

#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) nodes: u64,
    /// How many positions are known to be won that were hard enough to save.
    pub(crate) wins: usize,
    /// The line that is being worked on.
    pub(crate) line: Vec<Step>,
}

pub(crate) struct Step {
    /// The attacker's move, unless the defender moves first.
    pub(crate) play: Option<Point>,
    /// The hardest reply to it. `None` is a pass.
    pub(crate) reply: Option<Point>,
    /// How many replies are still without an answer.
    pub(crate) open: usize,
}

pub(crate) struct Solution {
    pub(crate) verdict: Option<Verdict>,
    pub(crate) nodes: u64,
    /// Without a verdict, the positions that the likeliest proof still needs. That may be the position itself.
    pub(crate) open: Vec<Position>,
}

pub(crate) fn solve(
    position: &Position,
    archive: &mut Archive,
    settings: &Settings,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Solution> {
    let account = Account::open(&settings.limits);
    if is_mnk(archive.variant(), position) {
        let verdict = mnk::solve(position, archive.variant().in_a_row, settings, &account, report);
        return Ok(Solution::new(position, verdict, Vec::new(), &account));
    }
    let contest = crew::run(Contest::new(position, archive), settings, &account, report);
    let open = contest.open_positions();
    Ok(Solution::new(position, contest.ending.transpose()?, open, &account))
}

impl Solution {
    fn new(position: &Position, verdict: Option<Verdict>, open: Vec<Position>, account: &Account) -> Self {
        let open = match verdict {
            Some(_) => Vec::new(),
            None if open.is_empty() => vec![position.clone()],
            None => open,
        };
        Self { verdict, nodes: account.nodes(), open }
    }
}

impl Verdict {
    /// The mover's best move and what follows, as far as the proof names the replies.
    pub(crate) fn main_line(&self, position: &Position) -> Vec<Point> {
        let strategy = match self {
            Self::Win(_, strategy) => strategy,
            Self::Draw(strategies) => &strategies[position.to_move()],
        };
        strategy.main_line(|point| !position.is_empty_at(point))
    }
}
