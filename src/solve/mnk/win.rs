//! The search for a win: ever more quiet moves, and relevance zones for the replies.

use super::board::MnkBoard;
use super::memo::Memo;
use crate::board::Cell;
use crate::game::Color;
use crate::solve::cache::Win;
use crate::solve::strategy::{Response, Strategy};

pub(super) struct WinSearch<'a> {
    board: MnkBoard<'a>,
    /// A win, or the most quiet moves with which there is none.
    memo: Memo<Result<Win, usize>>,
    /// How many moves may be played that make no direct threat and block none.
    quiet_moves: usize,
    /// Whether there is no win.
    pub(super) is_finished: bool,
}

impl<'a> WinSearch<'a> {
    pub(super) fn new(board: MnkBoard<'a>, bytes: usize) -> Self {
        Self { board, memo: Memo::new(bytes, 200), quiet_moves: 0, is_finished: false }
    }

    pub(super) fn run(&mut self, to_move: Color, nodes: u64) -> Option<Strategy> {
        self.board.allow(nodes);
        let plies = self.board.windows.empty().len() as usize;
        let plies = plies.min(self.board.plies());
        while !self.is_finished {
            let win = match to_move == self.board.windows.attacker {
                true => self.attack(self.quiet_moves),
                false => self.defend(None, self.quiet_moves),
            };
            if win.is_some() || self.board.is_spent() {
                return win.map(|win| win.strategy);
            }
            self.quiet_moves += 1;
            self.is_finished = 2 * self.quiet_moves > plies;
        }
        None
    }

    fn attack(&mut self, quiet_moves: usize) -> Option<Win> {
        let (board, us) = (&self.board, self.board.windows.attacker);
        if let Some(cell) = board.within(us, 1).iter().next() {
            return Some(Win {
                strategy: Strategy::new(Some(cell), Vec::new(), None),
                zone: board.windows.zone_of_win(cell),
            });
        }
        match self.memo.get(board.key) {
            Some(Ok(win)) => return Some(win.clone()),
            Some(&Err(most)) if most >= quiet_moves => return None,
            _ if !board.meter.allows_attack(board.ply) => return None,
            _ => {}
        }
        let (key, nodes_before) = (board.key, board.meter.nodes());
        let (blocks, threats) = (board.within(!us, 1), board.within(us, 2));
        let moves = if blocks.is_empty() { board.within(us, quiet_moves + 2) } else { blocks };
        let mut win = None;
        for cell in board.ranked(moves) {
            let is_quiet = blocks.is_empty() && !threats.contains(cell);
            self.board.make(cell, us);
            win = self.defend(Some(cell), quiet_moves - usize::from(is_quiet));
            self.board.undo(cell, us);
            if win.is_some() {
                break;
            } else if self.board.is_spent() {
                return None;
            }
        }
        self.memo.put(key, win.clone().ok_or(quiet_moves), self.board.meter.nodes() - nodes_before);
        win
    }

    fn defend(&mut self, played: Option<Cell>, quiet_moves: usize) -> Option<Win> {
        let us = !self.board.windows.attacker;
        if !self.board.within(us, 1).is_empty() {
            return None;
        }
        // The simplest win after a pass has the smallest zone.
        let Win { strategy: otherwise, mut zone } = (0..=quiet_moves).find_map(|fewer| self.attack(fewer))?;
        let (critical, mut answers) = (zone.before_pass(&self.board.windows), Vec::new());
        for cell in self.board.ranked(critical) {
            self.board.make(cell, us);
            let win = self.attack(quiet_moves);
            self.board.undo(cell, us);
            let win = win?;
            zone.include(&win.zone);
            answers.push(Response::Strategy(cell, win.strategy));
        }
        zone.reserved.extend(played);
        Some(Win { strategy: Strategy::new(played, answers, Some(otherwise)), zone })
    }
}
