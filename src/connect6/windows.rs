//! The 924 windows of six points in a line, kept up to date stone by stone.
//!
//! A window is live for a colour while it holds none of the other's stones. With four own stones, it wins next turn.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::position::{AREA, Position, SIDE};
use crate::game::{Color, DIRECTIONS, Point};
use crate::random::Random;

const WINDOWS: usize = 924;
const WORDS: usize = WINDOWS.div_ceil(64);

/// A point's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(pub(super) u16);

impl Cell {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self(u16::from(point.y) * u16::from(SIDE) + u16::from(point.x))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new((cell.0 % u16::from(SIDE)) as u8, (cell.0 / u16::from(SIDE)) as u8)
    }
}

/// The empty cells of a window.
pub(super) type Gaps = ArrayVec<Cell, 4>;

struct Geometry {
    cells: Vec<[Cell; 6]>,
    /// The window that begins two points further along the line.
    two_further: Vec<Option<u16>>,
    /// By cell, each window that holds it, and its bit there.
    through: Vec<ArrayVec<(u16, u16), 24>>,
    /// By a window's stones, the set that it belongs to.
    sets: Vec<u8>,
    keys: Vec<[u64; 2]>,
}

/// Set 0 takes the windows that nobody asks for. Then each colour has one for two stones, for three, and for more.
fn set_of(color: Color, stones: u32) -> usize {
    if stones < 2 { 0 } else { 3 * color as usize + stones.min(4) as usize - 1 }
}

static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let size = Position::size();
    let (mut cells, mut through) = (Vec::<[Cell; 6]>::new(), vec![ArrayVec::new(); AREA]);
    for (start, direction) in DIRECTIONS.into_iter().flat_map(|direction| size.points().map(move |at| (at, direction)))
    {
        let points = (0..6).filter_map(|steps| start.step(direction, steps).filter(|&point| size.contains(point)));
        if let Ok(window) = points.map(Cell::from).collect::<ArrayVec<_, 6>>().into_inner() {
            (0..6).for_each(|bit| through[window[bit].index()].push((cells.len() as u16, 1 << bit)));
            cells.push(window);
        }
    }
    let set = |stones: u32| match (stones & 63, stones >> 6) {
        (black, 0) => set_of(Color::Black, black.count_ones()),
        (0, white) => set_of(Color::White, white.count_ones()),
        _ => 0,
    };
    let mut random = Random::new(6);
    let keys = (0..AREA).map(|_| [random.next_u64(), random.next_u64()]).collect();
    let further = |window: &[Cell; 6]| {
        let mut others = through[window[5].index()].iter().map(|&(other, _)| other);
        others.find(|&other| cells[usize::from(other)][..4] == window[2..])
    };
    let two_further = cells.iter().map(further).collect();
    Geometry { cells, two_further, through, sets: (0..1 << 12).map(|stones| set(stones) as u8).collect(), keys }
});

/// It is small, so a search copies it and never undoes a move.
#[derive(Clone, Copy)]
pub(super) struct Windows {
    /// Six bits for Black's stones, and six for White's.
    stones: [u16; WINDOWS],
    sets: [[u64; WORDS]; 7],
    pub(super) key: u64,
    geometry: &'static Geometry,
}

impl Windows {
    pub(super) fn new() -> Self {
        Self { stones: [0; WINDOWS], sets: [[0; WORDS]; 7], key: 0, geometry: &GEOMETRY }
    }

    pub(super) fn place(&mut self, cell: Cell, color: Color) {
        let geometry = self.geometry;
        self.key ^= geometry.keys[cell.index()][color];
        for &(window, bit) in &geometry.through[cell.index()] {
            let (window, old) = (usize::from(window), self.stones[usize::from(window)]);
            self.stones[window] = old | bit << (6 * color as u16);
            for stones in [old, self.stones[window]] {
                self.sets[usize::from(geometry.sets[usize::from(stones)])][window / 64] ^= 1 << (window % 64);
            }
        }
    }

    /// Whether a colour has a live window with two stones, with three, or with four and more.
    pub(super) fn has(&self, color: Color, stones: u32) -> bool {
        self.sets[set_of(color, stones)].iter().fold(0, |all, word| all | word) != 0
    }

    fn members(&self, color: Color, stones: u32) -> impl Iterator<Item = usize> {
        let (mut words, mut index) = (self.sets[set_of(color, stones)], 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let window = 64 * index + words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some(window)
        })
    }

    /// A live window's own stones.
    fn own(&self, window: usize) -> u16 {
        (self.stones[window] | self.stones[window] >> 6) & 63
    }

    /// The cells of a window that have none of these bits, of which there are two or more.
    fn cells_but(&self, window: usize, bits: u16) -> Gaps {
        let (mut gaps, mut left) = (Gaps::new(), !bits & 63);
        while left != 0 {
            gaps.push(self.geometry.cells[window][left.trailing_zeros() as usize]);
            left &= left - 1;
        }
        gaps
    }

    /// The empty cells of each of those windows.
    pub(super) fn gaps(&self, color: Color, stones: u32) -> impl Iterator<Item = Gaps> {
        self.members(color, stones).map(|window| self.cells_but(window, self.own(window)))
    }

    /// The same for those through a cell, once the colour has a further stone there.
    pub(super) fn gaps_beside(&self, cell: Cell, color: Color, stones: u32) -> impl Iterator<Item = Gaps> {
        let (set, through) = (set_of(color, stones) as u8, self.geometry.through[cell.index()].iter());
        let chosen = through
            .filter(move |&&(window, _)| self.geometry.sets[usize::from(self.stones[usize::from(window)])] == set);
        chosen.map(|&(window, bit)| self.cells_but(window.into(), self.own(window.into()) | bit))
    }

    /// The turns that make two stones into four in a row, with two empty points at each end.
    pub(super) fn open_fours(&self, color: Color) -> impl Iterator<Item = [Cell; 2]> {
        self.members(color, 2).filter_map(move |window| {
            let (own, further) = (self.own(window), usize::from(self.geometry.two_further[window]?));
            let is_open = own & 3 == 0 && self.stones[further] == self.stones[window] >> 2;
            is_open.then(|| self.cells_but(window, own | 3)).map(|gaps| [gaps[0], gaps[1]])
        })
    }

    /// What a stone here would add to the mover's windows, and take from the opponent's.
    pub(super) fn promise(&self, cell: Cell, color: Color) -> i32 {
        const OWN: [i32; 7] = [1, 4, 8, 4, 0, 0, 0];
        const OTHER: [i32; 7] = [0, 0, 2, 4, 0, 0, 0];
        let windows = self.geometry.through[cell.index()].iter().map(|&(window, _)| self.stones[usize::from(window)]);
        let worth = |stones: u16| match [stones >> (6 * color as u16) & 63, stones >> (6 * !color as u16) & 63] {
            [own, 0] => OWN[own.count_ones() as usize],
            [0, other] => OTHER[other.count_ones() as usize],
            _ => 0,
        };
        windows.map(worth).sum()
    }
}
