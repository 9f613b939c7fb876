//! The byte shuffles of WebAssembly. `swizzle` looks up 16 bytes, and gives 0 for an index beyond them.
//!
//! A module cannot ask which instructions it may use, so this is chosen when it is compiled.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::traits::{Operation, Rows, SCRAMBLERS, Simd, by_registers};

#[derive(Clone, Copy)]
pub struct Simd128;

impl Simd for Simd128 {
    #[inline(always)]
    fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
        let mut product = [0; N];
        for (out, &indices) in product.as_chunks_mut::<16>().0.iter_mut().zip(a.as_chunks::<16>().0)
        {
            let (mut index, mut found) = (cast(indices), u8x16_splat(0));
            for &row in b.as_chunks::<16>().0 {
                found = v128_or(found, u8x16_swizzle(cast(row), index));
                index = u8x16_sub(index, u8x16_splat(16));
            }
            *out = cast(found);
        }
        product
    }

    #[inline(always)]
    fn shuffle(self, table: Rows, indices: Rows) -> Rows {
        by_registers!([0, 1, 2, 3] v128, table, indices => {
            u8x16_swizzle(table, v128_and(indices, u8x16_splat(15)))
        })
    }

    #[inline(always)]
    fn each(self, operation: Operation, a: Rows, b: Rows) -> Rows {
        by_registers!([0, 1, 2, 3] v128, a, b => match operation {
            Operation::Add => u8x16_add(a, b),
            Operation::Subtract => u8x16_sub(a, b),
            Operation::Min => u8x16_min(a, b),
            Operation::Max => u8x16_max(a, b),
            Operation::And => v128_and(a, b),
            Operation::Or => v128_or(a, b),
            Operation::Xor => v128_xor(a, b),
            Operation::HighHalf => u8x16_shr(a, 4),
        })
    }

    #[inline(always)]
    fn unordered_hash<const N: usize>(self, bytes: &[[u8; 32]; N]) -> u64 {
        let (mut low, mut high) = (i32x4_splat(0), i32x4_splat(0));
        for &row in bytes.as_flattened().as_chunks::<16>().0 {
            let mut add = |lanes| {
                let x = i16x8_mul(lanes, i16x8_splat(SCRAMBLERS[0]));
                let y = i16x8_mul(lanes, i16x8_splat(SCRAMBLERS[1]));
                low = i32x4_add(low, i32x4_dot_i16x8(x, x));
                high = i32x4_add(high, i32x4_dot_i16x8(x, y));
            };
            add(u16x8_extend_low_u8x16(cast(row)));
            add(u16x8_extend_high_u8x16(cast(row)));
        }
        let both = i32x4_add(
            i32x4_shuffle::<0, 4, 1, 5>(low, high),
            i32x4_shuffle::<2, 6, 3, 7>(low, high),
        );
        u64x2_extract_lane::<0>(i32x4_add(both, u64x2_shuffle::<1, 1>(both, both)))
    }
}
