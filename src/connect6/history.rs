//! Which points have lately refuted other turns. Those of the opponent are where a defence should look.

use super::position::AREA;
use super::threats::Turn;
use super::windows::Cell;
use crate::game::Color;
use crate::search::value::ONE_PLY;

const LIMIT: i32 = 1024;
/// What a full entry of the mover adds to a logit, and one of the opponent.
const OWN_WEIGHT: i32 = 137;
const OTHER_WEIGHT: i32 = 18;
/// So many of the turns that failed are marked down.
const MOST_FAILURES: usize = 8;

/// By colour and cell.
pub(super) struct History([[i16; AREA]; 2]);

impl History {
    pub(super) fn new() -> Self {
        Self([[0; AREA]; 2])
    }

    /// What is added to the logit of one of the mover's cells.
    #[inline(always)]
    pub(super) fn bonus(&self, mover: Color, cell: Cell) -> i32 {
        let (own, other) = (self.0[mover][cell.index()], self.0[!mover][cell.index()]);
        (OWN_WEIGHT * i32::from(own) + OTHER_WEIGHT * i32::from(other)) >> LIMIT.ilog2()
    }

    /// Rewards the turn that caused a cutoff at this depth, at the cost of those tried before it.
    pub(super) fn learn(&mut self, mover: Color, refutation: Turn, failures: &[Turn], depth: i32) {
        let push = (depth + ONE_PLY).min(LIMIT / 2);
        failures.iter().take(MOST_FAILURES).for_each(|&turn| self.nudge(mover, turn, -push / 4));
        self.nudge(mover, refutation, push);
    }

    /// Moves the entries of a turn's cells towards the limit, by a share that is `push` parts in 1024.
    fn nudge(&mut self, mover: Color, turn: Turn, push: i32) {
        for cell in turn {
            let entry = &mut self.0[mover][cell.index()];
            *entry += (push - i32::from(*entry) * push.abs() / LIMIT) as i16;
        }
    }
}
