//! Correction history: how far the network has lately been wrong in positions like this one.

use super::history::HistoryEntry;
use super::value::Value;
use crate::board::{Board, Cell};

const SLOT_BITS: u32 = 13;

/// The ways in which positions are alike.
const KINDS: usize = 3;

/// For each kind, slot and side to move, which way the error leans.
pub(super) struct Corrections(Box<[[[HistoryEntry; 2]; 1 << SLOT_BITS]; KINDS]>);

impl Corrections {
    pub(super) fn new() -> Self {
        Self(Box::new([[[HistoryEntry::default(); 2]; 1 << SLOT_BITS]; KINDS]))
    }

    /// `weights` are what a full error of each kind adds.
    #[inline]
    pub(super) fn of(&self, board: &Board, weights: [Value; KINDS]) -> Value {
        let errors = self.0.iter().zip(slots(board)).map(|(kind, slot)| kind[slot][board.to_move()].get());
        errors.zip(weights).map(|(error, weight)| error * weight).sum::<Value>() / HistoryEntry::LIMIT
    }

    pub(super) fn learn(&mut self, board: &Board, error: i32) {
        let error = error.clamp(-HistoryEntry::LIMIT / 4, HistoryEntry::LIMIT / 4);
        for (kind, slot) in self.0.iter_mut().zip(slots(board)) {
            kind[slot][board.to_move()].nudge(error);
        }
    }
}

/// By the last move, by the last two, and by where fours can be made.
#[inline]
fn slots(board: &Board) -> [usize; KINDS] {
    let (last_two, us) = (board.last_stones_key(), board.to_move());
    let fours = board.forcing(us).digest() ^ board.forcing(!us).digest().rotate_left(7);
    [last_two >> Cell::BITS, last_two, fours ^ fours >> 32]
        .map(|key| (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize)
}
