//! A hash that is the same for a state and all its mirror images, so that a filter needs only one
//! state of each class.
//!
//! Each lane of a vector holds a Zobrist hash of 16 bits for one of the images. A symmetry only
//! permutes the lanes, so two sums over them, of a² and of a times a scrambled a, do not change.
//! No representative is ever worked out: a child costs a few vector xors for each piece that moves.

use xxhash_rust::xxh3::xxh3_64;

use super::canonical::{Bundle, LANES};
use super::hashed::{Hashed, Lanes};
use super::symmetry::{MOST, Symmetry};
use crate::perm::simd::{Scalar, Simd};

const VECTOR: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Vector([i16; VECTOR]);

/// The lanes of one state.
pub type Images = [Vector; MOST / VECTOR];

pub struct Invariant {
    /// The vectors that the lanes of a state take.
    width: usize,
    /// So many vectors for each cell of each slot.
    keys: Vec<Vector>,
    /// For each slot, the number of its first key.
    firsts: Vec<u16>,
    /// For each bundle, the slots that it disturbs, each with the start of its row of `changes`.
    disturbed: Vec<Vec<(u32, u32)>>,
    /// For each cell of such a slot, the number of the piece's key after each step, and now.
    changes: Vec<[u16; LANES + 1]>,
}

impl Invariant {
    /// The `symmetries` must be a group.
    pub fn new(space: &Hashed, bundles: &[Bundle], symmetries: &[Symmetry]) -> Self {
        let width = symmetries.len().div_ceil(VECTOR);
        // Lanes that are left over take further hashes of the same images.
        let lanes = width * VECTOR / symmetries.len() * symmetries.len();
        let (mut keys, mut firsts) = (Vec::new(), Vec::new());
        for slot in 0..space.width() {
            firsts.push((keys.len() / width) as u16);
            for cell in 0..space.looks(slot).len() {
                let key = |lane: usize| {
                    let (slot, cells) = &symmetries[lane % symmetries.len()].slots[slot];
                    let name = [*slot as u32, cells[cell].into(), (lane / symmetries.len()) as u32];
                    if lane < lanes { xxh3_64(bytemuck::cast_slice(&name)) as i16 } else { 0 }
                };
                keys.extend(
                    (0..width).map(|n| Vector(std::array::from_fn(|i| key(n * VECTOR + i)))),
                );
            }
        }
        let mut changes = Vec::new();
        let of_bundle = |(number, bundle): (usize, &Bundle)| {
            let of_slot = |slot: usize| {
                let start = changes.len() as u32;
                changes.extend((0..space.looks(slot).len() as u16).map(|cell| {
                    let mut keys = [firsts[slot] + cell; LANES + 1];
                    for (key, step) in keys.iter_mut().zip(bundle.steps.clone()) {
                        let (target, cell) = space.carry(step, slot, cell);
                        *key = firsts[target] + cell;
                    }
                    keys
                }));
                (slot as u32, start)
            };
            space.sources(number).map(of_slot).collect()
        };
        let disturbed = bundles.iter().enumerate().map(of_bundle).collect();
        Self { width, keys, firsts, disturbed, changes }
    }

    #[inline(always)]
    fn add<const WIDTH: usize>(&self, sum: &mut [Vector; WIDTH], key: u16) {
        let key = &self.keys.as_chunks::<WIDTH>().0[usize::from(key)];
        for (sum, key) in sum.iter_mut().zip(key) {
            sum.0 = std::array::from_fn(|lane| sum.0[lane] ^ key.0[lane]);
        }
    }

    #[inline(always)]
    pub fn images(&self, cells: &[u16]) -> Images {
        match self.width {
            1 => self.images_in::<1>(cells),
            2 => self.images_in::<2>(cells),
            3 => self.images_in::<3>(cells),
            _ => self.images_in::<4>(cells),
        }
    }

    #[inline(always)]
    fn images_in<const WIDTH: usize>(&self, cells: &[u16]) -> Images {
        let mut sum = [Vector::default(); WIDTH];
        for (first, cell) in self.firsts.iter().zip(cells) {
            self.add(&mut sum, first + cell);
        }
        std::array::from_fn(|place| if place < WIDTH { sum[place] } else { Vector::default() })
    }

    pub fn hash(&self, cells: &[u16]) -> u64 {
        digest(Scalar, &self.images(cells))
    }

    /// The hashes after each of so many `steps` of a bundle.
    #[inline(always)]
    pub fn children(
        &self,
        simd: impl Simd,
        cells: &[u16],
        images: &Images,
        bundle: usize,
        steps: usize,
    ) -> Lanes {
        match self.width {
            1 => self.children_in::<1>(simd, cells, images, bundle, steps),
            2 => self.children_in::<2>(simd, cells, images, bundle, steps),
            3 => self.children_in::<3>(simd, cells, images, bundle, steps),
            _ => self.children_in::<4>(simd, cells, images, bundle, steps),
        }
    }

    #[inline(always)]
    fn children_in<const WIDTH: usize>(
        &self,
        simd: impl Simd,
        cells: &[u16],
        images: &Images,
        bundle: usize,
        steps: usize,
    ) -> Lanes {
        let change = |&(slot, start): &(u32, u32)| {
            &self.changes[start as usize + usize::from(cells[slot as usize])]
        };
        let mut rest: [Vector; WIDTH] = std::array::from_fn(|place| images[place]);
        for row in &self.disturbed[bundle] {
            self.add(&mut rest, change(row)[LANES]);
        }
        let mut hashes = Lanes::default();
        for lane in 0..steps.min(LANES) {
            let mut sum = rest;
            for row in &self.disturbed[bundle] {
                self.add(&mut sum, change(row)[lane]);
            }
            hashes.0[lane] = digest(simd, &sum);
        }
        hashes
    }
}

/// A hash of the lanes that does not depend on their order.
#[inline(always)]
fn digest(simd: impl Simd, vectors: &[Vector]) -> u64 {
    let mut sums = [[0i32; VECTOR / 2]; 2];
    for Vector(lanes) in vectors {
        let scrambled = lanes.map(|lane| lane.wrapping_mul(0x6F4D));
        for (sum, other) in sums.iter_mut().zip([lanes, &scrambled]) {
            let products = simd.multiply_pairs(*lanes, *other);
            *sum = std::array::from_fn(|place| sum[place].wrapping_add(products[place]));
        }
    }
    let [low, high] = sums.map(|sum| u64::from(sum.into_iter().fold(0, i32::wrapping_add) as u32));
    let product = u128::from(high << 32 | low) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
