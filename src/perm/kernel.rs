//! The product of two permutations of 64 points.

/// `a`, then `b`.
pub fn product(a: &[u8; 64], b: &[u8; 64]) -> [u8; 64] {
    a.map(|image| b[usize::from(image & 63)])
}
