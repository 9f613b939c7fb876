//! A hash that is the same for a state and all its mirror images, so that the tables need only one
//! state of each class.
//!
//! Each byte of a vector holds a Zobrist hash of one of the images. A symmetry only permutes the
//! bytes, so a hash of them that ignores their order does not change. No representative is ever
//! worked out: a child costs one or two vector xors for each piece that moves.

use xxhash_rust::xxh3::xxh3_64;

use super::canonical::{Bundle, LANES};
use super::hashed::{Hashed, Lanes};
use super::symmetry::{MOST, Symmetry};
use crate::bits::mixed;
use crate::perm::simd::{Scalar, Simd};

const VECTOR: usize = 32;

/// The bytes of one state. With few symmetries, only the first vector is used.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Images([[u8; VECTOR]; MOST / VECTOR]);

pub struct Invariant {
    /// Whether both vectors are used.
    is_wide: bool,
    /// For each cell of each slot.
    keys: Vec<Images>,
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
        let count = symmetries.len();
        // Bytes that are left over take further hashes of the same images.
        let used = count.next_multiple_of(VECTOR) / count * count;
        let (mut keys, mut firsts) = (Vec::new(), Vec::new());
        for slot in 0..space.width() {
            firsts.push(keys.len() as u16);
            for cell in 0..space.looks(slot).len() {
                let mut key = Images::default();
                for (lane, byte) in key.0.as_flattened_mut()[..used].iter_mut().enumerate() {
                    let (slot, cells) = &symmetries[lane % count].slots[slot];
                    let name = [*slot as u32, cells[cell].into(), (lane / count) as u32];
                    *byte = xxh3_64(bytemuck::cast_slice(&name)) as u8;
                }
                keys.push(key);
            }
        }
        let mut changes = Vec::new();
        let of_bundle = |(number, bundle): (usize, &Bundle)| {
            let of_slot = |slot: usize| {
                let (start, cells) = (changes.len(), 0..space.looks(slot).len() as u16);
                changes.extend(cells.map(|cell| [firsts[slot] + cell; LANES + 1]));
                for (lane, step) in bundle.steps.clone().enumerate() {
                    let Some((target, cells)) = space.carry(step, slot) else { continue };
                    for (keys, cell) in changes[start..].iter_mut().zip(cells) {
                        keys[lane] = firsts[target] + cell;
                    }
                }
                (slot as u32, start as u32)
            };
            space.sources(number).map(of_slot).collect()
        };
        let disturbed = bundles.iter().enumerate().map(of_bundle).collect();
        assert!(changes.as_flattened().iter().all(|&key| usize::from(key) < keys.len()));
        Self { is_wide: count > VECTOR, keys, firsts, disturbed, changes }
    }

    #[inline(always)]
    pub fn images(&self, cells: &[u16]) -> Images {
        let mut sum = Images::default();
        for (first, cell) in self.firsts.iter().zip(cells) {
            add::<2>(&mut sum.0, &self.keys[usize::from(first + cell)]);
        }
        sum
    }

    pub fn hash(&self, cells: &[u16]) -> u64 {
        let Images(vectors) = self.images(cells);
        mixed(if self.is_wide {
            Scalar.unordered_hash(&vectors)
        } else {
            Scalar.unordered_hash(&[vectors[0]])
        })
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
        match (self.is_wide, steps) {
            (false, ..=2) => self.children_in::<1, 2>(simd, cells, images, bundle, steps),
            (false, 3) => self.children_in::<1, 3>(simd, cells, images, bundle, steps),
            (false, _) => self.children_in::<1, LANES>(simd, cells, images, bundle, steps),
            (true, ..=2) => self.children_in::<2, 2>(simd, cells, images, bundle, steps),
            (true, 3) => self.children_in::<2, 3>(simd, cells, images, bundle, steps),
            (true, _) => self.children_in::<2, LANES>(simd, cells, images, bundle, steps),
        }
    }

    #[inline(always)]
    fn children_in<const WIDTH: usize, const STEPS: usize>(
        &self,
        simd: impl Simd,
        cells: &[u16],
        images: &Images,
        bundle: usize,
        steps: usize,
    ) -> Lanes {
        let (keys, changes) = (&self.keys[..], &self.changes[..]);
        let mut rest: [_; WIDTH] = std::array::from_fn(|place| images.0[place]);
        let mut arrived = [[[0; VECTOR]; WIDTH]; STEPS];
        for &(slot, start) in &self.disturbed[bundle] {
            let change = &changes[start as usize + usize::from(cells[slot as usize])];
            // SAFETY: `new` has asserted that each number in `changes` is that of a key.
            let key = |lane: usize| unsafe { keys.get_unchecked(usize::from(change[lane])) };
            add(&mut rest, key(LANES));
            for (lane, sum) in arrived.iter_mut().enumerate() {
                add(sum, key(lane));
            }
        }
        let mut hashes = Lanes::default();
        for (lane, arrived) in arrived.into_iter().enumerate() {
            if lane < steps {
                let sum: [_; WIDTH] = std::array::from_fn(|place| xor(rest[place], arrived[place]));
                hashes.0[lane] = mixed(simd.unordered_hash(&sum));
            }
        }
        hashes
    }
}

#[inline(always)]
fn xor(a: [u8; VECTOR], b: [u8; VECTOR]) -> [u8; VECTOR] {
    let [a, b]: [[u64; 4]; 2] = [bytemuck::cast(a), bytemuck::cast(b)];
    bytemuck::cast([a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]])
}

#[inline(always)]
fn add<const WIDTH: usize>(sum: &mut [[u8; VECTOR]; WIDTH], key: &Images) {
    for (sum, &key) in sum.iter_mut().zip(&key.0) {
        *sum = xor(*sum, key);
    }
}
