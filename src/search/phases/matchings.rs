//! Matchings of twelve points with twelve others, and their numbers up to symmetry.
//!
//! A matching has four bits for each point of the first side: its partner's place on the second.
//! So it is a permutation, and only the even ones are numbered. A symmetry takes the first four
//! partners, the head, to the least that they can be. The number is then made of that head's
//! class, the set of the next four partners, their order, and the order of the last four.

use std::array::from_fn;
use std::ops::Range;

use itertools::Itertools;

/// The points of one side.
pub const SIDE: usize = 12;
/// Each point with the partner of the same place.
pub const HOME: u64 = 0xBA98_7654_3210;
/// The matchings with one head: half of the orders of eight partners.
const TAILS: usize = 20160;
/// The sets of four among twelve.
const SETS: usize = 495;

/// What a permutation does to the places of each side.
pub type Sides = [[u8; SIDE]; 2];

pub struct Matchings {
    /// For each move, each place and each partner: the part of the new matching that they make.
    images: Vec<[[u64; 16]; SIDE]>,
    /// For each head: its class times 256, plus a bit for each symmetry that makes it least.
    classes: Vec<u32>,
    /// The least head of each class, and where the row of its set starts in `subsets`.
    heads: Vec<(u16, u32)>,
    /// For each symmetry, each of a tail's four bytes and each of its values: part of the new tail.
    turned: Vec<[[u32; 256]; 4]>,
    /// For four partners: the number of their set times 32, plus that of their order.
    fours: Vec<u16>,
    /// For two sets of four: the second's number among those that avoid the first.
    subsets: Vec<u8>,
}

impl Matchings {
    /// Fails if a move changes the sign. Of the `symmetries`, which must be a group, those that
    /// keep the first four places together are used; there may be eight.
    pub fn new(moves: &[Sides], symmetries: &[Sides]) -> Option<Self> {
        let keeps_head = |sides: &&Sides| sides[0][..4].iter().all(|&place| place < 4);
        let symmetries = symmetries.iter().filter(keeps_head).collect_vec();
        let keeps_sign = |sides: &Sides| is_even(moved(HOME, 0..SIDE, sides));
        (moves.iter().all(keeps_sign) && (1..=8).contains(&symmetries.len())).then_some(())?;

        let part =
            |sides, at: usize, partner| moved((partner as u64) << (4 * at), at..at + 1, sides);
        let images =
            moves.iter().map(|one| from_fn(|at| from_fn(|partner| part(one, at, partner))));
        let (mut fours, mut subsets) = (vec![0; 1 << 16], Vec::new());
        let sets = (0..SIDE as u64).combinations(4).collect_vec();
        for (set, number) in sets.iter().zip(0..) {
            for (four, order) in set.iter().copied().permutations(4).zip(0..) {
                fours[packed(four) as usize] = number * 32 + order;
            }
            let mut count = 0;
            for other in &sets {
                subsets.push(count);
                count += u8::from(other.iter().all(|partner| !set.contains(partner)));
            }
        }
        let (mut classes, mut heads) = (vec![0; 1 << 16], Vec::new());
        for head in (0..SIDE as u64).permutations(4).map(packed).sorted() {
            let images = symmetries.iter().map(|sides| moved(head, 0..4, sides)).collect_vec();
            let least = *images.iter().min()?;
            let class =
                if least == head { heads.len() as u32 } else { classes[least as usize] >> 8 };
            if least == head {
                heads.push((head as u16, u32::from(fours[head as usize] / 32) * SETS as u32));
            }
            let bits = images.iter().positions(|&image| image == least).map(|one| 1 << one);
            classes[head as usize] = class << 8 | bits.sum::<u32>();
        }
        let turned = |sides: &&Sides| {
            [4, 6, 8, 10].map(|at| {
                from_fn(|byte| (moved((byte as u64) << (4 * at), at..at + 2, sides) >> 16) as u32)
            })
        };
        let (images, turned) = (images.collect(), symmetries.iter().map(turned).collect());
        Some(Self { images, classes, heads, turned, fours, subsets })
    }

    /// How many numbers there are. A few belong to no matching.
    pub fn count(&self) -> usize {
        self.heads.len() * TAILS
    }

