//! The key of a cube: a hash that stays the same when U and D are turned before the cube or after
//! it, when the cube is inverted, and when it is seen in a mirror or upside down.
//!
//! Turns after the cube rotate the rings of places; turns before it renumber the pieces of each
//! ring by a rotation. Neither changes how far apart two pieces are at home, if they come from one
//! ring and now lie in one ring. So each place gets a colour from those distances to its neighbours
//! and from their twists and flips, and the key is a hash of the colours in any order. Each side
//! gets a colour in the same way, from its two middle edges.

use super::packed::{CubePair, MIDDLE, TURNED, odd_runs, select, zip};
use crate::perm::simd::{Rows, Simd};

/// The table, in each row, whose entry `i` is `entry[i]`.
const fn rows(entries: [u8; 16]) -> Rows {
    let (mut rows, mut place) = ([0; 64], 0);
    while place < rows.len() {
        rows[place] = entries[place % 16];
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
    rows(sources)
}

/// The `salt`th table of arbitrary bytes, in which entry `i` stands for the case `cases[i]`.
const fn arbitrary(salt: u64, cases: [u8; 16]) -> Rows {
    let (mut entries, mut place) = ([0; 16], 0);
    while place < 16 {
        let seed = (16 * salt + cases[place] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        entries[place] = ((seed ^ seed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8;
        place += 1;
    }
    rows(entries)
}

/// A piece's place round its ring at home, with the rings far apart.
const HOMES: Rows = rows([0, 1, 2, 3, 4, 5, 6, 7, 32, 33, 34, 35, 36, 37, 38, 39]);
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
    let [first, second] = bytemuck::cast(ring_colours(simd, pair));
    let [a, _, b, _, c, _, d, _]: [u64; 8] = bytemuck::cast(side_colours(simd, pair.edges));
    let sum = |four: u64| four.wrapping_mul(0x0001_0001_0001_0001) >> 48;
    [simd.unordered_hash(&[first]) ^ sum(a + b), simd.unordered_hash(&[second]) ^ sum(c + d)]
}

/// A colour for each place of the two rings.
#[inline(always)]
fn ring_colours(simd: impl Simd, pair: &CubePair) -> Rows {
    let add = |a, b| zip(a, b, u8::wrapping_add);
    let (next, previous) = (const { ahead(1) }, const { ahead(7) });
    let is_edge = const { odd_runs(1) };
    let pieces = select(is_edge, pair.edges, pair.corners);
    let kinds = zip(pieces, is_edge, |piece, is_edge| piece / TURNED | is_edge & 8);
    let homes = zip(simd.shuffle(HOMES, pieces), pieces, |home, piece| home.max(piece & MIDDLE));

    // What each place sees of the one that is 1, 2 or 3 ahead. That one sees the same looking back.
    macro_rules! distances {
        ($places:literal) => {{
            let others = simd.shuffle(homes, const { ahead($places) });
            simd.shuffle(const { arbitrary($places, DISTANCES) }, zip(homes, others, apart))
        }};
    }
    let [first, second, third] = [distances!(1), distances!(2), distances!(3)];
    let own = simd.shuffle(const { arbitrary(4, KINDS) }, kinds);
    let neighbour = simd.shuffle(simd.shuffle(const { arbitrary(5, KINDS) }, kinds), next);
    let forwards = add(add(own, neighbour), add(add(first, second), third));

    let own = simd.shuffle(const { arbitrary(4, MIRRORED) }, kinds);
    let neighbour = simd.shuffle(const { arbitrary(5, MIRRORED) }, kinds);
    let further = simd.shuffle(add(second, simd.shuffle(third, previous)), previous);
    let backwards = add(own, simd.shuffle(add(add(neighbour, first), further), previous));

    // A mirror exchanges the two directions.
    zip(forwards, backwards, |a, b| a.max(b).wrapping_add(a ^ b))
}

/// A colour for each of the sides F, L, B and R, as the first four 16-bit numbers of a row.
#[inline(always)]
fn side_colours(simd: impl Simd, edges: Rows) -> Rows {
    // The middle layer's eight stickers are a ring too. These are the places of each side's two.
    const PLACES: Rows = rows([0, 2, 2, 4, 4, 6, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    // Flips count from F and B, so L and R see the other sticker.
    const OTHER: Rows = rows([0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    // As `HOMES`, but for a middle edge the number of its sticker of F or B round that ring.
    const STICKERS: Rows = rows([65, 1, 66, 3, 69, 5, 70, 7, 0, 33, 0, 35, 0, 37, 0, 39]);
    const PARTNERS: Rows = rows([1, 0, 3, 2, 5, 4, 7, 6, 0, 0, 0, 0, 0, 0, 0, 0]);
    // For two stickers in either order, each of U or D, of a side, or of a middle edge.
    const PAIRS: [u8; 16] = [0, 1, 2, 2, 1, 3, 4, 4, 2, 4, 5, 5, 2, 4, 5, 5];

    let pieces = simd.shuffle(edges, PLACES);
    let kinds = zip(pieces, OTHER, |piece, other| (piece / TURNED ^ other) & 1 | (piece / MIDDLE) << 1);
    let homes = zip(simd.shuffle(STICKERS, pieces), kinds, |home, kind| home ^ u8::from(kind == 3));
    let apart = zip(homes, simd.shuffle(homes, PARTNERS), apart);
    let pairs = zip(kinds, simd.shuffle(kinds, PARTNERS), |own, other| own << 2 | other);
    let distances = simd.shuffle(const { arbitrary(6, UNDIRECTED) }, apart);
    let colours = zip(distances, simd.shuffle(const { arbitrary(7, PAIRS) }, pairs), |a, b| a ^ b);
    zip(colours, const { odd_runs(1) }, |colour, is_second| colour & !is_second)
}

/// The entry of [`DISTANCES`] for two homes.
#[inline(always)]
fn apart(from: u8, to: u8) -> u8 {
    to.wrapping_sub(from).wrapping_add(8).min(16)
}
