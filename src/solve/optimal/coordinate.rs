//! Where a cube stands in the pruning table.
//!
//! Seen along the U-D axis, the table knows the corners' twists, which corners belong to U, where
//! the four middle edges are and how they are flipped, and as much more about the edges as its size
//! allows. Turns of U and D change none of that on a solved cube.
//!
//! The corners choose a row and a symmetry. The edges, seen through that symmetry, choose a word of
//! the row and a bit of the word.

use std::array::from_fn;

use itertools::Itertools;

use super::packed::{PackedCube, Places, TURNED, flipped};
use crate::cube::CubieCube;
use crate::cube::coord::{SLICES, TWISTS};
use crate::cube::symmetry::{AXIAL, Symmetry, classify};
use crate::perm::simd::{Scalar, Simd, low_bits};

/// The classes of twists and U corners: the table's rows.
pub const ROWS: usize = 9930;

/// What a table knows besides the corners, and the places and flips of the middle edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// How many orders of the middle edges it tells apart: 1, 2, 3, 6, 12 or 24.
    pub orders: usize,
    /// Whether it knows which of the other edges belong to U.
    pub layers: bool,
    /// The distance that it tells of: the largest that leaves more than half of it empty.
    pub radius: usize,
}

impl Resolution {
    /// The words in a row. Each holds the 16 flips of the middle edges.
    pub fn columns(self) -> usize {
        SLICES * self.orders * if self.layers { 70 } else { 1 }
    }

    /// Whether the table overlooks this exchange of the middle edges. Those that it overlooks form
    /// a subgroup of index `orders`, which the symmetries keep. Edges 0 and 2 lie on one diagonal.
    pub fn overlooks(self, exchange: &[u8; 4]) -> bool {
        let even = exchange.iter().array_combinations().filter(|[a, b]| a > b).count() % 2 == 0;
        let keeps_diagonals = exchange[0] % 2 == exchange[2] % 2;
        let keeps_each_diagonal = keeps_diagonals && exchange[0].is_multiple_of(2);
        match self.orders {
            1 => true,
            2 => even,
            3 => keeps_diagonals,
            6 => keeps_each_diagonal,
            12 => keeps_each_diagonal && even,
            _ => *exchange == [0, 1, 2, 3],
        }
    }
}

/// A corner class and the symmetry that leads to its representative, as `class * 16 + symmetry`.
pub type Row = u32;

/// An edge's tag holds its flip as a place does, and one of these: for a middle edge with its
/// number among them, or for an edge of U.
const MIDDLE: u8 = 0x80;
const UPPER: u8 = 1;

/// How the edges look through one symmetry.
#[derive(Clone, Copy)]
struct EdgeSymmetry {
    /// For each place, the one that is seen there, and whether that flips its edge.
    sources: Places,
    /// For each edge, the tag of the one that it is taken for.
    tags: Places,
}

pub struct Coordinates {
    pub resolution: Resolution,
    /// By [`corner_number`].
    pub rows: Vec<Row>,
    pub representatives: Vec<CubieCube>,
    symmetries: [EdgeSymmetry; AXIAL],
    /// The number of each mask of the middle edges' places.
    slices: Box<[u16; 1 << 12]>,
    /// For each such number, the other eight places and then those four.
    partitions: Box<[Places; SLICES.next_power_of_two()]>,
    /// What each order of the middle edges, in base 4, adds to a column.
    orders: [u16; 256],
    /// What each mask of the U edges among the other eight adds.
    layers: [u8; 256],
    columns_a_slice: usize,
}

/// The twists of seven corners, and which of them belong to U. The last one follows.
#[inline(always)]
pub fn corner_number(corners: Places) -> usize {
    let seven = u128::from_le_bytes(corners) as u64 & u64::MAX >> 8;
    let twists = seven >> 4 & 0x0303_0303_0303_0303;
    let pairs = (twists + 3 * (twists >> 8)) & 0x00ff_00ff_00ff_00ff;
    let twist = pairs.wrapping_mul(1 << 48 | 9 << 32 | 81 << 16 | 729) >> 48;
    twist as usize + TWISTS * usize::from(low_bits(!seven >> 2) % 128)
}

/// A cube with this [`corner_number`], if there is one.
fn with_corners(number: usize) -> Option<CubieCube> {
    let mask = number / TWISTS + if (number / TWISTS).count_ones() == 3 { 128 } else { 0 };
    let mut next = [4..8, 0..4];
    let corners: Option<Vec<u8>> = (0..8).map(|place| next[mask >> place & 1].next()).collect();
    let corners = corners?.try_into().ok()?;
    Some(CubieCube { corners, ..CubieCube::SOLVED.with_twist(number % TWISTS) })
}

