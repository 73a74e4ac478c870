//! Counting one thread's nodes, and telling it when to stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::budget::Budget;

/// The most nodes between looks at the clock and the stop flag: about a quarter of a millisecond.
const POLL_INTERVAL: u64 = 256;
/// The first nodes may each wait for a fresh page of the table, so a poll comes after this share of those so far.
const POLL_SHARE: u64 = 32;

pub(crate) struct Meter<'a> {
    pub(crate) budget: Budget<'a>,
    /// The nodes of all threads as of their last polls, unless this meter counts alone.
    shared_nodes: Option<&'a AtomicU64>,
    own_nodes: u64,
    nodes_since_poll: u64,
    next_poll: u64,
    /// A search clears it until it has a move to answer with.
    pub(crate) may_stop: bool,
    pub(crate) stopped: bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Budget<'a>, shared_nodes: Option<&'a AtomicU64>) -> Self {
        Self { budget, shared_nodes, own_nodes: 0, nodes_since_poll: 0, next_poll: 0, may_stop: true, stopped: false }
    }

    #[inline]
    pub(crate) fn add(&mut self, nodes: u64) {
        self.nodes_since_poll += nodes;
    }

    /// The tuner's games are limited by nodes, and would take the network to be free. So in its build, work that takes
    /// as long as this many moves counts as that many.
    #[inline]
    pub(crate) fn charge_tuner(&mut self, moves: impl FnOnce() -> u32) {
        if cfg!(feature = "tune") {
            self.add(moves().into());
        }
    }

    #[inline]
    pub(crate) fn must_stop(&mut self) -> bool {
        if self.nodes_since_poll >= self.next_poll && self.may_stop {
            self.stopped |= self.is_over_limit();
        }
        self.stopped
    }

    pub(crate) fn is_over_limit(&mut self) -> bool {
        let nodes = self.count_nodes();
        self.next_poll =
            self.budget.nodes.saturating_sub(nodes).min(POLL_INTERVAL).min(4 + self.own_nodes / POLL_SHARE);
        self.budget.is_spent(nodes)
    }

    /// Whether `depth`, taken as the longest line, leaves room for a move on this ply, a reply and a five.
    pub(crate) fn allows_attack(&self, ply: usize) -> bool {
        self.budget.depth.is_none_or(|depth| ply + 3 <= depth as usize)
    }

    /// Those of this meter alone.
    pub(crate) fn nodes(&self) -> u64 {
        self.own_nodes + self.nodes_since_poll
    }

    /// Whether this meter has counted this many nodes, or the whole budget is spent.
    pub(crate) fn has_reached(&self, nodes: u64) -> bool {
        self.stopped || self.nodes() >= nodes
    }

    /// Adds nodes, and polls if that is due.
    pub(crate) fn spend(&mut self, nodes: u64) {
        self.add(nodes);
        self.must_stop();
    }

    /// Adds this thread's latest nodes to those of all threads, and returns the sum.
    pub(crate) fn count_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.nodes_since_poll);
        self.own_nodes += nodes;
        self.shared_nodes.map_or(self.own_nodes, |shared| shared.fetch_add(nodes, Relaxed) + nodes)
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.count_nodes();
    }
}
