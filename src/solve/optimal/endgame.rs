//! Tells the cubes within a few turns of solved by their hashes.
//!
//! The pruning table overlooks much of the pieces' order. So it cannot tell most of what cubers'
//! algorithms and patterns leave behind from a solved cube, but this can.

use std::sync::LazyLock;

use super::packed::{PackedCube, TurnTable};
use crate::cube::symmetry::bits;
use crate::cube::{CubieCube, Turn};
use crate::perm::simd::{Simd, Task, dispatch};

/// The turns that it looks ahead. 621,649 cubes lie within them.
pub const ENDGAME_DEPTH: usize = 5;
const WORD_BITS: u32 = 18;

/// A Bloom filter in which a cube sets four bits of one word.
pub struct Endgame(Vec<u64>);

pub static ENDGAME: LazyLock<Endgame> = LazyLock::new(|| dispatch(Fill));

#[inline(always)]
fn place(cube: &PackedCube) -> (usize, u64) {
    let (corners, edges) = (u128::from_le_bytes(cube.corners), u128::from_le_bytes(cube.edges));
    let mix = |hash: u64, part: u128| {
        let product = u128::from(hash ^ part as u64) * 0x9e37_79b9_7f4a_7c15;
        (product ^ product >> 64) as u64
    };
    let hash = mix(mix(mix(0, edges >> 64), edges), corners);
    let mask = [0, 6, 12, 18].iter().fold(0, |mask, shift| mask | 1 << (hash >> shift & 63));
    ((hash >> (64 - WORD_BITS)) as usize, mask)
}

impl Endgame {
    /// Whether `cube` is within [`ENDGAME_DEPTH`] turns: `false` is certain, `true` very likely.
    #[inline(always)]
    pub fn may_hold(&self, cube: &PackedCube) -> bool {
        let (word, mask) = place(cube);
        self.0[word] & mask == mask
    }
}

struct Fill;

impl Task for Fill {
    type Output = Endgame;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Endgame {
        let (turns, mut words) = (TurnTable::new(), vec![0; 1 << WORD_BITS]);
        let mut open = vec![(PackedCube::views(&CubieCube::SOLVED), Turn::EVERY, ENDGAME_DEPTH)];
        while let Some((views, next, remaining)) = open.pop() {
            let (word, mask) = place(&views[0]);
            words[word] |= mask;
            for turn in bits(if remaining > 0 { next.into() } else { 0 }) {
                let followers = Turn::from_index(turn).followers();
                open.push((turns.after(simd, &views, turn), followers, remaining - 1));
            }
        }
        Endgame(words)
    }
}
