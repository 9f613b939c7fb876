//! The byte shuffles of 64-bit Arm. `tbx` looks up 32 bytes, and passes over an index beyond them.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::traits::{Operation, Rows, Simd, by_registers};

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
    fn shuffle(self, table: Rows, indices: Rows) -> Rows {
        // SAFETY: `detect` made `self`, so the processor has NEON.
        unsafe {
            by_registers!([0, 1, 2, 3] uint8x16_t, table, indices => {
                vqtbl1q_u8(table, vandq_u8(indices, vdupq_n_u8(15)))
            })
        }
    }

    #[inline(always)]
    fn each(self, operation: Operation, a: Rows, b: Rows) -> Rows {
        // SAFETY: `detect` made `self`, so the processor has NEON.
        unsafe {
            by_registers!([0, 1, 2, 3] uint8x16_t, a, b => match operation {
                Operation::Add => vaddq_u8(a, b),
                Operation::Subtract => vsubq_u8(a, b),
                Operation::Min => vminq_u8(a, b),
                Operation::Max => vmaxq_u8(a, b),
                Operation::And => vandq_u8(a, b),
                Operation::Or => vorrq_u8(a, b),
                Operation::Xor => veorq_u8(a, b),
                Operation::HighHalf => vshrq_n_u8::<4>(a),
            })
        }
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
