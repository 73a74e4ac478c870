//! One safe interface over the instruction sets, all of which give the same integers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod scalar;

use std::sync::OnceLock;

use anyhow::{Context, Result};

/// What a vector holds: 32 narrow integers on one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [i16; 32]);

/// Arithmetic on whole blocks, which wraps. A value of the type is proof that the processor can do it.
pub(crate) trait Simd: Copy {
    /// 32 integers of 16 bits.
    type Narrow: Copy;
    /// 16 integers of 32 bits.
    type Wide: Copy;

    fn load(self, block: &Block) -> Self::Narrow;
    fn store(self, vector: Self::Narrow) -> Block;
    /// The same two integers, over and over.
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow;
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// Multiplies by fractions of 2 to the 15th, to the nearest. No fraction may be -1.
    fn scale(self, vector: Self::Narrow, fractions: Self::Narrow) -> Self::Narrow;
    /// Clamps from 0 to `ceiling`.
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow;

    fn zeros(self) -> Self::Wide;
    /// Multiplies `a` by `b`, and adds each two neighbouring products to one of the sums.
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide;
    fn store_wide(self, sums: Self::Wide) -> [i32; 16];
    fn total(self, sums: Self::Wide) -> i32;
}

/// Work to be compiled once for each instruction set. `run` and all it calls must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Plain code, which gains from the wider registers and the bit instructions alone.
struct Plain<F>(F);

impl<T, F: FnOnce() -> T> Kernel for Plain<F> {
    type Output = T;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> T {
        self.0()
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl InstructionSet {
    /// All that this processor has, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let sets = [Some(Self::Scalar)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain([avx2::Avx2::detect().map(Self::Avx2), avx512::Avx512::detect().map(Self::Avx512)]);
        sets.flatten().collect()
    }

    /// The one that `TENGEN_SIMD` names, or else the fastest.
    pub(crate) fn chosen() -> Self {
        static CHOSEN: OnceLock<InstructionSet> = OnceLock::new();
        *CHOSEN
            .get_or_init(|| Self::forced().ok().flatten().or_else(|| Self::available().pop()).unwrap_or(Self::Scalar))
    }

    /// The one that `TENGEN_SIMD` names, if it is set.
    pub(crate) fn forced() -> Result<Option<Self>> {
        let Some(name) = std::env::var_os("TENGEN_SIMD").filter(|name| !name.is_empty()) else { return Ok(None) };
        Self::named(&name.to_string_lossy()).map(Some).with_context(|| {
            let names: Vec<_> = Self::available().into_iter().map(Self::name).collect();
            format!("TENGEN_SIMD is {name:?}, but this processor can run only {}", names.join(", "))
        })
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|set| set.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// Runs plain code that is compiled for this set. The closure and all it calls must be `#[inline(always)]`.
    #[inline]
    pub(crate) fn compile<T>(self, code: impl FnOnce() -> T) -> T {
        self.run(Plain(code))
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Scalar => scalar::Scalar.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.run(kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    struct EveryOperation([Block; 2]);

    impl Kernel for EveryOperation {
        type Output = ([Block; 5], [i32; 16], i32);

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (a, b) = (simd.load(&self.0[0]), simd.load(&self.0[1]));
            let pair = simd.repeat([self.0[0].0[0], self.0[0].0[1]]);
            let sums = simd.add_products(simd.add_products(simd.zeros(), a, b), pair, b);
            let narrow =
                [simd.add(a, b), simd.sub(a, b), simd.clamp(a, 768), pair, simd.scale(a, simd.clamp(b, i16::MAX))]
                    .map(|vector| simd.store(vector));
            (narrow, simd.store_wide(sums), simd.total(sums))
        }
    }

    #[test]
    fn every_instruction_set_gives_the_scalar_integers_even_when_they_wrap() {
        let mut random = Random::new(0);
        for round in 0..1000 {
            let mut number = |_| [random.next_u64() as i16 >> (round % 8), i16::MIN][usize::from(round == 0)];
            let blocks = [(); 2].map(|()| Block(std::array::from_fn(&mut number)));
            for set in InstructionSet::available() {
                assert_eq!(
                    set.run(EveryOperation(blocks)),
                    InstructionSet::Scalar.run(EveryOperation(blocks)),
                    "{set:?}"
                );
            }
        }
    }
}
