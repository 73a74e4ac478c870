//! The NNUE, an efficiently updatable neural network over the shapes, which scores positions and moves.
//!
//! `docs/training.md` describes it.

mod accumulator;
pub(crate) mod context;
mod estimate;
pub(crate) mod factors;
mod kernels;
pub(crate) mod layout;
pub(crate) mod lines;
mod network;
mod policy;
pub(crate) mod simd;
mod stack;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use std::sync::Arc;

pub(crate) use estimate::{Estimate, NAT, SCORE_PER_NAT};
pub(crate) use network::Network;

use crate::board::{Board, Cell, CellSet};
use accumulator::{Refresh, Update};
use estimate::expected;
use kernels::{Signals, Trunk, ValueHead};
use layout::MAX_WIDTH;
use lines::LineNumbers;
use policy::PolicyHead;
use simd::InstructionSet;
use stack::Stack;

/// Fails if the environment asks for something that cannot be had. Without this check, it is passed over.
pub(crate) fn check_environment() -> anyhow::Result<()> {
    #[cfg(feature = "lab")]
    weights::Weights::on_trial()?;
    InstructionSet::forced().map(drop)
}

/// Scores the positions of one board, catching up with its moves only when it is asked.
pub(crate) struct Evaluator {
    network: Arc<Network>,
    instructions: InstructionSet,
    line_numbers: Box<LineNumbers>,
    sums: Stack,
    /// For each ply, a position's key and its trunk, since both heads are often asked about one position.
    trunks: Vec<(Option<u64>, Signals)>,
}

impl Evaluator {
    /// The board must be at its starting position.
    pub(crate) fn new(board: &Board) -> Self {
        Self::with(&Network::of(board.rule()), InstructionSet::chosen(), board)
    }

    pub(crate) fn with(network: &Arc<Network>, instructions: InstructionSet, board: &Board) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let line_numbers = LineNumbers::new(board.size());
        let sums = Stack::new(instructions.run(Refresh { network, numbers: &line_numbers, board }));
        Self { network: network.clone(), instructions, line_numbers, sums, trunks: Vec::new() }
    }

    pub(crate) fn estimate(&mut self, board: &Board) -> Estimate {
        self.estimate_with(board, 0)
    }

    /// The same for a mover to whom a sure draw is worth `draw_score`.
    #[inline]
    pub(crate) fn estimate_with(&mut self, board: &Board, draw_score: i32) -> Estimate {
        let [value, downside, upside, draw_odds] = self.run_value_head(board);
        Estimate::new(value + expected(draw_score, draw_odds), downside, upside)
    }

    /// What that draw score adds to the value.
    pub(crate) fn draw_share(&mut self, board: &Board, draw_score: i32) -> i32 {
        let [.., odds] = self.run_value_head(board);
        expected(draw_score, odds)
    }

    /// How often self-play ends in a draw from a position like this one.
    pub(crate) fn draw_rate(&mut self, board: &Board) -> f64 {
        let [.., odds] = self.run_value_head(board);
        1.0 / (1.0 + (-f64::from(odds) / f64::from(SCORE_PER_NAT)).exp())
    }

    #[inline(always)]
    fn run_value_head(&mut self, board: &Board) -> [i32; 4] {
        self.run_trunk(board);
        self.instructions.run(ValueHead { network: &self.network, trunk: &self.trunks[board.ply()].1 })
    }

    /// Gives each of the cells to `found` with the score of playing there.
    pub(crate) fn score_moves(&mut self, board: &Board, cells: &CellSet, found: impl FnMut(Cell, i32)) {
        // A trunk may outlast its ply's sums.
        self.catch_up(board);
        self.run_trunk(board);
        let Self { network, instructions, line_numbers, sums, trunks } = self;
        let (line_sums, trunk) = (&sums.at(board.ply()).lines, &trunks[board.ply()].1);
        instructions.run(PolicyHead { network, board, trunk, line_numbers, line_sums, cells, found });
    }

    /// Brings the accumulators up to the board's position.
    pub(crate) fn catch_up(&mut self, board: &Board) {
        let Self { network, instructions, line_numbers: numbers, sums, .. } = self;
        sums.catch_up(board, |deltas, before, after| {
            instructions.run(Update { network, numbers, deltas, before, after })
        });
    }

    fn run_trunk(&mut self, board: &Board) {
        if self.trunks.len() <= board.ply() {
            self.trunks.resize(board.ply() + 16, (None, [0; MAX_WIDTH]));
        }
        if self.trunks[board.ply()].0.replace(board.key()) != Some(board.key()) {
            self.catch_up(board);
            let (sums, outputs) = (self.sums.at(board.ply()), &mut self.trunks[board.ply()].1);
            let line_count = self.line_numbers.count;
            self.instructions.run(Trunk { network: &self.network, board, sums, line_count, outputs });
        }
    }
}
