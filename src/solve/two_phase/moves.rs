//! What the search looks up about moves.

use std::array::from_fn;

use crate::cube::axial::AxialMove;
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{Metric, Turn};

pub struct MoveTables {
    /// By a move's index.
    pub costs: [u8; 64],
    /// By a move's index, the turns that may follow it.
    pub followers: [u32; 64],
    /// The turns that cost 1.
    pub single: u32,
    /// For a symmetry and each six bits of a mask of turns, the turns that it takes to those.
    preimages: [[[u32; 64]; 3]; AXIAL],
}

impl MoveTables {
    pub fn new(metric: Metric) -> Box<Self> {
        let preimage = |images: &[u8; Turn::COUNT], mask: usize| {
            (0..Turn::COUNT)
                .filter(|&turn| mask >> images[turn] & 1 == 1)
                .map(|turn| 1 << turn)
                .sum()
        };
        let preimages = Symmetry::turn_images()
            .map(|images| from_fn(|part| from_fn(|bits| preimage(&images, bits << (6 * part)))));
        let one = |index| AxialMove::from_index(index % AxialMove::COUNT);
        Box::new(Self {
            costs: from_fn(|index| one(index).cost(metric) as u8),
            followers: from_fn(|index| one(index).followers(metric)),
            single: metric.turns_within(1),
            preimages,
        })
    }

    /// The turns that `symmetry` takes to those of the mask `turns`.
    #[inline(always)]
    pub fn preimage(&self, symmetry: usize, turns: u32) -> u32 {
        let [low, middle, high] = &self.preimages[symmetry % AXIAL];
        let turns = turns as usize;
        low[turns % 64] | middle[(turns >> 6) % 64] | high[(turns >> 12) % 64]
    }
}
