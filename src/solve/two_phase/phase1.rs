//! Phase 1: the cosets of H, known by twist, flip and the places of the middle edges.

use std::array::from_fn;

use itertools::iproduct;

use super::phase::{CROSSING_TURNS, SearchPhase};
use super::tuning::Tuning;
use crate::cube::coord::{FLIPS, SLICES, TWISTS};
use crate::cube::symmetry::{AXIAL, Classes, Reduced, Symmetry};
use crate::cube::{CubieCube, Metric, Turn};

/// A power of two, so that a mask can stand in for a bounds check.
const SLICE_ROWS: usize = SLICES.next_power_of_two();

#[derive(Clone, Copy, Default)]
pub struct Coset {
    twist: Reduced,
    flip: u16,
    slice: u16,
}

pub struct Phase1 {
    twists: Classes,
    twist_turns: Vec<[Reduced; Turn::COUNT]>,
    flip_turns: Vec<[u16; Turn::COUNT]>,
    slice_turns: Vec<[u16; Turn::COUNT]>,
    /// A symmetry's effect on flip and slice is the exclusive or of these two: the flips change
    /// places, and those of middle edges outside the middle layer, and the reverse, may change.
    flip_images: Box<[[u16; AXIAL]; FLIPS]>,
    slice_images: Box<[[u32; AXIAL]; SLICE_ROWS]>,
}

impl Phase1 {
    pub fn new() -> Self {
        let solved = CubieCube::SOLVED;
        let turn = |index| CubieCube::of_turn(Turn::from_index(index));
        let image = |symmetry: usize, cube| Symmetry::axial()[symmetry].cube(&cube);
        let both = |cube: CubieCube| (cube.slice() * FLIPS + cube.flip()) as u32;
        let slices: Vec<_> = (0..SLICES).map(|slice| solved.with_slice(slice)).collect();
        let twists = Classes::new(TWISTS, CubieCube::twist, |twist| solved.with_twist(twist));
        let reduced =
            iproduct!(0..twists.count(), 0..AXIAL).map(|(class, s)| Reduced::new(class, s));
        let flip_images = affine_table(|flip, s| image(s, solved.with_flip(flip)).flip());
        Self {
            twist_turns: reduced.map(|twist| from_fn(|t| twists.turn(twist, t))).collect(),
            twists,
            flip_turns: affine_table(|flip, t| (solved.with_flip(flip) * turn(t)).flip()),
            slice_turns: slices
                .iter()
                .map(|&cube| from_fn(|t| (cube * turn(t)).slice() as u16))
                .collect(),
            flip_images: Box::new(from_fn(|flip| flip_images[flip])),
            slice_images: Box::new(from_fn(|n| from_fn(|s| both(image(s, slices[n % SLICES]))))),
        }
    }

    pub fn coset(&self, cube: &CubieCube) -> Coset {
        Coset {
            twist: self.twists.reduce(cube.twist()),
            flip: cube.flip() as u16,
            slice: cube.slice() as u16,
        }
    }
}

/// The table of `N` maps of the flips that are affine over the bits, from 12 values of each.
fn affine_table<const N: usize>(map: impl Fn(usize, usize) -> usize) -> Vec<[u16; N]> {
    let mut table: Vec<[u16; N]> = Vec::with_capacity(FLIPS);
    for flip in 0..FLIPS {
        let rest = flip & flip.wrapping_sub(1);
        table.push(from_fn(|n| match rest {
            0 => map(flip, n) as u16,
            _ => table[rest][n] ^ table[flip ^ rest][n] ^ table[0][n],
        }));
    }
    table
}

impl SearchPhase for Phase1 {
    type State = Coset;

    const TURNS: u32 = Turn::EVERY;
    /// Phase 2 tries each ending both ways round.
    const LAST_TURNS: u32 = CROSSING_TURNS;

    fn goal(&self) -> Coset {
        Coset::default()
    }

    #[inline(always)]
    fn turn(&self, from: Coset, turn: usize) -> Coset {
        Coset {
            twist: self.twist_turns[from.twist.index()][turn],
            flip: self.flip_turns[usize::from(from.flip)][turn],
            slice: self.slice_turns[usize::from(from.slice)][turn],
        }
    }

    #[inline(always)]
    fn key(&self, coset: Coset) -> u64 {
        let symmetry = coset.twist.symmetry();
        let flip = self.flip_images[usize::from(coset.flip) % FLIPS][symmetry];
        let edges =
            self.slice_images[usize::from(coset.slice) % SLICE_ROWS][symmetry] ^ u32::from(flip);
        (coset.twist.class() as u64) << 20 | u64::from(edges)
    }

    #[inline(always)]
    fn symmetry(coset: Coset) -> usize {
        coset.twist.symmetry()
    }

    #[inline(always)]
    fn forms(&self, coset: Coset) -> impl Iterator<Item = Coset> {
        self.twists.alternatives(coset.twist).map(move |twist| Coset { twist, ..coset })
    }

    #[inline(always)]
    fn is_goal(coset: Coset) -> bool {
        coset.twist.class() as u16 | coset.flip | coset.slice == 0
    }

    fn state(&self, key: u64) -> Coset {
        let edges = key as usize % (1 << 20);
        let twist = Reduced::new((key >> 20) as usize, 0);
        Coset { twist, flip: (edges % FLIPS) as u16, slice: (edges / FLIPS) as u16 }
    }

    /// Turns that stay in H are phase 2's to make.
    fn shortest_excursion(metric: Metric) -> u8 {
        Tuning::of(metric).shortest_excursion
    }
}
