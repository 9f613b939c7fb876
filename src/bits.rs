//! Arithmetic on the bits of a word, for masks and for hashes.

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The two halves of the product, laid over each other. Each bit depends on all of both factors.
#[inline(always)]
pub fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}

/// 2⁶⁴ divided by the golden ratio, the factor that spreads numbers most evenly.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash of `key`. Cached tables are laid out by it.
#[inline(always)]
pub fn mixed(key: u64) -> u64 {
    folded_product(key, GOLDEN)
}
