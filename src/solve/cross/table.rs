//! The distances of four pieces from home.
//!
//! The slots of two pieces make a couple, one of 576 numbers, whose move table fits the first-level
//! cache. Two couples index a table directly, at the price of some entries that no cube has.

use std::array::from_fn;
use std::sync::LazyLock;

use super::slots::{CROSS_EDGES, PAIR_CORNER, PAIR_EDGE, slot_images};
use crate::cube::{CORNER_FACELETS, CubieCube, EDGE_FACELETS, Turn};

const COUPLES: usize = 24 * 24;
const UNSEEN: u8 = u8::MAX;

/// The slots of two pieces.
pub type Couple = u16;

pub const fn couple(first: usize, second: usize) -> Couple {
    (24 * first + second) as Couple
}

const NEAR: Couple = couple(CROSS_EDGES[0], CROSS_EDGES[1]);
const FAR: Couple = couple(CROSS_EDGES[2], CROSS_EDGES[3]);
const PAIR: Couple = couple(PAIR_CORNER, PAIR_EDGE);

/// What each turn makes of each couple.
pub struct MoveTable(Vec<[Couple; Turn::COUNT]>);

impl MoveTable {
    fn new(first: &[usize], second: &[usize]) -> Self {
        let images: [_; Turn::COUNT] = from_fn(|index| {
            let perm = CubieCube::of_turn(Turn::from_index(index)).to_perm();
            (slot_images(&perm, first), slot_images(&perm, second))
        });
        let row = |c: usize| images.map(|(a, b)| couple(a[c / 24].into(), b[c % 24].into()));
        Self((0..COUPLES).map(row).collect())
    }

    #[inline(always)]
    pub fn of(&self, couple: Couple) -> &[Couple; Turn::COUNT] {
        &self.0[usize::from(couple)]
    }
}

/// For two couples, the fewest turns that bring both home.
pub struct PruneTable(Vec<u8>);

#[inline(always)]
fn index(first: Couple, second: Couple) -> usize {
    COUPLES * usize::from(first) + usize::from(second)
}

impl PruneTable {
    /// Breadth-first search from the couples' homes.
    fn new(moves: [&MoveTable; 2], homes: [Couple; 2]) -> Self {
        let mut distances = vec![UNSEEN; COUPLES * COUPLES];
        distances[index(homes[0], homes[1])] = 0;
        let (mut layer, mut depth) = (vec![homes], 0);
        while !layer.is_empty() {
            depth += 1;
            for [first, second] in std::mem::take(&mut layer) {
                for (&first, &second) in moves[0].of(first).iter().zip(moves[1].of(second)) {
                    let distance = &mut distances[index(first, second)];
                    if *distance == UNSEEN {
                        *distance = depth;
                        layer.push([first, second]);
                    }
                }
            }
        }
        Self(distances)
    }

    #[inline(always)]
    pub fn of(&self, first: Couple, second: Couple) -> usize {
        self.0[index(first, second)].into()
    }

    /// The number of states at each distance.
    #[cfg(test)]
    pub fn counts(&self) -> Vec<usize> {
        let count = |depth| self.0.iter().filter(|&&distance| distance == depth).count();
        (0..).map(count).take_while(|&count| count > 0).collect()
    }
}

/// The cross, as the two edges beside the pair and the two across from it.
pub struct CrossTable {
    pub edges: MoveTable,
    pub distances: PruneTable,
}

pub static CROSS: LazyLock<CrossTable> = LazyLock::new(|| {
    let edges = MoveTable::new(EDGE_FACELETS.as_flattened(), EDGE_FACELETS.as_flattened());
    CrossTable { distances: PruneTable::new([&edges; 2], [NEAR, FAR]), edges }
});

/// The pair, with each half of the cross.
pub struct PairTable {
    pub pair: MoveTable,
    pub with_near: PruneTable,
    pub with_far: PruneTable,
}

pub static PAIRS: LazyLock<PairTable> = LazyLock::new(|| {
    let pair = MoveTable::new(CORNER_FACELETS.as_flattened(), EDGE_FACELETS.as_flattened());
    let with = |edges| PruneTable::new([&CROSS.edges, &pair], [edges, PAIR]);
    PairTable { with_near: with(NEAR), with_far: with(FAR), pair }
});
