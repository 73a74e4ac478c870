//! What the scores take from a position besides its shapes.

use crate::board::{Board, Cell, Spots, Threat};
use crate::game::Color;

/// The length of [`position_inputs`].
pub(crate) const POSITION_INPUTS: usize = 16;

/// For the mover and then its opponent: its threats of each kind, up to three, whether it can make a four, and whether
/// the rule has fouls for it.
#[inline(always)]
pub(crate) fn position_inputs(board: &Board) -> [u8; POSITION_INPUTS] {
    use Threat::*;
    const KINDS: [Threat; 6] = [Three, DoubleThree, Four, FourPlus, FourThree, OpenFour];
    let mut inputs = [0; POSITION_INPUTS];
    for (inputs, color) in inputs.as_chunks_mut::<8>().0.iter_mut().zip([board.to_move(), !board.to_move()]) {
        let counts = board.counts(color);
        for (input, kind) in inputs.iter_mut().zip(KINDS) {
            *input = counts.count(kind).min(3) as u8;
        }
        inputs[6] = counts.has_at_least(Four).into();
        inputs[7] = board.rule().has_fouls_for(color).into();
    }
    inputs
}

/// Distances from here up count alike.
const FAR: usize = 7;
const THREAT_PAIRS: usize = Threat::COUNT * Threat::COUNT;
const DISTANCES: usize = (FAR + 1) * (FAR + 1);

/// One more than the highest number that [`MoveContext::biases`] gives.
pub(crate) const MOVE_BIASES: usize = THREAT_PAIRS + 2 * DISTANCES;

const CELLS: usize = 1 << Cell::BITS;

/// By the difference of two cells' numbers, plus `CELLS`: the longer and the shorter of their distances along x and y.
/// A gap of 16 or more along x reads as a gap the other way in the next row: still far, but off by one along y.
static DISTANCE_CLASSES: [u8; 2 * CELLS] = {
    const fn near(distance: usize) -> usize {
        if distance < FAR { distance } else { FAR }
    }
    let (mut classes, mut index) = ([0; 2 * CELLS], 0);
    while index < classes.len() {
        let difference = index.abs_diff(CELLS);
        let (dx, dy) = (near(((difference + 16) % 32).abs_diff(16)), near((difference + 16) / 32));
        classes[index] = if dx > dy { dx * (FAR + 1) + dy } else { dy * (FAR + 1) + dx } as u8;
        index += 1;
    }
    classes
};

/// What all moves of a position share.
pub(crate) struct MoveContext<'a> {
    spots: &'a Spots,
    mover: Color,
    /// For each of the last two stones, the classes of the cells' distances from it.
    distances: [&'static [u8; CELLS]; 2],
}

impl<'a> MoveContext<'a> {
    #[inline(always)]
    pub(crate) fn new(board: &'a Board) -> Self {
        let from = |stone: Cell| DISTANCE_CLASSES[CELLS - stone.bits() as usize..].first_chunk();
        let distances = board.last_stones().map(|stone| stone.and_then(from).unwrap_or(&[0; CELLS]));
        Self { spots: board.spots(), mover: board.to_move(), distances }
    }

    /// Which biases add to a move's score: one for what either side makes there, and one for its distance from each
    /// of the last two stones.
    #[inline(always)]
    pub(crate) fn biases(&self, cell: Cell) -> [usize; 3] {
        let threat = |color: Color| self.spots[cell].threats[color] as usize;
        let distance = |age: usize| {
            THREAT_PAIRS + age * DISTANCES + usize::from(self.distances[age][cell.bits() as usize % CELLS])
        };
        [threat(self.mover) * Threat::COUNT + threat(!self.mover), distance(0), distance(1)]
    }
}
