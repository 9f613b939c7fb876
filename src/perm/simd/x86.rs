//! The byte shuffles of x86-64.
//!
//! `pshufb` looks up 16 bytes, and gives 0 for a negative index. A longer table is cut into rows
//! of 16, each stored as its difference (xor) from the row before. Lowering the index by 16 for
//! each row makes it negative just after its own row, so the differences add up to that row's byte.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::traits::{Operation, Rows, SCRAMBLERS, Simd, Task, by_registers, sums_of_products};

/// Defines the token of an instruction set, which exists only where the processor has it.
macro_rules! token {
    ($name:ident, $product:ident, $rows:ident, $sums:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            #[inline]
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline]
            pub fn run<T: Task>(self, task: T) -> T::Output {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T: Task>(simd: $name, task: T) -> T::Output {
                    task.run(simd)
                }
                // SAFETY: `detect` made `self`, so the processor has the features.
                unsafe { enabled(self, task) }
            }
        }

        impl Simd for $name {
            #[inline(always)]
            fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
                // SAFETY: `detect` made `self`, so the processor has the features.
                unsafe { $product(a, b) }
            }

            #[inline(always)]
            fn shuffle(self, table: Rows, indices: Rows) -> Rows {
                // SAFETY: `detect` made `self`, so the processor has the features.
                unsafe { $rows::shuffle(table, indices) }
            }

            #[inline(always)]
            fn each(self, operation: Operation, a: Rows, b: Rows) -> Rows {
                // SAFETY: `detect` made `self`, so the processor has the features.
                unsafe { $rows::each(operation, a, b) }
            }

            #[inline(always)]
            fn unordered_hash<const N: usize>(self, bytes: &[[u8; 32]; N]) -> u64 {
                // SAFETY: `detect` made `self`, so the processor has the features.
                unsafe { $sums(bytes) }
            }
        }
    };
}

token!(Ssse3, product_ssse3, narrow, sums_ssse3, "ssse3");
token!(Avx2, product_avx2, wide, sums_avx2, "avx2", "bmi1", "bmi2", "popcnt");
token!(
    Vbmi,
    product_vbmi,
    widest,
    sums_avx2,
    "avx2",
    "bmi1",
    "bmi2",
    "popcnt",
    "avx512f",
    "avx512bw",
    "avx512vl",
    "avx512vbmi"
);

/// Defines the work on [`Rows`] for registers of one width, from its instructions.
macro_rules! rows {
    ($module:ident, $feature:literal, $places:tt $register:ty: $shuffle:ident $add:ident $subtract:ident
        $min:ident $max:ident $and:ident $or:ident $xor:ident $shift:ident) => {
        mod $module {
            use super::*;

            #[inline]
            #[target_feature(enable = $feature)]
            pub fn shuffle(table: Rows, indices: Rows) -> Rows {
                by_registers!($places $register, table, indices => $shuffle(table, indices))
            }

            /// # Safety
            /// The processor must have the feature. Unlike an attribute, that lets this always be inlined.
            #[inline(always)]
            pub unsafe fn each(operation: Operation, a: Rows, b: Rows) -> Rows {
                // SAFETY: the caller vouches for the feature.
                unsafe {
                    by_registers!($places $register, a, b => match operation {
                        Operation::Add => $add(a, b),
                        Operation::Subtract => $subtract(a, b),
                        Operation::Min => $min(a, b),
                        Operation::Max => $max(a, b),
                        Operation::And => $and(a, b),
                        Operation::Or => $or(a, b),
                        Operation::Xor => $xor(a, b),
                        Operation::HighHalf => $and($shift::<4>(a), b),
                    })
                }
            }
        }
    };
}

rows!(narrow, "ssse3", [0, 1, 2, 3] __m128i: _mm_shuffle_epi8 _mm_add_epi8 _mm_sub_epi8
    _mm_min_epu8 _mm_max_epu8 _mm_and_si128 _mm_or_si128 _mm_xor_si128 _mm_srli_epi16);
rows!(wide, "avx2", [0, 1] __m256i: _mm256_shuffle_epi8 _mm256_add_epi8 _mm256_sub_epi8
    _mm256_min_epu8 _mm256_max_epu8 _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_srli_epi16);
rows!(widest, "avx512f,avx512bw", [0] __m512i: _mm512_shuffle_epi8 _mm512_add_epi8 _mm512_sub_epi8
    _mm512_min_epu8 _mm512_max_epu8 _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512 _mm512_srli_epi16);

#[inline]
#[target_feature(enable = "ssse3")]
fn sums_ssse3<const N: usize>(bytes: &[[u8; 32]; N]) -> u64 {
    sums_of_products(bytes)
}

