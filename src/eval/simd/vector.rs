//! What each instruction set must be able to do.

/// What a vector holds: 32 narrow integers on one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [i16; 32]);

/// Half a cache line: 32 integers of 8 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct ByteBlock(pub(crate) [i8; 32]);

/// Arithmetic on whole blocks. Bytes saturate, and all else wraps. A value of the type is proof that the processor can do it.
pub(crate) trait Simd: Copy {
    /// Two blocks of bytes.
    type Bytes: Copy;
    /// 32 integers of 16 bits.
    type Narrow: Copy;
    /// 16 integers of 32 bits.
    type Wide: Copy;

    fn load_bytes(self, blocks: [&ByteBlock; 2]) -> Self::Bytes;
    fn store_bytes(self, bytes: Self::Bytes) -> [ByteBlock; 2];
    fn add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    fn sub_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes;
    /// Turns what is negative into 0.
    fn rectify(self, bytes: Self::Bytes) -> Self::Bytes;
    fn widen(self, block: &ByteBlock) -> Self::Narrow;

    fn load(self, block: &Block) -> Self::Narrow;
    fn store(self, vector: Self::Narrow) -> Block;
    /// The same two integers, over and over.
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow;
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn multiply(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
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
