//! The sums over the empty points, and how a move mends them.

use super::layout::BLOCK;
use super::lines::LineNumbers;
use super::network::{Network, Row, Table};
use super::simd::{Block, ByteBlock, Kernel, Simd};
use crate::board::{Board, Cell, Delta, LineChange, Shapes};

/// One block of channels in each view, summed over all empty points.
pub(super) type Accumulator = [[i32; BLOCK]; 2];

/// All that the network keeps of a position. An empty board's sums are taken off, so that any board size will do.
#[derive(Clone)]
pub(super) struct Sums {
    /// By block.
    pub(super) points: Box<[Accumulator]>,
    /// By block, and then by the line's number.
    pub(super) lines: Box<[Block]>,
}

/// A line's channels.
#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, sum: S::Narrow) -> S::Narrow {
    simd.clamp(sum, i8::MAX.into())
}

#[inline(always)]
pub(super) fn rows<'a>(table: &'a [Row], [a, b, c, d]: &[u16; 4]) -> [&'a Row; 4] {
    let row = |&shape: &u16| &table[usize::from(shape)];
    [row(a), row(b), row(c), row(d)]
}

/// As bytes saturate, their order matters. No symmetry parts the two straight lines, or the two diagonals.
#[inline(always)]
fn sum<S: Simd>(simd: S, [a, b, c, d]: [[&ByteBlock; 2]; 4]) -> S::Bytes {
    let first = simd.add_bytes(simd.load_bytes(a), simd.load_bytes(b));
    simd.add_bytes(first, simd.add_bytes(simd.load_bytes(c), simd.load_bytes(d)))
}

/// A point's channels in both views.
#[inline(always)]
pub(super) fn channels<S: Simd>(simd: S, [a, b, c, d]: [&Row; 4]) -> S::Bytes {
    simd.rectify(sum(simd, [a.views.each_ref(), b.views.each_ref(), c.views.each_ref(), d.views.each_ref()]))
}

/// What a point sends to its lines, in the order of its rows.
#[inline(always)]
fn messages<S: Simd>(simd: S, [a, b, c, d]: [&Row; 4]) -> [S::Bytes; 2] {
    let common = sum(simd, [[&a.common; 2], [&b.common; 2], [&c.common; 2], [&d.common; 2]]);
    [
        simd.rectify(simd.add_bytes(common, simd.load_bytes([&a.along, &b.along]))),
        simd.rectify(simd.add_bytes(common, simd.load_bytes([&c.along, &d.along]))),
    ]
}

#[inline(always)]
pub(super) fn widen_both<S: Simd>(simd: S, bytes: S::Bytes) -> [S::Narrow; 2] {
    let [first, second] = simd.store_bytes(bytes);
    [simd.widen(&first), simd.widen(&second)]
}

#[inline(always)]
fn add_to<S: Simd>(simd: S, sums: &mut [i32; BLOCK], change: S::Narrow) {
    for (sum, change) in sums.iter_mut().zip(simd.store(change).0) {
        *sum += i32::from(change);
    }
}

/// Changes the sums that one table feeds, point by point.
struct Mender<'a, S: Simd> {
    simd: S,
    table: &'a [Row],
    numbers: &'a LineNumbers,
    accumulator: Option<&'a mut Accumulator>,
    /// What the accumulator is owed, which stays in registers.
    owed: [S::Narrow; 2],
    lines: Option<&'a mut [Block]>,
}

