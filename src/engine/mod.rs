//! The one door to the search: a position and limits in, an analysis out.

mod analysis;
pub(crate) mod level;
#[cfg(test)]
mod tests;
mod variation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::available_parallelism;

pub use analysis::{Analysis, Line, Score};
pub use variation::Variation;

use crate::board::{Board, Cell, CellSet, Threat};
use crate::budget::{Budget, NEVER};
use crate::eval::{Evaluator, Network};
use crate::game::{Error, Outcome, Point, Position, Rule};
use crate::limits::Limits;
use crate::search::{Params, Task, ThreadPool};

/// A searcher and what it remembers between positions.
///
/// Under a limit of nodes or depth, a new or cleared engine with one thread gives the same answer on every machine.
pub struct Engine {
    hash_bytes: usize,
    threads: usize,
    /// Made by the first search.
    pool: Option<ThreadPool>,
    params: Params,
    /// Plays in place of the embedded network. Every position must be of its rule.
    network: Option<Arc<Network>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self { hash_bytes: 64 << 20, threads: 1, pool: None, params: Params::default(), network: None }
    }
}

impl Engine {
    pub(crate) const MAX_THREADS: usize = 256;

    /// An engine with one thread and 64 MB of hash tables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most memory that the hash tables may take. A new size empties them.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            (self.hash_bytes, self.pool) = (bytes, None);
        }
    }

    /// Sets how many threads search, from 1 to 256. No more are used than the process has cores: they would only take
    /// turns, and each would have to get its turn before a search could end.
    pub fn set_threads(&mut self, threads: usize) {
        let cores = || available_parallelism().map_or(Self::MAX_THREADS, usize::from);
        self.threads = if threads > 1 { threads.min(cores()).min(Self::MAX_THREADS) } else { 1 };
    }

    #[cfg(feature = "tune")]
    pub(crate) fn set_params(&mut self, params: Params) {
        self.params = params;
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.network = Some(network);
        self.clear();
    }

    /// Derives a rule's tables now, which would otherwise cost its first search 10 to 20 ms.
    pub(crate) fn load(rule: Rule) {
        Network::of(rule);
    }

    /// The same, and frees most of the memory that the tables of the other rules take.
    pub(crate) fn load_only(rule: Rule) {
        Network::keep_only(rule);
    }

    /// Forgets all earlier searches. On average it takes next to no time, whatever the table's size.
    pub fn clear(&mut self) {
        if let Some(pool) = &mut self.pool {
            pool.clear();
        }
    }

    /// Searches for the best move. It fails only when there is no empty point, or a side of the board is under 5.
    ///
    /// A game that is already won still gets a move, with a [`Score::Win`] or a [`Score::Loss`] in 0 plies.
    pub fn analyze(&mut self, position: &Position, limits: &Limits) -> Result<Analysis, Error> {
        self.analyze_with(position, limits, &NEVER, |_| {})
    }

    /// As [`Self::analyze`], but it reports each iteration and ends early once `stop` is set.
    pub fn analyze_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let budget = Budget::start(limits, stop);
        position.size().ensure_playable()?;
        let any_point = position.empty_points().next().ok_or(Error::NoMove)?;
        let mut latest = None;
        let winner = position.outcome().and_then(Outcome::winner);
        let judged = |analysis: Analysis| match winner {
            Some(winner) => analysis.after_the_end(winner == position.to_move()),
            None => analysis,
        };

        // A bug should cost a weak move, not the game.
        let searched = catch_unwind(AssertUnwindSafe(|| {
            let board = Board::new(position);
            let centre = first_move(position).filter(|_| limits.root_moves.is_empty() && limits.lines <= 1);
            let allowed = allowed_moves(&board, if centre.is_some() { centre.as_slice() } else { &limits.root_moves });
            if !allowed.is_empty() {
                let task = Task {
                    board: &board,
                    network: &self.network.clone().unwrap_or_else(|| Network::of(board.rule())),
                    allowed,
                    lines: limits.lines.max(1),
                    completes_lines: !limits.skips_lines && winner.is_none(),
                    threads: self.threads,
                    params: self.params,
                    contempt: limits.contempt,
                    budget,
                };
                let pool = self.pool.get_or_insert_with(|| ThreadPool::new(self.hash_bytes));
                pool.search(task, |progress| report(latest.insert(judged(Analysis::of(progress, budget.elapsed())))));
            }
        }));
        if searched.is_err() {
            log::error!("the search failed in {position}");
            self.clear();
        }

        let unsearched = || match position.legal_moves().next() {
            Some(point) => Analysis::unsearched(point, Score::Estimate(0), budget.elapsed()),
            None => Analysis::unsearched(any_point, Score::Loss(1), budget.elapsed()),
        };
        Ok(latest.unwrap_or_else(|| judged(unsearched())))
    }

    /// As [`Self::analyze_with`], but where the only move is a pass, it searches the position after that.
    pub(crate) fn analyze_or_pass(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        if !position.must_pass() {
            return self.analyze_with(position, limits, stop, report);
        }
        let mut after = position.clone();
        after.pass();
        self.analyze_with(&after, &Limits { root_moves: Vec::new(), ..limits.clone() }, stop, report)
    }

    /// The chance of a draw, by the network alone.
    pub(crate) fn draw_rate(position: &Position) -> f64 {
        let board = Board::new(position);
        Evaluator::new(&board).draw_rate(&board)
    }

    /// The legal moves with their shape scores, best first, without a search. A score is 64 times the logarithm
    /// of the move's chance of being best, plus a constant. Moves that pass up a five or lose
    /// at once to a threat are left out, unless all do.
    pub(crate) fn rank_moves(position: &Position) -> Vec<(Point, i32)> {
        let board = Board::new(position);
        let legal = allowed_moves(&board, first_move(position).as_slice());
        let fives: CellSet = board.cells_with(board.to_move(), Threat::Five).collect();
        let cells = if fives.is_empty() { board.replies_among(legal).cells } else { fives };
        let mut ranked = Vec::new();
        Evaluator::new(&board).score_moves(&board, &cells, |cell, score| ranked.push((cell.into(), score)));
        ranked.sort_by_key(|&(_, score)| -score);
        ranked
    }
}

/// The centre, if there is no stone yet: all points away from the edge would look alike.
pub(crate) fn first_move(position: &Position) -> Option<Point> {
    position.stones().next().is_none().then(|| position.size().centre())
}

/// The legal ones among the `wanted` moves, or all legal moves if that leaves none.
fn allowed_moves(board: &Board, wanted: &[Point]) -> CellSet {
    let legal = board.legal(*board.empty());
    let chosen =
        legal & wanted.iter().filter(|&&point| board.size().contains(point)).map(|&point| Cell::from(point)).collect();
    if chosen.is_empty() { legal } else { chosen }
}
