//! Axial moves: all that can be done about one axis, such as `R2` or `U D'`.

use std::sync::LazyLock;

use itertools::iproduct;

use super::symmetry::Symmetry;
use super::{CubieCube, Metric, Turn};
use crate::bits::bits;

/// A turn of one face, or turns of two opposite ones. Each sequence is a row of these in just one
/// way, if neighbours have different axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AxialMove(u8);

/// For each move its turns, as a mask of their indices. Single turns come first, in their own order.
const MASKS: [u32; 64] = {
    let (mut masks, mut index) = ([0; 64], 0);
    while index < AxialMove::COUNT {
        masks[index] = match index.checked_sub(Turn::COUNT) {
            None => 1 << index,
            Some(pair) => 1 << (pair / 3) | 1 << (9 + pair / 9 * 3 + pair % 3),
        };
        index += 1;
    }
    masks
};

impl AxialMove {
    /// Fifteen on each axis.
    pub const COUNT: usize = 45;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    #[inline(always)]
    pub fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The moves that have no turn outside the mask `turns`, as a mask of their own indices.
    #[inline(always)]
    pub fn within(turns: u32) -> u64 {
        let pairs =
            |first: usize| u64::from(turns >> (9 + first / 3 * 3) & 7) << (Turn::COUNT + 3 * first);
        bits(u64::from(turns) % (1 << 9)).fold(turns.into(), |moves, first| moves | pairs(first))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its turns, as a mask of their indices.
    #[inline(always)]
    pub fn mask(self) -> u32 {
        MASKS[self.index() % MASKS.len()]
    }

    #[inline(always)]
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        bits(self.mask().into()).map(Turn::from_index)
    }

    /// As [`Face::axis`](super::Face::axis).
    #[inline(always)]
    pub fn axis(self) -> usize {
        self.mask().trailing_zeros() as usize / 3 % 3
    }

    pub fn cost(self, metric: Metric) -> usize {
        if metric == Metric::Axial { 1 } else { self.turns().map(|turn| metric.cost(turn)).sum() }
    }

    /// Those that are one move in `metric`: all in the axial one, and otherwise the single turns.
    pub fn of_metric(metric: Metric) -> impl Iterator<Item = Self> + Clone {
        Self::all().take(if metric == Metric::Axial { Self::COUNT } else { Turn::COUNT })
    }

    /// The turns that may follow it in a simplified sequence of the moves of `metric`, as a mask.
    pub fn followers(self, metric: Metric) -> u32 {
        match metric {
            Metric::Axial => Turn::EVERY & !Turn::about(self.axis()),
            _ => self.turns().fold(Turn::EVERY, |mask, turn| mask & turn.followers()),
        }
    }

    /// A solved cube after this move.
    pub fn cube(self) -> CubieCube {
        static CUBES: LazyLock<Vec<CubieCube>> = LazyLock::new(|| {
            let cube = |one: AxialMove| CubieCube::SOLVED.after(&Vec::from_iter(one.turns()));
            AxialMove::all().map(cube).collect()
        });
        CUBES[self.index()]
    }

    /// What the symmetry with this place in [`Symmetry::all`] makes of it.
    pub fn image(self, symmetry: usize) -> Self {
        static IMAGES: LazyLock<Vec<AxialMove>> = LazyLock::new(|| {
            let image = |(symmetry, one): (&Symmetry, AxialMove)| {
                let mask: u32 = one.turns().map(|turn| 1 << symmetry.turn(turn).index()).sum();
                AxialMove::all().find(|image| image.mask() == mask).expect("axes stay axes")
            };
            iproduct!(Symmetry::all(), AxialMove::all()).map(image).collect()
        });
        IMAGES[symmetry * Self::COUNT + self.index()]
    }

    /// Of the symmetries in the mask `among`, those that fix this move; or `None` if one of them
    /// takes it to an earlier move, so that a search of a cube which they fix may skip it.
    pub fn fixing(self, among: u64) -> Option<u64> {
        bits(among & !1).try_fold(1, |fixing, symmetry| {
            let image = self.image(symmetry);
            (image >= self).then_some(fixing | u64::from(image == self) << symmetry)
        })
    }
}
