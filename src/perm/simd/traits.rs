//! What an instruction set offers, and the work that is written once for them all.

/// Four rows of sixteen bytes.
pub(crate) type Rows = [u8; 64];

/// What can be done with two bytes.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
    /// The first divided by 16. The second must be 15.
    HighHalf,
}

/// One way to shuffle bytes. To hold a value is to know that the processor runs it.
pub(crate) trait Simd: Copy {
    /// `a`, then `b`: byte `i` is `b[a[i]]`. `N` is 32, 64, 128 or 256.
    ///
    /// Neither need be a bijection, but a byte of `a` that is `N` or more gives an arbitrary byte.
    fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N];

    /// In each row, byte `i` is `table[indices[i] % 16]`. An index of 128 or more gives an
    /// arbitrary byte.
    fn shuffle(self, table: Rows, indices: Rows) -> Rows;

    /// `operation` on each byte of `a` and the same one of `b`.
    fn each(self, operation: Operation, a: Rows, b: Rows) -> Rows;

    /// A hash of some bytes that does not depend on their order.
    #[inline(always)]
    fn unordered_hash<const N: usize>(self, bytes: &[[u8; 32]; N]) -> u64 {
        sums_of_products(bytes)
    }
}

/// `$body` on each `$register` of two [`Rows`], with no loop that a compiler might leave rolled up.
#[allow(unused_macros, reason = "a target may have no vector instructions")]
macro_rules! by_registers {
    ([$($place:literal),+] $register:ty, $a:ident, $b:ident => $body:expr) => {{
        let both: [[$register; 64 / size_of::<$register>()]; 2] = bytemuck::cast([$a, $b]);
        bytemuck::cast([$({
            let ($a, $b) = (both[0][$place], both[1][$place]);
            $body
        }),+])
    }};
}
#[allow(unused_imports, reason = "as above")]
pub(super) use by_registers;

/// What scrambles a byte into two numbers of 16 bits.
pub const SCRAMBLERS: [i16; 2] = [0x6F4D, 0x3A97];

/// The sums of x² and of x y over the bytes, each of which is scrambled into an x and a y.
#[inline(always)]
pub fn sums_of_products<const N: usize>(bytes: &[[u8; 32]; N]) -> u64 {
    let (mut low, mut high) = (0i32, 0i32);
    for &byte in bytes.as_flattened() {
        let [x, y] = SCRAMBLERS.map(|factor| i32::from(i16::from(byte).wrapping_mul(factor)));
        (low, high) = (low.wrapping_add(x * x), high.wrapping_add(x * y));
    }
    u64::from(high as u32) << 32 | u64::from(low as u32)
}

/// Work that multiplies many permutations.
pub(crate) trait Task {
    type Output;

    /// Does the work. Mark it, and every function between it and `simd`, `#[inline(always)]`:
    /// only code inlined into [`dispatch`](super::dispatch) may use the vector instructions in line.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}
