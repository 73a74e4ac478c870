//! [`Limits`] once their work has begun. The search, the solver, the checker and the opening choices all spend one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::limits::{Clock, Limits};

/// The stop flag of a call that nobody cancels.
pub(crate) static NEVER: AtomicBool = AtomicBool::new(false);

/// Everything that can end a task. Nodes and times count from its start.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: u64,
    /// The hard limit, at which the work is cut off.
    pub(crate) time: Duration,
    /// The soft limit, in a game: the time that an ordinary move deserves in the opening.
    pub(crate) soft_time: Option<Duration>,
    pub(crate) stop: &'a AtomicBool,
    /// By this the threads that share a task end each other's work.
    pub(crate) dismissed: &'a AtomicBool,
    pub(crate) clock: Clock,
    pub(crate) started: Duration,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(limits: &Limits, stop: &'a AtomicBool) -> Self {
        let &Limits { depth, nodes, time, turn_time, time_left, clock, .. } = limits;
        let turn = turn_time.map_or(Duration::MAX, less_safety_margin);
        // The reserve pays for the pipe and the manager on every remaining move of a long game.
        let left = time_left.map_or(Duration::MAX, |left| left.saturating_sub(Duration::from_millis(150)));
        let (nodes, time) = (nodes.unwrap_or(u64::MAX), time.unwrap_or(Duration::MAX).min(turn).min(left / 5));
        let soft_time = turn_time.or(time_left).map(|_| left / 12);
        Self { depth, nodes, time, soft_time, stop, dismissed: &NEVER, clock, started: clock.now() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.clock.now().saturating_sub(self.started)
    }

    /// Whether the work must end, now that it has taken this many nodes.
    pub(crate) fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.stop.load(Relaxed) || self.dismissed.load(Relaxed) || self.elapsed() >= self.time
    }

    /// The first of so many equal parts of what is left after these nodes.
    pub(crate) fn share(self, nodes: u64, parts: usize) -> Self {
        let (now, nodes) = (self.elapsed(), nodes + self.nodes.saturating_sub(nodes) / parts as u64);
        Self { nodes, time: now + self.time.saturating_sub(now) / parts as u32, ..self }
    }

    /// For work beside a search: a moment more than is left, even after a stop. A game's safety margin pays for it.
    pub(crate) fn overtime(self, nodes: u64) -> Self {
        let (time, stop) = if self.stop.load(Relaxed) { (Duration::ZERO, &NEVER) } else { (self.time, self.stop) };
        let moment = Duration::from_millis(if self.soft_time.is_some() { 1 } else { 5 });
        Self { nodes, time: time.max(self.elapsed()).saturating_add(moment), stop, ..self }
    }
}

/// Leaves time for the answer to reach the manager on a busy machine.
fn less_safety_margin(turn: Duration) -> Duration {
    turn - (Duration::from_millis(10) + turn / 50).min(turn / 4).min(Duration::from_millis(150))
}

/// Sets [`Budget::dismissed`] however its thread ends, even by a panic.
pub(crate) struct Dismissal<'a>(pub(crate) &'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_ms(turn: Option<u64>, left: Option<u64>) -> u128 {
        let [turn_time, time_left] = [turn, left].map(|ms| ms.map(Duration::from_millis));
        Budget::start(&Limits { turn_time, time_left, ..Limits::default() }, &NEVER).time.as_millis()
    }

    #[test]
    fn a_move_stays_inside_both_clocks() {
        assert_eq!(limit_ms(Some(0), None), 0);
        assert_eq!(limit_ms(Some(20), None), 15);
        assert_eq!(limit_ms(Some(5000), Some(120_000)), 4890);
        assert_eq!(limit_ms(Some(5000), Some(1150)), 200);
        assert_eq!(limit_ms(None, Some(100)), 0);
    }
}
