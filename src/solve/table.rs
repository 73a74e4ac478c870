//! The transposition table of proof numbers.

use crate::board::Cell;
use crate::game::Color;

pub(super) const PROVEN: f32 = 0.0;
pub(super) const HOPELESS: f32 = f32::INFINITY;
const NO_MOVE: u32 = (1 << Cell::BITS) - 1;

/// The numbers found so far. A new entry always replaces the old.
pub(super) struct ProofTable {
    entries: Vec<[u64; 2]>,
    /// Whose wins are looked for now. One table serves both sides.
    pub(super) attacker: Color,
}

impl ProofTable {
    pub(super) fn new(bytes: usize) -> Self {
        Self { entries: vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)], attacker: Color::Black }
    }

    pub(super) fn get(&self, key: u64) -> Option<(f32, Option<Cell>)> {
        let (key, index) = self.place(key);
        let [stored_key, data] = self.entries[index];
        let best = (data >> 32) as u32;
        (stored_key == key).then(|| (f32::from_bits(data as u32), (best != NO_MOVE).then(|| Cell::from_bits(best))))
    }

    pub(super) fn put(&mut self, key: u64, number: f32, best: Option<Cell>) -> f32 {
        let (key, index) = self.place(key);
        self.entries[index] = [key, u64::from(number.to_bits()) | u64::from(best.map_or(NO_MOVE, Cell::bits)) << 32];
        number
    }

    fn place(&self, board_key: u64) -> (u64, usize) {
        let key = if self.attacker == Color::Black { board_key } else { !board_key };
        (key, ((u128::from(key) * self.entries.len() as u128) >> 64) as usize)
    }
}
