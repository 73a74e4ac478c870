//! What is known of one empty point.

use super::cell::Cell;
use super::pattern::Pattern;
use super::shapes::{Shape, Shapes};
use super::threat::{Threat, ThreatTable};
use crate::game::Color;

/// An empty point's four shapes, and what a stone of either colour would make there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Spot {
    /// By direction.
    pub(crate) shape_ids: [u16; 4],
    /// A nibble for each direction: Black's in the low half, and White's in the high one.
    patterns: u32,
    pub(crate) threats: [Threat; 2],
    pub(crate) cell: Cell,
}

impl Spot {
    pub(super) fn new(cell: Cell, shapes: [Shape; 4], tables: &Shapes) -> Self {
        let mut spot = Self { cell, ..Self::default() };
        for (direction, shape) in shapes.into_iter().enumerate() {
            spot.set_shape(direction, shape, tables.threats);
        }
        spot
    }

    /// Returns whether a threat changed. Both colours are worked on at once, since most of a move's time goes here.
    #[inline(always)]
    pub(super) fn set_shape(&mut self, direction: usize, shape: Shape, tables: [&ThreatTable; 2]) -> bool {
        let [black, white] = shape.patterns.map(|pattern| pattern as u32);
        self.shape_ids[direction] = shape.id;
        self.patterns = self.patterns & !(0xf_000f << (4 * direction)) | (white << 16 | black) << (4 * direction);
        let threats = [tables[0].threat(self.patterns as u16), tables[1].threat((self.patterns >> 16) as u16)];
        let both = |threats: [Threat; 2]| u16::from_le_bytes(threats.map(|threat| threat as u8));
        both(std::mem::replace(&mut self.threats, threats)) != both(threats)
    }

    /// The directions in which a stone makes a pattern from `weakest` to `strongest`.
    pub(crate) fn directions(self, color: Color, weakest: Pattern, strongest: Pattern) -> impl Iterator<Item = usize> {
        let (patterns, wanted) = (self.patterns >> (16 * color as u32), weakest as u32..=strongest as u32);
        (0..4).filter(move |direction| wanted.contains(&(patterns >> (4 * direction) & 15)))
    }
}

/// What a move did to an empty point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub(crate) before: Spot,
    pub(crate) direction: u8,
    pub(super) shape_id: u16,
}

impl Change {
    /// The shape that changed, before and after, and the three that stayed.
    #[inline(always)]
    pub(crate) fn shape_ids(&self) -> ([u16; 2], [u16; 3]) {
        let before = |turn: u8| self.before.shape_ids[usize::from(self.direction ^ turn) % 4];
        ([before(0), self.shape_id], [before(1), before(2), before(3)])
    }
}
