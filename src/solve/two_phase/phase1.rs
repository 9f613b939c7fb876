//! Phase 1: the cosets of H, known by twist, flip and the places of the middle edges.

use std::array::from_fn;

use super::space::Space;
use crate::cube::coord::{FLIPS, SLICES, TWISTS};
use crate::cube::symmetry::{AXIAL, Classes, Reduced, Symmetry};
use crate::cube::{CubieCube, Turn};

/// No shorter sequence leaves H and comes back, as `R L' U2 R' L` does.
pub const SHORTEST_EXCURSION: u8 = 5;

#[derive(Clone, Copy, Default)]
pub struct Coset {
    twist: Reduced,
    flip: u16,
    slice: u16,
}

pub struct Phase1 {
    twists: Classes,
    flip_turns: Vec<[u16; Turn::COUNT]>,
    slice_turns: Vec<[u16; Turn::COUNT]>,
    /// A symmetry's effect on flip and slice is the exclusive or of these two: the flips change
    /// places, and those of middle edges outside the middle layer, and the reverse, may change.
    flip_images: Vec<[u16; AXIAL]>,
    slice_images: Vec<[u32; AXIAL]>,
}

impl Phase1 {
    pub fn new() -> Self {
        let solved = CubieCube::SOLVED;
        let turn = |index| CubieCube::of_turn(Turn::from_index(index));
        let image = |symmetry: usize, cube| Symmetry::axial()[symmetry].cube(&cube);
        let both = |cube: CubieCube| (cube.slice() * FLIPS + cube.flip()) as u32;
        let slices = || (0..SLICES).map(|slice| solved.with_slice(slice));
        Self {
            twists: Classes::new(TWISTS, CubieCube::twist, |twist| solved.with_twist(twist)),
            flip_turns: affine_table(|flip, t| (solved.with_flip(flip) * turn(t)).flip()),
            slice_turns: slices()
                .map(|cube| from_fn(|t| (cube * turn(t)).slice() as u16))
                .collect(),
            flip_images: affine_table(|flip, s| image(s, solved.with_flip(flip)).flip()),
            slice_images: slices().map(|cube| from_fn(|s| both(image(s, cube)))).collect(),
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

impl Space for Phase1 {
    type State = Coset;

    const TURNS: u32 = Turn::EVERY;

    fn goal(&self) -> Coset {
        Coset::default()
    }

    #[inline(always)]
    fn turn(&self, from: Coset, turn: usize) -> Coset {
        Coset {
            twist: self.twists.turn(from.twist, turn),
            flip: self.flip_turns[usize::from(from.flip)][turn],
            slice: self.slice_turns[usize::from(from.slice)][turn],
        }
    }

    #[inline(always)]
    fn key(&self, coset: Coset) -> u64 {
        let symmetry = coset.twist.symmetry();
        let flip = self.flip_images[usize::from(coset.flip)][symmetry];
        let edges = self.slice_images[usize::from(coset.slice)][symmetry] ^ u32::from(flip);
        (coset.twist.class() as u64) << 20 | u64::from(edges)
    }

    #[inline(always)]
    fn keys(&self, coset: Coset, each: impl FnMut(u64)) {
        self.twists
            .alternatives(coset.twist)
            .map(|twist| self.key(Coset { twist, ..coset }))
            .for_each(each);
    }

    fn state(&self, key: u64) -> Coset {
        let edges = key as usize % (1 << 20);
        let twist = Reduced::new((key >> 20) as usize, 0);
        Coset { twist, flip: (edges % FLIPS) as u16, slice: (edges / FLIPS) as u16 }
    }

    /// Turns that stay in H are phase 2's to make.
    fn is_dead_end(remaining: u8) -> bool {
        remaining < SHORTEST_EXCURSION
    }
}
