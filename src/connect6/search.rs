//! Alpha-beta over turns, with a VCDT search at each node.

use super::board::Board;
use super::threats::{Threats, Turn};
use super::turns::Beam;
use super::vcdt::{Vcdt, double_threats};
use super::weights::Tables;
use super::windows::Cell;
use crate::meter::Meter;
use crate::random::Random;
use crate::search::value::{Value, is_loss, shifted, win_in};

/// A side loses after every turn that was tried, but not all were. It is no proof, and so stays an estimate.
pub(super) const LIKELY_WIN: Value = 9000;
const MAX_ESTIMATE: Value = 5000;
pub(super) const INFINITY: Value = 31_000;
const MAX_PLY: i32 = 60;
/// The nodes for the VCDT at a leaf. Each ply of depth about triples them.
const VCDT_NODES: u64 = 24;
/// How far past beta an estimate must be, for each ply of depth, to stand for a search.
const FUTILITY_MARGIN: Value = 350;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: u64,
    pub(super) turn: Option<Turn>,
    lower: i16,
    upper: i16,
    depth: i8,
}

pub(super) struct Search<'a> {
    pub(super) tables: &'a Tables,
    pub(super) entries: &'a mut [Entry],
    pub(super) vcdt: &'a mut Vcdt,
    pub(super) meter: Meter<'a>,
    /// A weak level's seed, and the most that it adds to an estimate.
    pub(super) blur: (u64, usize),
    /// The points of the last win that was found, which a defence should look at.
    pub(super) danger: Vec<Cell>,
}

