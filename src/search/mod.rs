//! The alpha-beta search. It knows no text and no files, and has no global state.

mod alpha_beta;
mod clock;
mod correction;
mod deepening;
mod history;
mod logarithm;
mod meter;
mod params;
mod picker;
mod pv;
mod selectivity;
mod table;
mod team;
mod tendency;
pub(crate) mod tunable;
pub(crate) mod value;
mod vcf;

use std::sync::Arc;

use arrayvec::ArrayVec;

pub(crate) use clock::Clock;
pub(crate) use deepening::Progress;
pub(crate) use meter::SearchLimits;
pub(crate) use params::Params;
pub(crate) use team::{Task, Team};

use crate::board::{Board, Cell};
use crate::eval::simd::InstructionSet;
use crate::eval::{Estimate, Evaluator, Network};
use correction::Corrections;
use deepening::RootState;
use history::History;
use meter::Meter;
use table::{Entry, Table};
use value::{MAX_PLY, Value, shifted};

/// Depth is counted in fractions of a ply.
const ONE_PLY: i32 = 32;

/// The search's notes on one ply of the current line.
#[derive(Clone, Default)]
struct Frame {
    estimate: Estimate,
    /// The estimate's value, corrected.
    eval: Value,
    /// The move left out while it is tested for being singular.
    excluded: Option<Cell>,
    /// The best play from here.
    line: ArrayVec<Cell, 48>,
}

/// What one thread's searches have learned, besides what is in the table.
struct Experience {
    history: History,
    corrections: Corrections,
}

impl Experience {
    fn new() -> Self {
        Self { history: History::new(), corrections: Corrections::new() }
    }
}

/// One thread's search of one position.
pub(crate) struct Search<'a> {
    board: Board,
    evaluator: Evaluator,
    instructions: InstructionSet,
    table: &'a Table,
    experience: &'a mut Experience,
    params: Params,
    meter: Meter<'a>,
    stack: Vec<Frame>,
    root: RootState,
    deepest_ply: usize,
}

impl<'a> Search<'a> {
    fn new(
        board: Board,
        network: &Arc<Network>,
        table: &'a Table,
        experience: &'a mut Experience,
        params: Params,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            evaluator: Evaluator::with(network, InstructionSet::chosen(), &board),
            board,
            instructions: InstructionSet::chosen(),
            table,
            experience,
            params,
            meter,
            stack: vec![Frame::default(); MAX_PLY + 1],
            root: RootState::new(),
            deepest_ply: 0,
        }
    }

    /// Whether the opponent answers this move with a winning run of fours, as the leaves look for it.
    pub(crate) fn loses_to_fours(&mut self, cell: Cell) -> bool {
        self.make(cell);
        let loses = self.board.static_win().is_some() || self.vcf().is_some();
        self.board.undo();
        loses
    }

    /// Visits a position: the one place where nodes are counted.
    #[inline]
    fn make(&mut self, cell: Cell) {
        self.instructions.compile(
            #[inline(always)]
            || self.board.make_inline(cell),
        );
        self.meter.add(1);
        self.deepest_ply = self.deepest_ply.max(self.board.ply());
    }

    fn ply(&self) -> i32 {
        self.board.ply() as i32
    }

    #[inline]
    fn estimate(&mut self, entry: Option<Entry>) -> Estimate {
        entry.map_or_else(|| self.evaluator.estimate(&self.board), |entry| entry.estimate)
    }

    /// The network's value, less the error that it has shown in positions like this one.
    #[inline]
    fn corrected(&self, estimate: Estimate) -> Value {
        let params = self.params;
        let weights = [params.correction_last(), params.correction_pair(), params.correction_fours()];
        estimate.value() + self.experience.corrections.of(&self.board, weights)
    }

    /// The table counts the plies of a proof from its own position, and the search from the root.
    #[inline]
    fn probe(&self) -> Option<Entry> {
        self.table.probe(self.board.key()).map(|entry| Entry { value: shifted(entry.value, -self.ply()), ..entry })
    }

    #[inline]
    fn store(&self, entry: Entry) {
        if !self.meter.stopped {
            self.table.store(self.board.key(), Entry { value: shifted(entry.value, self.ply()), ..entry });
        }
    }

    /// Makes `cell`, followed by the next ply's line, the best play from here.
    fn extend_line(&mut self, cell: Cell) {
        let ply = self.board.ply();
        let [frame, next] = &mut self.stack[ply..ply + 2] else { unreachable!() };
        frame.line = [cell].into_iter().chain(next.line.iter().copied()).take(frame.line.capacity()).collect();
    }
}
