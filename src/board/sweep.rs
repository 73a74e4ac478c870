//! The spots of a whole board, and the sweep along a move's four lines that mends them.
//!
//! Much of a search's time goes here. So the sweep has no branch: it treats stones and points off the board like any
//! other, and masks them out afterwards.

use std::ops::{Index, IndexMut};

use super::cell::{Cell, set_bits};
use super::lines::{PackedLine, PackedLines, offset_bit, offset_of};
use super::shapes::Shapes;
use super::spot::Spot;

/// A move changes at most five points on either side in four directions.
pub(crate) const MAX_CHANGES: usize = 40;

/// The points on a stone's line whose shapes it changes under every rule.
const NEAR: [i32; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
/// These matter only for overlines and shut-in fives.
const FAR: [i32; 2] = [-5, 5];

/// The most by which the number of a changed cell differs from that of the move.
const MARGIN: usize = 5 * Cell::stride(2) as usize;
/// The spots around a move, which is in the middle.
type Around = [Spot; 2 * MARGIN + 1];

/// A spot for each cell. One under a stone is stale, and right again once the stone is taken off.
#[derive(Clone)]
pub(crate) struct Spots([Spot; Cell::COUNT + 2 * MARGIN]);

impl Spots {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([Spot::default(); _]))
    }

    /// Mends the shapes around a stone that `lines` already hold. Returns the empty cells whose threats may change.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        cell: Cell,
        lines: &PackedLines,
        tables: &Shapes,
        changes: &mut [LineChange; 4],
    ) -> impl Iterator<Item = Cell> + use<> {
        let (around, [a, b, c, d]) = (self.around(cell), changes);
        let a = a.sweep::<0>(around, lines.through(cell, 0), tables);
        let b = b.sweep::<1>(around, lines.through(cell, 1), tables);
        let c = c.sweep::<2>(around, lines.through(cell, 2), tables);
        let d = d.sweep::<3>(around, lines.through(cell, 3), tables);
        // One loop over all four lines saves mispredicting the ends of three.
        const STEPS: [i16; 64] = {
            let (mut steps, mut bit) = ([0; 64], 0);
            while bit < steps.len() {
                steps[bit] = (Cell::stride(bit / 32 * 2 + bit % 2) * offset_of(bit as u32 % 32)) as i16;
                bit += 1;
            }
            steps
        };
        set_bits(a | b << 1 | c << 32 | d << 33)
            .map(move |bit| Cell::from_bits(cell.bits().wrapping_add_signed(STEPS[bit as usize].into())))
    }

    /// Takes back a sweep.
    #[inline(always)]
    pub(super) fn restore(&mut self, cell: Cell, tables: &Shapes, changes: &[LineChange; 4]) {
        let around = self.around(cell);
        changes[0].restore::<0>(around, tables);
        changes[1].restore::<1>(around, tables);
        changes[2].restore::<2>(around, tables);
        changes[3].restore::<3>(around, tables);
    }

    #[inline(always)]
    fn around(&mut self, cell: Cell) -> &mut Around {
        self.0[cell.index()..].first_chunk_mut().expect("there is a margin on either side")
    }
}

impl Index<Cell> for Spots {
    type Output = Spot;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Spot {
        &self.0[MARGIN + cell.index()]
    }
}

impl IndexMut<Cell> for Spots {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut Spot {
        &mut self.0[MARGIN + cell.index()]
    }
}

/// What a move did along one of its lines. The arrays go by the offset from the move, plus five.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineChange {
    before: [Spot; 11],
    shape_ids: [u16; 11],
    /// The [`offset_bit`] of each empty point whose shape may have changed.
    changed: u32,
}

impl LineChange {
    /// Each changed point's offset, its four shapes before the move, and its new shape on this line.
    #[inline(always)]
    pub(crate) fn points(&self) -> impl Iterator<Item = (i32, &[u16; 4], u16)> {
        set_bits(self.changed.into())
            .map(offset_of)
            .map(|offset| (offset, &self.before[slot(offset)].shape_ids, self.shape_ids[slot(offset)]))
    }

    /// Returns the [`offset_bit`] of each empty point whose threats may change.
    #[inline(always)]
    fn sweep<const DIRECTION: usize>(&mut self, around: &mut Around, line: PackedLine, tables: &Shapes) -> u64 {
        let (mut changed, mut stale) = (NEAR.map(offset_bit).iter().sum::<u32>(), 0);
        for offset in NEAR {
            stale |= self.mend::<DIRECTION>(around, line, tables, offset);
        }
        if tables.reach > 4 {
            for offset in FAR {
                stale |= self.mend::<DIRECTION>(around, line, tables, offset);
                let is_new = self.shape_ids[slot(offset)] != self.before[slot(offset)].shape_ids[DIRECTION];
                changed |= u32::from(is_new) * offset_bit(offset);
            }
        }
        self.changed = changed & line.window().empty_bits() as u32;
        (stale & self.changed).into()
    }

    #[inline(always)]
    fn mend<const DIRECTION: usize>(
        &mut self,
        around: &mut Around,
        line: PackedLine,
        tables: &Shapes,
        offset: i32,
    ) -> u32 {
        let (spot, shape) = (&mut around[place(DIRECTION, offset)], tables.shape(line.window_at(offset)));
        self.before[slot(offset)] = *spot;
        self.shape_ids[slot(offset)] = shape.id;
        u32::from(spot.set_shape(DIRECTION, shape)) * offset_bit(offset)
    }

    #[inline(always)]
    fn restore<const DIRECTION: usize>(&self, around: &mut Around, tables: &Shapes) {
        let mut restore = |offset| around[place(DIRECTION, offset)] = self.before[slot(offset)];
        NEAR.into_iter().for_each(&mut restore);
        if tables.reach > 4 {
            FAR.into_iter().for_each(restore);
        }
    }
}

#[inline(always)]
fn slot(offset: i32) -> usize {
    (offset + 5) as usize
}

/// An index into [`Around`].
#[inline(always)]
fn place(direction: usize, offset: i32) -> usize {
    (MARGIN as i32 + Cell::stride(direction) * offset) as usize
}
