//! A cube in two vector registers, so that a turn is two byte shuffles.

use std::array::from_fn;

use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{CubieCube, Turn};
use crate::perm::simd::Simd;

/// The ways of looking: three axes for the cube, then three for its inverse.
pub const VIEWS: usize = 6;
/// A place's byte is its piece, plus this many times its twist or flip.
pub const TURNED: u8 = 16;

/// Sixteen places of one kind. Those that the cube lacks hold their own numbers.
pub type Places = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct PackedCube {
    pub corners: Places,
    pub edges: Places,
}

impl PackedCube {
    pub fn of(cube: &CubieCube) -> Self {
        let pack = |pieces: &[u8], turned: &[u8]| {
            from_fn(|p| pieces.get(p).map_or(p as u8, |piece| piece + TURNED * turned[p]))
        };
        Self { corners: pack(&cube.corners, &cube.twists), edges: pack(&cube.edges, &cube.flips) }
    }

    pub fn cube(&self) -> CubieCube {
        CubieCube {
            corners: from_fn(|place| self.corners[place] % TURNED),
            twists: from_fn(|place| self.corners[place] / TURNED),
            edges: from_fn(|place| self.edges[place] % TURNED),
            flips: from_fn(|place| self.edges[place] / TURNED),
        }
    }

    /// `cube` in each view: turned so that the axis is U-D, and in the last three inverted.
    pub fn views(cube: &CubieCube) -> [Self; VIEWS] {
        let sides = [*cube, cube.inverse()];
        from_fn(|view| {
            Self::of(&Symmetry::all()[view % 3 * AXIAL].inverse().cube(&sides[view / 3]))
        })
    }
}

/// The corners of `first`, then `second`.
#[inline(always)]
pub fn corners_of(simd: impl Simd, [first, second]: [&PackedCube; 2]) -> Places {
    let mut places = simd.shuffle(first.corners, second.corners);
    for (place, then) in places.iter_mut().zip(second.corners) {
        let sum = place.wrapping_add(then & !(TURNED - 1));
        *place = sum.min(sum.wrapping_sub(3 * TURNED));
    }
    places
}

/// The edges of `first`, then `second`.
#[inline(always)]
pub fn edges_of(simd: impl Simd, [first, second]: [&PackedCube; 2]) -> Places {
    flipped(simd.shuffle(first.edges, second.edges), second.edges)
}

/// `edges`, each flipped if the same place of `by` is.
#[inline(always)]
pub fn flipped(mut edges: Places, by: Places) -> Places {
    for (edge, by) in edges.iter_mut().zip(by) {
        *edge ^= by & TURNED;
    }
    edges
}

/// Each turn in each view.
pub struct TurnTable([[PackedCube; VIEWS]; Turn::COUNT]);

impl TurnTable {
    pub fn new() -> Self {
        Self(from_fn(|turn| PackedCube::views(&CubieCube::of_turn(Turn::from_index(turn)))))
    }

    /// The factors of one view after a turn. The inverse gains the turn's inverse in front.
    #[inline(always)]
    pub fn factors<'a>(
        &'a self,
        views: &'a [PackedCube; VIEWS],
        turn: usize,
        view: usize,
    ) -> [&'a PackedCube; 2] {
        let (cube, turn) = (&views[view], &self.0[turn][view]);
        let choose = |a, b| std::hint::select_unpredictable(view < 3, a, b);
        [choose(cube, turn), choose(turn, cube)]
    }

    #[inline(always)]
    pub fn after(
        &self,
        simd: impl Simd,
        views: &[PackedCube; VIEWS],
        turn: usize,
    ) -> [PackedCube; VIEWS] {
        let mut after = *views;
        for (view, after) in after.iter_mut().enumerate() {
            let factors = self.factors(views, turn, view);
            *after =
                PackedCube { corners: corners_of(simd, factors), edges: edges_of(simd, factors) };
        }
        after
    }
}
