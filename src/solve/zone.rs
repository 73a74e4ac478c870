//! Relevance zones: which further stones of the defender a strategy can bear.
//!
//! The checker has its own code for the same idea, so that neither can hide a fault of the other.

use crate::board::{ByCell, Cell, CellSet};
use crate::game::{Color, DIRECTIONS, Position};

/// What an attacker's stone adds to a window's count, where a defender's adds one.
const BLOCKED: u8 = 8;
/// The room of a window that holds an attacker's stone.
const ENDLESS: u8 = u8::MAX;

/// The stones, and their count in every place where a winning row would fit.
pub(super) struct Windows {
    pub(super) stones: [CellSet; 2],
    pub(super) attacker: Color,
    counts: Vec<u8>,
    cells: Vec<CellSet>,
    through: Box<ByCell<([u16; 20], u8)>>,
    everywhere: CellSet,
    in_a_row: u8,
}

impl Windows {
    pub(super) fn new(position: &Position, in_a_row: u8, attacker: Color) -> Self {
        let (size, mut cells, mut through) = (position.size(), Vec::new(), Box::new(ByCell::filled(([0; 20], 0))));
        for (start, direction) in size.points().flat_map(|start| DIRECTIONS.map(|direction| (start, direction))) {
            let row = (0..in_a_row).filter_map(|steps| start.step(direction, steps.into()));
            let row = row.filter(|&point| size.contains(point)).map(Cell::from);
            if row.clone().count() == usize::from(in_a_row) {
                for cell in row.clone() {
                    let (windows, count) = &mut through[cell];
                    windows[usize::from(*count)] = cells.len() as u16;
                    *count += 1;
                }
                cells.push(row.collect());
            }
        }
        let (counts, everywhere) = (vec![0; cells.len()], size.points().map(Cell::from).collect());
        let mut windows = Self { stones: Default::default(), attacker, counts, cells, through, everywhere, in_a_row };
        windows.reset(position, attacker);
        windows
    }

    /// Takes another position on the same board.
    pub(super) fn reset(&mut self, position: &Position, attacker: Color) {
        (self.stones, self.attacker) = (Default::default(), attacker);
        self.counts.fill(0);
        position.stones().for_each(|(point, color)| self.toggle(point.into(), color));
    }

    /// Puts a stone down, or takes it off again.
    pub(super) fn toggle(&mut self, cell: Cell, color: Color) {
        self.stones[color].toggle(cell);
        let weight = if color == self.attacker { BLOCKED } else { 1 };
        let change = if self.stones[color].contains(cell) { weight } else { weight.wrapping_neg() };
        let (windows, count) = &self.through[cell];
        for &window in &windows[..usize::from(*count)] {
            let count = &mut self.counts[usize::from(window)];
            *count = count.wrapping_add(change);
        }
    }

    pub(super) fn empty(&self) -> CellSet {
        self.everywhere - self.stones[0] - self.stones[1]
    }

    /// Each window that `color` could still fill: its cells, and how many of them are empty.
    pub(super) fn open_to(&self, color: Color) -> impl Iterator<Item = (&CellSet, u8)> {
        self.cells.iter().zip(&self.counts).filter_map(move |(cells, &count)| {
            let (attackers, defenders) = (count / BLOCKED, count % BLOCKED);
            let (own, opposing) = if color == self.attacker { (attackers, defenders) } else { (defenders, attackers) };
            (opposing == 0).then(|| (cells, self.in_a_row - own))
        })
    }

    /// The zone of a win by playing on `cell` now.
    pub(super) fn zone_of_win(&self, cell: Cell) -> Zone {
        let most = self.in_a_row - 1;
        let room = self.counts.iter().map(|&count| if count < BLOCKED { most.saturating_sub(count) } else { ENDLESS });
        let mut zone = Zone { reserved: [cell].into_iter().collect(), room: room.collect() };
        self.through(cell).for_each(|window| zone.room[window] = ENDLESS);
        zone
    }

    fn through(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let (windows, count) = &self.through[cell];
        windows[..usize::from(*count)].iter().map(|&window| usize::from(window))
    }
}

#[derive(Clone)]
pub(super) struct Zone {
    /// The cells that must stay empty.
    pub(super) reserved: CellSet,
    /// For each window, how many more of the defender's stones it can take.
    room: Box<[u8]>,
}

/// What a strategy's zone says of one more stone of the defender.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    /// Where that stone takes a point that the strategy needs.
    pub(super) reserved: CellSet,
    /// Where it may spoil the strategy at all.
    pub(super) critical: CellSet,
}

impl Zone {
    pub(super) fn footprint(mut self, windows: &Windows) -> Footprint {
        Footprint { reserved: self.reserved, critical: self.before_pass(windows) }
    }

    /// Gives up on saying where a further stone is harmless.
    pub(super) fn reserve_all(&mut self, windows: &Windows) {
        self.reserved = windows.everywhere;
    }

    /// Turns the zone of the win after a pass into that of all replies but those returned, which need their own.
    pub(super) fn before_pass(&mut self, windows: &Windows) -> CellSet {
        let mut critical = self.reserved;
        for (room, cells) in self.room.chunks(32).zip(windows.cells.chunks(32)) {
            if room.iter().copied().min() == Some(0) {
                let full = room.iter().zip(cells).filter(|&(&room, _)| room == 0);
                critical = full.fold(critical, |all, (_, &cells)| all | cells);
            }
        }
        self.room.iter_mut().for_each(|room| *room = room.saturating_sub(u8::from(*room != ENDLESS)));
        critical & windows.empty()
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.reserved = self.reserved | other.reserved;
        self.room.iter_mut().zip(&other.room).for_each(|(room, &other)| *room = other.min(*room));
    }

    /// The zone after these further stones of the attacker and the defender, if the strategy can bear them.
    pub(super) fn after(&self, attackers: CellSet, defenders: CellSet, windows: &Windows) -> Option<Self> {
        if !((attackers | defenders) & self.reserved).is_empty() {
            return None;
        }
        let mut zone = self.clone();
        attackers.iter().flat_map(|cell| windows.through(cell)).for_each(|window| zone.room[window] = ENDLESS);
        for window in defenders.iter().flat_map(|cell| windows.through(cell)) {
            let room = &mut zone.room[window];
            *room = room.checked_sub(u8::from(*room != ENDLESS))?;
        }
        Some(zone)
    }
}
