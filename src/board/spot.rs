//! What is known of one empty point.

use super::cell::set_bits;
use super::pattern::Pattern;
use super::shapes::Shape;
use super::threat::{Threat, ThreatTable};
use crate::game::Color;

/// An empty point's four shapes, and what a stone of either colour would make there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Spot {
    /// By direction.
    pub(crate) shape_ids: [u16; 4],
    /// By direction, as in [`Shape::patterns`].
    patterns: [u8; 4],
    pub(crate) threats: [Threat; 2],
    /// Whether either of them is other than [`Threat::None`].
    has_threat: bool,
}

impl Spot {
    pub(super) fn new(shapes: [Shape; 4], tables: [&ThreatTable; 2]) -> Self {
        let (shape_ids, patterns) = (shapes.map(|shape| shape.id), shapes.map(|shape| shape.patterns));
        let mut spot = Self { shape_ids, patterns, ..Self::default() };
        spot.find_threats(tables);
        spot
    }

    /// Returns whether the threats may have changed, in which case they must be found again.
    #[inline(always)]
    pub(super) fn set_shape(&mut self, direction: usize, shape: &Shape) -> bool {
        (self.shape_ids[direction], self.patterns[direction]) = (shape.id, shape.patterns);
        self.has_threat | shape.has_threat
    }

    /// Returns the old threats and the new ones.
    #[inline(always)]
    pub(super) fn find_threats(&mut self, tables: [&ThreatTable; 2]) -> [[Threat; 2]; 2] {
        let threat = |color: Color| {
            let patterns = self.patterns_of(color);
            tables[color].threat((patterns | patterns >> 12) as u16)
        };
        let threats = [threat(Color::Black), threat(Color::White)];
        self.has_threat = (threats[0] != Threat::None) | (threats[1] != Threat::None);
        [std::mem::replace(&mut self.threats, threats), threats]
    }

    /// The directions in which a stone makes a pattern from `weakest`, at least an open two, to `strongest`.
    #[inline]
    pub(crate) fn directions(
        &self,
        color: Color,
        weakest: Pattern,
        strongest: Pattern,
    ) -> impl Iterator<Item = usize> + use<> {
        // The addition carries into the fifth bit of each byte that holds the least or more.
        let from = |least: u32| (self.patterns_of(color) + (16 - least) * 0x0101_0101) & 0x1010_1010;
        set_bits((from(weakest as u32) & !from(strongest as u32 + 1)).into()).map(|bit| bit as usize / 8 % 4)
    }

    /// A byte for each direction.
    #[inline(always)]
    fn patterns_of(&self, color: Color) -> u32 {
        u32::from_le_bytes(self.patterns) >> (4 * color as u32) & 0x0f0f_0f0f
    }
}
