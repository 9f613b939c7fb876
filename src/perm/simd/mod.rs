//! Products of permutations of up to 256 points, as byte shuffles.
//!
//! The product "`a`, then `b`" sends `i` to `b[a[i]]`, which is what a vector shuffle computes.
//! A hot loop is written once, as a [`Task`] that is generic over the [`Simd`]; [`dispatch`]
//! compiles it for each instruction set and picks one when it is called.

#[cfg(target_arch = "aarch64")]
mod neon;
mod traits;
mod vector;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use traits::Operation;
pub(crate) use traits::{Rows, Simd, Task};
pub(crate) use vector::Vector;

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    #[cfg(target_arch = "x86_64")]
    Ssse3,
    /// AVX2, with BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// AVX-512 F, BW, VL and VBMI, and all of `Avx2`.
    #[cfg(target_arch = "x86_64")]
    Vbmi,
}

impl Level {
    /// What `cubesift --version` calls it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => "WebAssembly SIMD",
            #[cfg(target_arch = "x86_64")]
            Self::Ssse3 => "SSSE3",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Vbmi => "AVX-512 VBMI",
        }
    }

    /// The levels that this processor runs, the best last.
    pub(crate) fn available() -> Vec<Self> {
        let vector = [
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(|_| Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128),
            #[cfg(target_arch = "x86_64")]
            x86::Ssse3::detect().map(|_| Self::Ssse3),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(|_| Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Vbmi::detect().map(|_| Self::Vbmi),
        ];
        std::iter::once(Some(Self::Scalar)).chain(vector).flatten().collect()
    }
}

/// The best level that this processor runs, or `Scalar` under `CUBESIFT_SCALAR=1`.
#[inline]
pub(crate) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let forced = std::env::var_os("CUBESIFT_SCALAR").is_some_and(|v| !v.is_empty() && v != "0");
        Level::available().pop().filter(|_| !forced).unwrap_or(Level::Scalar)
    });
    *LEVEL
}

/// Runs `task` with the best instruction set.
#[inline]
pub(crate) fn dispatch<T: Task>(task: T) -> T::Output {
    static BEST: LazyLock<Chosen> = LazyLock::new(|| Chosen::new(level()));
    BEST.run(task)
}

/// Runs `task` with the instructions of `level`, or scalar ones if the processor lacks that.
#[cfg(test)]
pub(crate) fn dispatch_at<T: Task>(level: Level, task: T) -> T::Output {
    Chosen::new(level).run(task)
}

#[derive(Clone, Copy)]
enum Chosen {
    Scalar,
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    #[cfg(target_arch = "x86_64")]
    Ssse3(x86::Ssse3),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Vbmi(x86::Vbmi),
}

impl Chosen {
    fn new(level: Level) -> Self {
        let detected = match level {
            Level::Scalar => None,
            #[cfg(target_arch = "aarch64")]
            Level::Neon => neon::Neon::detect().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128 => Some(Self::Simd128),
            #[cfg(target_arch = "x86_64")]
            Level::Ssse3 => x86::Ssse3::detect().map(Self::Ssse3),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::Vbmi => x86::Vbmi::detect().map(Self::Vbmi),
        };
        detected.unwrap_or(Self::Scalar)
    }

    #[inline]
    fn run<T: Task>(self, task: T) -> T::Output {
        #[inline(never)]
        fn scalar<T: Task>(task: T) -> T::Output {
            task.run(Scalar)
        }
        match self {
            Self::Scalar => scalar(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => task.run(simd),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => task.run(wasm::Simd128),
            #[cfg(target_arch = "x86_64")]
            Self::Ssse3(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Vbmi(simd) => simd.run(task),
        }
    }
}

/// Plain loops, which every instruction set is tested against.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Simd for Scalar {
    #[inline(always)]
    fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
        const { assert!(matches!(N, 32 | 64 | 128 | 256)) };
        std::array::from_fn(|point| b[usize::from(a[point]) % N])
    }

    #[inline(always)]
    fn each(self, operation: Operation, a: Rows, b: Rows) -> Rows {
        std::array::from_fn(|place| match (a[place], operation, b[place]) {
            (a, Operation::Add, b) => a.wrapping_add(b),
            (a, Operation::Subtract, b) => a.wrapping_sub(b),
            (a, Operation::Min, b) => a.min(b),
            (a, Operation::Max, b) => a.max(b),
            (a, Operation::And, b) => a & b,
            (a, Operation::Or, b) => a | b,
            (a, Operation::Xor, b) => a ^ b,
            (a, Operation::HighHalf, _) => a >> 4,
        })
    }

