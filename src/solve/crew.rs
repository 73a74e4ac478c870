//! The threads that take jobs from one tree.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::budget::Account;
use super::contest::Contest;
use super::worker::{Finding, Worker};
use super::{Progress, Settings};
use crate::board::Board;
use crate::stack::big_thread;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// Works until there is a verdict, the account is spent, or no job is left.
pub(super) fn run<'a>(
    contest: Contest<'a>,
    settings: &Settings,
    account: &Account,
    report: &(dyn Fn(&Progress) + Sync),
) -> Contest<'a> {
    let (position, bytes) = (contest.position, settings.hash_bytes / settings.threads);
    let (contest, changed) = (Mutex::new(contest), Condvar::new());
    let lock = || contest.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let _dismissal = Dismissal(account, &changed);
        let (mut worker, mut last_report) = (Worker::new(position, bytes), Instant::now());
        let mut contest = lock();
        while contest.ending.is_none() && !account.is_spent() {
            let Some((thesis, path, job)) = contest.next_job() else {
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
                contest.ending = contest.take_in(thesis, &path, found).transpose();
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
        (1..settings.threads).for_each(|_| drop(big_thread().spawn_scoped(scope, work)));
        work();
    });
    contest.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the other threads however this one ends, even by a panic.
struct Dismissal<'a>(&'a Account, &'a Condvar);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
        self.1.notify_all();
    }
}
