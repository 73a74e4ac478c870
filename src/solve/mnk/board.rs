//! The board of an m,n,k game.

use crate::board::{Board, Cell, CellSet};
use crate::game::{Color, Position};
use crate::meter::Meter;
use crate::random::Random;
use crate::solve::zone::Windows;

/// A position, seen as the windows that each side could still fill.
pub(super) struct MnkBoard<'a> {
    pub(super) windows: Windows,
    /// Of the stones alone.
    pub(super) key: u64,
    pub(super) ply: usize,
    pub(super) meter: Meter<'a>,
    /// The count of nodes at which this turn of the search ends.
    last_node: u64,
    report: &'a dyn Fn(u64),
}

impl<'a> MnkBoard<'a> {
    pub(super) fn new(
        position: &Position,
        in_a_row: u8,
        attacker: Color,
        meter: Meter<'a>,
        report: &'a dyn Fn(u64),
    ) -> Self {
        let (windows, key) = (Windows::new(position, in_a_row, attacker), Board::key_of(position));
        Self { windows, key, ply: 0, meter, last_node: 0, report }
    }

    /// The longest line.
    pub(super) fn plies(&self) -> usize {
        self.meter.budget.depth.map_or(usize::MAX, |depth| depth as usize)
    }

    pub(super) fn allow(&mut self, nodes: u64) {
        self.last_node = self.meter.nodes().saturating_add(nodes);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.meter.has_reached(self.last_node)
    }

    pub(super) fn make(&mut self, cell: Cell, color: Color) {
        self.toggle(cell, color);
        self.ply += 1;
        self.meter.spend(1);
        if self.meter.nodes().is_multiple_of(1 << 16) {
            (self.report)(self.meter.count_nodes());
        }
    }

    pub(super) fn undo(&mut self, cell: Cell, color: Color) {
        self.toggle(cell, color);
        self.ply -= 1;
    }

    fn toggle(&mut self, cell: Cell, color: Color) {
        self.windows.toggle(cell, color);
        self.key ^= Random::new(u64::from(cell.bits()) << 1 | color as u64).next_u64();
    }

    /// The empty cells of the windows in which `color` lacks at most this many stones.
    pub(super) fn within(&self, color: Color, stones: usize) -> CellSet {
        let close = self.windows.open_to(color).filter(|&(_, empty)| usize::from(empty) <= stones);
        close.fold(CellSet::default(), |all, (&cells, _)| all | cells) & self.windows.empty()
    }

    /// The cells, those in the most and the fullest open windows first. The attacker's count for more.
    pub(super) fn ranked(&self, cells: CellSet) -> Vec<Cell> {
        let mut scores = [0u32; 1 << Cell::BITS];
        for (color, weight) in [(self.windows.attacker, 3), (!self.windows.attacker, 2)] {
            for (&window, empty) in self.windows.open_to(color) {
                (window & cells).iter().for_each(|cell| scores[cell.bits() as usize] += weight << (5 - empty));
            }
        }
        let mut ranked: Vec<_> = cells.iter().collect();
        ranked.sort_by_key(|cell| std::cmp::Reverse(scores[cell.bits() as usize]));
        ranked
    }
}
