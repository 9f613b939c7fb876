//! The pruning table: one bit for each class of cubes, set if it is within a radius of solved.
//!
//! Nearly all of a search's work lies at two depths: where one turn more than the radius remains,
//! and where just the radius does. Both ask only this one question. So a second bit, which would
//! tell distances apart, is better spent on knowing twice as many classes.

use itertools::Itertools;

use super::build;
use super::coordinate::{Coordinates, Detail, ROWS, Row};
use super::packed::Places;
use crate::cube::symmetry::AXIAL;
use crate::perm::kernel::Kernel;
use crate::tables::{Cache, Entry, Key, Size, Table};
use crate::{Control, Progress, Result};

/// The sizes on offer, smallest first.
pub const DETAILS: [Detail; 8] = [
    Detail { orders: 3, layers: false },
    Detail { orders: 12, layers: false },
    Detail { orders: 24, layers: false },
    Detail { orders: 1, layers: true },
    Detail { orders: 2, layers: true },
    Detail { orders: 3, layers: true },
    Detail { orders: 6, layers: true },
    Detail { orders: 12, layers: true },
];

/// A rough rate for one thread, to tell a user what a build will cost.
const BYTES_A_SECOND: u64 = 25 << 20;

impl Detail {
    /// The words of the table. The last one holds the radius.
    pub fn words(self) -> usize {
        ROWS * self.columns() + 1
    }

    pub fn size(self) -> Size {
        Size(2 * self.words() as u64)
    }

    /// The tables that a search uses: this one, and the smallest for the last turns.
    pub fn with_smallest(self) -> impl Iterator<Item = Self> {
        [self, DETAILS[0]].into_iter().dedup()
    }

    /// The memory that they take together.
    pub fn size_in_use(self) -> Size {
        Size(self.with_smallest().map(|detail| detail.size().0).sum())
    }

    /// The most memory that a build takes: the table, the last frontier and the maps of columns.
    pub fn size_in_building(self) -> Size {
        let Size(bytes) = self.size();
        Size(bytes + (bytes / 2).min(640 << 20) + bytes / 16)
    }

    pub fn key(self) -> Key {
        let Self { orders, layers } = self;
        let edges = if layers { "U and D edges apart" } else { "U and D edges alike" };
        Key {
            name: format!("optimal-{}M", self.size().0.div_ceil(1 << 20)),
            parameters: format!("layout 2, {orders} orders of the middle edges, {edges}"),
        }
    }
}

/// A word of the table, and a bit of that word.
pub type Place = (usize, u8);

pub struct Pruning {
    pub coordinates: Coordinates,
    pub words: Table<u16>,
    pub radius: usize,
    columns: usize,
}

impl Pruning {
    /// The table from `cache`, built and stored first if need be.
    pub fn obtain(
        detail: Detail,
        cache: Option<&Cache>,
        threads: usize,
        control: &Control,
    ) -> Result<Self> {
        let coordinates = Coordinates::new(detail);
        let build = || announced_build(&coordinates, threads, control);
        let words = match cache {
            Some(cache) => cache.load_or_build(&detail.key(), control, build)?,
            None => build()?,
        };
        let radius = words[detail.words() - 1].into();
        Ok(Self { coordinates, words, radius, columns: detail.columns() })
    }

    /// Puts the table in the cache, unless it is there and intact.
    pub fn ensure_cached(
        detail: Detail,
        cache: &Cache,
        threads: usize,
        control: &Control,
    ) -> Result<Entry> {
        cache.ensure(&detail.key(), control, || {
            announced_build(&Coordinates::new(detail), threads, control)
        })
    }

    /// Where the table keeps a cube with these edges, whose corners are in `row`.
    #[inline(always)]
    pub fn locate(&self, kernel: impl Kernel, edges: Places, row: Row) -> Place {
        let (column, flips) = self.coordinates.column(kernel, edges, row);
        (row as usize / AXIAL * self.columns + column, flips)
    }
}

/// Whether the cubes at `place` need more turns than the radius of the table with these `words`.
#[inline(always)]
pub fn is_far(words: &[u16], (word, bit): Place) -> bool {
    words[word] >> (bit % 16) & 1 == 0
}

fn announced_build(
    coordinates: &Coordinates,
    threads: usize,
    control: &Control,
) -> Result<Table<u16>> {
    let (size, memory) = (coordinates.detail.size(), coordinates.detail.size_in_building());
    let seconds = size.0.div_ceil(BYTES_A_SECOND * threads as u64);
    control.report(Progress::Note(&format!(
        "building a table of {size} for the optimal search: about {seconds} s, and {memory} of \
         memory meanwhile"
    )));
    build::build(coordinates, threads, control)
}
