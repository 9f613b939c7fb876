//! The pruning table: one bit for each class of cubes, set if it is within a radius of solved.
//!
//! Nearly all of a search's work lies at two depths: where one turn more than the radius remains,
//! and where just the radius does. Both ask only this one question. So a second bit, which would
//! tell distances apart, is better spent on knowing twice as many classes.
//!
//! Further down, two smaller radii take over. So few classes lie within them that their words are
//! folded, by a hash, into a small part of the table's size.

use std::ops::Range;

use super::build;
use super::coordinate::{Coordinates, ROWS, Resolution, Row};
use super::packed::Places;
use crate::cube::symmetry::AXIAL;
use crate::perm::simd::Simd;
use crate::tables::{Cache, Entry, Key, Size, Table};
use crate::{Control, Progress, Result};

/// The sizes on offer, smallest first.
pub const RESOLUTIONS: [Resolution; 8] = [
    Resolution { orders: 3, layers: false, radius: 8 },
    Resolution { orders: 12, layers: false, radius: 9 },
    Resolution { orders: 24, layers: false, radius: 9 },
    Resolution { orders: 1, layers: true, radius: 9 },
    Resolution { orders: 2, layers: true, radius: 10 },
    Resolution { orders: 3, layers: true, radius: 10 },
    Resolution { orders: 6, layers: true, radius: 10 },
    Resolution { orders: 12, layers: true, radius: 10 },
];

/// A rough rate for one thread, to tell a user what a build will cost.
const BYTES_A_SECOND: u64 = 40 << 20;

/// The part of a table that tells of one radius.
#[derive(Clone)]
pub struct Subtable {
    pub radius: usize,
    words: Range<usize>,
}

impl Subtable {
    /// Where it keeps the entries that the largest subtable keeps in `word`.
    #[inline(always)]
    pub fn word(&self, word: usize) -> usize {
        if self.words.start == 0 {
            return word;
        }
        let hash = (word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        self.words.start + ((hash * self.words.len() as u64) >> 32) as usize
    }
}

impl Resolution {
    /// The parts of the table, largest first. Two turns less leave about a hundredth of the
    /// classes, so the small ones are emptier than the large one.
    pub fn subtables(self) -> [Subtable; 3] {
        let (whole, mut end) = (ROWS * self.columns(), 0);
        [(0, whole), (2, whole / 48), (4, whole / 2048)].map(|(less, words)| {
            end += words;
            Subtable { radius: self.radius - less, words: end - words..end }
        })
    }

    pub fn words(self) -> usize {
        self.subtables()[2].words.end
    }

    pub fn size(self) -> Size {
        Size(2 * self.words() as u64)
    }

    /// The most memory that a build takes: the table, the last frontier and the maps of columns.
    pub fn size_in_building(self) -> Size {
        let Size(bytes) = self.size();
        Size(bytes + (bytes / 2).min(640 << 20) + bytes / 16)
    }

    pub fn key(self) -> Key {
        let Self { orders, layers, radius } = self;
        let edges = if layers { "U and D edges apart" } else { "U and D edges alike" };
        Key {
            name: format!("optimal-{}M", self.size().0.div_ceil(1 << 20)),
            parameters: format!(
                "layout 2, radius {radius}, {orders} orders of the middle edges, {edges}"
            ),
        }
    }
}

/// A word of the table, and a bit of that word.
pub type Place = (usize, u8);

pub struct PruneTable {
    pub coordinates: Coordinates,
    pub words: Table<u16>,
    pub subtables: [Subtable; 3],
    columns: usize,
}

impl PruneTable {
    /// The table from `cache`, built and stored first if need be.
    pub fn obtain(
        resolution: Resolution,
        cache: Option<&Cache>,
        threads: usize,
        control: &Control,
    ) -> Result<Self> {
        let coordinates = Coordinates::new(resolution);
        let build = || announced_build(&coordinates, threads, control);
        let words = match cache {
            Some(cache) => cache.load_or_build(&resolution.key(), control, build)?,
            None => build()?,
        };
        Ok(Self {
            coordinates,
            words,
            subtables: resolution.subtables(),
            columns: resolution.columns(),
        })
    }

    /// Puts the table in the cache, unless it is there and intact.
    pub fn ensure_cached(
        resolution: Resolution,
        cache: &Cache,
        threads: usize,
        control: &Control,
    ) -> Result<Entry> {
        cache.ensure(&resolution.key(), control, || {
            announced_build(&Coordinates::new(resolution), threads, control)
        })
    }

    /// Where `subtable` keeps a cube with these edges, whose corners are in `row`.
    #[inline(always)]
    pub fn locate(&self, simd: impl Simd, subtable: &Subtable, edges: Places, row: Row) -> Place {
        let (column, flips) = self.coordinates.column(simd, edges, row);
        (subtable.word(row as usize / AXIAL * self.columns + column), flips)
    }
}

/// Whether the cubes at a place of a table's `words` need more turns than its subtable's radius.
#[inline(always)]
pub fn is_far(words: &[u16], (word, bit): Place) -> bool {
    words[word] >> (bit % 16) & 1 == 0
}

fn announced_build(
    coordinates: &Coordinates,
    threads: usize,
    control: &Control,
) -> Result<Table<u16>> {
    let (size, memory) = (coordinates.resolution.size(), coordinates.resolution.size_in_building());
    let seconds = size.0.div_ceil(BYTES_A_SECOND * threads as u64);
    control.report(Progress::Note(&format!(
        "building a table of {size} for the optimal search: about {seconds} s, and {memory} of \
         memory meanwhile"
    )));
    build::build(coordinates, threads, control)
}
