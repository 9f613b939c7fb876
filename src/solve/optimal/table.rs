//! The pruning table: two bits for each class of cubes, which bound its distance from below.
//!
//! Nearly all distances lie within three of one another. So an entry says only whether its
//! distance is at most a base, one more, two more, or greater.

use super::build;
use super::coordinate::{Coordinates, Detail, ROWS, Row, Spots};
use crate::cube::symmetry::AXIAL;
use crate::tables::{Cache, Entry, Key, Size, Table};
use crate::{Control, Progress, Result};

/// The sizes on offer, smallest first.
pub const DETAILS: [Detail; 5] = [
    Detail { orders: 1, layers: false },
    Detail { orders: 6, layers: false },
    Detail { orders: 24, layers: false },
    Detail { orders: 1, layers: true },
    Detail { orders: 6, layers: true },
];

/// A word holds 16 entries, as a high and a low plane of 16 bits. Both bits set means "at most the
/// base", the high one alone one more, the low one alone two more, and neither further still.
pub const PLANE: u32 = 16;

/// A rough rate for one thread, to tell a user what a build will cost.
const BYTES_A_SECOND: u64 = 20 << 20;

impl Detail {
    /// The words of the table. The last one holds the base.
    pub fn words(self) -> usize {
        ROWS * self.columns() + 1
    }

    pub fn size(self) -> Size {
        Size(4 * self.words() as u64)
    }

    pub fn key(self) -> Key {
        let Self { orders, layers } = self;
        let edges = if layers { "U and D edges apart" } else { "U and D edges alike" };
        Key {
            name: format!("optimal-{}M", self.size().0.div_ceil(1 << 20)),
            parameters: format!("layout 1, {orders} orders of the middle edges, {edges}"),
        }
    }
}

pub struct Pruning {
    pub coordinates: Coordinates,
    pub words: Table<u32>,
    pub base: u8,
    columns: usize,
    /// The bound that each value of an entry gives.
    bounds: [u8; 4],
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
        let base = words[detail.words() - 1] as u8;
        Ok(Self {
            coordinates,
            words,
            base,
            columns: detail.columns(),
            bounds: [base + 3, base + 2, base + 1, 0],
        })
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

    /// The word of a cube in one view, and its entry's place in that word.
    #[inline(always)]
    pub fn locate(&self, spots: &Spots, view: usize, row: Row) -> (usize, u8) {
        let (column, flips) = self.coordinates.edges(spots, view, row);
        (row as usize / AXIAL * self.columns + column, flips)
    }

    /// A lower bound on the distance; 0 for anything within the base. `words` is [`Self::words`],
    /// which a hot loop looks up once.
    #[inline(always)]
    pub fn bound(&self, words: &[u32], (word, flips): (usize, u8)) -> u8 {
        let bits = words[word] >> flips;
        self.bounds[((bits >> (PLANE - 1) & 2) | (bits & 1)) as usize]
    }

    pub fn look_up(&self, spots: &Spots, view: usize) -> u8 {
        let row = self.coordinates.rows[self.coordinates.corners(spots, view)];
        self.bound(&self.words, self.locate(spots, view, row))
    }
}

fn announced_build(
    coordinates: &Coordinates,
    threads: usize,
    control: &Control,
) -> Result<Table<u32>> {
    let size = coordinates.detail.size();
    let seconds = size.0.div_ceil(BYTES_A_SECOND * threads as u64);
    let note = format!(
        "building a table for the optimal search: {size} of memory and of disk, and about {seconds} s"
    );
    control.report(Progress::Note(&note));
    build::build(coordinates, threads, control)
}
