//! Numbered tasks, shared out over threads.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

use crate::stack::big_thread;

/// One job for each core.
pub(super) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does the tasks `0..tasks` on `jobs` threads, each with a `State` of its own that lasts from task to task.
///
/// `collect` gets each result on this thread as it comes. Once it breaks or anything fails, the tasks under way are
/// finished and dropped.
pub(super) fn share_out<State: Default, Done: Send>(
    tasks: usize,
    jobs: NonZeroUsize,
    work: impl Fn(&mut State, usize) -> Result<Done> + Sync,
    mut collect: impl FnMut(Done) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        // With no buffer, a worker cannot run ahead of a decision to stop.
        let (sender, results) = mpsc::sync_channel(0);
        for _ in 0..jobs.get().min(tasks) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let worker = move || {
                let mut state = State::default();
                loop {
                    let task = next.fetch_add(1, Ordering::Relaxed);
                    if task >= tasks || sender.send(work(&mut state, task)).is_err() {
                        break;
                    }
                }
            };
            big_thread().spawn_scoped(scope, worker).context("cannot start that many jobs")?;
        }
        drop(sender);
        for result in results {
            if collect(result?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
