//! Fixed workloads for `tengen bench` and the benchmarks.

use crate::board::{Board, Cell};
use crate::budget::{Budget, NEVER};
use crate::engine::Engine;
use crate::eval::simd::InstructionSet;
use crate::eval::{Evaluator, Network};
use crate::game::{Position, Rule, Size};
use crate::limits::Limits;
use crate::search::ThreadPool;

const DEPTH: u32 = 18;

/// Openings and middle games of every rule, from self-play.
const POSITIONS: [(Rule, u8, &str); 8] = [
    (Rule::Freestyle, 15, "h10i13g14e13i14e11"),
    (Rule::Freestyle, 15, "b13d13c15a14e15f11e12f10d15b15f12h12e13e11g11d14d12c12g15f15b11c11c10h10h11e10g10"),
    (Rule::Freestyle, 20, "n11n13n15o12n14m13n12l10k10j11i11k9j8i8h9"),
    (Rule::Standard, 15, "h15h13g12i10j11i11h10k9h12i9i12f12h8h9j9i7i8j8j12k12l10k10"),
    (Rule::Renju, 15, "j14j9l14k14o14o9j12k13k11"),
    (Rule::Renju, 15, "d10d11c10c13d14e11f11e10f9f10g9e9e12g10d8h10i10i9g11h8e7h7h9f6"),
    (Rule::Caro, 15, "d4a2d5c1a7e2e3d6a1e5e4f4c7c6f6e7f8b6"),
    (Rule::CaroOverline, 15, "h4e1d4h5c1g3h1b3e5f6d5c5"),
];

fn positions() -> [Position; POSITIONS.len()] {
    POSITIONS.map(|(rule, side, moves)| {
        let position = Size::new(side, side).and_then(|size| Position::from_moves(rule, size, moves));
        position.expect("the bench's positions are legal")
    })
}

/// Searches each position to a fixed depth. The node count is the same on every machine.
pub fn fixed_search() -> u64 {
    let mut engine = Engine::new();
    engine.set_hash_bytes(8 << 20);
    let nodes = |position: &Position| engine.analyze(position, &Limits::depth(DEPTH)).map_or(0, |found| found.nodes);
    positions().iter().map(nodes).sum()
}

/// The instruction sets that this processor has, by name.
pub fn instruction_sets() -> Vec<&'static str> {
    InstructionSet::available().into_iter().map(InstructionSet::name).collect()
}

/// The bench's positions, ready for one part of the engine to be timed. Each method returns a sum of its results.
pub struct Workload {
    boards: Vec<(Board, Evaluator, Vec<Cell>)>,
    pool: ThreadPool,
}

impl Workload {
    /// `instructions` is one of [`instruction_sets`].
    pub fn new(instructions: &str) -> Self {
        let instructions = InstructionSet::named(instructions).expect("the processor has this instruction set");
        let prepare = |position: &Position| {
            let board = Board::new(position);
            let (evaluator, moves) =
                (Evaluator::with(&Network::of(board.rule()), instructions, &board), board.replies().cells);
            (board, evaluator, moves.iter().collect())
        };
        Self { boards: positions().iter().map(prepare).collect(), pool: ThreadPool::new(0) }
    }

    /// How many positions there are.
    pub fn positions(&self) -> usize {
        self.boards.len()
    }

    /// How many moves they have in all.
    pub fn moves(&self) -> usize {
        self.boards.iter().map(|(_, _, moves)| moves.len()).sum()
    }

    /// Makes and undoes every move.
    pub fn make_and_undo(&mut self) -> u64 {
        self.after_each_move(|board, _| board.key())
    }

    /// Makes every move, brings the accumulator up to date, and undoes it.
    pub fn update(&mut self) -> u64 {
        self.after_each_move(|board, evaluator| {
            evaluator.catch_up(board);
            board.key()
        })
    }

    /// Runs the value head on every position.
    pub fn value(&mut self) -> i32 {
        self.boards.iter_mut().map(|(board, evaluator, _)| evaluator.estimate(board).value()).sum()
    }

    /// Scores every move.
    pub fn policy(&mut self) -> i32 {
        let mut sum = 0;
        for (board, evaluator, _) in &mut self.boards {
            evaluator.score_moves(board, &board.replies().cells, |_, score| sum += score);
        }
        sum
    }

    /// Looks for a VCF after every move.
    pub fn vcf(&mut self) -> usize {
        let budget = Budget::start(&Limits::default(), &NEVER);
        let wins = |(board, _, moves): &(Board, _, Vec<Cell>)| {
            let mut search = self.pool.leader(board.clone(), budget);
            moves.iter().filter(|&&cell| search.loses_to_vcf(cell)).count()
        };
        self.boards.iter().map(wins).sum()
    }

    fn after_each_move(&mut self, visit: impl Fn(&Board, &mut Evaluator) -> u64) -> u64 {
        let mut sum = 0u64;
        for (board, evaluator, moves) in &mut self.boards {
            for &cell in moves.iter() {
                board.make(cell);
                sum = sum.wrapping_add(visit(board, evaluator));
                board.undo();
            }
        }
        sum
    }
}
