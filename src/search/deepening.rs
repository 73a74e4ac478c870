//! Iterative deepening at the root: aspiration windows, several best lines, and when to stop.

use super::alpha_beta::Root;
use super::clock::Unrest;
use super::value::{INFINITY, Value, is_loss, is_proven, is_win, plies_to_five, win_in};
use super::{ONE_PLY, Search};
use crate::board::{Cell, CellSet, Replies, Threat};

const MAX_DEPTH: u32 = 100;
/// In a game, a forced move gets only a glance, so that the score shown with it means something.
const FORCED_MOVE_NODES: u64 = 30_000;

/// A root move and what is expected after it.
#[derive(Clone, Debug)]
pub(crate) struct RootLine {
    pub(crate) value: Value,
    pub(crate) cells: Vec<Cell>,
}

/// What a search has found so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// Best first.
    pub(crate) lines: Vec<RootLine>,
    pub(crate) depth: u32,
    pub(crate) deepest_ply: usize,
    pub(crate) nodes: u64,
}

/// What passes between the root node and the loop around it.
pub(super) struct RootState {
    pub(super) moves: Replies,
    pub(super) extra_depth: i32,
    pub(super) first_move: Option<Cell>,
    /// The value of the line on the stack.
    pub(super) value: Value,
    /// How many moves were not shown to lose.
    pub(super) safe_moves: u32,
}

impl RootState {
    pub(super) fn new() -> Self {
        let moves = Replies { cells: CellSet::default(), others_lose_in: None };
        Self { moves, extra_depth: 0, first_move: None, value: 0, safe_moves: 0 }
    }
}

impl Search<'_> {
    /// Finds the best `line_count` of the `allowed` moves, which are legal. The first iteration always ends.
    pub(super) fn deepen(
        &mut self,
        allowed: CellSet,
        line_count: usize,
        mut report: impl FnMut(&Progress),
    ) -> Progress {
        let mut progress = Progress::default();
        let (mut proven_iterations, mut unrest) = (0, Unrest::default());
        for depth in 1..=self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.iterate(allowed, line_count, depth, &mut progress.lines);
            progress.depth = if self.stopped { depth - 1 } else { depth };
            (progress.deepest_ply, progress.nodes) = (self.deepest_ply, self.count_nodes());
            report(&progress);
            self.may_stop = true;

            // A proof gets a few more iterations, which often shorten it.
            let best = &progress.lines[0];
            let is_settled =
                |line: &RootLine| is_proven(line.value) && (plies_to_five(line.value) <= 4 || proven_iterations >= 3);
            if progress.lines.iter().all(is_settled) {
                break;
            }
            proven_iterations =
                if progress.lines.iter().all(|line| is_proven(line.value)) { proven_iterations + 1 } else { 0 };

            if line_count == 1 && self.root.safe_moves == 1 && !is_win(best.value) && self.limits.clock.hurry() {
                self.limits.nodes = self.limits.nodes.min(FORCED_MOVE_NODES);
            }
            if self.is_over_limit() || !self.limits.clock.allows_iteration(unrest.after(best.cells[0], best.value)) {
                break;
            }
        }
        progress
    }

    /// One iteration. If it is stopped, the lines that it did not reach follow those that it did.
    fn iterate(&mut self, mut allowed: CellSet, line_count: usize, depth: u32, lines: &mut Vec<RootLine>) {
        for rank in 0..line_count {
            if allowed.is_empty() || self.stopped {
                break;
            }
            if let Some(line) = self.best_line(allowed, depth, lines.get(rank)) {
                lines.retain(|other| other.cells[0] != line.cells[0]);
                // An old value above the new best of the same moves is out of date.
                lines[rank..].iter_mut().for_each(|other| other.value = other.value.min(line.value));
                lines.insert(rank, line);
            }
            allowed.remove(lines[rank].cells[0]);
        }
        lines.truncate(line_count);
        lines.sort_by_key(|line| -line.value);
    }

    /// The best of these moves, unless nothing better than `previous` was learned.
    fn best_line(&mut self, allowed: CellSet, depth: u32, previous: Option<&RootLine>) -> Option<RootLine> {
        if let Some(five) =
            self.board.cells_with(self.board.to_move(), Threat::Five).find(|&cell| allowed.contains(cell))
        {
            return Some(RootLine { value: win_in(1), cells: vec![five] });
        }
        self.root.moves = self.board.replies_among(allowed);
        self.root.first_move = previous.map(|line| line.cells[0]);

        // Pruning could hide the first four of a winning run for many iterations.
        if depth == 1 {
            self.root.first_move = self.vcf().map(|(_, cell)| cell);
        }

        let mut width = self.params.aspiration();
        let guess = previous.map(|line| line.value).filter(|&value| depth >= 4 && !is_proven(value));
        let (mut alpha, mut beta) = guess.map_or((-INFINITY, INFINITY), |value| (value - width, value + width));
        // The first iteration cannot be stopped, so it stays small.
        let extra_depth = if depth > 1 { self.root.extra_depth } else { 0 };
        let mut found = None;
        loop {
            self.root.safe_moves = 0;
            let value = self.search::<Root>(alpha, beta, depth as i32 * ONE_PLY + extra_depth, false);
            // A loss is known only once every move has been searched.
            if !(self.stack[0].line.is_empty() || self.stopped && is_loss(self.root.value)) {
                let value = if self.stopped { self.root.value } else { value };
                self.root.first_move = Some(self.stack[0].line[0]);
                found = Some(RootLine { value, cells: self.stack[0].line.to_vec() });
            }
            if self.stopped || (alpha < value && value < beta) {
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
        found.filter(|line| previous.is_none_or(|previous| !is_win(previous.value) || line.value >= previous.value))
    }
}
