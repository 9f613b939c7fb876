//! Cubes in vector registers, so that a move is two byte shuffles.
//!
//! The places of the U and the D layer are numbered as two rings of eight, each clockwise as seen
//! from its own face, with corners at the even numbers. A turn of U or D then only rotates a ring.

use crate::cube::CubieCube;
use crate::perm::simd::{Rows, Simd, Vector};

/// A place's byte is its piece's number, plus this many times the twist or the flip.
pub const TURNED: u8 = 16;
/// Added for an edge of the middle layer. Those four have the even numbers that edges leave free.
pub const MIDDLE: u8 = 64;

/// The numbers of the pieces, in the order of [`CubieCube`].
const CORNERS: [u8; 8] = [0, 2, 4, 6, 10, 8, 14, 12];
const EDGES: [u8; 12] = [7, 1, 3, 5, 11, 9, 15, 13, MIDDLE, MIDDLE + 2, MIDDLE + 4, MIDDLE + 6];

/// Two cubes. Its four rows are the first, the first's inverse, the second and the second's inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct CubePair {
    pub corners: Rows,
    pub edges: Rows,
}

/// Set in the second and fourth of each four runs of so many bytes.
pub const fn odd_runs(bytes: usize) -> Rows {
    let (mut mask, mut place) = ([0; 64], 0);
    while place < mask.len() {
        mask[place] = if place / bytes % 2 == 1 { u8::MAX } else { 0 };
        place += 1;
    }
    mask
}

impl CubePair {
    pub fn of(cubes: [CubieCube; 2]) -> Self {
        let mut pair = Self { corners: [0; 64], edges: [0; 64] };
        let rows = [cubes[0], cubes[0].inverse(), cubes[1], cubes[1].inverse()];
        let pack = |row: &mut [u8], numbers: &[u8], pieces: &[u8], turned: &[u8]| {
            for (place, number) in numbers.iter().enumerate() {
                row[usize::from(number % 16)] =
                    numbers[usize::from(pieces[place])] + TURNED * turned[place];
            }
        };
        for (row, cube) in rows.iter().enumerate() {
            pack(&mut pair.corners[16 * row..], &CORNERS, &cube.corners, &cube.twists);
            pack(&mut pair.edges[16 * row..], &EDGES, &cube.edges, &cube.flips);
        }
        pair
    }

    /// The first or the second cube, twice.
    #[inline(always)]
    pub fn twice(&self, which: usize) -> Self {
        let twice = |rows: &Rows| bytemuck::cast([rows.as_chunks::<32>().0[which % 2]; 2]);
        Self { corners: twice(&self.corners), edges: twice(&self.edges) }
    }

    /// Each cube, and then the same one of `other`. The inverses multiply the other way round.
    #[inline(always)]
    pub fn then(&self, simd: impl Simd, other: &Self) -> Self {
        let (first, second) = factors(Vector(simd, self.corners), Vector(simd, other.corners));
        let sum = first.at(second) + (second & [3 * TURNED; 64]);
        let corners = sum.min(sum - [3 * TURNED; 64]).into();
        let (first, second) = factors(Vector(simd, self.edges), Vector(simd, other.edges));
        Self { corners, edges: (first.at(second) ^ second & [TURNED; 64]).into() }
    }
}

#[inline(always)]
fn factors<S: Simd>(own: Vector<S>, other: Vector<S>) -> (Vector<S>, Vector<S>) {
    let inverses = const { odd_runs(16) };
    (own.blend(other, inverses), other.blend(own, inverses))
}
