//! How a table of a given size is shared among its filters, and what building and using it cost.
//!
//! Costs are counted in keys, since to look one up takes about as long as to put one in.

use std::ops::Range;
use std::sync::atomic::AtomicU64;

use itertools::{Itertools, iproduct};

use super::key::keys;
use super::moves::Moves;
use super::packed::CubePair;
use crate::cube::{CubieCube, Metric, Turn};
use crate::perm::simd::Scalar;
use crate::tables::{Filter, Key, Size};

/// The sizes on offer, smallest first. Each is twice the one before.
pub fn sizes() -> impl DoubleEndedIterator<Item = Size> {
    let all = (4..20).map(|doublings| Size((21 << 10) << doublings));
    all.filter(|size| isize::try_from(size.0).is_ok())
}

/// The bits for each key in the filters below the two largest, whose size hardly counts.
const AMPLE: f64 = 20.0;
/// Layouts are compared on searches of this length. Any long one ranks them alike.
const LONG: usize = 24;

#[derive(Clone)]
pub struct Layout {
    pub size: Size,
    metric: Metric,
    /// For each length up to the radius, the filter of the cores of at most that length: its
    /// words, and the bits that a key sets.
    pub filters: Vec<(Range<usize>, usize)>,
    /// The number of sequences of each length.
    sequences: Vec<f64>,
    /// The keys that a search looks up for each one that it has in the largest filter.
    overhead: f64,
}

impl Layout {
    /// The layout of `size` with which a search looks up the fewest keys.
    pub fn new(size: Size, metric: Metric, moves: &Moves) -> Self {
        let sequences = moves.sequences().take(32).collect_vec();
        let layout = |(radius, bits)| Self::with(size, metric, &sequences, radius, bits);
        let layouts = iproduct!(2..16, [4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0]).filter_map(layout);
        let best = layouts.min_by(|a, b| a.lookups(LONG).total_cmp(&b.lookups(LONG)));
        best.expect("the smallest size has room for a radius of 2")
    }

    /// The layout whose second largest filter has so many `bits` for each key, if there is room.
    fn with(size: Size, metric: Metric, all: &[f64], radius: usize, bits: f64) -> Option<Self> {
        let (mut filters, mut start, mut overhead) = (Vec::new(), 0, 1.0);
        for length in 0..=radius {
            // A core has four keys, and shares each with its 48 images and their inverses.
            let keys = 8.0 + all[..=length].iter().sum::<f64>() * 4.0 / 96.0;
            let words = match radius - length {
                0 => (size.0 as usize / 8).checked_sub(start).filter(|&words| words > 0)?,
                1 => (keys * bits / 64.0).min(size.0 as f64 / 8.0) as usize + 1,
                _ => (keys * AMPLE / 64.0).min(size.0 as f64 / 8.0) as usize + 1,
            };
            let (bits, passing) = Filter::best(keys, words);
            filters.push((start..start + words, bits));
            start += words;
            overhead = 1.0 + passing * all[length + 1] / all[length] * overhead;
        }
        Some(Self { size, metric, filters, sequences: all.to_vec(), overhead })
    }

    pub fn radius(&self) -> usize {
        self.filters.len() - 1
    }

    /// The filters in a table's `words`.
    pub fn filters_in<'a>(&self, words: &'a [AtomicU64]) -> Vec<Filter<'a>> {
        self.filters.iter().map(|(own, bits)| Filter::new(&words[own.clone()], *bits)).collect()
    }

    /// The keys that a build puts in. It finds each twice, once from either end of its core.
    pub fn insertions(&self) -> f64 {
        self.sequences[..=self.radius()].iter().sum::<f64>() * 4.0 / 48.0
    }

    /// The keys that a search for all solutions of `length` looks up.
    pub fn lookups(&self, length: usize) -> f64 {
        let unpruned = length.saturating_sub(self.radius() + 2);
        6.0 * self.overhead * self.sequences.iter().take(unpruned + 1).sum::<f64>()
    }

    /// The solutions of `length` that a random cube has on average, if its parity allows any.
    pub fn solutions(&self, length: usize) -> f64 {
        const CUBES: f64 = 4.3e19;
        let sequences = self.sequences[length.min(self.sequences.len() - 1)];
        sequences / CUBES * if self.metric == Metric::Quarter { 2.0 } else { 1.0 }
    }

    pub fn name(&self) -> String {
        let quarter = if self.metric == Metric::Quarter { "-quarter" } else { "" };
        format!("optimal{quarter}-{}M", self.size.0.div_ceil(1 << 20))
    }

    /// It has a hash of some cubes' keys and of the filters' shapes, so a table is never read with
    /// others than it was built with.
    pub fn key(&self) -> Key {
        let after = |cube: &mut CubieCube, turn: usize| {
            *cube = cube.after(&[Turn::from_index(turn * turn % 31 % Turn::COUNT)]);
            Some(keys(Scalar, &CubePair::of([*cube; 2]))[0])
        };
        let keys = (0..200).scan(CubieCube::SOLVED, after);
        let shapes = self.filters.iter().flat_map(|(words, bits)| [words.end as u64, *bits as u64]);
        let hash =
            xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&keys.chain(shapes).collect_vec()));
        Key {
            name: self.name(),
            parameters: format!("layout 4, radius {}, filters {hash:016x}", self.radius()),
        }
    }
}
