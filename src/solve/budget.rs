//! When to give up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::engine::Limits;

/// Nodes between looks at the clock.
const POLL_INTERVAL: u64 = 1024;

/// The limits on one position, and what all threads together have spent on it.
pub(super) struct Account {
    started: Instant,
    time: Duration,
    most_nodes: u64,
    pub(super) plies: usize,
    nodes: AtomicU64,
    pub(super) stop: AtomicBool,
}

impl Account {
    pub(super) fn open(limits: &Limits) -> Self {
        Self {
            started: Instant::now(),
            time: limits.time.unwrap_or(Duration::MAX),
            most_nodes: limits.nodes.unwrap_or(u64::MAX),
            plies: limits.depth.map_or(usize::MAX, |depth| depth as usize),
            nodes: AtomicU64::new(0),
            stop: AtomicBool::new(false),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.most_nodes.saturating_sub(self.nodes())
    }

    pub(super) fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.started.elapsed())
    }

    pub(super) fn is_spent(&self) -> bool {
        self.stop.load(Relaxed) || self.nodes_left() == 0 || self.time_left().is_zero()
    }
}

/// One thread's spending on one task.
pub(super) struct Budget<'a> {
    pub(super) account: &'a Account,
    /// The longest line from the task's position.
    pub(super) plies: usize,
    nodes: u64,
    booked: u64,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    /// For a position this many plies from the first.
    pub(super) fn new(account: &'a Account, ply: usize) -> Self {
        Self { account, plies: account.plies.saturating_sub(ply), nodes: 0, booked: 0, is_spent: false }
    }

    pub(super) fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
        if self.nodes - self.booked >= POLL_INTERVAL {
            self.book();
            self.is_spent = self.account.is_spent();
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the task has taken this many nodes, or the whole account is spent.
    pub(super) fn has_reached(&self, nodes: u64) -> bool {
        self.is_spent || self.nodes >= nodes
    }

    fn book(&mut self) {
        self.account.nodes.fetch_add(self.nodes - self.booked, Relaxed);
        self.booked = self.nodes;
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.book();
    }
}
