//! Counting one thread's nodes, and telling it when to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Clock;

/// The most nodes between looks at the clock and the stop flag: about a quarter of a millisecond.
const POLL_INTERVAL: u64 = 256;
/// The first nodes may each wait for a fresh page of the table, so a poll comes after this share of those so far.
const POLL_SHARE: u64 = 32;

/// Everything that can end a search.
#[derive(Clone, Copy)]
pub(crate) struct SearchLimits<'a> {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: u64,
    pub(crate) clock: Clock,
    pub(crate) stop: &'a AtomicBool,
}

pub(super) struct Meter<'a> {
    pub(super) limits: SearchLimits<'a>,
    /// The nodes of all threads as of their last polls, unless this meter counts alone.
    shared_nodes: Option<&'a AtomicU64>,
    own_nodes: u64,
    nodes_since_poll: u64,
    next_poll: u64,
    /// False until there is a move to answer with.
    pub(super) may_stop: bool,
    pub(super) stopped: bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: SearchLimits<'a>, shared_nodes: Option<&'a AtomicU64>) -> Self {
        Self { limits, shared_nodes, own_nodes: 0, nodes_since_poll: 0, next_poll: 0, may_stop: false, stopped: false }
    }

    /// A meter for work beside the search. Once the search has been told to end, that gets only a moment more.
    pub(super) fn overtime(&self, nodes: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let SearchLimits { clock, stop, .. } = self.limits;
        let (clock, stop) = if stop.load(Relaxed) { (clock.run_out(), &NEVER) } else { (clock, stop) };
        let limits = SearchLimits { depth: None, nodes, clock: clock.with_overtime(), stop };
        Self { may_stop: true, ..Self::new(limits, None) }
    }

    #[inline]
    pub(super) fn add(&mut self, nodes: u64) {
        self.nodes_since_poll += nodes;
    }

    #[inline]
    pub(super) fn must_stop(&mut self) -> bool {
        if self.nodes_since_poll >= self.next_poll && self.may_stop {
            self.stopped |= self.is_over_limit();
        }
        self.stopped
    }

    pub(super) fn is_over_limit(&mut self) -> bool {
        let nodes_left = self.limits.nodes.saturating_sub(self.count_nodes());
        self.next_poll = nodes_left.min(POLL_INTERVAL).min(4 + self.own_nodes / POLL_SHARE);
        nodes_left == 0 || self.limits.stop.load(Relaxed) || self.limits.clock.is_up()
    }

    /// Adds this thread's latest nodes to those of all threads, and returns the sum.
    pub(super) fn count_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.nodes_since_poll);
        self.own_nodes += nodes;
        self.shared_nodes.map_or(self.own_nodes, |shared| shared.fetch_add(nodes, Relaxed) + nodes)
    }
}
