//! What a stone on an empty point would make along one line.

use std::sync::LazyLock;

/// By the stones that the best live window through the point has already, from none to five: the first class for that,
/// and the numbers of such windows at which the next classes begin. Class 0 has no live window.
const CLASSES_BY_STONES: [(u8, &[usize]); 6] =
    [(1, &[4]), (3, &[2, 3, 5]), (7, &[2, 3, 4]), (11, &[2, 3]), (14, &[]), (15, &[])];
pub(crate) const CLASSES: usize = 16;
/// The first class whose windows hold a stone.
pub(crate) const FIRST_WITH_STONE: usize = 3;

/// A point's classes along its four lines, four bits each.
pub(crate) type Code = u16;

pub(crate) fn classes(code: Code) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(code >> shift & 15))
}

pub(super) struct ShapeTable {
    /// By eleven bits of a line, the ten around the middle as digits in base 3.
    digits: Vec<u16>,
    classes: Vec<u8>,
}

pub(super) static SHAPES: LazyLock<ShapeTable> = LazyLock::new(|| {
    let neighbours = || (0..11).filter(|&bit| bit != 5).zip(0..);
    let digits: Vec<_> = (0..1 << 11)
        .map(|bits: u32| neighbours().map(|(bit, digit)| (bits >> bit & 1) as u16 * 3_u16.pow(digit)).sum())
        .collect();
    let class = |index: u32| {
        let bits = |wanted| {
            neighbours().map(|(bit, digit)| u32::from(index / 3_u32.pow(digit) % 3 == wanted) << bit).sum::<u32>()
        };
        let (own, blocked) = (bits(1), bits(2));
        let live = || (0..6).filter(|start| blocked >> start & 63 == 0).map(|start| (own >> start & 63).count_ones());
        live().max().map_or(0, |most| {
            let ((first, steps), count) =
                (CLASSES_BY_STONES[most as usize], live().filter(|&stones| stones == most).count());
            first + steps.iter().filter(|&&step| count >= step).count() as u8
        })
    };
    ShapeTable { digits, classes: (0..3_u32.pow(10)).map(class).collect() }
});

impl ShapeTable {
    /// The lowest eleven bits of each are a line, with the point in the middle.
    #[inline]
    pub(super) fn class(&self, own: u32, blocked: u32) -> Code {
        let digits = |bits: u32| usize::from(self.digits[bits as usize & 0x7ff]);
        self.classes[digits(own) + 2 * digits(blocked)].into()
    }
}
