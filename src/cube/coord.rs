//! Coordinates: one aspect of a cube as a small number, which is 0 on the solved cube.

use super::CubieCube;

/// The twists of seven corners; the eighth follows.
pub const TWISTS: usize = 2187;
/// The flips of eleven edges; the twelfth follows.
pub const FLIPS: usize = 2048;
/// The four places that the edges FR, FL, BL and BR take, in any order.
pub const SLICES: usize = 495;
/// The orders of eight pieces.
pub const ORDERS_OF_8: usize = 40320;

/// For each set of four places, as a mask, its number; and the masks by number.
static SLICE_SETS: ([u16; 4096], [u16; SLICES]) = {
    let (mut numbers, mut masks) = ([0; 4096], [0; SLICES]);
    let (mut mask, mut number) = (4095usize, 0);
    while mask > 0 {
        if mask.count_ones() == 4 {
            (numbers[mask], masks[number]) = (number as u16, mask as u16);
            number += 1;
        }
        mask -= 1;
    }
    (numbers, masks)
};

impl CubieCube {
    #[inline]
    pub(crate) fn twist(&self) -> usize {
        self.twists[..7].iter().rev().fold(0, |number, &twist| 3 * number + usize::from(twist))
    }

    pub(crate) fn with_twist(mut self, mut number: usize) -> Self {
        self.twists[7] = 0;
        for twist in &mut self.twists[..7] {
            *twist = (number % 3) as u8;
            number /= 3;
        }
        self.twists[7] = (3 - self.total_twist()) % 3;
        self
    }

    #[inline]
    pub(crate) fn flip(&self) -> usize {
        self.flips[..11].iter().rev().fold(0, |number, &flip| 2 * number + usize::from(flip))
    }

    pub(crate) fn with_flip(mut self, number: usize) -> Self {
        self.flips = std::array::from_fn(|place| (number >> place & 1) as u8);
        self.flips[11] = self.total_flip();
        self
    }

    #[inline]
    pub(crate) fn slice(&self) -> usize {
        let mask = self.edges.iter().rev().fold(0, |mask, &edge| 2 * mask + usize::from(edge >= 8));
        SLICE_SETS.0[mask].into()
    }

    pub(crate) fn with_slice(mut self, number: usize) -> Self {
        let mut next = [0, 8];
        for (place, edge) in self.edges.iter_mut().enumerate() {
            let next = &mut next[usize::from(SLICE_SETS.1[number] >> place & 1)];
            *edge = *next;
            *next += 1;
        }
        self
    }
}

/// The place of `order` among the orders of `0..N`, by its Lehmer code. `N` is at most 16.
#[inline(always)]
pub fn rank<const N: usize>(order: [u8; N]) -> usize {
    // Digit `v` of `smaller` counts the values below `v` that have not come yet.
    let mut smaller = 0xfedc_ba98_7654_3210u64;
    let mut rank = 0;
    for (place, value) in order.into_iter().enumerate() {
        rank = rank * (N - place) + (smaller >> (4 * value) & 15) as usize;
        smaller -= 0x1111_1111_1111_1110 << (4 * value);
    }
    rank
}

/// The order of `0..N` with this [`rank`].
pub fn unrank<const N: usize>(mut rank: usize) -> [u8; N] {
    let mut order = [0; N];
    for place in (0..N).rev() {
        let digit = (rank % (N - place)) as u8;
        rank /= N - place;
        order[place] = digit;
        order[place + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= digit));
    }
    order
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn ranks_follow_dictionary_order() {
        for (number, order) in (0..6).permutations(6).enumerate() {
            let order: [u8; 6] = order.try_into().unwrap();
            assert_eq!((rank(order), unrank(number)), (number, order));
        }
    }

    #[test]
    fn coordinates_read_back() {
        let solved = CubieCube::SOLVED;
        assert_eq!((solved.twist(), solved.flip(), solved.slice()), (0, 0, 0));
        assert!((0..TWISTS).all(|n| solved.with_twist(n).twist() == n));
        assert!((0..FLIPS).all(|n| solved.with_flip(n).flip() == n));
        assert!((0..SLICES).all(|n| solved.with_slice(n).slice() == n));
    }
}
