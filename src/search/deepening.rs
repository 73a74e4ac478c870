//! Iterative deepening at the root: aspiration windows, several best lines, and when to stop.

use std::sync::Arc;

use super::alpha_beta::RootNode;
use super::pv::RootLine;
use super::time::TimeManager;
use super::value::{INFINITY, Value, is_loss, is_proven, is_win, plies_to_five};
use super::{ONE_PLY, Params, Search};
use crate::board::{Board, CellSet};
use crate::budget::Budget;
use crate::contempt::Contempt;
use crate::eval::Network;

const MAX_DEPTH: u32 = 100;
/// The least search for a quicker win than one that is to be announced.
const SHORTENING_NODES: u64 = 30_000;

/// What is asked of a search.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) board: &'a Board,
    pub(crate) network: &'a Arc<Network>,
    /// The moves to choose among: at least one, and all legal.
    pub(crate) allowed: CellSet,
    pub(crate) lines: usize,
    /// Whether each line is carried on for people to read, which takes a little time.
    pub(crate) completes_lines: bool,
    pub(crate) threads: usize,
    pub(crate) params: Params,
    pub(crate) contempt: Contempt,
    pub(crate) budget: Budget<'a>,
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Iteration {
    /// Best first.
    pub(crate) lines: Vec<RootLine>,
    pub(crate) depth: u32,
    pub(crate) deepest_ply: usize,
    pub(crate) nodes: u64,
    /// About how much contempt has added to the values that are not proven.
    pub(crate) bias: Value,
}

/// A proof gets more iterations, which often shorten it.
#[derive(Default)]
struct ProofWatch {
    /// The best line's value, and the depth and the nodes at which all lines were proven and that last changed.
    latest: Option<(Value, u32, u64)>,
}

impl ProofWatch {
    /// Whether to end the search. If people will see the distance, the next position must not show a longer one.
    fn is_settled(&mut self, progress: &Iteration, is_shown: bool) -> bool {
        let Iteration { lines, depth, nodes, .. } = progress;
        if !lines.iter().all(|line| is_proven(line.value)) {
            self.latest = None;
            return false;
        }
        let unchanged = self.latest.filter(|latest| latest.0 == lines[0].value);
        let (_, first_depth, first_nodes) = *self.latest.insert(unchanged.unwrap_or((lines[0].value, *depth, *nodes)));
        let has_looked = !is_shown || *nodes >= first_nodes + SHORTENING_NODES;
        lines.iter().all(|line| plies_to_five(line.value) <= 5) || *depth >= first_depth + 3 && has_looked
    }
}

impl Search<'_> {
    /// Finds the task's best lines. Unless the meter may stop from the start, the first iteration always ends.
    pub(super) fn deepen(&mut self, task: &Task, mut report: impl FnMut(&Iteration)) -> Iteration {
        let (allowed, line_count) = (task.allowed, task.lines);
        let bias = self.evaluator.draw_share(&self.board, self.draw_score());
        let mut progress = Iteration { bias, ..Iteration::default() };
        let (mut proof, mut time) = (ProofWatch::default(), TimeManager::new(&self.board));
        for depth in 1..=self.meter.budget.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.iterate(allowed, line_count, depth, &mut progress.lines);
            progress.depth = if self.meter.stopped { depth - 1 } else { depth };
            (progress.deepest_ply, progress.nodes) = (self.deepest_ply, self.meter.count_nodes());
            if progress.lines.is_empty() {
                break;
            }
            self.complete_lines(task, &mut progress);
            report(&progress);
            self.meter.may_stop = true;

            let best = &progress.lines[0];
            if proof.is_settled(&progress, task.completes_lines) {
                break;
            }
            if line_count == 1 && self.root.safe_moves == 1 && !is_win(best.value) {
                time.hurry(&mut self.meter.budget);
            }
            if self.meter.is_over_limit() || !time.allows_iteration(&self.meter.budget, best.cells[0], best.value) {
                break;
            }
        }
        progress
    }

    pub(super) fn complete_lines(&mut self, task: &Task, progress: &mut Iteration) {
        if task.completes_lines {
            progress.lines.iter_mut().for_each(|line| self.complete(line, progress.depth));
        }
    }

    /// One iteration. If it is stopped, the lines that it did not reach follow those that it did.
    fn iterate(&mut self, mut allowed: CellSet, line_count: usize, depth: u32, lines: &mut Vec<RootLine>) {
        for rank in 0..line_count {
            if allowed.is_empty() || self.meter.stopped {
                break;
            }
            if let Some(line) = self.best_line(allowed, depth, lines.get(rank)) {
                lines.retain(|other| other.cells[0] != line.cells[0]);
                // An old value above the new best of the same moves is out of date.
                for other in lines[rank..].iter_mut().filter(|other| other.value > line.value) {
                    let kept = if is_proven(other.value) || is_proven(line.value) { 1 } else { other.cells.len() };
                    *other = RootLine::new(line.value, &other.cells[..kept]);
                }
                lines.insert(rank, line);
            }
            let Some(line) = lines.get(rank) else { break };
            allowed.remove(line.cells[0]);
        }
        lines.truncate(line_count);
        lines.sort_by_key(|line| -line.value);
    }

    /// The best of these moves, unless nothing better than `previous` was learned.
    fn best_line(&mut self, allowed: CellSet, depth: u32, previous: Option<&RootLine>) -> Option<RootLine> {
        // Pruning could hide a win for many iterations, even one that the last search announced.
        let known = if depth == 1 { self.known_win(allowed) } else { None };
        let known = known.map(|(value, cell)| RootLine::new(value, &[cell]));
        let previous = known.as_ref().or(previous);
        if previous.is_some_and(|line| is_win(line.value) && plies_to_five(line.value) <= 3) {
            return known;
        }
        self.root.moves = self.board.replies_among(allowed);
        self.root.first_move = previous.map(|line| line.cells[0]);

        let mut width = self.params.aspiration();
        let guess = previous.map(|line| line.value).filter(|&value| depth >= 4 && !is_proven(value));
        let (mut alpha, mut beta) = guess.map_or((-INFINITY, INFINITY), |value| (value - width, value + width));
        let mut found = None;
        loop {
            self.root.safe_moves = 0;
            let value = self.search::<RootNode>(alpha, beta, depth as i32 * ONE_PLY, false);
            // A loss is known only once every move has been searched.
            if !(self.stack[0].line.is_empty() || self.meter.stopped && is_loss(self.root.value)) {
                let value = if self.meter.stopped { self.root.value } else { value };
                self.root.first_move = Some(self.stack[0].line[0]);
                found = Some(RootLine::new(value, &self.stack[0].line));
            }
            if self.meter.stopped || (alpha < value && value < beta) {
                break;
            }
            width *= 2;
            if value <= alpha {
                alpha = if is_proven(value) { -INFINITY } else { (value - width).max(-INFINITY) };
            } else {
                beta = if is_proven(value) { INFINITY } else { (value + width).min(INFINITY) };
            }
        }
        // A reduced search can miss a win that an earlier one proved.
        let is_news =
            |line: &RootLine| previous.is_none_or(|previous| !is_win(previous.value) || line.value > previous.value);
        found.filter(is_news).or(known)
    }
}
