//! The search for a way to keep the attacker from winning. Each line ends in a pairing, or in the holder's own win.

use super::board::MnkBoard;
use super::memo::Memo;
use super::pairing::pairing;
use crate::board::Cell;
use crate::game::Color;
use crate::solve::strategy::{Response, Strategy};

pub(super) struct HoldSearch<'a> {
    board: MnkBoard<'a>,
    memo: Memo<Option<Strategy>>,
    /// Whether the attacker cannot be held.
    pub(super) is_finished: bool,
}

impl<'a> HoldSearch<'a> {
    pub(super) fn new(board: MnkBoard<'a>, bytes: usize) -> Self {
        Self { board, memo: Memo::new(bytes, 0), is_finished: false }
    }

    pub(super) fn run(&mut self, to_move: Color, nodes: u64) -> Option<Strategy> {
        self.board.allow(nodes);
        let strategy = if to_move == self.board.windows.attacker { self.meet_every_move(None) } else { self.hold() };
        self.is_finished = !self.board.is_spent();
        strategy
    }

    fn hold(&mut self) -> Option<Strategy> {
        let (board, us) = (&self.board, !self.board.windows.attacker);
        if board.windows.empty().is_empty() {
            return Some(Strategy::new(None, Vec::new(), None));
        }
        if let Some(cell) = board.within(us, 1).iter().next() {
            return Some(Strategy::new(Some(cell), Vec::new(), None));
        }
        if let Some(known) = self.memo.get(board.key) {
            return known.clone();
        }
        let (key, nodes_before, blocks) = (board.key, board.meter.nodes(), board.within(!us, 1));
        let moves = board.ranked(if blocks.is_empty() { board.windows.empty() } else { blocks });
        let mut strategy = None;
        for cell in moves {
            self.board.make(cell, us);
            strategy = self.meet_every_move(Some(cell));
            self.board.undo(cell, us);
            if strategy.is_some() {
                break;
            } else if self.board.is_spent() {
                return None;
            }
        }
        self.memo.put(key, strategy.clone(), self.board.meter.nodes() - nodes_before);
        strategy
    }

    fn meet_every_move(&mut self, played: Option<Cell>) -> Option<Strategy> {
        let (board, attacker) = (&self.board, self.board.windows.attacker);
        if !board.within(attacker, 1).is_empty() || board.is_spent() {
            return None;
        }
        if let Some(pairs) = pairing(&board.windows) {
            return Some(Strategy::new(played, pairs.into_iter().map(|[a, b]| Response::Pair(a, b)).collect(), None));
        }
        if board.ply + 2 > board.plies() {
            return None;
        }
        let mut answers = Vec::new();
        for cell in board.ranked(board.windows.empty()) {
            self.board.make(cell, attacker);
            let strategy = self.hold();
            self.board.undo(cell, attacker);
            answers.push((cell, strategy?));
        }
        // The commonest answer is written once.
        let count = |strategy: &Strategy| answers.iter().filter(|(_, other)| other == strategy).count();
        let commonest = answers.iter().map(|(_, strategy)| strategy).max_by_key(|strategy| count(strategy)).cloned();
        let answers = answers.into_iter().map(|(cell, strategy)| Response::Strategy(cell, strategy)).collect();
        Some(Strategy::new(played, answers, commonest))
    }
}
