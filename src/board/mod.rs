//! The fast game: what a stone would make on every empty point, kept up to date move by move.

mod cell;
mod foul;
mod lines;
mod pattern;
mod shapes;
mod spot;
mod sweep;
pub(crate) mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threat;

pub(crate) use cell::{ByCell, Cell, CellSet};
pub(crate) use pattern::Pattern;
pub(crate) use shapes::{Half, Shapes};
pub(crate) use spot::Spot;
pub(crate) use sweep::{LineChange, MAX_CHANGES, Spots};
pub(crate) use threat::{Threat, ThreatCounts};

use crate::game::{Color, Position, Rule, Size};
use crate::random::Random;
use lines::PackedLines;

/// Hash keys for a black stone, a white stone and a dead one.
static STONE_KEYS: [ByCell<u64>; 3] = {
    let (mut keys, mut random, mut index) = ([const { ByCell::filled(0) }; 3], Random::new(1), 0);
    while index < 3 * Cell::COUNT {
        keys[index % 3].0[index / 3] = random.next_u64();
        index += 1;
    }
    keys
};
const WHITE_TO_MOVE_KEY: u64 = Random::new(2).next_u64();

/// What is cheaper to copy for each move than to undo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Summary {
    key: u64,
    counts: [ThreatCounts; 2],
    /// Where each colour can make a four or better.
    forcing: [CellSet; 2],
    /// Cells close to a stone, whether empty or not.
    near: CellSet,
}

impl Summary {
    #[inline(always)]
    fn replace_threats(&mut self, cell: Cell, old: [Threat; 2], new: [Threat; 2]) {
        for color in Color::BOTH {
            self.counts[color].replace(old[color], new[color]);
            self.forcing[color].toggle_if(cell, old[color].is_forcing() != new[color].is_forcing());
        }
    }
}

/// One move, and what it did to the empty points.
#[derive(Clone, Default)]
pub(crate) struct Delta {
    summary: Summary,
    pub(crate) cell: Cell,
    /// The shapes that the cell had while it was empty.
    pub(crate) shape_ids: [u16; 4],
    /// By direction.
    pub(crate) lines: [LineChange; 4],
}

impl Delta {
    /// The hash key of the position after the move.
    pub(crate) fn key(&self) -> u64 {
        self.summary.key
    }

    /// Whether either side is one move from a five after it.
    pub(crate) fn leaves_four(&self) -> bool {
        self.summary.counts.iter().any(|counts| counts.has_at_least(Threat::Five))
    }
}

