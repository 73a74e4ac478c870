//! Scores for positions and moves, from a small network over the shapes. `docs/training.md` describes it.

pub(crate) mod context;
mod estimate;
pub(crate) mod factors;
mod kernels;
pub(crate) mod layout;
mod network;
pub(crate) mod simd;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use estimate::Estimate;
pub(crate) use network::Network;

use crate::board::{Board, Cell, CellSet};
use kernels::{Judge, Policy, Pool, Pooled, Refresh, Update};
use simd::InstructionSet;

/// A move's score is the logarithm of its chance of being best, up to a constant, in this unit.
pub(crate) const NAT: i32 = 64;
/// A position's value is the logarithm of the odds of winning it, in this unit.
pub(crate) const SCORE_PER_NAT: i32 = 400;
const MAX_VALUE: i32 = 6000;

/// Fails if the environment asks for something that cannot be had. Without this check, it is passed over.
pub(crate) fn check_environment() -> anyhow::Result<()> {
    #[cfg(feature = "lab")]
    weights::Weights::on_trial()?;
    InstructionSet::forced().map(drop)
}

/// Scores the positions of one board, catching up with its moves only when it is asked.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    instructions: InstructionSet,
    /// For each ply, the key of the position last scored there and its pool.
    pools: Vec<(u64, Pool)>,
}

impl<'a> Evaluator<'a> {
    /// The board must be at its starting position.
    pub(crate) fn new(board: &Board) -> Self {
        Self::with(Network::of(board.rule()), InstructionSet::chosen(), board)
    }

    pub(crate) fn with(network: &'a Network, instructions: InstructionSet, board: &Board) -> Self {
        debug_assert_eq!(board.ply(), 0);
        Self { network, instructions, pools: vec![(board.key(), instructions.run(Refresh { network, board }))] }
    }

    pub(crate) fn estimate(&mut self, board: &Board) -> Estimate {
        self.instructions.run(Judge(self.pooled(board)))
    }

    /// Gives each of the cells to `found` with the score of playing there.
    pub(crate) fn score_moves(&mut self, board: &Board, cells: &CellSet, found: impl FnMut(Cell, i32)) {
        self.instructions.run(Policy { position: self.pooled(board), cells, found });
    }

    /// Updates the pools along the board's line, from the last one that still holds.
    pub(crate) fn catch_up(&mut self, board: &Board) {
        if self.pools.len() <= board.ply() {
            self.pools.resize(board.ply() + 16, self.pools[0]);
        }
        let known = (1..=board.ply()).rfind(|&ply| self.pools[ply].0 == board.step(ply).key()).unwrap_or(0);
        for ply in known + 1..=board.ply() {
            let step = board.step(ply);
            self.pools[ply] = (step.key(), self.pools[ply - 1].1);
            self.instructions.run(Update { network: self.network, step, pool: &mut self.pools[ply].1 });
        }
    }

    fn pooled<'b>(&'b mut self, board: &'b Board) -> Pooled<'b> {
        self.catch_up(board);
        Pooled { network: self.network, board, pool: &self.pools[board.ply()].1 }
    }
}
