//! The fast game: what a stone would make on every empty point, kept up to date move by move.

mod cell;
mod foul;
mod lines;
mod pattern;
mod shapes;
mod spot;
pub(crate) mod tactics;
#[cfg(test)]
pub(crate) mod tests;
mod threat;

pub(crate) use cell::{ByCell, Cell, CellSet};
pub(crate) use pattern::Pattern;
pub(crate) use shapes::{Half, Shape, Shapes};
pub(crate) use spot::{Change, Spot};
pub(crate) use threat::{Threat, ThreatCounts};

use crate::game::{Color, Position, Rule, Size};
use crate::random::Random;
use cell::set_bits;
use lines::PackedLines;

/// A move changes at most five points on either side in four directions.
pub(crate) const MAX_CHANGES: usize = 40;

/// Hash keys for a black stone, a white stone and a dead one.
static STONE_KEYS: ByCell<[u64; 3]> = {
    let (mut keys, mut random, mut index) = (ByCell::filled([0; 3]), Random::new(1), 0);
    while index < keys.0.len() {
        keys.0[index] = [random.next_u64(), random.next_u64(), random.next_u64()];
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
            if old[color].is_forcing() != new[color].is_forcing() {
                self.forcing[color].toggle(cell);
            }
        }
    }
}

/// One move, and what it did to the empty points.
#[derive(Clone)]
pub(crate) struct Delta {
    summary: Summary,
    /// The point that was played, as it was while empty.
    pub(crate) filled: Spot,
    changes: [Change; MAX_CHANGES],
    change_count: usize,
}

impl Delta {
    fn new() -> Self {
        let changes = [Change::default(); MAX_CHANGES];
        Self { summary: Summary::default(), filled: Spot::default(), changes, change_count: 0 }
    }

    /// The hash key of the position after the move.
    pub(crate) fn key(&self) -> u64 {
        self.summary.key
    }

    /// The other points that changed.
    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes[..self.change_count]
    }
}

/// The walk along a move's four lines. It has no branch but its loops, since any other would often be mispredicted.
struct Sweep<'a> {
    spots: &'a mut ByCell<Spot>,
    changes: &'a mut [Change; MAX_CHANGES],
    count: usize,
    /// A bit for each change that altered a threat.
    new_threats: u64,
}

impl Sweep<'_> {
    #[inline(always)]
    fn along<const DIRECTION: usize>(&mut self, cell: Cell, lines: &PackedLines, reach: u32, tables: &Shapes) {
        let threat_tables = tables.threats;
        for (offset, window) in lines.through(cell, DIRECTION).empty_neighbours(reach) {
            let (spot, shape) = (&mut self.spots[cell.step(DIRECTION, offset)], tables.shape(window));
            let change = &mut self.changes[self.count];
            (change.direction, change.shape_id) = (DIRECTION as u8, shape.id);
            change.before = *spot;
            let is_new = shape.id != spot.shape_ids[DIRECTION];
            self.new_threats |= u64::from(spot.set_shape(DIRECTION, shape, threat_tables)) << self.count;
            self.count += usize::from(is_new);
        }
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
    /// Stale where a stone stands, and right again once it is undone.
    spots: Box<ByCell<Spot>>,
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

        let mut spots = Box::new(ByCell::filled(Spot::default()));
        for cell in empty.iter() {
            let shapes = [0, 1, 2, 3].map(|direction| tables.shape(lines.through(cell, direction).window()));
            spots[cell] = Spot::new(cell, shapes, tables);
            summary.replace_threats(cell, [Threat::None; 2], spots[cell].threats);
        }

        let mut newest = position.stones().rev().map(|(point, _)| Cell::from(point));
        let last_stones = [newest.next(), newest.next()];
        let steps = vec![Delta { summary, ..Delta::new() }];
        Self { rule, size, tables, to_move, lines, empty, spots, steps, ply: 0, last_stones }
    }

    /// The hash key that a board in this position has.
    pub(crate) fn key_of(position: &Position) -> u64 {
        let (rule, size) = (position.rule(), position.size());
        let game_key =
            Random::new(u64::from_le_bytes([rule as u8, size.width(), size.height(), 3, 0, 0, 0, 0])).next_u64();
        let taken = size.points().filter(|&point| !position.is_empty_at(point));
        let keys =
            taken.map(|point| STONE_KEYS[point.into()][position.stone_at(point).map_or(2, |color| color as usize)]);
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
        let (key, reach) = (self.key_after(cell), self.reach());
        let [previous, step] = &mut self.steps[self.ply..self.ply + 2] else { unreachable!() };
        step.summary = Summary { key, near: previous.summary.near | *CellSet::around(cell), ..previous.summary };
        step.filled = self.spots[cell];
        step.summary.replace_threats(cell, step.filled.threats, [Threat::None; 2]);
        self.lines.toggle(cell, self.to_move);
        self.empty.remove(cell);

        let mut sweep = Sweep { spots: &mut self.spots, changes: &mut step.changes, count: 0, new_threats: 0 };
        sweep.along::<0>(cell, &self.lines, reach, self.tables);
        sweep.along::<1>(cell, &self.lines, reach, self.tables);
        sweep.along::<2>(cell, &self.lines, reach, self.tables);
        sweep.along::<3>(cell, &self.lines, reach, self.tables);
        let Sweep { count, new_threats, .. } = sweep;
        step.change_count = count;
        for index in set_bits(new_threats) {
            let before = &step.changes[index as usize].before;
            step.summary.replace_threats(before.cell, before.threats, self.spots[before.cell].threats);
        }
        self.to_move = !self.to_move;
        self.ply += 1;
    }

    /// Takes back the last move.
    pub(crate) fn undo(&mut self) {
        let step = &self.steps[self.ply];
        for change in step.changes() {
            self.spots[change.before.cell] = change.before;
        }
        self.to_move = !self.to_move;
        self.lines.toggle(step.filled.cell, self.to_move);
        self.empty.insert(step.filled.cell);
        self.ply -= 1;
    }

    /// Gives the move to the other side. A second call takes that back.
    pub(crate) fn pass(&mut self) {
        self.to_move = !self.to_move;
        self.steps[self.ply].summary.key ^= WHITE_TO_MOVE_KEY;
    }

    /// How far along a line a stone has a bearing. The fifth point matters only for overlines and shut-in fives.
    fn reach(&self) -> u32 {
        if self.rule == Rule::Freestyle { 4 } else { 5 }
    }

    #[cold]
    fn grow(&mut self) {
        self.steps.resize(self.steps.len() + 16, Delta::new());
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

    /// The last two stones, newest first.
    pub(crate) fn last_stones(&self) -> [Option<Cell>; 2] {
        [0, 1].map(|age| match self.ply > age {
            true => Some(self.steps[self.ply - age].filled.cell),
            false => self.last_stones[age - self.ply],
        })
    }

    pub(crate) fn key(&self) -> u64 {
        self.summary().key
    }

    pub(crate) fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ STONE_KEYS[cell][self.to_move as usize] ^ WHITE_TO_MOVE_KEY
    }

    pub(crate) fn empty(&self) -> &CellSet {
        &self.empty
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell]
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
