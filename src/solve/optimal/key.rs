//! The key of a cube: a hash that stays the same when U and D are turned before the cube or after
//! it, when the cube is inverted, and when it is seen in a mirror or upside down.
//!
//! Turns after the cube rotate the rings of places; turns before it renumber the pieces of each
//! ring by a rotation. Neither changes how far apart two pieces are at home, if they come from one
//! ring and now lie in one ring. So each place gets a colour from those distances to its neighbours
//! and from their twists and flips, and the key is a hash of the colours in any order. Each side
//! gets a colour in the same way, from its two middle edges.

use super::packed::{CubePair, MIDDLE, odd_runs};
use crate::bits::{GOLDEN, mixed};
use crate::perm::simd::{Rows, Simd, Vector};

/// The table that has these `entries` in each row, repeated if they are few.
const fn rows(entries: &[u8]) -> Rows {
    let (mut rows, mut place) = ([0; 64], 0);
    while place < rows.len() {
        rows[place] = entries[place % 16 % entries.len()];
        place += 1;
    }
    rows
}

/// What brings to each place the byte from so many places further round its ring.
const fn ahead(places: u8) -> Rows {
    let (mut sources, mut place) = ([0; 16], 0);
    while place < 16 {
        sources[place as usize] = place & 8 | (place + places) & 7;
        place += 1;
    }
    rows(&sources)
}

/// The `salt`th table of arbitrary bytes, in which entry `i` stands for the case `cases[i]`.
const fn arbitrary(salt: u64, cases: [u8; 16]) -> Rows {
    let (mut entries, mut place) = ([0; 16], 0);
    while place < 16 {
        let seed = (16 * salt + cases[place] as u64).wrapping_mul(GOLDEN);
        entries[place] = ((seed ^ seed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8;
        place += 1;
    }
    rows(&entries)
}

/// Set at the places of edges.
const ODD: Rows = odd_runs(1);
/// A piece's place round its ring at home, with the rings far apart.
const HOMES: Rows = rows(&[0, 1, 2, 3, 4, 5, 6, 7, 32, 33, 34, 35, 36, 37, 38, 39]);
/// By 8 plus the difference of two homes: the distance round the ring. Entry 0 is for two rings.
const DISTANCES: [u8; 16] = [8, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7];
/// The same, without the direction.
const UNDIRECTED: [u8; 16] = [8, 1, 2, 3, 4, 3, 2, 1, 0, 1, 2, 3, 4, 3, 2, 1];
/// Corners by their twist; from 8 on edges by their flip, or as belonging to the middle layer.
const KINDS: [u8; 16] = [0, 1, 2, 0, 0, 0, 0, 0, 3, 4, 0, 0, 5, 5, 0, 0];
/// The same in a mirror, which reverses twists.
const MIRRORED: [u8; 16] = [0, 2, 1, 0, 0, 0, 0, 0, 3, 4, 0, 0, 5, 5, 0, 0];

/// The keys of both cubes.
#[inline(always)]
pub fn keys(simd: impl Simd, pair: &CubePair) -> [u64; 2] {
    let (corners, edges) = (Vector(simd, pair.corners), Vector(simd, pair.edges));
    let [first, second] = bytemuck::cast(ring_colours(corners.blend(edges, ODD)));
    let [a, _, b, _, c, _, d, _]: [u64; 8] = bytemuck::cast(side_colours(edges));
    let sum = |four: u64| four.wrapping_mul(0x0001_0001_0001_0001) >> 48;
    [
        mixed(simd.unordered_hash(&[first]) ^ sum(a + b)),
        mixed(simd.unordered_hash(&[second]) ^ sum(c + d)),
    ]
}

/// A colour for each place of the two rings.
#[inline(always)]
fn ring_colours(pieces: Vector<impl Simd>) -> Rows {
    let (next, previous) = (const { ahead(1) }, const { ahead(7) });
    let kinds = pieces.high_halves() | Vector(pieces.0, ODD) & [8; 64];
    let homes = pieces.look_up(HOMES).max(pieces & [MIDDLE; 64]);

    // What each place sees of the one that is 1, 2 or 3 ahead. That one sees the same looking back.
    let first = apart(homes, next).look_up(const { arbitrary(1, DISTANCES) });
    let second = apart(homes, const { ahead(2) }).look_up(const { arbitrary(2, DISTANCES) });
    let third = apart(homes, const { ahead(3) }).look_up(const { arbitrary(3, DISTANCES) });

    let own = kinds.look_up(const { arbitrary(4, KINDS) });
    let neighbour = kinds.look_up(const { arbitrary(5, KINDS) });
    let forwards = own + neighbour.at(next) + first + second + third;

    let own = kinds.look_up(const { arbitrary(4, MIRRORED) });
    let neighbour = kinds.look_up(const { arbitrary(5, MIRRORED) });
    let backwards =
        own + (neighbour + first + (second + third.at(previous)).at(previous)).at(previous);

    // A mirror exchanges the two directions.
    (forwards.max(backwards) + (forwards ^ backwards)).into()
}

/// A colour for each of the sides F, L, B and R, as the first four 16-bit numbers of a row.
#[inline(always)]
fn side_colours(edges: Vector<impl Simd>) -> Rows {
    // The middle layer's eight stickers are a ring too. These are the places of each side's two.
    const PLACES: Rows = rows(&[0, 2, 2, 4, 4, 6, 6, 0]);
    const PARTNERS: Rows = rows(&[1, 0, 3, 2, 5, 4, 7, 6]);
    // By a byte's high half: the flip, plus 2 for a middle edge. L and R see the other sticker.
    const FLIPS: Rows = rows(&[0, 1, 0, 0, 2, 3]);
    const OTHER: Rows = rows(&[0, 0, 1, 1, 0, 0, 1, 1]);
    // As `HOMES`, but for a middle edge the number of its sticker of F or B round that ring.
    const STICKERS: Rows = rows(&[65, 1, 66, 3, 69, 5, 70, 7, 0, 33, 0, 35, 0, 37, 0, 39]);
    // For two stickers in either order, each of U or D, of a side, or of a middle edge.
    const PAIRS: [u8; 16] = [0, 1, 2, 2, 1, 3, 4, 4, 2, 4, 5, 5, 2, 4, 5, 5];

    let pieces = edges.at(PLACES);
    let kinds = pieces.high_halves().look_up(FLIPS) ^ OTHER;
    let homes = pieces.look_up(STICKERS) ^ kinds.look_up(const { rows(&[0, 0, 0, 1]) });
    let pairs = kinds.look_up(const { rows(&[0, 4, 8, 12]) }) | kinds.at(PARTNERS);
    let distances = apart(homes, PARTNERS).look_up(const { arbitrary(6, UNDIRECTED) });
    let colours = distances ^ pairs.look_up(const { arbitrary(7, PAIRS) });
    (colours ^ colours & ODD).into()
}

/// For each place, the entry of [`DISTANCES`] from its home to that at one of the `others`.
#[inline(always)]
fn apart<S: Simd>(homes: Vector<S>, others: Rows) -> Vector<S> {
    (homes.at(others) - homes + [8; 64]).min([16; 64])
}