#[inline]
#[target_feature(enable = "avx2")]
fn sums_avx2<const N: usize>(bytes: &[[u8; 32]; N]) -> u64 {
    let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for &vector in bytes {
        let even = _mm256_and_si256(cast(vector), _mm256_set1_epi16(255));
        for lanes in [even, _mm256_srli_epi16::<8>(cast(vector))] {
            let x = _mm256_mullo_epi16(lanes, _mm256_set1_epi16(SCRAMBLERS[0]));
            let y = _mm256_mullo_epi16(lanes, _mm256_set1_epi16(SCRAMBLERS[1]));
            low = _mm256_add_epi32(low, _mm256_madd_epi16(x, x));
            high = _mm256_add_epi32(high, _mm256_madd_epi16(x, y));
        }
    }
    let both = _mm256_add_epi32(_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high));
    let both = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    _mm_cvtsi128_si64(_mm_add_epi32(both, _mm_unpackhi_epi64(both, both))) as u64
}

/// The differences of the rows of `table`. They start afresh at byte 128, where indices turn negative.
#[inline]
#[target_feature(enable = "sse2")]
fn differences<const N: usize>(table: &[u8; N]) -> [__m128i; 16] {
    let rows = table.as_chunks::<16>().0;
    let mut differences = [_mm_setzero_si128(); 16];
    for row in 0..N / 16 {
        let before = if row % 8 == 0 { [0; 16] } else { rows[row - 1] };
        differences[row] = _mm_xor_si128(cast(rows[row]), cast(before));
    }
    differences
}

#[inline]
#[target_feature(enable = "ssse3")]
fn product_ssse3<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let rows = differences(b);
    let mut product = [0; N];
    for (out, &indices) in product.as_chunks_mut::<16>().0.iter_mut().zip(a.as_chunks::<16>().0) {
        let indices: __m128i = cast(indices);
        let mut index = _mm_and_si128(indices, _mm_set1_epi8(127));
        let (mut low, mut high) = (_mm_setzero_si128(), _mm_setzero_si128());
        for row in 0..(N / 16).min(8) {
            low = _mm_xor_si128(low, _mm_shuffle_epi8(rows[row], index));
            if N > 128 {
                high = _mm_xor_si128(high, _mm_shuffle_epi8(rows[row + 8], index));
            }
            index = _mm_sub_epi8(index, _mm_set1_epi8(16));
        }
        if N > 128 {
            let is_high = _mm_cmplt_epi8(indices, _mm_setzero_si128());
            low = _mm_or_si128(_mm_and_si128(is_high, high), _mm_andnot_si128(is_high, low));
        }
        *out = cast(low);
    }
    product
}

#[inline]
#[target_feature(enable = "avx2")]
fn product_avx2<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let rows = differences(b);
    let mut product = [0; N];
    for (out, &indices) in product.as_chunks_mut::<32>().0.iter_mut().zip(a.as_chunks::<32>().0) {
        let indices: __m256i = cast(indices);
        let mut index =
            if N > 128 { _mm256_and_si256(indices, _mm256_set1_epi8(127)) } else { indices };
        let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
        for row in 0..(N / 16).min(8) {
            let table = _mm256_broadcastsi128_si256(rows[row]);
            low = _mm256_xor_si256(low, _mm256_shuffle_epi8(table, index));
            if N > 128 {
                let table = _mm256_broadcastsi128_si256(rows[row + 8]);
                high = _mm256_xor_si256(high, _mm256_shuffle_epi8(table, index));
            }
            index = _mm256_sub_epi8(index, _mm256_set1_epi8(16));
        }
        *out = cast(if N > 128 { _mm256_blendv_epi8(low, high, indices) } else { low });
    }
    product
}

/// `vpermb` looks up a whole register, and `vpermi2b` two.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi")]
fn product_vbmi<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let mut product = [0; N];
    if N == 32 {
        let (a, b) = (a.as_chunks::<32>().0[0], b.as_chunks::<32>().0[0]);
        product.as_chunks_mut::<32>().0[0] = cast(_mm256_permutexvar_epi8(cast(a), cast(b)));
    }
    // SAFETY: the load reads the 64 bytes of the array, and needs no alignment.
    let load = |bytes: &[u8; 64]| unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) };
    let row = |number: usize| load(&b.as_chunks::<64>().0[number]);
    for (out, indices) in product.as_chunks_mut::<64>().0.iter_mut().zip(a.as_chunks::<64>().0) {
        let index = load(indices);
        let found = match N {
            64 => _mm512_permutexvar_epi8(index, row(0)),
            128 => _mm512_permutex2var_epi8(row(0), index, row(1)),
            _ => _mm512_mask_blend_epi8(
                _mm512_movepi8_mask(index),
                _mm512_permutex2var_epi8(row(0), index, row(1)),
                _mm512_permutex2var_epi8(row(2), index, row(3)),
            ),
        };
        // SAFETY: the store writes the 64 bytes of the array, and needs no alignment.
        unsafe { _mm512_storeu_si512(out.as_mut_ptr().cast(), found) };
    }
    product
}
