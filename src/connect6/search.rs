//! Alpha-beta over turns. The policy prunes and reduces them, and threats cost little depth.

use super::board::Board;
use super::history::History;
use super::selectivity::*;
use super::threats::{Threats, Turn};
use super::turns::Turns;
use super::vcdt::Vcdt;
use super::weights::Head;
use crate::meter::Meter;
use crate::random::Random;
use crate::search::value::{ONE_PLY, Value, is_loss, is_win, shifted, win_in};

/// A side loses after every turn that was tried, but not all were. It is no proof, and so stays an estimate.
const LIKELY_WIN: Value = 9000;
pub(super) const INFINITY: Value = 31_000;
const MAX_PLY: i32 = 60;

/// Whether a value is a win, or a likely one.
pub(super) fn looks_won(value: Value) -> bool {
    value > LIKELY_WIN - 1000
}

/// A loss of the same length that is only likely.
pub(super) fn unproved(loss: Value) -> Value {
    loss + win_in(0) - LIKELY_WIN
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: u64,
    pub(super) turn: Option<Turn>,
    lower: i16,
    upper: i16,
    depth: i16,
}

pub(super) struct Search<'a> {
    pub(super) entries: &'a mut [Entry],
    pub(super) vcdt: &'a mut Vcdt,
    pub(super) history: History,
    pub(super) meter: Meter<'a>,
    /// A weak level's seed, and the most that it adds to an estimate.
    pub(super) blur: (u64, usize),
}

/// A node whose turns are being tried.
pub(super) struct Node {
    pub(super) depth: i32,
    pub(super) ply: i32,
    pub(super) alpha: Value,
    pub(super) beta: Value,
    /// The blocks of a double threat are few, so they cost no depth and are never pruned.
    pub(super) is_forced: bool,
}

