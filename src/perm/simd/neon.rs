//! The byte shuffles of 64-bit Arm. `tbx` looks up 32 bytes, and passes over an index beyond them.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::traits::{Rows, Simd};

#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    #[inline]
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

impl Simd for Neon {
    #[inline(always)]
    fn product<const N: usize>(self, a: &[u8; N], b: &[u8; N]) -> [u8; N] {
        // SAFETY: `detect` made `self`, so the processor has NEON.
        unsafe { product(a, b) }
    }

    #[inline(always)]
    fn shuffle(self, mut table: Rows, indices: Rows) -> Rows {
        for (row, &indices) in table.as_chunks_mut::<16>().0.iter_mut().zip(indices.as_chunks::<16>().0) {
            // SAFETY: `detect` made `self`, so the processor has NEON.
            *row = cast(unsafe { vqtbl1q_u8(cast(*row), vandq_u8(cast(indices), vdupq_n_u8(15))) });
        }
        table
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn product<const N: usize>(a: &[u8; N], b: &[u8; N]) -> [u8; N] {
    let mut product = [0; N];
    for (out, &indices) in product.as_chunks_mut::<16>().0.iter_mut().zip(a.as_chunks::<16>().0) {
        let mut index: uint8x16_t = cast(indices);
        let mut found = vdupq_n_u8(0);
        for &[low, high] in b.as_chunks::<16>().0.as_chunks::<2>().0 {
            found = vqtbx2q_u8(found, uint8x16x2_t(cast(low), cast(high)), index);
            index = vsubq_u8(index, vdupq_n_u8(32));
        }
        *out = cast(found);
    }
    product
}
