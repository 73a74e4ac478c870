//! Hands out a node's moves, best first, scoring them only if the table's move did not settle it.

use arrayvec::ArrayVec;

use super::Search;
use super::logarithm::log_sum_exp;
use super::scored::{NO_MOVE, Scored, greatest_below};
use super::shortlist::Shortlist;
use crate::board::{Board, Cell, CellSet};
use crate::eval::Evaluator;
use crate::game::Size;
use crate::meter::Meter;

/// The moves are padded to whole groups of this many, so that no loop over them has a scalar tail.
const GROUP: usize = 16;
const MAX_MOVES: usize = Size::MAX_AREA + GROUP;

type Moves = ArrayVec<Scored, MAX_MOVES>;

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
    /// The cells that have not been among the `ranked` ones.
    unranked: CellSet,
    has_shortlist: bool,
    /// First the shortlist, and then the others if it runs out.
    ranked: Moves,
    /// All numbers from this one up have been handed out.
    bar: i32,
    /// The logarithm of the sum of the shortlist's odds.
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
            unranked: cells,
            has_shortlist: false,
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
        self.unranked = cells;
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
        if !std::mem::replace(&mut self.has_shortlist, true) {
            self.rank_shortlist(search);
        }
        loop {
            let best = search.instructions.compile(
                #[inline(always)]
                || greatest_below(&self.ranked, self.bar),
            );
            if best == NO_MOVE {
                if self.unranked.is_empty() {
                    return None;
                }
                self.rank_others(search);
                continue;
            }
            self.bar = best;
            let cell = Cell::from_bits(best as u32);
            if Some(cell) != self.handed_out {
                return Some((cell, self.total - (best >> Cell::BITS)));
            }
        }
    }

    fn rank_shortlist(&mut self, search: &mut Search) {
        let Search { board, evaluator, shortlists, instructions, meter, .. } = search;
        let shortlist = shortlists.get(board, &self.unranked, || {
            score(&self.unranked, board, evaluator, meter, &mut self.ranked);
            instructions.compile(
                #[inline(always)]
                || Shortlist::of(&self.ranked),
            )
        });
        self.ranked.clear();
        self.ranked.extend(shortlist.moves());
        shortlist.moves().for_each(|scored| self.unranked.remove(Cell::from_bits(scored as u32)));
        self.add_history(search);
        pad(&mut self.ranked);
        let logits = self.ranked.iter().map(|ranked| ranked >> Cell::BITS);
        self.total = search.instructions.compile(
            #[inline(always)]
            || log_sum_exp(logits, greatest_below(&self.ranked, i32::MAX) >> Cell::BITS),
        );
    }

    fn rank_others(&mut self, search: &mut Search) {
        let Search { board, evaluator, meter, .. } = search;
        score(&std::mem::take(&mut self.unranked), board, evaluator, meter, &mut self.ranked);
        self.add_history(search);
        self.bar = i32::MAX;
    }

    fn add_history(&mut self, search: &Search) {
        let history = |cell| search.histories.history.score(&search.board, cell, search.params.history_weight());
        for scored in self.ranked.iter_mut().take_while(|scored| **scored != NO_MOVE) {
            *scored += history(Cell::from_bits(*scored as u32)) << Cell::BITS;
        }
    }
}

/// Fills `moves` with the cells as the policy scores them.
fn score(cells: &CellSet, board: &Board, evaluator: &mut Evaluator, meter: &mut Meter, moves: &mut Moves) {
    meter.charge_tuner(|| 1 + cells.len() / 40);
    moves.clear();
    evaluator.score_moves(
        board,
        cells,
        #[inline(always)]
        |cell, logit| moves.push(logit << Cell::BITS | cell.bits() as i32),
    );
    pad(moves);
}

fn pad(moves: &mut Moves) {
    moves.extend([NO_MOVE; GROUP]);
    moves.truncate(moves.len() / GROUP * GROUP);
}
