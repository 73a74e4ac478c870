//! The threads that take jobs from one tree.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::archive::Archive;
use super::attack::{Attack, Known};
use super::budget::Account;
use super::plan::{HOPELESS, Plan, Turn, after};
use super::worker::{Finding, Job, Worker};
use super::{Progress, Settings, Step, Verdict};
use crate::board::Board;
use crate::game::{Point, Position};

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// The two claims about one position, which compete for the threads.
pub(super) struct Contest<'a> {
    position: &'a Position,
    archive: &'a mut Archive,
    has_loaded: bool,
    /// That the mover wins.
    win: Attack,
    /// That the mover loses. It waits until the first study has given the position a value.
    loss: Plan,
    jobs_in_hand: usize,
    pub(super) ending: Option<Result<Verdict>>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(position: &'a Position, archive: &'a mut Archive) -> Self {
        let (key, mover, has_loaded) = (Board::key_of(position), position.to_move(), !archive.wins.is_empty());
        let known = [(archive.wins.get(&key), mover), (archive.losses.get(&key), !mover)];
        let ending = known.into_iter().find_map(|(strategy, winner)| Some(Ok(Verdict::Win(winner, strategy?.clone()))));
        let (win, loss) = (Attack::default(), Plan::new(None, HOPELESS, None));
        Self { position, archive, has_loaded, win, loss, jobs_in_hand: 0, ending }
    }

    /// Works until there is a verdict, the account is spent, or no job is left.
    pub(super) fn run(self, settings: &Settings, account: &Account, report: &(dyn Fn(&Progress) + Sync)) -> Self {
        let (position, bytes) = (self.position, settings.hash_bytes / settings.threads);
        let (contest, changed) = (Mutex::new(self), Condvar::new());
        let lock = || contest.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let _dismissal = Dismissal(account, &changed);
            let (mut worker, mut last_report) = (Worker::new(position, bytes), Instant::now());
            let mut contest = lock();
            while contest.ending.is_none() && !account.is_spent() {
                let Some((claim, path, job)) = contest.next_job() else {
                    if contest.jobs_in_hand == 0 {
                        break;
                    }
                    contest = changed.wait_timeout(contest, REPORT_INTERVAL).unwrap_or_else(PoisonError::into_inner).0;
                    continue;
                };
                let known = contest.archive.wins.get(&Board::key_of(&job.position)).cloned();
                contest.jobs_in_hand += 1;
                drop(contest);
                let found = known.map_or_else(|| worker.study(&job, account), |known| (Finding::Win(known, None), 0));
                contest = lock();
                contest.jobs_in_hand -= 1;
                if contest.ending.is_none() && (matches!(found.0, Finding::Win(..)) || !account.is_spent()) {
                    contest.ending = contest.report(claim, &path, found).transpose();
                }
                changed.notify_all();
                if last_report.elapsed() >= REPORT_INTERVAL {
                    report(&contest.progress(account));
                    last_report = Instant::now();
                }
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do without it.
            (1..settings.threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        contest.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next job, and the turns that lead to it.
    fn next_job(&mut self) -> Option<(Claim, Vec<Turn>, Job)> {
        let mut path = Vec::new();
        let claim = self.likelier_claim();
        let job = match claim {
            Claim::Win if self.win.cost == HOPELESS => None,
            Claim::Win => self.win.next_job(&mut path, self.position),
            Claim::Loss => self.loss.next_job(&mut path, self.position),
        };
        Some((claim, path, job?))
    }

    fn likelier_claim(&self) -> Claim {
        if self.loss.cost < self.win.cost { Claim::Loss } else { Claim::Win }
    }

    fn report(&mut self, claim: Claim, path: &[Turn], found: (Finding, u64)) -> Result<Option<Verdict>> {
        let mut known = Known { wins: &mut self.archive.wins, has_loaded: self.has_loaded, fresh: Vec::new() };
        let (winner, won) = match claim {
            Claim::Win => {
                let won = self.win.report(path, self.position, found, &mut known);
                self.loss.set_prior(-self.win.value);
                (self.position.to_move(), won.map(|won| won.strategy))
            }
            Claim::Loss => (!self.position.to_move(), self.loss.report(path, self.position, found, &mut known)),
        };
        for (position, strategy) in known.fresh {
            self.archive.save(&position, winner, &strategy)?;
        }
        if let (Claim::Loss, Some(strategy)) = (claim, &won) {
            self.archive.save(self.position, winner, strategy)?;
        }
        Ok(won.map(|strategy| Verdict::Win(winner, strategy)))
    }

    fn main_plan(&self) -> Option<&Plan> {
        match self.likelier_claim() {
            Claim::Win => self.win.cheapest_plan(),
            Claim::Loss => Some(&self.loss),
        }
    }

    pub(super) fn progress(&self, account: &Account) -> Progress {
        let (mut line, mut plan) = (Vec::new(), self.main_plan());
        while let Some(current) = plan {
            let open = current.open();
            let reply = open.first().and_then(|reply| reply.0).map(Point::from);
            line.push(Step { play: current.play.map(Point::from), reply, open: open.len() });
            plan = open.first().and_then(|reply| reply.1.cheapest_plan());
        }
        Progress { nodes: account.nodes(), wins: self.archive.wins.len(), line }
    }

    /// The positions that the likeliest proof still needs, the hardest first.
    pub(super) fn open_positions(&self) -> Vec<Position> {
        let Some(plan) = self.main_plan() else { return Vec::new() };
        let position = plan.play.map_or_else(|| self.position.clone(), |cell| after(self.position, Some(cell)));
        plan.open().into_iter().map(|(turn, _)| after(&position, turn)).collect()
    }
}

#[derive(Clone, Copy)]
enum Claim {
    Win,
    Loss,
}

/// Stops the other threads however this one ends, even by a panic.
struct Dismissal<'a>(&'a Account, &'a Condvar);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
        self.1.notify_all();
    }
}
