//! Mixing along lines: each empty point sends a message to each of its four lines, and a line sums what it gets.
//!
//! So the value can see threats that one line joins, and the policy that a move would build on such a line, or cut it.

use super::kernels::{activate, rows};
use super::network::{LineRow, Network};
use super::simd::{Block, Kernel, Simd};
use crate::board::{Board, ByCell, Cell, Delta, Shapes};
use crate::game::Size;

/// A number for each row, column and diagonal of a board.
pub(crate) struct LineNumbers {
    /// By direction.
    through: Box<ByCell<[u8; 4]>>,
    pub(crate) count: usize,
}

impl LineNumbers {
    pub(crate) fn new(size: Size) -> Self {
        let (width, height) = (size.width(), size.height());
        let (straight, diagonals) = (width + height, width + height - 1);
        let mut through = Box::new(ByCell::filled([0; 4]));
        for point in size.points() {
            let (x, y) = (point.x, point.y);
            through[point.into()] = [y, height + x, straight + x + (height - 1 - y), straight + diagonals + x + y];
        }
        Self { through, count: (straight + 2 * diagonals).into() }
    }

    #[inline(always)]
    pub(crate) fn through(&self, cell: Cell) -> &[u8; 4] {
        &self.through[cell]
    }
}

/// A point's messages, in the order of its rows.
#[inline(always)]
fn messages<S: Simd>(simd: S, [a, b, c, d]: [&LineRow; 4]) -> [S::Narrow; 4] {
    let rest = simd.add(simd.add(simd.load(&b.common), simd.load(&c.common)), simd.load(&d.common));
    let common = simd.add(rest, simd.load(&a.common));
    let mut messages = [common; 4];
    for (message, row) in messages.iter_mut().zip([a, b, c, d]) {
        *message = activate(simd, simd.add(common, simd.load(&row.along)));
    }
    messages
}

/// Takes `old` messages off a point's lines and adds `new` ones. The first of each is along `direction`, and the
/// others follow as in a [`Change`](crate::board::Change).
#[inline(always)]
fn replace<S: Simd>(
    simd: S,
    sums: &mut [Block],
    lines: &[u8; 4],
    direction: usize,
    old: [S::Narrow; 4],
    new: [S::Narrow; 4],
) {
    for turn in 0..4 {
        let sum = &mut sums[usize::from(lines[(direction ^ turn) % 4])];
        *sum = simd.store(simd.add(simd.load(sum), simd.sub(new[turn], old[turn])));
    }
}

/// Works out every line's sum from nothing, block after block. An empty board's sums are taken off.
pub(super) struct RefreshLines<'a> {
    pub(super) network: &'a Network,
    pub(super) numbers: &'a LineNumbers,
    pub(super) board: &'a Board,
}

impl Kernel for RefreshLines<'_> {
    type Output = Vec<Block>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<Block> {
        let Self { network, numbers, board } = self;
        let (mut all, shapes) = (Vec::new(), Shapes::of(network.rule));
        for table in &network.line_tables {
            let mut sums = vec![table.biases; numbers.count];
            for point in board.size().points() {
                let cell = Cell::from(point);
                let at_first = messages(simd, rows(&table.rows, shapes.ids_on_empty_board(point, board.size())));
                let now = match board.empty().contains(cell) {
                    true => messages(simd, rows(&table.rows, board.spot(cell).shape_ids)),
                    false => [simd.repeat([0; 2]); 4],
                };
                replace(simd, &mut sums, numbers.through(cell), 0, at_first, now);
            }
            all.append(&mut sums);
        }
        all
    }
}

/// Brings the lines' sums past one move.
pub(super) struct UpdateLines<'a> {
    pub(super) network: &'a Network,
    pub(super) numbers: &'a LineNumbers,
    pub(super) delta: &'a Delta,
    pub(super) sums: &'a mut [Block],
}

impl Kernel for UpdateLines<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, numbers, delta, sums } = self;
        for (table, sums) in network.line_tables.iter().zip(sums.chunks_exact_mut(numbers.count)) {
            for change in delta.changes() {
                let (changed, kept) = change.shape_ids();
                let ([old, new], [b, c, d]) = (rows(&table.rows, changed), rows(&table.rows, kept));
                let (old, new) = (messages(simd, [old, b, c, d]), messages(simd, [new, b, c, d]));
                replace(simd, sums, numbers.through(change.before.cell), change.direction.into(), old, new);
            }
            let filled = messages(simd, rows(&table.rows, delta.filled.shape_ids));
            replace(simd, sums, numbers.through(delta.filled.cell), 0, filled, [simd.repeat([0; 2]); 4]);
        }
    }
}