    #[inline(always)]
    fn shuffle(self, table: Rows, indices: Rows) -> Rows {
        std::array::from_fn(|place| table[place / 16 * 16 + usize::from(indices[place]) % 16])
    }
}

struct Product<'a, const N: usize>(&'a [u8; N], &'a [u8; N]);

impl<const N: usize> Task for Product<'_, N> {
    type Output = [u8; N];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u8; N] {
        simd.product(self.0, self.1)
    }
}

/// One product, `a` then `b`, with a dispatch of its own.
#[inline]
pub(crate) fn product<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    dispatch(Product(a, b))
}

/// The images of the identity.
pub(crate) const fn identity<const N: usize>() -> [u8; N] {
    let mut images = [0; N];
    let mut point = 0;
    while point < N {
        images[point] = point as u8;
        point += 1;
    }
    images
}

/// Whether `images` fixes the points from `first`, a multiple of 16, on.
#[inline(always)]
pub(crate) fn fixes_from<const N: usize>(images: &[u8; N], first: usize) -> bool {
    // Comparing the slices would call `memcmp`, which takes longer than a product.
    let fixed = &const { identity::<N>() };
    let pairs = images[first..].as_chunks().0.iter().zip(fixed[first..].as_chunks().0);
    pairs.fold(0, |any, (&a, &b)| any | (u128::from_ne_bytes(a) ^ u128::from_ne_bytes(b))) == 0
}

/// The images of the permutation that undoes `a`.
#[inline]
pub(crate) fn inverse<const N: usize>(a: &[u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (point, &image) in a.iter().enumerate() {
        inverse[usize::from(image) % N] = point as u8;
    }
    inverse
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn agree<const N: usize>() {
        let mut rng = ChaCha8Rng::seed_from_u64(N as u64);
        for _ in 0..500 {
            let a: [u8; N] = std::array::from_fn(|_| rng.random_range(0..N) as u8);
            let b: [u8; N] = std::array::from_fn(|_| rng.random());
            for level in Level::available() {
                assert_eq!(
                    dispatch_at(level, Product(&a, &b)),
                    Scalar.product(&a, &b),
                    "{level:?}"
                );
            }
        }
    }

    #[test]
    fn every_kernel_agrees_with_the_scalar_one() {
        agree::<32>();
        agree::<64>();
        agree::<128>();
        agree::<256>();
    }

    struct Unordered([[u8; 32]; 2]);

    impl Task for Unordered {
        type Output = u64;

        fn run<S: Simd>(self, simd: S) -> u64 {
            simd.unordered_hash(&self.0)
        }
    }

    #[test]
    fn every_kernel_hashes_bytes_alike_in_any_order() {
        let mut rng = ChaCha8Rng::seed_from_u64(8);
        for level in Level::available().repeat(200) {
            let mut bytes: [[u8; 32]; 2] = rng.random();
            let expected = Scalar.unordered_hash(&bytes);
            bytes.as_flattened_mut().sort_unstable();
            assert_eq!(dispatch_at(level, Unordered(bytes)), expected, "{level:?}");
            bytes[0][0] ^= 1;
            assert_ne!(dispatch_at(level, Unordered(bytes)), expected, "{level:?}");
        }
    }

    struct Combined(Rows, Rows);

    impl Task for Combined {
        type Output = [Rows; 9];

        fn run<S: Simd>(self, simd: S) -> [Rows; 9] {
            let (a, b) = (Vector(simd, self.0), Vector(simd, self.1));
            let shuffled = a.at(b & [127; 64]);
            [a + b, a - b, a.min(b), a.max(b), a & b, a | b, a ^ b, a.high_halves(), shuffled]
                .map(Rows::from)
        }
    }

    #[test]
    fn every_kernel_works_on_rows_as_the_scalar_one_does() {
        let mut rng = ChaCha8Rng::seed_from_u64(16);
        for level in Level::available().repeat(500) {
            let (a, b) = (rng.random(), rng.random());
            assert_eq!(dispatch_at(level, Combined(a, b)), Combined(a, b).run(Scalar), "{level:?}");
        }
    }
}
