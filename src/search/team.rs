//! Lazy SMP: helpers search the same position, and help only through what they leave in the table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::meter::Meter;
use super::table::Table;
use super::value::{is_proven, is_win};
use super::{Experience, ONE_PLY, Params, Progress, Search, SearchLimits};
use crate::board::{Board, CellSet};
use crate::eval::Network;
use crate::stack::big_thread;

/// The threads of an engine, and what one search leaves for the next.
pub(crate) struct Team {
    table: Table,
    /// One for each thread; the first is the leader's.
    experiences: Vec<Experience>,
}

/// What is asked of a team.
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
    pub(crate) limits: SearchLimits<'a>,
}

/// Stops the helpers however the leader ends, even by a panic.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Team {
    pub(crate) fn new(hash_bytes: usize) -> Self {
        Self { table: Table::new(hash_bytes), experiences: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.experiences.clear();
    }

    /// Runs a search. The last report is its result.
    pub(crate) fn search(&mut self, task: Task, mut report: impl FnMut(&Progress)) {
        self.table.begin_search();
        self.experiences.resize_with(task.threads, Experience::new);
        let (table, (own_experience, other_experiences)) = (&self.table, self.experiences.split_at_mut(1));
        let (dismissed, team_nodes) = (&AtomicBool::new(false), &AtomicU64::new(0));
        let help = |number: i32, experience| {
            // A helper keeps the deadline itself, since on a busy machine the leader may be slow to dismiss it.
            let limits = SearchLimits { clock: task.limits.clock.deadline(), stop: dismissed, ..task.limits };
            let mut meter = Meter::new(limits, Some(team_nodes));
            meter.may_stop = true;
            let mut helper = Search::new(task.board.clone(), task.network, table, experience, task.params, meter);
            // A fraction of a ply more keeps each helper off the leader's exact path.
            helper.root.extra_depth = number * ONE_PLY * 5 / 8 % (2 * ONE_PLY);
            helper.deepen(&Task { completes_lines: false, ..task }, |_| {})
        };

        thread::scope(|scope| {
            let dismissal = Dismissal(dismissed);
            // If the system refuses a thread, the others do without it.
            let spawn = |(number, experience)| big_thread().spawn_scoped(scope, move || help(number, experience)).ok();
            let helpers: Vec<_> = (1..).zip(other_experiences).filter_map(spawn).collect();
            let (meter, experience) = (Meter::new(task.limits, Some(team_nodes)), &mut own_experience[0]);
            let mut leader = Search::new(task.board.clone(), task.network, table, experience, task.params, meter);
            let own = leader.deepen(&task, &mut report);
            drop(dismissal);
            if !helpers.is_empty() {
                let others = helpers.into_iter().filter_map(|helper| helper.join().ok());
                let others = others.filter(|other| other.lines.len() == own.lines.len());
                let mut best =
                    others.fold(own.clone(), |best, other| if knows_more(&other, &best) { other } else { best });
                leader.complete_lines(&task, &mut best);
                report(&Progress { nodes: team_nodes.load(Relaxed), ..best });
            }
        });
    }

    /// A search by the leader alone, for the benchmarks to drive.
    pub(crate) fn leader<'a>(&'a mut self, board: Board, limits: SearchLimits<'a>) -> Search<'a> {
        self.experiences.resize_with(1, Experience::new);
        let network = Network::of(board.rule());
        Search::new(board, &network, &self.table, &mut self.experiences[0], Params::default(), Meter::new(limits, None))
    }
}

/// A quicker win, then any proof, then a deeper search.
fn knows_more(one: &Progress, other: &Progress) -> bool {
    let rank = |progress: &Progress| {
        let value = progress.lines[0].value;
        (if is_win(value) { value } else { is_proven(value).into() }, progress.depth)
    };
    rank(one) > rank(other)
}
