//! Which further stones of the opponent a checked node can bear. The checker works this out; no file states it.

use super::Variant;
use crate::game::{DIRECTIONS, Point, Size};

/// A set of points, by their place on the board.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PointSet([u64; 8]);

impl PointSet {
    pub(super) const ALL: Self = Self([u64::MAX; 8]);

    pub(super) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    pub(super) fn contains(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let index = 64 * word + self.0[word].trailing_zeros() as usize;
            self.remove(index);
            Some(index)
        })
    }
}

/// Every place for a winning row, and the stones in each.
pub(super) struct Windows {
    pub(super) points: Vec<PointSet>,
    /// For each point, the windows that hold it.
    through: Vec<Vec<usize>>,
    /// For each window, the opponent's stones, plus `BLOCKED` for each of the prover's.
    counts: Vec<u8>,
    length: u8,
}

const BLOCKED: u8 = 8;

impl Windows {
    pub(super) fn new(Variant { size, in_a_row, .. }: Variant) -> Self {
        let (mut points, mut through) = (Vec::new(), vec![Vec::new(); size.area()]);
        for (start, direction) in size.points().flat_map(|start| DIRECTIONS.map(|direction| (start, direction))) {
            let row = (0..in_a_row).map(|steps| size.index_of(start.step(direction, steps.into())?));
            let Some(row) = row.collect::<Option<Vec<_>>>() else { continue };
            let mut window = PointSet::default();
            for index in row {
                window.insert(index);
                through[index].push(points.len());
            }
            points.push(window);
        }
        Self { counts: vec![0; points.len()], points, through, length: in_a_row }
    }

    pub(super) fn add(&mut self, index: usize, is_provers: bool) {
        self.through[index].iter().for_each(|&window| self.counts[window] += if is_provers { BLOCKED } else { 1 });
    }

    pub(super) fn remove(&mut self, index: usize, is_provers: bool) {
        self.through[index].iter().for_each(|&window| self.counts[window] -= if is_provers { BLOCKED } else { 1 });
    }

    pub(super) fn is_blocked(&self, window: usize) -> bool {
        self.counts[window] >= BLOCKED
    }

    /// The zone of a game that has just been won.
    pub(super) fn zone(&self) -> Zone {
        let needs = |&count: &u8| if count < BLOCKED { self.length.saturating_sub(count).max(1) } else { SAFE };
        Zone { reserved: PointSet::default(), needs: self.counts.iter().map(needs).collect() }
    }
}

/// The node also wins with further opposing stones, if none is reserved and no window gets as many as it needs.
#[derive(Clone)]
pub(super) struct Zone {
    pub(super) reserved: PointSet,
    needs: Box<[u8]>,
}

/// The need of a window that the opponent cannot fill.
const SAFE: u8 = u8::MAX;

impl Zone {
    /// The points where one stone is too many.
    pub(super) fn critical(&self, windows: &Windows) -> PointSet {
        let mut critical = self.reserved;
        for (needs, points) in self.needs.chunks(32).zip(windows.points.chunks(32)) {
            // Most chunks have none, and this finds that out without a branch for each window.
            if needs.iter().fold(false, |any, &need| any | (need == 1)) {
                let tight = needs.iter().zip(points).filter(|&(&need, _)| need == 1);
                critical = tight.fold(critical, |all, (_, &points)| all.with(points));
            }
        }
        critical
    }

    /// Allows for a stone on any point that is not critical.
    pub(super) fn allow_for_a_stone(&mut self) {
        self.needs.iter_mut().for_each(|need| *need -= u8::from(*need > 1 && *need != SAFE));
    }

    pub(super) fn include(&mut self, other: &Self) {
        self.reserved = self.reserved.with(other.reserved);
        self.needs.iter_mut().zip(&other.needs).for_each(|(need, &other)| *need = other.min(*need));
    }

    /// The zone with these further stones of the prover and of its opponent, if the node can bear them.
    pub(super) fn with_stones(&self, ours: PointSet, theirs: PointSet, windows: &Windows) -> Option<Self> {
        if ours.with(theirs).without(self.reserved) != ours.with(theirs) {
            return None;
        }
        let mut zone = self.clone();
        ours.iter().flat_map(|index| &windows.through[index]).for_each(|&window| zone.needs[window] = SAFE);
        for &window in theirs.iter().flat_map(|index| &windows.through[index]) {
            match &mut zone.needs[window] {
                1 => return None,
                &mut SAFE => {}
                need => *need -= 1,
            }
        }
        Some(zone)
    }
}

/// The place of a point that the reader found to be on the board.
pub(super) fn index(point: Point, size: Size) -> usize {
    usize::from(point.y) * usize::from(size.width()) + usize::from(point.x)
}
