//! How far the network has lately been wrong in positions like this one.

use super::value::Value;
use crate::board::{Board, Cell};

const SLOT_BITS: u32 = 13;

/// The ways in which positions are alike.
const KINDS: usize = 3;

/// For each kind, slot and side to move, a running mean of the error, from `-LIMIT` to `LIMIT`.
pub(super) struct Corrections(Box<[[[i16; 2]; 1 << SLOT_BITS]; KINDS]>);

impl Corrections {
    const LIMIT: i32 = 1024;

    pub(super) fn new() -> Self {
        Self(Box::new([[[0; 2]; 1 << SLOT_BITS]; KINDS]))
    }

    /// `weights` are what a full error of each kind adds.
    #[inline]
    pub(super) fn of(&self, board: &Board, weights: [Value; KINDS]) -> Value {
        let errors = self.0.iter().zip(slots(board)).map(|(kind, slot)| i32::from(kind[slot][board.to_move()]));
        errors.zip(weights).map(|(error, weight)| error * weight).sum::<Value>() / Self::LIMIT
    }

    /// Moves the means towards a limit, more slowly the nearer they are.
    pub(super) fn learn(&mut self, board: &Board, error: i32) {
        let error = error.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        for (kind, slot) in self.0.iter_mut().zip(slots(board)) {
            let mean = &mut kind[slot][board.to_move()];
            *mean += (error - i32::from(*mean) * error.abs() / Self::LIMIT) as i16;
        }
    }
}

/// By the last move, by the last two, and by where fours can be made.
#[inline]
fn slots(board: &Board) -> [usize; KINDS] {
    let ([last, second], us) = (board.last_stones().map(|cell| u64::from(cell.map_or(0, Cell::bits))), board.to_move());
    let fours = board.forcing(us).digest() ^ board.forcing(!us).digest().rotate_left(7);
    [last, last << Cell::BITS | second, fours ^ fours >> 32]
        .map(|key| (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize)
}