impl Search<'_> {
    fn slot(&self, board: &Board) -> usize {
        board.windows.key as usize % self.entries.len()
    }

    pub(super) fn entry(&self, board: &Board) -> Option<Entry> {
        Some(self.entries[self.slot(board)]).filter(|entry| entry.key == board.windows.key)
    }

    fn estimate(&self, board: &Board) -> Value {
        let (seed, blur) = self.blur;
        board.estimate() + if blur == 0 { 0 } else { Random::new(seed ^ board.windows.key).below(blur) as Value }
    }

    /// The value for the side to move, which has two stones to play and faces these threats.
    fn value(&mut self, board: &Board, threats: &Threats, depth: i32, ply: i32, [alpha, beta]: [Value; 2]) -> Value {
        self.meter.add(1);
        let count = threats.count();
        if board.windows.has(board.mover, 4) {
            return win_in(ply + 1);
        } else if count > 2 {
            return -win_in(ply + 2);
        } else if board.empty < 2 || ply >= MAX_PLY || self.meter.must_stop() {
            return 0;
        } else if count < 2 && depth <= 0 {
            return self.estimate(board);
        }

        let entry = self.entry(board);
        if let Some(Entry { lower, upper, depth: known_depth, .. }) = entry {
            let [lower, upper] = [lower, upper].map(|bound| shifted(bound.into(), -ply).clamp(-INFINITY, INFINITY));
            let is_deep = i32::from(known_depth) >= depth;
            if upper <= alpha && (is_deep || is_loss(upper)) {
                return upper;
            } else if (lower >= beta || lower == upper) && (is_deep || is_win(lower)) {
                return lower;
            }
        }

        if count < 2 && beta - alpha == 1 && !looks_won(beta.abs()) {
            let estimate = self.estimate(board);
            if estimate - reverse_futility_margin(depth, count > 0) >= beta {
                return (estimate + beta) / 2;
            } else if estimate + razor_margin(depth) <= alpha {
                return estimate;
            }
        }

        let depth = if entry.is_none() && depth > 2 * ONE_PLY { depth - NEW_NODE_REDUCTION } else { depth };
        let node = Node { depth, ply, alpha, beta, is_forced: count == 2 };
        if !node.is_forced
            && depth >= VCDT_DEPTH
            && entry.is_none_or(|entry| i32::from(entry.depth) < VCDT_DEPTH)
            && let Some(value) = self.vcdt_win(board, &node)
        {
            return value;
        }
        let (best, turn) = self.best_turn(board, threats, &node, entry.and_then(|entry| entry.turn));
        let best = if is_loss(best) && !node.is_forced { unproved(best) } else { best };
        self.store(board, &node, best, turn);
        best
    }

    fn vcdt_win(&mut self, board: &Board, node: &Node) -> Option<Value> {
        let win = self.vcdt.find(&board.windows, board.mover, VCDT_NODES, 3, &mut self.meter)?;
        win.iter().for_each(|&[turn, _]| self.history.learn(board.mover, turn, &[], node.depth));
        let value = win_in(node.ply + 2 * win.len() as i32 + 1);
        self.store(board, &Node { alpha: -INFINITY, beta: value, ..*node }, value, win.last().map(|&[turn, _]| turn));
        Some(value)
    }

    /// Tries all blocks of a double threat, or else the table's turn and then the policy's.
    fn best_turn(
        &mut self,
        board: &Board,
        threats: &Threats,
        node: &Node,
        known: Option<Turn>,
    ) -> (Value, Option<Turn>) {
        let (mut best, mut best_turn, mut tried, mut turns) = (-INFINITY, None, Vec::<Turn>::new(), None);
        let mut listed = if node.is_forced { threats.double_blocks() } else { Default::default() };
        let merit = |turn: Turn| turn.into_iter().map(|cell| board.logit(Head::FirstStone, cell)).sum::<i32>();
        listed.sort_by_key(|&turn| (Some(turn) == known, merit(turn)));
        listed.extend(known.filter(|turn| !node.is_forced && turn.iter().all(|&cell| board.is_empty_at(cell))));
        while best < node.beta && !self.meter.stopped {
            let (turn, neg_log_policy, before) = if let Some(turn) = listed.pop() {
                (turn, 0, board)
            } else if node.is_forced {
                break;
            } else {
                let turns = turns.get_or_insert_with(|| Turns::new(board, threats, &self.history));
                let most = width(node.depth, looks_won(-best) && !tried.is_empty());
                let Some((turn @ [first, second], neg_log_policy)) = turns.next(&self.history, most) else { break };
                if tried.contains(&turn) || tried.contains(&[second, first]) {
                    continue;
                }
                (turn, neg_log_policy, turns.half_board())
            };
            let value = self.try_turn(before, turn, node, best, neg_log_policy);
            if value > best {
                (best, best_turn) = (value, Some(turn));
            }
            tried.push(turn);
        }
        if let Some((&refutation, failures)) = tried.split_last().filter(|_| best >= node.beta && !node.is_forced) {
            self.history.learn(board.mover, refutation, failures, node.depth);
        }
        (best, best_turn)
    }

    /// Principal variation search: a turn after the first must show in a null window that it beats the `best` so far.
    pub(super) fn try_turn(
        &mut self,
        before: &Board,
        turn: Turn,
        node: &Node,
        best: Value,
        neg_log_policy: i32,
    ) -> Value {
        let mut next = *before;
        next.play(turn);
        let (threats, alpha) = (Threats::of(&next.windows, !next.mover), node.alpha.max(best));
        let depth = (node.depth - if node.is_forced { 0 } else { TURN_COSTS[threats.count().min(2)] }).max(0);
        let mut value_at = |depth: i32, beta: Value| -self.value(&next, &threats, depth, node.ply + 1, [-beta, -alpha]);
        if best > -INFINITY {
            let reduced = match node.is_forced {
                true => (depth - LATE_BLOCK_REDUCTION).max(0),
                false => reduced(depth, neg_log_policy, looks_won(-best)),
            };
            let mut value = value_at(reduced, alpha + 1);
            if value > alpha && reduced < depth && !is_win(value) {
                value = value_at(depth, alpha + 1);
            }
            if value <= alpha || value >= node.beta {
                return value;
            }
        }
        value_at(depth, node.beta)
    }

    fn store(&mut self, board: &Board, node: &Node, value: Value, turn: Option<Turn>) {
        if !self.meter.stopped {
            let bound = |holds: bool, otherwise: Value| if holds { shifted(value, node.ply) } else { otherwise } as i16;
            let (lower, upper) = (bound(value > node.alpha, -INFINITY), bound(value < node.beta, INFINITY));
            self.entries[self.slot(board)] =
                Entry { key: board.windows.key, turn, lower, upper, depth: node.depth as i16 };
        }
    }
}