/// A position that can make and undo moves quickly.
#[derive(Clone)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    tables: &'static Shapes,
    to_move: Color,
    lines: PackedLines,
    empty: CellSet,
    spots: Box<Spots>,
    /// The first holds only the summary of the starting position; the one at `ply` is current.
    steps: Vec<Delta>,
    ply: usize,
    /// The last two stones of the starting position, newest first.
    last_stones: [Option<Cell>; 2],
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let (rule, size, to_move) = (position.rule(), position.size(), position.to_move());
        let tables = Shapes::of(rule);
        let mut summary = Summary { key: Self::key_of(position), ..Summary::default() };
        let (mut lines, mut empty) = (PackedLines::ALL_WALLS, CellSet::default());
        for point in size.points() {
            let cell = Cell::from(point);
            if let Some(color) = position.stone_at(point) {
                lines.open(cell);
                lines.toggle(cell, color);
                summary.near = summary.near | *CellSet::around(cell);
            } else if position.is_empty_at(point) {
                lines.open(cell);
                empty.insert(cell);
            }
        }

        let mut spots = Spots::new();
        for cell in empty.iter() {
            let shapes = [0, 1, 2, 3].map(|direction| *tables.shape(lines.through(cell, direction).window()));
            spots[cell] = Spot::new(shapes, tables.threats);
            summary.replace_threats(cell, [Threat::None; 2], spots[cell].threats);
        }

        let mut newest = position.stones().rev().map(|(point, _)| Cell::from(point));
        let last_stones = [newest.next(), newest.next()];
        let steps = vec![Delta { summary, ..Delta::default() }];
        Self { rule, size, tables, to_move, lines, empty, spots, steps, ply: 0, last_stones }
    }

    /// The hash key that a board in this position has.
    pub(crate) fn key_of(position: &Position) -> u64 {
        let (rule, size) = (position.rule(), position.size());
        let game_key =
            Random::new(u64::from_le_bytes([rule as u8, size.width(), size.height(), 3, 0, 0, 0, 0])).next_u64();
        let taken = size.points().filter(|&point| !position.is_empty_at(point));
        let keys =
            taken.map(|point| STONE_KEYS[position.stone_at(point).map_or(2, |color| color as usize)][point.into()]);
        keys.fold(game_key ^ [0, WHITE_TO_MOVE_KEY][position.to_move()], |all, key| all ^ key)
    }

    /// Plays on an empty cell.
    pub(crate) fn make(&mut self, cell: Cell) {
        self.make_inline(cell);
    }

    /// The same, for a caller that is compiled for a faster instruction set.
    #[inline(always)]
    pub(crate) fn make_inline(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell));
        if self.ply + 1 == self.steps.len() {
            self.grow();
        }
        let (key, tables) = (self.key_after(cell), self.tables);
        let [previous, step] = &mut self.steps[self.ply..self.ply + 2] else { unreachable!() };
        (step.cell, step.shape_ids) = (cell, self.spots[cell].shape_ids);
        self.lines.toggle(cell, self.to_move);
        self.empty.remove(cell);

        let summary = &mut step.summary;
        (summary.key, summary.near) = (key, previous.summary.near | *CellSet::around(cell));
        summary.counts = previous.summary.counts;
        summary.forcing = previous.summary.forcing;
        for cell in self.spots.sweep(cell, &self.lines, tables, &mut step.lines) {
            let [old, new] = self.spots[cell].find_threats(tables.threats);
            summary.replace_threats(cell, old, new);
        }
        summary.replace_threats(cell, self.spots[cell].threats, [Threat::None; 2]);
        self.to_move = !self.to_move;
        self.ply += 1;
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        let step = &self.steps[self.ply];
        self.spots.restore(step.cell, self.tables, &step.lines);
        self.to_move = !self.to_move;
        self.lines.toggle(step.cell, self.to_move);
        self.empty.insert(step.cell);
        self.ply -= 1;
    }

    /// Gives the move to the other side. A second call takes that back.
    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.steps[self.ply].summary.key ^= WHITE_TO_MOVE_KEY;
    }

    #[cold]
    fn grow(&mut self) {
        self.steps.resize(self.steps.len() + 16, Delta::default());
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn to_move(&self) -> Color {
        self.to_move
    }

    /// Moves made since the starting position.
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    /// The move that led to `ply`.
    pub(crate) fn delta(&self, ply: usize) -> &Delta {
        &self.steps[ply]
    }

    /// By the ply that each led to.
    pub(crate) fn deltas(&self) -> &[Delta] {
        &self.steps[..self.ply + 1]
    }

    /// The last two stones, newest first.
    pub(crate) fn last_stones(&self) -> [Option<Cell>; 2] {
        [0, 1].map(|age| match self.ply > age {
            true => Some(self.steps[self.ply - age].cell),
            false => self.last_stones[age - self.ply],
        })
    }

    /// The same as one number of twice [`Cell::BITS`].
    #[inline]
    pub(crate) fn last_stones_key(&self) -> u64 {
        self.last_stones().iter().fold(0, |key, cell| key << Cell::BITS | u64::from(cell.map_or(0, Cell::bits)))
    }

    pub(crate) fn key(&self) -> u64 {
        self.summary().key
    }

    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ STONE_KEYS[self.to_move as usize][cell] ^ WHITE_TO_MOVE_KEY
    }

    /// The key of the same position without this stone.
    pub(crate) fn key_without(&self, color: Color, cell: Cell) -> u64 {
        self.key() ^ STONE_KEYS[color as usize][cell]
    }

    pub(crate) fn empty(&self) -> &CellSet {
        &self.empty
    }

    pub(crate) fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[cell]
    }

    /// For a loop over many cells, which would otherwise fetch their address for each.
    pub(crate) fn spots(&self) -> &Spots {
        &self.spots
    }

    /// What a stone of this colour would make on an empty cell.
    pub(crate) fn threat(&self, color: Color, cell: Cell) -> Threat {
        self.spots[cell].threats[color]
    }

    pub(crate) fn counts(&self, color: Color) -> ThreatCounts {
        self.summary().counts[color]
    }

    /// The empty cells where this colour makes a four or better.
    pub(crate) fn forcing(&self, color: Color) -> &CellSet {
        &self.summary().forcing[color]
    }

    fn summary(&self) -> &Summary {
        &self.steps[self.ply].summary
    }
}
