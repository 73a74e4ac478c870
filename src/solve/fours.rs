//! A quick look for a win by fours, played out to the five so that the defences against it are known.

use arrayvec::ArrayVec;

use crate::board::{Board, Cell, CellSet, Threat};

pub(super) struct Run {
    pub(super) first: Cell,
    /// The cells that the run uses, and those where the defender could answer one of its fours with a four.
    pub(super) defences: CellSet,
}

/// A run for the mover within `plies`. Each four that is tried is taken from `budget`.
pub(super) fn find(board: &mut Board, plies: usize, budget: &mut u32) -> Option<Run> {
    attack(board, None, plies, budget)
}

/// Each four must build on the one before, which keeps unrelated fours from being tried in every order.
fn attack(board: &mut Board, previous: Option<Cell>, plies: usize, budget: &mut u32) -> Option<Run> {
    let us = board.to_move();
    if board.counts(us).has(Threat::Five) {
        let defences: CellSet = board.cells_with(us, Threat::Five).collect();
        return Some(Run { first: defences.iter().next()?, defences });
    }
    if plies < 3 || !board.counts(us).has_at_least(Threat::Four) {
        return None;
    }
    let must_block = board.faces_four();
    let is_promising = |&cell: &Cell| {
        let may_force_foul =
            || board.rule().has_fouls_for(!us) && board.blocks_after(us, cell).any(|block| board.is_foul(!us, block));
        let threat = board.threat(us, cell);
        must_block
            || threat >= Threat::FourThree
            || (threat >= Threat::FourPlus || may_force_foul())
                && previous.is_none_or(|four| four.shares_row_with(cell))
    };
    let fours = if must_block { board.blocks() & *board.forcing(us) } else { *board.forcing(us) };
    let mut fours: ArrayVec<Cell, 32> = fours.iter().filter(is_promising).take(32).collect();
    fours.sort_by_key(|&cell| std::cmp::Reverse(board.threat(us, cell)));
    for cell in fours {
        if board.is_foul(us, cell) {
            continue;
        }
        *budget = budget.checked_sub(1)?;
        board.make(cell);
        let defences = defend(board, if must_block { None } else { Some(cell) }, plies - 1, budget);
        board.undo();
        if let Some(mut defences) = defences {
            defences.insert(cell);
            return Some(Run { first: cell, defences });
        }
    }
    None
}

fn defend(board: &mut Board, four: Option<Cell>, plies: usize, budget: &mut u32) -> Option<CellSet> {
    let us = board.to_move();
    if board.counts(us).has(Threat::Five) {
        return None;
    }
    let mut defences = CellSet::default();
    for block in board.blocks().iter() {
        if board.is_foul(us, block) {
            // One more stone on any of its lines may make the block legal.
            defences.extend(board.empty().iter().filter(|&cell| cell.shares_row_with(block)));
            continue;
        }
        board.make(block);
        let run = attack(board, four, plies - 1, budget);
        board.undo();
        defences = defences | run?.defences;
    }
    defences.extend(board.cells_with(!us, Threat::Five));
    Some(defences | board.blocks() | *board.forcing(us))
}
