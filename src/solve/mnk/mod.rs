//! m,n,k games: shorter rows, and boards with so few empty points that a draw can be proved. Freestyle only.
//!
//! Two plain searches take turns with a growing budget: one for a win, and one for a way to hold off the other side.

mod board;
mod hold;
mod memo;
mod pairing;
mod win;

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board::MnkBoard;
use hold::HoldSearch;
use win::WinSearch;

use super::solution::Progress;
use super::strategy::Strategy;
use crate::budget::Budget;
use crate::game::{Position, Rule};
use crate::meter::Meter;
use crate::proof::{Roots, Variant};

/// With more empty points than this, five in a row is left to the main solver.
const MOST_EMPTY_POINTS: usize = 49;
const FIRST_BUDGET: u64 = 1000;

pub(crate) fn is_mnk(variant: Variant, position: &Position) -> bool {
    let is_small = variant.rule == Rule::Freestyle && position.empty_points().count() <= MOST_EMPTY_POINTS;
    variant.in_a_row < 5 || variant.size.is_narrow() || is_small
}

pub(super) fn solve(
    position: &Position,
    in_a_row: u8,
    bytes: usize,
    budget: Budget,
    all_nodes: &AtomicU64,
    report: &mut dyn FnMut(&Progress),
) -> Option<Roots<Strategy>> {
    let (sides, report) = ([position.to_move(), !position.to_move()], RefCell::new(report));
    let report = &|nodes| report.borrow_mut()(&Progress { nodes, ..Progress::default() });
    let board = |attacker| MnkBoard::new(position, in_a_row, attacker, Meter::new(budget, Some(all_nodes)), report);
    let mut wins = sides.map(|side| WinSearch::new(board(side), bytes / 4));
    let mut holds = sides.map(|side| HoldSearch::new(board(!side), bytes / 4));
    let mut held = [None, None];
    let mut nodes = FIRST_BUDGET;
    while !budget.is_spent(all_nodes.load(Relaxed)) {
        let mut is_open = false;
        for (index, side) in sides.into_iter().enumerate() {
            if held[!side].is_none() && !wins[index].is_finished {
                is_open = true;
                if let Some(strategy) = wins[index].run(position.to_move(), nodes) {
                    return Some(Roots::Win(side, strategy));
                }
            }
            if held[side].is_none() && !holds[index].is_finished {
                is_open = true;
                held[side] = holds[index].run(position.to_move(), nodes);
            }
        }
        match held {
            [Some(black), Some(white)] => return Some(Roots::Draw([black, white])),
            _ if !is_open => break,
            _ => nodes = nodes.saturating_mul(2),
        }
    }
    None
}
