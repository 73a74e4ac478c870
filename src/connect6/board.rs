//! The fast board: the windows, and each empty point's code for each colour.

use super::position::{AREA, DIRECTIONS, Position, SIDE};
use super::shapes::{Code, SHAPES};
use super::threats::{Threats, Turn};
use super::weights::{Head, Tables, Weights};
use super::windows::{Cell, Windows};
use crate::game::{Color, Point};

const LINES: usize = 2 * SIDE as usize - 1;
/// A line's bits have this many before its first point, which count as blocked.
const REACH: i32 = 5;

/// A search copies it, and never undoes a move.
#[derive(Clone)]
pub(crate) struct Board {
    pub(super) windows: Windows,
    pub(super) mover: Color,
    pub(super) empty: usize,
    /// By direction and line: Black's stones, White's, and what lies off the board.
    lines: [[[u32; 3]; LINES]; 4],
    /// By colour. A point with a stone has no live window, and so the code 0.
    codes: [[Code; 2]; AREA],
    is_taken: [bool; AREA],
}

/// A point's line in each direction, and its place along that.
fn places(point: Point) -> [(usize, i32); 4] {
    let (x, y) = (usize::from(point.x), usize::from(point.y));
    [(y, x as i32), (x, y as i32), (x + usize::from(SIDE) - 1 - y, x as i32), (x + y, x as i32)]
}

impl Board {
    pub(crate) fn new(position: &Position) -> Self {
        let (lines, codes) = ([[[0, 0, u32::MAX]; LINES]; 4], [[0; 2]; AREA]);
        let mut board = Self {
            windows: Windows::new(),
            mover: position.to_move(),
            empty: AREA,
            lines,
            codes,
            is_taken: [false; AREA],
        };
        let each = || {
            Position::size()
                .points()
                .flat_map(|point| (0..4).map(move |direction| (point, direction, places(point)[direction])))
        };
        each().for_each(|(_, direction, (line, at))| board.lines[direction][line][2] &= !(1 << (at + REACH)));
        for (point, direction, (line, at)) in each() {
            let class = SHAPES.class(0, board.lines[direction][line][2] >> at);
            board.codes[Cell::from(point).index()].iter_mut().for_each(|code| *code |= class << (4 * direction));
        }
        position.stones().for_each(|(point, color)| board.place(point.into(), color));
        board
    }

    pub(crate) fn place(&mut self, cell: Cell, color: Color) {
        self.windows.place(cell, color);
        (self.codes[cell.index()], self.is_taken[cell.index()], self.empty) = ([0; 2], true, self.empty - 1);
        let shapes = &*SHAPES;
        for (direction, (line, at)) in places(cell.into()).into_iter().enumerate() {
            self.lines[direction][line][color as usize] |= 1 << (at + REACH);
            let ([black, white, edge], (dx, dy)) = (self.lines[direction][line], DIRECTIONS[direction]);
            let mut near = !(black | white | edge) & 0x7ff << at;
            while near != 0 {
                let other = near.trailing_zeros() as i32 - REACH;
                near &= near - 1;
                let classes = [(black, white), (white, black)]
                    .map(|(own, opposing)| shapes.class(own >> other, (opposing | edge) >> other));
                let codes = &mut self.codes[(i32::from(cell.0) + (other - at) * (dx + dy * i32::from(SIDE))) as usize];
                *codes =
                    [0, 1].map(|color| codes[color] & !(15 << (4 * direction)) | classes[color] << (4 * direction));
            }
        }
    }

    pub(super) fn after(&self, [first, second]: Turn) -> Self {
        let mut next = self.clone();
        next.place(first, self.mover);
        if second != first {
            next.place(second, self.mover);
        }
        next.mover = !self.mover;
        next
    }

    /// Each empty point with the mover's code and the opponent's.
    pub(crate) fn points(&self) -> impl Iterator<Item = (Cell, Code, Code)> {
        let (us, cells) = (self.mover, (0..).map(Cell).zip(&self.codes).zip(self.is_taken));
        cells.filter(|(_, is_taken)| !is_taken).map(move |((cell, codes), _)| (cell, codes[us], codes[!us]))
    }

    pub(super) fn is_empty_at(&self, cell: Cell) -> bool {
        !self.is_taken[cell.index()]
    }

    /// What one of the policy's heads gives a stone here.
    pub(super) fn merit(&self, tables: &Tables, head: Head, cell: Cell) -> i32 {
        tables.get(head, self.codes[cell.index()][self.mover], self.codes[cell.index()][!self.mover])
    }

    /// For the side to move.
    pub(super) fn estimate(&self, tables: &Tables) -> i32 {
        let us = self.mover;
        let sum: i32 = self.codes.iter().map(|codes| tables.get(Head::Value, codes[us], codes[!us])).sum();
        (sum + tables.tempo) / Weights::PER_SCORE
    }

    pub(crate) fn is_threatened(&self) -> bool {
        self.windows.has(!self.mover, 4)
    }

    /// Whether a search could take its estimate.
    pub(crate) fn is_leaf(&self) -> bool {
        Threats::of(&self.windows, !self.mover).count() < 2
    }
}
