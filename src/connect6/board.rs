//! The fast board: the windows, each empty point's classes for each colour, and the network's accumulators.

use std::sync::LazyLock;

use super::position::{AREA, Position, SIDE};
use super::shapes::{Code, SHAPES, ShapeTable};
use super::threats::{Threats, Turn};
use super::weights::{Accumulator, Head, MIXES, Tables};
use super::windows::{Cell, Windows};
use crate::eval::simd::InstructionSet;
use crate::game::{Color, DIRECTIONS, Point};

const LINES: usize = 2 * SIDE as usize - 1;
/// A line's bits have this many before its first point, which count as blocked.
const REACH: i32 = 5;
const MAX_ESTIMATE: i64 = 5000;

/// A point's line in each direction, and its place along that.
#[inline(always)]
fn places(point: Point) -> [(usize, i32); 4] {
    let (x, y) = (usize::from(point.x), usize::from(point.y));
    [(y, x as i32), (x, y as i32), (x + usize::from(SIDE) - 1 - y, x as i32), (x + y, x as i32)]
}

/// By direction and line, what lies off the board.
static EDGES: LazyLock<[[u32; LINES]; 4]> = LazyLock::new(|| {
    let mut edges = [[u32::MAX; LINES]; 4];
    for point in Position::size().points() {
        edges.iter_mut().zip(places(point)).for_each(|(lines, (line, at))| lines[line] &= !(1 << (at + REACH)));
    }
    edges
});

static FIRST_CODES: LazyLock<[[Code; 2]; AREA]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let lines = places(Cell(index as u16).into()).into_iter().enumerate();
        [lines.map(|(direction, (line, at))| SHAPES.class(0, EDGES[direction][line] >> at) << (4 * direction)).sum(); 2]
    })
});

/// A search copies it, and never undoes a move.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(super) windows: Windows,
    pub(super) mover: Color,
    pub(super) empty: usize,
    tables: &'a Tables,
    /// By direction, line and colour.
    lines: [[[u32; 2]; LINES]; 4],
    /// By colour. A point with a stone has no live window, and so the code 0.
    codes: [[Code; 2]; AREA],
    /// By colour and cell, the index of that code's mix.
    mixes: [[u16; AREA]; 2],
    is_taken: [bool; AREA],
    accumulators: [Accumulator; 2],
}

impl<'a> Board<'a> {
    pub(crate) fn new(position: &Position, tables: &'a Tables) -> Self {
        let mut board = Self {
            windows: Windows::new(),
            mover: position.to_move(),
            empty: AREA,
            tables,
            lines: [[[0; 2]; LINES]; 4],
            codes: *FIRST_CODES,
            // No mix without a stone has any weight.
            mixes: [[0; AREA]; 2],
            is_taken: [false; AREA],
            accumulators: Default::default(),
        };
        position.stones().for_each(|(point, color)| board.place(point.into(), color));
        board
    }

    pub(crate) fn place(&mut self, cell: Cell, color: Color) {
        self.windows.place(cell, color);
        (self.is_taken[cell.index()], self.empty) = (true, self.empty - 1);
        InstructionSet::chosen().compile(
            #[inline(always)]
            || self.mend_lines(cell, color),
        );
    }

    #[inline(always)]
    fn mend_lines(&mut self, cell: Cell, color: Color) {
        let (shapes, edges, mut sums) = (&*SHAPES, &*EDGES, self.accumulators);
        self.recode(cell.index(), [0; 2], shapes, &mut sums);
        for (direction, (line, at)) in places(cell.into()).into_iter().enumerate() {
            self.lines[direction][line][color] |= 1 << (at + REACH);
            let ([black, white], edge) = (self.lines[direction][line], edges[direction][line]);
            let step = DIRECTIONS[direction].0 + DIRECTIONS[direction].1 * i32::from(SIDE);
            let mut near = !(black | white | edge) & 0x7ff << at;
            while near != 0 {
                let other = near.trailing_zeros() as i32 - REACH;
                near &= near - 1;
                let index = (i32::from(cell.0) + (other - at) * step) as usize;
                let code = |old: Code, own: u32, opposing: u32| {
                    old & !(15 << (4 * direction))
                        | shapes.class(own >> other, (opposing | edge) >> other) << (4 * direction)
                };
                let codes = [code(self.codes[index][0], black, white), code(self.codes[index][1], white, black)];
                self.recode(index, codes, shapes, &mut sums);
            }
        }
        self.accumulators = sums;
    }

    #[inline(always)]
    fn recode(&mut self, index: usize, codes: [Code; 2], shapes: &ShapeTable, sums: &mut [Accumulator; 2]) {
        self.codes[index] = codes;
        for color in 0..2 {
            let mix = shapes.mix_of[usize::from(codes[color])];
            let old = std::mem::replace(&mut self.mixes[color][index], mix);
            let (old, new) = (&self.tables.rows[usize::from(old)].0, &self.tables.rows[usize::from(mix)].0);
            for lane in 0..old.len() {
                sums[color].0[lane] += new[lane] - old[lane];
            }
        }
    }

    /// Places those of the turn's stones that are not there yet, and ends the turn.
    pub(super) fn play(&mut self, turn: Turn) {
        for cell in turn {
            if self.is_empty_at(cell) {
                self.place(cell, self.mover);
            }
        }
        self.mover = !self.mover;
    }

    pub(super) fn after(mut self, turn: Turn) -> Self {
        self.play(turn);
        self
    }

    /// The mover's mix and the opponent's.
    #[inline(always)]
    pub(crate) fn mixes(&self, cell: Cell) -> [usize; 2] {
        [self.mixes[self.mover][cell.index()].into(), self.mixes[!self.mover][cell.index()].into()]
    }

    #[cfg(test)]
    pub(super) fn code(&self, cell: Cell) -> Code {
        self.codes[cell.index()][self.mover]
    }

    pub(crate) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        (0..AREA as u16).map(Cell).filter(|&cell| self.is_empty_at(cell))
    }

    #[inline(always)]
    pub(super) fn is_empty_at(&self, cell: Cell) -> bool {
        !self.is_taken[cell.index()]
    }

    /// What one of the policy's heads gives a stone here.
    #[inline(always)]
    pub(super) fn logit(&self, head: Head, cell: Cell) -> i32 {
        let ([own, other], logits) = (self.mixes(cell), &self.tables.logits[head as usize]);
        logits[0][own % MIXES] + logits[1][other % MIXES]
    }

    /// The head for the mover's second stone, once the first is placed.
    pub(crate) fn second_head(&self) -> Head {
        [Head::AfterNoThreat, Head::AfterOneThreat, Head::AfterTwoThreats]
            [Threats::of(&self.windows, self.mover).count().min(2)]
    }

    /// For the side to move.
    pub(super) fn estimate(&self) -> i32 {
        let value = self.tables.value(&self.accumulators[self.mover], &self.accumulators[!self.mover]);
        value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE) as i32
    }

    /// How many stones the mover needs for blocking.
    pub(crate) fn threats_faced(&self) -> usize {
        Threats::of(&self.windows, !self.mover).count()
    }
}