impl EdgeSymmetry {
    fn through(symmetry: &Symmetry) -> Self {
        let mut map = Self { sources: [12; 16], tags: [0; 16] };
        for (edge, &(image, flip)) in symmetry.edges.iter().enumerate() {
            map.sources[usize::from(image)] = edge as u8 + TURNED * flip;
            map.tags[edge] = TURNED * flip + [UPPER, 0, MIDDLE + image % 4][usize::from(image / 4)];
        }
        map
    }
}

impl Coordinates {
    pub fn new(resolution: Resolution) -> Self {
        let read = |cube: &CubieCube| corner_number(PackedCube::of(cube).corners);
        let (rows, representatives) = classify(128 * TWISTS, read, with_corners);
        let (mut slices, mut partitions) = (Box::new([0; _]), Box::new([[0; 16]; _]));
        for (slice, middle) in (0..12u8).combinations(4).enumerate() {
            slices[middle.iter().map(|place| 1 << place).sum::<usize>()] = slice as u16;
            let places = (0..12).filter(|place| !middle.contains(place)).chain(middle.clone());
            partitions[slice][..12].copy_from_slice(&places.collect_vec());
        }
        let mut layers = [0; 256];
        let masks = (0..256).filter(|mask: &usize| resolution.layers && mask.count_ones() == 4);
        masks.zip(0..).for_each(|(mask, number)| layers[mask] = number);
        let columns_a_slice = resolution.columns() / SLICES;
        Self {
            resolution,
            rows,
            representatives: representatives.into_iter().map(|(cube, _)| cube).collect(),
            symmetries: from_fn(|symmetry| EdgeSymmetry::through(&Symmetry::axial()[symmetry])),
            slices,
            partitions,
            orders: order_classes(resolution)
                .map(|class| class * (columns_a_slice / resolution.orders) as u16),
            layers,
            columns_a_slice,
        }
    }

    pub fn row(&self, cube: &CubieCube) -> Row {
        self.rows[corner_number(PackedCube::of(cube).corners)]
    }

    /// The column of `edges` after the row's symmetry, and the flips of the middle ones.
    #[inline(always)]
    pub fn column(&self, simd: impl Simd, edges: Places, row: Row) -> (usize, u8) {
        let EdgeSymmetry { sources, tags } = self.symmetries[row as usize % AXIAL];
        let edges = flipped(simd.shuffle(edges, sources), sources);
        let tags = flipped(simd.shuffle(tags, edges), edges);
        let slice = usize::from(self.slices[usize::from(simd.high_bits(tags)) % (1 << 12)]);
        let sorted = simd.shuffle(tags, self.partitions[slice % self.partitions.len()]);
        let sorted = u128::from_le_bytes(sorted);
        let (outer, middle) = (sorted as u64, (sorted >> 64) as u32);
        let order = (middle & 0x0303_0303).wrapping_mul(0x0104_1040) >> 24;
        let flips = (middle & 0x1010_1010).wrapping_mul(0x0102_0408) >> 28;
        let within = usize::from(self.orders[order as usize])
            + usize::from(self.layers[usize::from(low_bits(outer))]);
        (slice * self.columns_a_slice + within, flips as u8)
    }

    /// As [`column`](Self::column), where speed does not matter.
    pub fn column_of(&self, cube: &CubieCube, row: Row) -> (usize, u8) {
        self.column(Scalar, PackedCube::of(cube).edges, row)
    }
}

/// Numbers the orders of the middle edges that `resolution` tells apart, by the orders in base 4.
fn order_classes(resolution: Resolution) -> [u16; 256] {
    let all = (0..4u8).permutations(4).map(|order| from_fn(|slot| order[slot])).collect_vec();
    let (mut classes, mut count) = ([None; 256], 0);
    let code = |order: [u8; 4]| order.iter().rev().fold(0, |code, &e| 4 * code + usize::from(e));
    for &order in &all {
        if classes[code(order)].is_none() {
            for exchange in all.iter().filter(|exchange| resolution.overlooks(exchange)) {
                classes[code(order.map(|edge| exchange[usize::from(edge)]))] = Some(count);
            }
            count += 1;
        }
    }
    classes.map(Option::unwrap_or_default)
}
