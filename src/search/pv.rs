//! Carrying a principal variation on from where the search left it.
//!
//! A search's own line ends at a cut-off, at a static win, or at its first move if the search was stopped after a fail
//! high. These lines are for people to read, so they go on: a proven one to its five, and any other for a few moves.

use std::mem::{replace, take};

use super::alpha_beta::RootNode;
use super::value::{MAX_PLY, Value, is_proven, is_win, win_in};
use super::{ONE_PLY, Search};
use crate::board::{Cell, CellSet, Threat};
use crate::meter::Meter;

/// A line that is not proven has at least this many moves, or half the depth, unless the game ends sooner.
const LEAST_MOVES: usize = 4;
/// The most nodes that one line may take to find its way to the five again.
const MAX_NODES: u64 = 200_000;
/// How many of the loser's replies are compared.
const REPLIES: usize = 8;

/// A root move and what is expected after it.
#[derive(Clone, Debug)]
pub(crate) struct RootLine {
    pub(crate) value: Value,
    pub(crate) cells: Vec<Cell>,
    /// Whether it is known to end with a five.
    ends_game: bool,
}

impl RootLine {
    pub(super) fn new(value: Value, cells: &[Cell]) -> Self {
        Self { value, cells: cells.to_vec(), ends_game: false }
    }
}

impl Search<'_> {
    /// Its nodes are not counted as the search's, so that a node limit leaves no line unfinished.
    pub(super) fn complete(&mut self, line: &mut RootLine, depth: u32) {
        let least = if is_proven(line.value) { MAX_PLY } else { LEAST_MOVES.max(depth as usize / 2) };
        if line.ends_game || line.cells.len() >= least {
            return;
        }
        let overtime = Meter::new(self.meter.budget.overtime(MAX_NODES), None);
        let interrupted = (replace(&mut self.meter, overtime), take(&mut self.root));
        for &cell in &line.cells {
            line.ends_game = self.board.threat(self.board.to_move(), cell) == Threat::Five;
            self.board.make(cell);
        }
        while !line.ends_game && line.cells.len() < least {
            let value = if self.board.ply().is_multiple_of(2) { line.value } else { -line.value };
            let next = match value {
                _ if is_win(value) => self.winning_move(value),
                _ if is_proven(value) => self.longest_defence(),
                _ => self.expected_move(),
            };
            let Some(cell) = next else { break };
            line.ends_game = self.board.threat(self.board.to_move(), cell) == Threat::Five;
            line.cells.push(cell);
            self.board.make(cell);
        }
        line.cells.iter().for_each(|_| self.board.undo());
        (self.meter, self.root) = interrupted;
    }

    /// The quickest win by an `allowed` move that takes no alpha-beta search to find.
    pub(super) fn known_win(&mut self, allowed: CellSet) -> Option<(Value, Cell)> {
        let mut fives = self.board.cells_with(self.board.to_move(), Threat::Five);
        if let Some(five) = fives.find(|&cell| allowed.contains(cell)) {
            return Some((win_in(self.ply() + 1), five));
        }
        drop(fives);
        let stored = self.probe().filter(|entry| is_win(entry.value) && entry.bound.is_lower);
        let stored = stored.and_then(|entry| Some((entry.value, entry.best?)));
        let double_three = self.board.winning_double_three().map(|cell| (win_in(self.ply() + 5), cell));
        let wins = [stored, double_three, self.quickest_vcf(allowed)].into_iter().flatten();
        wins.filter(|&(_, cell)| allowed.contains(cell)).max_by_key(|&(value, _)| value)
    }

    /// A move that keeps a win of this value, or failing that a slower one.
    fn winning_move(&mut self, value: Value) -> Option<Cell> {
        let legal = self.board.legal(*self.board.empty());
        let mut best = self.known_win(legal);
        self.root.moves = self.board.replies_among(legal);
        for depth in 1..MAX_PLY as i32 / 4 {
            if self.meter.stopped || legal.is_empty() || best.is_some_and(|(known, _)| known >= value) {
                break;
            }
            let found = self.search::<RootNode>(value - 1, value, depth * ONE_PLY, false);
            if !self.meter.stopped && found >= value {
                best = Some((found, self.stack[self.board.ply()].line[0]));
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// Of the likeliest replies, the one that is known to lose most slowly.
    fn longest_defence(&mut self) -> Option<Cell> {
        let replies = self.likeliest_moves();
        let winners_value = |&cell: &Cell| {
            self.board.make(cell);
            let win = self.known_win(self.board.legal(*self.board.empty()));
            self.board.undo();
            Some((win?.0, cell))
        };
        let slowest = replies.iter().take(REPLIES).filter_map(winners_value).min_by_key(|&(value, _)| value);
        slowest.map(|(_, cell)| cell).or(replies.first().copied())
    }

    /// A five, or else the table's move, or else the policy's.
    fn expected_move(&mut self) -> Option<Cell> {
        let us = self.board.to_move();
        let stored = self.probe().and_then(|entry| entry.best);
        let stored = stored.filter(|&cell| self.board.empty().contains(cell) && !self.board.is_foul(us, cell));
        let five = self.board.cells_with(us, Threat::Five).next();
        five.or(stored).or_else(|| self.likeliest_moves().first().copied())
    }

    /// The legal moves that meet the opponent's threats, or all legal moves if none does, in the policy's order.
    fn likeliest_moves(&mut self) -> Vec<Cell> {
        let mut cells = self.board.legal(self.board.replies().cells);
        if cells.is_empty() {
            // A loser still blocks one end of an open four.
            cells = self.board.legal(self.board.cells_with(!self.board.to_move(), Threat::Five).collect());
        }
        if cells.is_empty() {
            cells = self.board.legal(*self.board.empty());
        }
        let mut scored = Vec::new();
        self.evaluator.score_moves(&self.board, &cells, |cell, score| scored.push((score, cell)));
        scored.sort_by_key(|&(score, _)| -score);
        scored.into_iter().map(|(_, cell)| cell).collect()
    }
}
