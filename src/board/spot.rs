//! What is known of one empty point.

use super::cell::Cell;
use super::pattern::Pattern;
use super::shapes::{Shape, Shapes};
use super::threat::Threat;
use crate::game::Color;

/// An empty point's four shapes, and what a stone of either colour would make there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Spot {
    /// By direction.
    pub(crate) shape_ids: [u16; 4],
    /// For each colour, a nibble for each direction.
    patterns: [u16; 2],
    pub(crate) threats: [Threat; 2],
    pub(crate) cell: Cell,
}

impl Spot {
    pub(super) fn new(cell: Cell, shapes: [Shape; 4], tables: &Shapes) -> Self {
        let mut spot = Self { cell, ..Self::default() };
        for (direction, shape) in shapes.into_iter().enumerate() {
            spot.set_shape(direction, shape, tables);
        }
        spot
    }

    /// Returns whether a threat changed.
    #[inline(always)]
    pub(super) fn set_shape(&mut self, direction: usize, shape: Shape, tables: &Shapes) -> bool {
        self.shape_ids[direction] = shape.id;
        let mut differences = 0;
        for color in Color::BOTH {
            let others = self.patterns[color] & !(15 << (4 * direction));
            self.patterns[color] = others | (shape.patterns[color] as u16) << (4 * direction);
            let threat = tables.threats[color].of(self.patterns[color]);
            differences |= threat as u8 ^ self.threats[color] as u8;
            self.threats[color] = threat;
        }
        differences != 0
    }

    /// The directions in which a stone makes a pattern from `weakest` to `strongest`.
    pub(crate) fn directions(self, color: Color, weakest: Pattern, strongest: Pattern) -> impl Iterator<Item = usize> {
        let (patterns, wanted) = (self.patterns[color], weakest as u16..=strongest as u16);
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
