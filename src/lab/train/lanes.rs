//! Floats in groups of one cache line, so that loops of any length vectorise.

use std::hint::black_box;
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Range, Sub};

pub(super) const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f32; LANES]);

impl Lanes {
    pub(super) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        // Without this, a loop over groups is vectorised across them, with gathers, and runs several times slower.
        black_box(());
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn clamp(self, low: f32, high: f32) -> Self {
        // Comparisons, since `max` and `min` spend instructions on NaN.
        self.zip(self, |value, _| if value > low { value } else { low })
            .zip(self, |value, _| if value < high { value } else { high })
    }

    /// This gradient, taken back through a clamp that gave `outputs`.
    #[inline(always)]
    pub(super) fn through_clamp(self, outputs: Self, low: f32, high: f32) -> Self {
        self.zip(outputs, |gradient, output| if (output > low) & (output < high) { gradient } else { 0.0 })
    }

    /// The sum, by halves, since the compiler may not reorder additions.
    #[inline(always)]
    pub(super) fn total(self) -> f32 {
        // Unless each stage must reach memory, the compiler narrows all the work before it to the width of the last.
        let lanes = black_box(&self.0);
        let four: [f32; 4] =
            std::array::from_fn(|lane| (lanes[lane] + lanes[lane + 8]) + (lanes[lane + 4] + lanes[lane + 12]));
        let four = black_box(&four);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32::sub)
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.zip(self, |value, _| value * factor)
    }
}

#[inline(always)]
pub(super) fn add_to<const N: usize>(sums: &mut [Lanes; N], values: [Lanes; N]) {
    for group in 0..N {
        sums[group] += values[group];
    }
}

/// `sums += factor * values`
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [Lanes], factor: f32, values: &[Lanes]) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum += value * factor;
    }
}

#[inline(always)]
pub(super) fn sum_of_products(a: &[Lanes], b: &[Lanes]) -> Lanes {
    let mut sums = Lanes::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sums += a * b;
    }
    sums
}

/// A list of floats, padded with zeros. A number indexes one float, and a range the groups that hold those floats.
#[derive(Clone, Default)]
pub(super) struct Floats(pub(super) Vec<Lanes>);

impl Floats {
    pub(super) fn zeros(len: usize) -> Self {
        Self(vec![Lanes::ZERO; len.div_ceil(LANES)])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = f32> {
        self.0.iter().flat_map(|lanes| lanes.0)
    }
}

impl Index<usize> for Floats {
    type Output = f32;

    #[inline(always)]
    fn index(&self, index: usize) -> &f32 {
        &self.0[index / LANES].0[index % LANES]
    }
}

impl IndexMut<usize> for Floats {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut f32 {
        &mut self.0[index / LANES].0[index % LANES]
    }
}

impl Index<Range<usize>> for Floats {
    type Output = [Lanes];

    #[inline(always)]
    fn index(&self, range: Range<usize>) -> &[Lanes] {
        &self.0[range.start / LANES..range.end.div_ceil(LANES)]
    }
}

impl IndexMut<Range<usize>> for Floats {
    #[inline(always)]
    fn index_mut(&mut self, range: Range<usize>) -> &mut [Lanes] {
        &mut self.0[range.start / LANES..range.end.div_ceil(LANES)]
    }
}