impl Search<'_> {
    fn slot(&self, board: &Board) -> usize {
        (board.windows.key % self.entries.len() as u64) as usize
    }

    pub(super) fn entry(&self, board: &Board) -> Option<Entry> {
        Some(self.entries[self.slot(board)]).filter(|entry| entry.key == board.windows.key)
    }

    /// The value of a VCDT, whose first points are noted as the danger.
    fn vcdt_win(&mut self, board: &Board, depth: i32, ply: i32) -> Option<Value> {
        let nodes = VCDT_NODES << (3 * depth.clamp(0, 6) / 2);
        let win = self.vcdt.find(&board.windows, board.mover, nodes, 3, &mut self.meter)?;
        self.danger = win.iter().rev().take(3).flatten().flatten().copied().collect();
        Some(win_in(ply + 2 * win.len() as i32 + 1))
    }

    /// The value for the side to move, which has two stones to play.
    pub(super) fn value(&mut self, board: &Board, depth: i32, ply: i32, alpha: Value, beta: Value) -> Value {
        self.meter.add(1);
        let threats = Threats::of(&board.windows, !board.mover);
        let count = threats.count();
        if board.windows.has(board.mover, 4) {
            return win_in(ply + 1);
        } else if count > 2 {
            return -win_in(ply + 2);
        } else if board.empty < 2 || ply >= MAX_PLY || self.meter.must_stop() {
            return 0;
        }

        let entry = self.entry(board);
        if let Some(Entry { lower, upper, .. }) = entry.filter(|entry| i32::from(entry.depth) >= depth) {
            let [lower, upper] = [lower, upper].map(|bound| shifted(bound.into(), -ply).clamp(-INFINITY, INFINITY));
            if lower >= beta || upper <= alpha || lower == upper {
                return if upper <= alpha { upper } else { lower };
            }
        }

        // Blocks of a double threat are few and forced, so they cost no depth and are never a leaf.
        if count < 2 {
            let noise =
                if self.blur.1 == 0 { 0 } else { Random::new(self.blur.0 ^ board.windows.key).below(self.blur.1) };
            let estimate = (board.estimate(self.tables) + noise as Value).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
            let is_safe = || count == 0 && !board.windows.has(!board.mover, 3) && beta > -MAX_ESTIMATE;
            if estimate >= beta && (depth <= 0 || estimate - FUTILITY_MARGIN * depth >= beta && is_safe()) {
                return estimate;
            } else if let Some(value) = self.vcdt_win(board, depth, ply) {
                return value;
            } else if depth <= 0 {
                return estimate;
            }
        }

        let (mut best, mut best_turn, mut tried) = (-INFINITY, None, Vec::<Turn>::new());
        'stages: for stage in 0..4 {
            let turns = match stage {
                0 => entry.and_then(|entry| entry.turn).into_iter().collect(),
                1 if count == 2 => Beam { firsts: 2, seconds: 2, urgent: &[] }.turns(board, self.tables, &threats),
                1 => self.turns(board, &threats, depth, &[]),
                _ if count == 2 || best > -MAX_ESTIMATE => break,
                _ => self.turns(board, &threats, depth, &self.danger),
            };
            for turn @ [first, second] in turns {
                if tried.contains(&turn)
                    || tried.contains(&[second, first])
                    || !(board.is_empty_at(first) && board.is_empty_at(second))
                {
                    continue;
                }
                let next_depth = if count == 2 { depth } else { depth - 1 };
                let reduction = if count < 2 && best > -MAX_ESTIMATE { reduction(tried.len()) } else { 0 };
                let value = self.try_turn(
                    &board.after(turn),
                    [next_depth, reduction],
                    ply,
                    [alpha.max(best), beta],
                    tried.is_empty(),
                );
                tried.push(turn);
                if value > best {
                    (best, best_turn) = (value, Some(turn));
                }
                if best >= beta || self.meter.stopped {
                    break 'stages;
                }
            }
        }
        if is_loss(best) && count < 2 {
            best = unproved(best);
        }
        if !self.meter.stopped {
            let stored = shifted(best, ply) as i16;
            let (lower, upper) = (
                if best > alpha { stored } else { -INFINITY as i16 },
                if best < beta { stored } else { INFINITY as i16 },
            );
            self.entries[self.slot(board)] =
                Entry { key: board.windows.key, turn: best_turn, lower, upper, depth: depth.max(0) as i8 };
        }
        best
    }

    /// Principal variation search: a turn after the first must show in a null window that it is better.
    pub(super) fn try_turn(
        &mut self,
        next: &Board,
        [depth, reduction]: [i32; 2],
        ply: i32,
        [alpha, beta]: [Value; 2],
        is_first: bool,
    ) -> Value {
        if !is_first {
            let mut value = -self.value(next, (depth - reduction).max(0), ply + 1, -alpha - 1, -alpha);
            if value > alpha && reduction > 0 && depth > 0 {
                value = -self.value(next, depth, ply + 1, -alpha - 1, -alpha);
            }
            if value <= alpha || value >= beta {
                return value;
            }
        }
        -self.value(next, depth.max(0), ply + 1, -beta, -alpha)
    }

    /// The policy's best turns, and the best double threats among them.
    pub(super) fn turns(&self, board: &Board, threats: &Threats, depth: i32, urgent: &[Cell]) -> Vec<Turn> {
        let depth = depth.clamp(1, 8) as usize;
        let mut turns = Beam { firsts: 3 + 2 * depth, seconds: 3 + depth, urgent }.turns(board, self.tables, threats);
        turns.truncate(2 + 8 * depth);
        if urgent.is_empty() && depth > 1 {
            for (turn @ [first, second], _) in
                double_threats(&board.windows, board.mover, threats).into_iter().take(depth)
            {
                if !turns.contains(&turn) && !turns.contains(&[second, first]) {
                    turns.insert(turns.len().min(6), turn);
                }
            }
        }
        turns
    }
}

/// Late turns are searched less deeply, unless they surprise.
pub(super) fn reduction(rank: usize) -> i32 {
    i32::from(rank >= 3) + i32::from(rank >= 12)
}

/// A loss of the same length that is only likely.
pub(super) fn unproved(loss: Value) -> Value {
    loss + win_in(0) - LIKELY_WIN
}
