//! What one thread holds while it searches.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::busy::BusyPositions;
use super::correction::Corrections;
use super::history::MoveHistory;
use super::params::Params;
use super::shortlist::ShortlistCache;
use super::transposition::{TableEntry, TranspositionTable};
use super::value::{MAX_PLY, Value, shifted};
use crate::board::tactics::Replies;
use crate::board::{Board, Cell};
use crate::contempt::Contempt;
use crate::eval::simd::InstructionSet;
use crate::eval::{Estimate, Evaluator, Network};
use crate::meter::Meter;

/// The search's notes on one ply of the current line.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub(super) estimate: Estimate,
    /// The estimate's value, corrected.
    pub(super) eval: Value,
    /// The move left out while it is tested for being singular.
    pub(super) excluded: Option<Cell>,
    /// The best play from here.
    pub(super) line: ArrayVec<Cell, 48>,
}

/// What the threads share, and keep from search to search.
pub(super) struct Tables {
    pub(super) table: TranspositionTable,
    pub(super) shortlists: ShortlistCache,
}

impl Tables {
    pub(super) fn new(bytes: usize) -> Self {
        Self { table: TranspositionTable::new(bytes - bytes / 4), shortlists: ShortlistCache::new(bytes / 4) }
    }
}

/// What one thread's searches have learned, besides what is in the tables.
pub(super) struct Histories {
    pub(super) history: MoveHistory,
    pub(super) corrections: Corrections,
}

impl Histories {
    pub(super) fn new() -> Self {
        Self { history: MoveHistory::new(), corrections: Corrections::new() }
    }
}

/// What passes between the root node and the loop around it.
#[derive(Default)]
pub(super) struct RootState {
    pub(super) moves: Replies,
    pub(super) first_move: Option<Cell>,
    /// The value of the line on the stack.
    pub(super) value: Value,
    /// How many moves were not shown to lose.
    pub(super) safe_moves: u32,
}

/// One thread's search of one position.
pub(crate) struct Search<'a> {
    pub(super) board: Board,
    pub(super) evaluator: Evaluator,
    pub(super) instructions: InstructionSet,
    pub(super) table: &'a TranspositionTable,
    pub(super) shortlists: &'a ShortlistCache,
    /// Only if there are other threads.
    pub(super) busy: Option<&'a BusyPositions>,
    pub(super) histories: &'a mut Histories,
    pub(super) params: Params,
    pub(super) contempt: Contempt,
    pub(super) meter: Meter<'a>,
    pub(super) stack: Vec<Frame>,
    pub(super) root: RootState,
    pub(super) deepest_ply: usize,
}

impl<'a> Search<'a> {
    /// A search by one thread, with the default parameters and no contempt.
    pub(super) fn new(
        board: Board,
        network: &Arc<Network>,
        Tables { table, shortlists }: &'a Tables,
        histories: &'a mut Histories,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            evaluator: Evaluator::with(network, InstructionSet::chosen(), &board),
            board,
            instructions: InstructionSet::chosen(),
            table,
            shortlists,
            busy: None,
            histories,
            params: Params::default(),
            contempt: Contempt::default(),
            meter,
            stack: vec![Frame::default(); MAX_PLY + 1],
            root: RootState::default(),
            deepest_ply: 0,
        }
    }

    /// Visits a position: the one place where nodes are counted.
    #[inline]
    pub(super) fn make(&mut self, cell: Cell) {
        self.instructions.compile(
            #[inline(always)]
            || self.board.make_inline(cell),
        );
        self.meter.add(1);
        self.deepest_ply = self.deepest_ply.max(self.board.ply());
    }

    pub(super) fn ply(&self) -> i32 {
        self.board.ply() as i32
    }

    #[inline]
    pub(super) fn estimate(&mut self, entry: Option<TableEntry>) -> Estimate {
        entry.map(|entry| entry.estimate).unwrap_or_else(|| {
            self.meter.charge_tuner(|| 2);
            self.evaluator.estimate_with(&self.board, self.draw_score())
        })
    }

    #[inline]
    pub(super) fn draw_score(&self) -> Value {
        self.contempt.draw_score(self.board.to_move())
    }

    /// The network's value, less the error that it has shown in positions like this one.
    #[inline]
    pub(super) fn corrected(&self, estimate: Estimate) -> Value {
        let params = self.params;
        let weights = [params.correction_last(), params.correction_pair(), params.correction_fours()];
        estimate.value() + self.histories.corrections.of(&self.board, weights)
    }

    /// The table counts the plies of a proof from its own position, and the search from the root.
    #[inline]
    pub(super) fn probe(&self) -> Option<TableEntry> {
        self.table.probe(self.board.key()).map(|entry| TableEntry { value: shifted(entry.value, -self.ply()), ..entry })
    }

    #[inline]
    pub(super) fn store(&self, entry: TableEntry) {
        if !self.meter.stopped {
            self.table.store(self.board.key(), TableEntry { value: shifted(entry.value, self.ply()), ..entry });
        }
    }

    /// Makes `cell`, followed by the next ply's line, the best play from here.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let ply = self.board.ply();
        let [frame, next] = &mut self.stack[ply..ply + 2] else { unreachable!() };
        frame.line = [cell].into_iter().chain(next.line.iter().copied()).take(frame.line.capacity()).collect();
    }
}
