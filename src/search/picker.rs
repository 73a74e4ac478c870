//! Hands out a node's moves, best first, scoring them only if the table's move did not settle it.

use arrayvec::ArrayVec;

use super::Search;
use super::logarithm::log_sum_exp;
use crate::board::{Cell, CellSet};
use crate::game::Size;

/// The moves are padded to whole groups of this many, so that no loop over them has a scalar tail.
const GROUP: usize = 16;
const MAX_MOVES: usize = Size::MAX_AREA + GROUP;

/// A move to search.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    /// Minus the logarithm of its chance of being best.
    pub(super) neg_log_policy: i32,
    /// Its number among the node's moves, from 1.
    pub(super) count: i32,
    pub(super) was_put_off: bool,
}

pub(super) struct Picker {
    first: Option<Cell>,
    unscored: Option<CellSet>,
    /// A score above a cell's bits, so that the greatest number is the best move.
    ranked: ArrayVec<i32, MAX_MOVES>,
    /// All numbers from this one up have been handed out.
    bar: i32,
    total: i32,
    handed_out: Option<Cell>,
    excluded: Option<Cell>,
    /// Of the moves so far.
    pub(super) count: i32,
    is_pruned: bool,
    put_off: ArrayVec<Pick, 4>,
}

impl Picker {
    #[inline]
    pub(super) fn new(cells: CellSet, first: Option<Cell>, excluded: Option<Cell>) -> Self {
        let first = first.filter(|&cell| cells.contains(cell));
        Self {
            first,
            unscored: Some(cells),
            ranked: ArrayVec::new(),
            bar: i32::MAX,
            total: 0,
            handed_out: first,
            excluded,
            count: 0,
            is_pruned: false,
            put_off: ArrayVec::new(),
        }
    }

    /// Drops the moves that have not been handed out.
    pub(super) fn prune(&mut self) {
        self.is_pruned = true;
    }

    /// Tells whether the move will be handed out again after the others.
    pub(super) fn put_off(&mut self, pick: Pick) -> bool {
        !pick.was_put_off && self.put_off.try_push(Pick { was_put_off: true, ..pick }).is_ok()
    }

    /// Goes on with more cells once the others have run out.
    pub(super) fn widen(&mut self, cells: CellSet) {
        self.unscored = Some(cells);
    }

    /// The next legal move.
    #[inline]
    pub(super) fn next(&mut self, search: &mut Search) -> Option<Pick> {
        while !self.is_pruned
            && let Some((cell, neg_log_policy)) = self.next_cell(search)
        {
            if Some(cell) != self.excluded && !search.board.is_foul(search.board.to_move(), cell) {
                self.count += 1;
                return Some(Pick { cell, neg_log_policy, count: self.count, was_put_off: false });
            }
        }
        self.put_off.pop_at(0)
    }

    #[inline]
    fn next_cell(&mut self, search: &mut Search) -> Option<(Cell, i32)> {
        if let Some(cell) = self.first.take() {
            return Some((cell, 0));
        }
        if let Some(cells) = self.unscored.take() {
            self.rank(&cells, search);
        }
        loop {
            let best = search.instructions.compile(
                #[inline(always)]
                || greatest_below(&self.ranked, self.bar),
            );
            if best == i32::MIN {
                return None;
            }
            self.bar = best;
            let cell = Cell::from_bits(best as u32);
            if Some(cell) != self.handed_out {
                return Some((cell, self.total - (best >> Cell::BITS)));
            }
        }
    }

    fn rank(&mut self, cells: &CellSet, search: &mut Search) {
        let Search { board, evaluator, histories, params, instructions, meter, .. } = search;
        // The tuner's games are limited by nodes, and would otherwise take the scoring of moves to be free.
        if cfg!(feature = "tune") {
            meter.add(1 + u64::from(board.defences().is_none()));
        }
        self.ranked.clear();
        let (history, ranked) = (histories.history.scores(board, params.history_weight()), &mut self.ranked);
        evaluator.score_moves(
            board,
            cells,
            #[inline(always)]
            move |cell, logit| ranked.push((logit + history(cell)) << Cell::BITS | cell.bits() as i32),
        );
        self.ranked.extend([i32::MIN; GROUP]);
        self.ranked.truncate(self.ranked.len() / GROUP * GROUP);
        let logits = self.ranked.iter().map(|ranked| ranked >> Cell::BITS);
        self.total = instructions.compile(
            #[inline(always)]
            || log_sum_exp(logits, greatest_below(&self.ranked, i32::MAX) >> Cell::BITS),
        );
        self.bar = i32::MAX;
    }
}

/// `i32::MIN` if there is none.
#[inline(always)]
pub(crate) fn greatest_below(numbers: &[i32], bar: i32) -> i32 {
    // As unsigned gaps, the numbers from the bar up are the farthest from it, and a plain minimum vectorises.
    let gap = |number: i32| (bar - 1).wrapping_sub(number) as u32;
    (bar - 1).wrapping_sub(numbers.iter().fold(gap(i32::MIN), |least, &number| least.min(gap(number))) as i32)
}