    #[inline(always)]
    pub fn number(&self, matching: u64) -> u32 {
        let (class, bytes) = (self.classes[matching as u16 as usize], matching.to_le_bytes());
        let tail = |symmetries: u8| {
            let turned = &self.turned[symmetries.trailing_zeros() as usize];
            (0..4).fold(0, |tail, n| tail | turned[n][usize::from(bytes[n + 2])])
        };
        let (mut symmetries, mut least) = (class as u8, tail(class as u8));
        // Few heads have symmetries of their own.
        while symmetries & (symmetries - 1) != 0 {
            symmetries &= symmetries - 1;
            least = least.min(tail(symmetries));
        }
        (class >> 8) * TAILS as u32 + self.tail_number(self.heads[class as usize >> 8].1, least)
    }

    #[inline(always)]
    fn tail_number(&self, row: u32, tail: u32) -> u32 {
        let [next, last] = [tail & 0xFFFF, tail >> 16].map(|n| u32::from(self.fours[n as usize]));
        // Two orders in a row differ by a swap, so the sign tells them apart.
        (u32::from(self.subsets[(row + next / 32) as usize]) * 24 + next % 32) * 12 + last % 32 / 2
    }

    /// The inverse of [`number`](Self::number).
    pub fn unnumbering(&self) -> impl Fn(usize) -> u64 {
        let mut tails = [vec![0; TAILS], vec![0; TAILS]];
        for tail in (4..SIDE as u64).permutations(8).map(packed) {
            let is_odd = !is_even(tail << 16 | HOME & 0xFFFF);
            tails[usize::from(is_odd)][self.tail_number(0, tail as u32) as usize] = tail;
        }
        let rising = |&(head, _): &(u16, u32)| {
            let head = partners(head.into()).take(4).collect_vec();
            let rest = (0..SIDE as u64).filter(|partner| !head.contains(partner));
            let matching = packed(head.iter().copied().chain(rest));
            (matching, usize::from(!is_even(matching)))
        };
        let rising = self.heads.iter().map(rising).collect_vec();
        move |number| {
            let (matching, sign) = rising[number / TAILS];
            let tail =
                partners(tails[sign][number % TAILS]).take(8).map(|at| matching >> (4 * at) & 15);
            matching & 0xFFFF | packed(tail) << 16
        }
    }

    /// What one move makes of `matching`.
    #[inline(always)]
    pub fn after(&self, matching: u64, one: usize) -> u64 {
        let parts = self.images[one].iter().zip(partners(matching));
        parts.fold(0, |all, (part, partner)| all | part[partner as usize])
    }

    /// Bytes that tell the moves and the numbering.
    pub fn fingerprint(&self) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.images), bytemuck::cast_slice(&self.turned)]
    }
}

pub fn is_even(matching: u64) -> bool {
    let (mut seen, mut swaps) = (0u32, 0);
    for partner in partners(matching) {
        swaps += (seen >> partner).count_ones();
        seen |= 1 << partner;
    }
    swaps % 2 == 0
}

fn partners(matching: u64) -> impl Iterator<Item = u64> {
    (0..SIDE).map(move |at| matching >> (4 * at) & 15)
}

fn packed(partners: impl IntoIterator<Item = u64>) -> u64 {
    partners.into_iter().zip(0..).map(|(partner, at)| partner << (4 * at)).sum()
}

/// What a permutation makes of the pairs at these `places`.
fn moved(matching: u64, places: Range<usize>, [first, second]: &Sides) -> u64 {
    let partner = |at: usize| second.get((matching >> (4 * at) & 15) as usize).unwrap_or(&0);
    places.map(|at| u64::from(*partner(at)) << (4 * first[at])).sum()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn matchings_share_a_number_exactly_if_a_symmetry_relates_them() {
        let symmetries = [0, 1, 2, 3].map(|flip| [from_fn(|place| place as u8 ^ flip); 2]);
        let matchings = Matchings::new(&[], &symmetries).unwrap();
        let (unnumbered, mut rng) =
            (matchings.unnumbering(), rand::rngs::ChaCha8Rng::seed_from_u64(1));
        let random = |_| {
            let mut partners = partners(HOME).collect_vec();
            partners.shuffle(&mut rng);
            packed(partners)
        };
        for matching in (0..4000).map(random).chain([HOME]).filter(|&one| is_even(one)) {
            let (number, images) =
                (matchings.number(matching), symmetries.map(|s| moved(matching, 0..SIDE, &s)));
            assert!(images.iter().all(|&image| matchings.number(image) == number));
            assert!(images.contains(&unnumbered(number as usize)));
        }
    }
}