impl<'a, S: Simd> Mender<'a, S> {
    #[inline(always)]
    fn new(simd: S, (block, table): (usize, &'a Table), numbers: &'a LineNumbers, sums: &'a mut Sums) -> Self {
        let lines = sums.lines.get_mut(block * numbers.count..(block + 1) * numbers.count);
        let (accumulator, owed) = (sums.points.get_mut(block), [simd.repeat([0; 2]); 2]);
        Self { simd, table: &table.rows, numbers, accumulator, owed, lines }
    }

    /// Takes off a point's `old` rows and adds its `new` ones. Row `i` of each is along `direction ^ i`.
    #[inline(always)]
    fn replace(&mut self, cell: Cell, direction: usize, old: [&Row; 4], new: Option<[&Row; 4]>) {
        let (simd, zero) = (self.simd, self.simd.load_bytes([&ByteBlock([0; BLOCK]); 2]));
        if self.accumulator.is_some() {
            let new = if let Some(new) = new { channels(simd, new) } else { zero };
            let [black, white] = widen_both(simd, simd.sub_bytes(new, channels(simd, old)));
            self.owed = [simd.add(self.owed[0], black), simd.add(self.owed[1], white)];
        }
        if let Some(lines) = &mut self.lines {
            let (old, new) = (messages(simd, old), if let Some(new) = new { messages(simd, new) } else { [zero; 2] });
            let changes =
                [widen_both(simd, simd.sub_bytes(new[0], old[0])), widen_both(simd, simd.sub_bytes(new[1], old[1]))];
            for (index, &change) in changes.as_flattened().iter().enumerate() {
                let sum = &mut lines[usize::from(self.numbers.through(cell)[direction ^ index])];
                *sum = simd.store(simd.add(simd.load(sum), change));
            }
        }
    }

    #[inline(always)]
    fn follow<const DIRECTION: usize>(&mut self, cell: Cell, changes: &[LineChange; 4]) {
        for (offset, before, shape) in changes[DIRECTION].points() {
            let old @ [_, b, c, d] = rows(self.table, &[0, 1, 2, 3].map(|index| before[DIRECTION ^ index]));
            let new = [&self.table[usize::from(shape)], b, c, d];
            self.replace(cell.step(DIRECTION, offset), DIRECTION, old, Some(new));
        }
    }

    /// Pays the accumulator. The points of one move fit in 16 bits, but not those of a whole board.
    #[inline(always)]
    fn finish(self) {
        if let Some([black, white]) = self.accumulator {
            add_to(self.simd, black, self.owed[0]);
            add_to(self.simd, white, self.owed[1]);
        }
    }
}

/// Works out the sums from nothing.
pub(super) struct Refresh<'a> {
    pub(super) network: &'a Network,
    pub(super) numbers: &'a LineNumbers,
    pub(super) board: &'a Board,
}

impl Kernel for Refresh<'_> {
    type Output = Sums;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Sums {
        let Self { network, numbers, board } = self;
        let biases = network.tables[..network.line_blocks].iter().map(|table| table.line_biases);
        let mut sums = Sums {
            points: vec![Accumulator::default(); network.point_blocks].into(),
            lines: biases.flat_map(|biases| std::iter::repeat_n(biases, numbers.count)).collect(),
        };
        let shapes = Shapes::of(network.rule);
        for point in board.size().points() {
            let (cell, at_first) = (Cell::from(point), shapes.ids_on_empty_board(point, board.size()));
            let now = board.empty().contains(cell).then(|| board.spot(cell).shape_ids);
            for table in network.tables.iter().enumerate().filter(|_| now != Some(at_first)) {
                let mut mender = Mender::new(simd, table, numbers, &mut sums);
                mender.replace(cell, 0, rows(mender.table, &at_first), now.map(|now| rows(mender.table, &now)));
                mender.finish();
            }
        }
        sums
    }
}

/// Brings the sums past some moves.
pub(super) struct Update<'a> {
    pub(super) network: &'a Network,
    pub(super) numbers: &'a LineNumbers,
    pub(super) deltas: &'a [Delta],
    pub(super) before: &'a Sums,
    pub(super) after: &'a mut Sums,
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { network, numbers, deltas, before, after } = self;
        after.points.copy_from_slice(&before.points);
        after.lines.copy_from_slice(&before.lines);
        for delta in deltas {
            for table in network.tables.iter().enumerate() {
                let mut mender = Mender::new(simd, table, numbers, after);
                mender.replace(delta.cell, 0, rows(mender.table, &delta.shape_ids), None);
                mender.follow::<0>(delta.cell, &delta.lines);
                mender.follow::<1>(delta.cell, &delta.lines);
                mender.follow::<2>(delta.cell, &delta.lines);
                mender.follow::<3>(delta.cell, &delta.lines);
                mender.finish();
            }
        }
    }
}
