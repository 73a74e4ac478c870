//! Lazy SMP: helpers search the same position, and help through what they leave in the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::busy::BusyPositions;
use super::state::Tables;
use super::value::{is_proven, is_win};
use super::{Histories, Iteration, Search, Task};
use crate::board::Board;
use crate::budget::{Budget, Dismissal};
use crate::contempt::Contempt;
use crate::eval::Network;
use crate::meter::Meter;
use crate::stack::big_thread;

/// The threads of an engine, and what one search leaves for the next.
pub(crate) struct ThreadPool {
    tables: Tables,
    /// One for each thread; the first is the leader's.
    histories: Vec<Histories>,
    /// That of the values in the table.
    contempt: Contempt,
}

impl ThreadPool {
    pub(crate) fn new(hash_bytes: usize) -> Self {
        Self { tables: Tables::new(hash_bytes), histories: Vec::new(), contempt: Contempt::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.tables.table.clear();
        self.tables.shortlists.clear();
        self.histories.clear();
    }

    /// Runs a search. The last report is its result.
    pub(crate) fn search(&mut self, task: Task, mut report: impl FnMut(&Iteration)) {
        if std::mem::replace(&mut self.contempt, task.contempt) != task.contempt {
            self.clear();
        }
        self.tables.table.begin_search();
        self.histories.resize_with(task.threads, Histories::new);
        let (tables, (own_histories, other_histories)) = (&self.tables, self.histories.split_at_mut(1));
        let (dismissed, shared_nodes) = (&AtomicBool::new(false), &AtomicU64::new(0));
        let busy = &(task.threads > 1).then(BusyPositions::new);
        let start = |histories, budget| Search {
            busy: busy.as_ref(),
            params: task.params,
            contempt: task.contempt,
            ..Search::new(task.board.clone(), task.network, tables, histories, Meter::new(budget, Some(shared_nodes)))
        };
        let help = |histories| {
            // A helper keeps the deadline itself, since on a busy machine the leader may be slow to dismiss it.
            let mut helper = start(histories, Budget { soft_time: None, dismissed, ..task.budget });
            helper.deepen(&Task { completes_lines: false, ..task }, |_| {})
        };

        thread::scope(|scope| {
            let dismissal = Dismissal(dismissed);
            // If the system refuses a thread, the others do without it.
            let spawn = |histories| big_thread().spawn_scoped(scope, move || help(histories)).ok();
            let helpers: Vec<_> = other_histories.iter_mut().filter_map(spawn).collect();
            let mut leader = start(&mut own_histories[0], task.budget);
            leader.meter.may_stop = false;
            let own = leader.deepen(&task, &mut report);
            drop(dismissal);
            if !helpers.is_empty() {
                let others = helpers.into_iter().filter_map(|helper| helper.join().ok());
                let others = others.filter(|other| other.lines.len() == own.lines.len());
                let mut best =
                    others.fold(own.clone(), |best, other| if knows_more(&other, &best) { other } else { best });
                leader.complete_lines(&task, &mut best);
                report(&Iteration { nodes: shared_nodes.load(Relaxed), ..best });
            }
        });
    }

    /// A search by the leader alone, for the benchmarks to drive.
    pub(crate) fn leader<'a>(&'a mut self, board: Board, budget: Budget<'a>) -> Search<'a> {
        self.histories.resize_with(1, Histories::new);
        let network = Network::of(board.rule());
        Search::new(board, &network, &self.tables, &mut self.histories[0], Meter::new(budget, None))
    }
}

/// A quicker win, then any proof, then a deeper search.
fn knows_more(one: &Iteration, other: &Iteration) -> bool {
    let rank = |progress: &Iteration| {
        let value = progress.lines[0].value;
        (if is_win(value) { value } else { is_proven(value).into() }, progress.depth)
    };
    rank(one) > rank(other)
}
