//! Three ways to store a cube's stickers. Each derives its turns from the generators of `rubik`.

use std::array::from_fn;
use std::hash::Hash;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::Perm;
use crate::cube::{CubieCube, Turn};

/// All that the classic searches know of a cube. Points and colours are numbered as on the net.
pub trait Cube: Copy + Eq + Hash {
    /// The cube that shows `colour(point)` at each point.
    fn painted(colour: impl Fn(usize) -> u8) -> Self;

    fn colour(&self, point: usize) -> u8;

    fn turned(&self, turn: Turn) -> Self;

    /// The cube that `perm` makes of a solved one.
    fn new(perm: &Perm) -> Self {
        let origin = perm.inverse();
        Self::painted(|point| (origin.image(point) / 9) as u8)
    }
}

/// For each turn, the stickers that it moves: from where, and to where.
static MOVED: LazyLock<[Vec<(usize, usize)>; Turn::COUNT]> = LazyLock::new(|| {
    from_fn(|turn| {
        let perm = CubieCube::of_turn(Turn::from_index(turn)).to_perm();
        perm.support().map(|point| (point, perm.image(point))).collect()
    })
});

/// Faces of rows of stickers, as one would first write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nested([[[u8; 3]; 3]; 6]);

impl Cube for Nested {
    fn painted(colour: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(|face| from_fn(|row| from_fn(|column| colour(9 * face + 3 * row + column)))))
    }

    fn colour(&self, point: usize) -> u8 {
        self.0[point / 9][point / 3 % 3][point % 3]
    }

    fn turned(&self, turn: Turn) -> Self {
        let mut next = *self;
        for &(from, to) in &MOVED[turn.index()] {
            next.0[to / 9][to / 3 % 3][to % 3] = self.colour(from);
        }
        next
    }
}

/// One array of 54, which spares the index arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flat([u8; 54]);

impl Cube for Flat {
    fn painted(colour: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(colour))
    }

    fn colour(&self, point: usize) -> u8 {
        self.0[point]
    }

    fn turned(&self, turn: Turn) -> Self {
        let mut next = *self;
        for &(from, to) in &MOVED[turn.index()] {
            next.0[to] = self.0[from];
        }
        next
    }
}

/// One word a face, with a byte for each sticker of its rim, clockwise. A face then turns by one
/// rotation of its word, and each row of three beside it moves by another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard([u64; 6]);

/// The stickers of a face's rim, clockwise from the top left.
const RIM: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];
/// For each sticker of a face but the centre, the lowest bit of its byte.
const SHIFT: [u32; 9] = [0, 8, 16, 56, 0, 24, 48, 40, 32];

/// Stickers that go from one face to another by one rotation, and the bytes that they arrive in.
struct Strip {
    from: usize,
    to: usize,
    rotation: u32,
    bytes: u64,
}

static STRIPS: LazyLock<[[Strip; 5]; Turn::COUNT]> = LazyLock::new(|| {
    from_fn(|turn| {
        let way = |&(from, to): &(usize, usize)| {
            (from / 9, to / 9, (64 + SHIFT[to % 9] - SHIFT[from % 9]) % 64)
        };
        let ways = MOVED[turn].iter().map(way).unique().map(|(from, to, rotation)| {
            let stickers = MOVED[turn].iter().filter(|&pair| way(pair) == (from, to, rotation));
            Strip { from, to, rotation, bytes: stickers.map(|(_, to)| 0xff << SHIFT[to % 9]).sum() }
        });
        ways.collect_array().expect("a turn moves its face and four rows")
    })
});

impl Cube for Bitboard {
    fn painted(colour: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(|face| u64::from_le_bytes(RIM.map(|sticker| colour(9 * face + sticker)))))
    }

    fn colour(&self, point: usize) -> u8 {
        let (face, sticker) = (point / 9, point % 9);
        if sticker == 4 { face as u8 } else { (self.0[face] >> SHIFT[sticker]) as u8 }
    }

    fn turned(&self, turn: Turn) -> Self {
        let mut next = *self;
        for &Strip { from, to, rotation, bytes } in &STRIPS[turn.index()] {
            next.0[to] = (next.0[to] & !bytes) | (self.0[from].rotate_left(rotation) & bytes);
        }
        next
    }
}
