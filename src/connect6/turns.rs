//! Which of up to 64,620 turns are worth a search: the likeliest first stones, and after each the likeliest second ones.

use super::board::Board;
use super::history::History;
use super::position::AREA;
use super::threats::{Threats, Turn};
use super::weights::Head;
use super::windows::Cell;
use crate::eval::simd::InstructionSet;
use crate::search::logarithm::log_sum_exp;
use crate::search::scored::greatest_below;

const CELL_BITS: u32 = 9;

/// The choices for one stone, best first.
pub(super) struct Stones {
    /// A logit above a cell's bits, or the least number for a cell that is no choice.
    ranked: [i32; AREA.next_multiple_of(16)],
    /// All numbers from this one up have been handed out.
    bar: i32,
    total: i32,
}

impl Stones {
    const NONE: Self = Self { ranked: [i32::MIN; _], bar: i32::MAX, total: 0 };

    /// Ranks the `blocks`, or every empty cell if nothing is to be blocked.
    pub(super) fn rank(board: &Board, head: Head, history: &History, blocks: Option<&[Cell]>) -> Self {
        InstructionSet::chosen().compile(
            #[inline(always)]
            || {
                let (mut ranked, mover) = ([i32::MIN; _], board.mover);
                let number =
                    |cell| (board.logit(head, cell) + history.bonus(mover, cell)) << CELL_BITS | i32::from(cell.0);
                if let Some(blocks) = blocks {
                    blocks.iter().for_each(|&cell| ranked[cell.index()] = number(cell));
                } else {
                    for (index, ranked) in ranked[..AREA].iter_mut().enumerate() {
                        let cell = Cell(index as u16);
                        *ranked = number(cell).min(if board.is_empty_at(cell) { i32::MAX } else { i32::MIN });
                    }
                }
                let logits = ranked.iter().map(|ranked| ranked >> CELL_BITS);
                Self {
                    total: log_sum_exp(logits, greatest_below(&ranked, i32::MAX) >> CELL_BITS),
                    ranked,
                    bar: i32::MAX,
                }
            },
        )
    }

    /// The next cell with its negative log policy, unless that is over `most`. The best one is always handed out.
    pub(super) fn next(&mut self, most: i32) -> Option<(Cell, i32)> {
        let best = InstructionSet::chosen().compile(
            #[inline(always)]
            || greatest_below(&self.ranked, self.bar),
        );
        let neg_log_policy = self.total - (best >> CELL_BITS);
        let is_due = best != i32::MIN && (neg_log_policy <= most || self.bar == i32::MAX);
        self.bar = if is_due { best } else { i32::MIN + 1 };
        is_due.then_some((Cell(best as u16 % (1 << CELL_BITS)), neg_log_policy))
    }
}

/// Hands out the turns that block the opponent's threats. A pair of stones may come in both orders.
pub(super) struct Turns<'a, 'b> {
    board: &'b Board<'a>,
    threats: &'b Threats,
    firsts: Stones,
    half: Option<HalfTurn<'a>>,
}

/// A first stone, and the choices for the second.
struct HalfTurn<'a> {
    first: Cell,
    neg_log_policy: i32,
    board: Board<'a>,
    seconds: Stones,
}

impl<'a, 'b> Turns<'a, 'b> {
    pub(super) fn new(board: &'b Board<'a>, threats: &'b Threats, history: &History) -> Self {
        let blocks = threats.first_blocks();
        let firsts = Stones::rank(board, Head::FirstStone, history, (!threats.is_empty()).then_some(&blocks));
        Self { board, threats, firsts, half: None }
    }

    /// The next turn with its negative log policy, as long as that is about `most` or less.
    pub(super) fn next(&mut self, history: &History, most: i32) -> Option<(Turn, i32)> {
        loop {
            if let Some(half) = &mut self.half
                && let Some((second, more)) = half.seconds.next(most - half.neg_log_policy)
            {
                return Some(([half.first, second], half.neg_log_policy + more));
            }
            let (first, neg_log_policy) = self.firsts.next(most)?;
            let half = self.half.insert(HalfTurn { first, neg_log_policy, board: *self.board, seconds: Stones::NONE });
            half.board.place(first, self.board.mover);
            let left = self.threats.after(first);
            let (head, blocks) = (half.board.second_head(), left.single_blocks());
            half.seconds = Stones::rank(&half.board, head, history, (!left.is_empty()).then_some(&blocks));
        }
    }

    /// The board with the first stone of the turn that was last handed out.
    pub(super) fn half_board(&self) -> &Board<'a> {
        self.half.as_ref().map_or(self.board, |half| &half.board)
    }
}
