//! Which of up to 64,620 turns are worth a search: the best first stones, and after each the best second ones.

use arrayvec::ArrayVec;

use super::board::Board;
use super::threats::{Threats, Turn};
use super::weights::{Head, Tables, Weights};
use super::windows::Cell;

const MOST_STONES: usize = 32;
/// What a point gains by being on the line of a win that is to be stopped.
const URGENT: i32 = 3000 * Weights::PER_SCORE;

/// How widely to look.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub(super) firsts: usize,
    pub(super) seconds: usize,
    pub(super) urgent: &'a [Cell],
}

impl Beam<'_> {
    fn merit(self, board: &Board, tables: &Tables, head: Head, cell: Cell) -> (i32, Cell) {
        (board.merit(tables, head, cell) + if self.urgent.contains(&cell) { URGENT } else { 0 }, cell)
    }

    /// The best stones, best first.
    fn best(
        self,
        board: &Board,
        tables: &Tables,
        head: Head,
        count: usize,
    ) -> ArrayVec<(i32, Cell), { MOST_STONES + 1 }> {
        let (mut best, mut floor) = (ArrayVec::<(i32, Cell), { MOST_STONES + 1 }>::new(), i32::MIN);
        for (cell, own, other) in board.points() {
            let merit = tables.get(head, own, other) + if self.urgent.contains(&cell) { URGENT } else { 0 };
            if merit > floor {
                best.insert(best.partition_point(|known| known.0 >= merit), (merit, cell));
                best.truncate(count.min(MOST_STONES));
                floor = best.get(count.min(MOST_STONES) - 1).map_or(floor, |last| last.0);
            }
        }
        best
    }

    /// The turns that block these threats, which are the opponent's, best first.
    pub(super) fn turns(self, board: &Board, tables: &Tables, threats: &Threats) -> Vec<Turn> {
        let choices = |board: &Board, head, blocks: &[Cell], count: Option<usize>| match count {
            Some(count) => self.best(board, tables, head, count),
            None => blocks.iter().map(|&cell| self.merit(board, tables, head, cell)).collect(),
        };
        let mut turns = Vec::<(i32, Turn)>::with_capacity(self.firsts * self.seconds);
        // After a forced first stone, the second has all the room.
        let seconds = if threats.is_empty() { self.seconds } else { self.firsts + self.seconds };
        for (merit, first) in
            choices(board, Head::FirstStone, &threats.first_blocks(), threats.is_empty().then_some(self.firsts))
        {
            let (mut next, left) = (board.clone(), threats.after(first));
            next.place(first, board.mover);
            for (more, second) in
                choices(&next, Head::SecondStone, &left.single_blocks(), left.is_empty().then_some(seconds))
            {
                match turns.iter_mut().find(|known| known.1 == [second, first]) {
                    Some(known) => known.0 = known.0.max(merit + more),
                    None => turns.push((merit + more, [first, second])),
                }
            }
        }
        turns.sort_by_key(|&(merit, _)| -merit);
        turns.into_iter().map(|(_, turn)| turn).collect()
    }

    /// The same where only one stone is due.
    pub(super) fn single_stones(self, board: &Board, tables: &Tables, threats: &Threats) -> Vec<Turn> {
        match threats.is_empty() {
            true => self
                .best(board, tables, Head::SecondStone, self.firsts)
                .into_iter()
                .map(|(_, cell)| [cell; 2])
                .collect(),
            false => threats.single_blocks().into_iter().map(|cell| [cell; 2]).collect(),
        }
    }
}
