//! Work on several inputs at once, with the answers in the order of the input.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};

use crate::stack::big_thread;

/// How many answers may wait for a slow one before them.
const MOST_WAITING: usize = 1024;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Jobs {
    /// How many inputs to work on at once, each with its own --threads and --hash. The answers keep their order
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
}

impl Jobs {
    pub(super) fn is_single(self) -> bool {
        self.jobs == 1
    }

    /// Each job has a `State` of its own. An answer is collected as soon as it is due, even while this thread waits for
    /// the next task, since a script may wait for that answer first.
    pub(super) fn run<State: Send, Task: Send, Answer: Send>(
        self,
        mut tasks: impl Iterator<Item = Task>,
        new_state: impl Fn() -> Result<State>,
        work: impl Fn(&mut State, Task) -> Answer + Sync,
        mut collect: impl FnMut(Answer) -> Result<()> + Send,
    ) -> Result<()> {
        if self.is_single() {
            let mut state = new_state()?;
            return tasks.try_for_each(|task| collect(work(&mut state, task)));
        }
        let (assign, assigned) = mpsc::sync_channel::<(Task, SyncSender<Answer>)>(0);
        let (assigned, work) = (&Mutex::new(assigned), &work);
        let next_task = || assigned.lock().unwrap_or_else(PoisonError::into_inner).recv();
        thread::scope(move |scope| {
            for _ in 0..self.jobs {
                let mut state = new_state()?;
                let job = move || {
                    while let Ok((task, reply)) = next_task() {
                        reply.send(work(&mut state, task)).ok();
                    }
                };
                big_thread().spawn_scoped(scope, job).context("cannot start that many jobs")?;
            }
            let (expect, expected) = mpsc::sync_channel::<Receiver<Answer>>(MOST_WAITING);
            let collector = scope.spawn(move || expected.iter().try_for_each(|answer| collect(answer.recv()?)));
            for task in tasks {
                let (reply, answer) = mpsc::sync_channel(1);
                if expect.send(answer).is_err() || assign.send((task, reply)).is_err() {
                    break;
                }
            }
            drop((assign, expect));
            collector.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
