//! The byte shuffles of WebAssembly. `swizzle` looks up 16 bytes, and gives 0 for an index beyond them.
//!
//! A module cannot ask which instructions it may use, so this is chosen when it is compiled.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::traits::{Rows, Simd};

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline(always)]
fn load(bytes: [u8; 16]) -> v128 {
    let [low, high] = cast(bytes);
    u64x2(low, high)
}

#[inline(always)]
fn store(vector: v128) -> [u8; 16] {
    cast([u64x2_extract_lane::<0>(vector), u64x2_extract_lane::<1>(vector)])
}

impl Simd for Simd128 {
    #[inline(always)]
    fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
        let mut product = [0; N];
        for (out, &indices) in product.as_chunks_mut().0.iter_mut().zip(a.as_chunks().0) {
            let (mut index, mut found) = (load(indices), u8x16_splat(0));
            for &row in b.as_chunks().0 {
                found = v128_or(found, u8x16_swizzle(load(row), index));
                index = u8x16_sub(index, u8x16_splat(16));
            }
            *out = store(found);
        }
        product
    }

    #[inline(always)]
    fn shuffle(self, mut table: Rows, indices: Rows) -> Rows {
        for (row, &indices) in table.as_chunks_mut().0.iter_mut().zip(indices.as_chunks().0) {
            *row = store(u8x16_swizzle(load(*row), v128_and(load(indices), u8x16_splat(15))));
        }
        table
    }
}
