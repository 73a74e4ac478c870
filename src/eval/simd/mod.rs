//! One safe interface over the instruction sets, all of which give the same integers.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;
mod vector;

use std::sync::OnceLock;

use anyhow::{Context, Result};

pub(crate) use vector::{Block, ByteBlock, Kernel, Simd};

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
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl InstructionSet {
    /// All that this processor has, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let sets = [Some(Self::Scalar)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain([avx2::Avx2::detect().map(Self::Avx2), avx512::Avx512::detect().map(Self::Avx512)]);
        #[cfg(target_feature = "simd128")]
        let sets = sets.chain([Some(Self::Simd128)]);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let sets = sets.chain([Some(Self::Neon)]);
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
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => "simd128",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => "neon",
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
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => kernel.run(simd128::Simd128),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon => kernel.run(neon::Neon),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    struct EveryOperation([Block; 2]);

    impl Kernel for EveryOperation {
        type Output = ([[ByteBlock; 2]; 3], [Block; 5], [i32; 16], i32);

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Self::Output {
            let (a, b) = (simd.load(&self.0[0]), simd.load(&self.0[1]));
            let pair = simd.repeat([self.0[0].0[0], self.0[0].0[1]]);
            let sums = simd.add_products(simd.add_products(simd.zeros(), a, b), pair, b);
            let [first, second] = self.0.map(|block| ByteBlock(block.0.map(|number| number as i8)));
            let (c, d) = (simd.load_bytes([&first, &second]), simd.load_bytes([&second, &second]));
            let bytes = [simd.add_bytes(c, d), simd.sub_bytes(c, d), simd.rectify(c)];
            let narrow = [simd.add(a, b), simd.multiply(a, b), simd.clamp(a, 768), pair, simd.widen(&first)];
            (
                bytes.map(|bytes| simd.store_bytes(bytes)),
                narrow.map(|vector| simd.store(vector)),
                simd.store_wide(sums),
                simd.total(sums),
            )
        }
    }

    #[test]
    fn every_instruction_set_gives_the_scalar_integers_even_when_they_wrap_or_saturate() {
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
