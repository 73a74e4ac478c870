//! Many small searches that share the limits of one move.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::budget::Budget;
use crate::engine::{Analysis, Engine, Line, Score};
use crate::game::{Error, Point, Position};
use crate::limits::Limits;

/// A choice takes one part in this many of the game's clock.
const CLOCK_PARTS: u32 = 12;
/// Kept back from a move's time, besides a fifth of it, because the last search may overrun.
const MARGIN: Duration = Duration::from_millis(10);
/// One candidate in this many goes on to the next round.
const CUT: usize = 4;
/// The most nodes for a candidate in the first round, so that a long search that is stopped early has seen them all.
const GLANCE: u64 = 20_000;

/// An engine, with an account of what its searches have spent.
pub(super) struct SubSearch<'a> {
    engine: &'a mut Engine,
    whole: Budget<'a>,
    nodes: u64,
    report: &'a mut dyn FnMut(u64),
}

impl<'a> SubSearch<'a> {
    /// Also returns all that may be spent. `report` is given the nodes so far after each search.
    pub(super) fn start(
        engine: &'a mut Engine,
        limits: &Limits,
        stop: &'a AtomicBool,
        report: &'a mut dyn FnMut(u64),
    ) -> (Self, Budget<'a>) {
        let of_turn = limits.turn_time.map(|time| (time - time / 5).saturating_sub(MARGIN));
        let time = [limits.time, of_turn, limits.time_left.map(|left| left / CLOCK_PARTS)].into_iter().flatten().min();
        let whole = Budget { time: time.unwrap_or(Duration::MAX), ..Budget::start(limits, stop) };
        (Self { engine, whole, nodes: 0, report }, whole)
    }

    /// The analysis, with the nodes and time of all the searches.
    pub(super) fn total(&self, analysis: Analysis) -> Analysis {
        Analysis { nodes: self.nodes, elapsed: self.whole.elapsed(), ..analysis }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// One of so many equal parts of what is left.
    pub(super) fn share<'b>(&self, budget: Budget<'b>, parts: usize) -> Budget<'b> {
        budget.share(self.nodes, parts)
    }

    /// The best `lines` of these moves, or of all moves if none is given.
    pub(super) fn best(
        &mut self,
        position: &Position,
        moves: &[Point],
        lines: usize,
        budget: Budget,
    ) -> Result<Analysis, Error> {
        let limits = Limits {
            depth: budget.depth,
            nodes: Some(budget.nodes.saturating_sub(self.nodes).max(1)),
            time: Some(budget.time.saturating_sub(budget.elapsed())),
            clock: budget.clock,
            lines,
            root_moves: moves.to_vec(),
            ..Limits::default()
        };
        let analysis = self.engine.analyze_with(position, &limits, budget.stop, |_| {})?;
        self.nodes += analysis.nodes;
        (self.report)(self.nodes);
        Ok(analysis)
    }

    /// The line that starts with these moves, scored for the side that makes the first.
    pub(super) fn follow(&mut self, position: &Position, moves: &[Point], budget: Budget) -> Result<Analysis, Error> {
        let next = position.after_all(moves)?;
        let (line, analysis) = match next.outcome() {
            Some(outcome) => {
                let won = |winner| if winner == next.to_move() { Score::Win(0) } else { Score::Loss(0) };
                let line = Line { score: outcome.winner().map_or(Score::Estimate(0), won), moves: Vec::new() };
                (line, self.best(position, &moves[..1], 1, Budget { nodes: 0, ..budget })?)
            }
            None => {
                let mut analysis = self.best(&next, &[], 1, budget)?;
                (analysis.lines.remove(0), analysis)
            }
        };
        let score = moves.iter().fold(line.score, |score, _| score.one_ply_earlier());
        Ok(Analysis { lines: vec![Line { score, moves: [moves, &line.moves].concat() }], ..analysis })
    }

    /// The candidate to which `judge` gives the least cost, with its analysis. Ties go to the earlier one.
    ///
    /// All get a glance, as far as half the budget allows, and the best go on to longer searches, round by round.
    pub(super) fn sift<C>(
        &mut self,
        mut candidates: Vec<C>,
        budget: Budget,
        mut judge: impl FnMut(&mut Self, &C, Budget) -> Result<(i32, Analysis), Error>,
    ) -> Result<(C, Analysis), Error> {
        let mut leader = None;
        let mut most_nodes = GLANCE;
        loop {
            let count = candidates.len();
            let rounds_left = 1 + count.saturating_sub(1).max(1).ilog(CUT) as usize;
            let round = self.share(budget, rounds_left);
            let cutoff = if leader.is_none() { self.share(budget, rounds_left.min(2)) } else { budget };
            let mut judged = Vec::new();
            for (index, candidate) in candidates.iter().enumerate() {
                if (index > 0 || leader.is_some()) && cutoff.is_spent(self.nodes) {
                    break;
                }
                let mut share = self.share(round, count - index);
                if rounds_left > 1 {
                    share.nodes = share.nodes.min(self.nodes + most_nodes);
                }
                let (cost, analysis) = judge(self, candidate, share)?;
                judged.push((cost, index, analysis));
            }
            // A round that was cut short knows less than the one before it.
            if let Some(analysis) = leader.filter(|_| judged.len() < count) {
                return Ok((candidates.swap_remove(0), analysis));
            }
            judged.sort_by_key(|&(cost, ..)| cost);
            let mut entrants: Vec<_> = candidates.into_iter().map(Some).collect();
            let kept = judged.iter().take(count.div_ceil(CUT));
            candidates = kept.filter_map(|&(_, index, _)| entrants[index].take()).collect();
            let (.., analysis) = judged.into_iter().next().ok_or(Error::NoMove)?;
            if candidates.len() == 1 {
                return Ok((candidates.swap_remove(0), analysis));
            }
            leader = Some(analysis);
            most_nodes *= CUT as u64;
        }
    }
}
