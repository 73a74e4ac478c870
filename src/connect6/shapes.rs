//! What a stone on an empty point would make along one line.

use std::sync::LazyLock;

/// By the stones that the best live window through the point has already, from none to five: the first class for that,
/// and the numbers of such windows at which the next classes begin. Class 0 has no live window.
const CLASSES_BY_STONES: [(u8, &[usize]); 6] =
    [(1, &[4]), (3, &[2, 3, 5]), (7, &[2, 3, 4]), (11, &[2, 3]), (14, &[]), (15, &[])];
const CLASSES: usize = 16;
/// The first class whose windows hold a stone.
const FIRST_WITH_STONE: usize = 3;
/// How many unordered pairs of classes there are.
pub(crate) const PAIRS: usize = CLASSES * (CLASSES + 1) / 2;

/// A point's classes along its four lines, four bits each.
pub(crate) type Code = u16;

pub(super) fn classes(code: Code) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(code >> shift & 15))
}

/// The numbers of the pairs among a point's classes. Two lines without a stone have none.
pub(crate) fn pairs(code: Code) -> impl Iterator<Item = usize> {
    let lines = classes(code);
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().filter_map(move |(one, other)| {
        let (low, high) = (lines[one].min(lines[other]), lines[one].max(lines[other]));
        (high >= FIRST_WITH_STONE).then(|| high * (high + 1) / 2 + low)
    })
}

pub(crate) struct ShapeTable {
    /// By eleven bits of a line, the ten around the middle as digits in base 3.
    digits: Vec<u16>,
    classes: Vec<u8>,
    /// A mix is four classes in any order. This holds one code for each.
    pub(crate) mixes: Vec<Code>,
    /// By code, its mix's index.
    pub(super) mix_of: Box<[u16; 1 << Code::BITS]>,
}

pub(crate) static SHAPES: LazyLock<ShapeTable> = LazyLock::new(|| {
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
    let mixes: Vec<_> = (0..=Code::MAX).filter(|&code| classes(code).is_sorted()).collect();
    let mix_of = |code| {
        let mut sorted = classes(code);
        sorted.sort_unstable_by(|one, other| other.cmp(one));
        let mix = sorted.into_iter().fold(0, |mix, class| mix << 4 | class as Code);
        mixes.partition_point(|&other| other < mix) as u16
    };
    let mix_of = (0..=Code::MAX).map(mix_of).collect::<Vec<_>>().try_into().expect("each code has one");
    ShapeTable { digits, classes: (0..3_u32.pow(10)).map(class).collect(), mixes, mix_of }
});

impl ShapeTable {
    /// The lowest eleven bits of each are a line, with the point in the middle.
    #[inline]
    pub(super) fn class(&self, own: u32, blocked: u32) -> Code {
        let digits = |bits: u32| usize::from(self.digits[bits as usize & 0x7ff]);
        self.classes[digits(own) + 2 * digits(blocked)].into()
    }
}
