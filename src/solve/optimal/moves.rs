//! The moves of the optimal search, made on a cube that is always held with the next move's axis
//! upright. One product makes the move and turns the cube in both ways to the next axis.

use std::array::from_fn;

use super::packed::CubePair;
use crate::bits::bits;
use crate::cube::axial::AxialMove;
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{CubieCube, Metric};
use crate::solve::path::Path;

/// The most that an axial move costs: `U2 D2`, in quarter turns.
pub const HIGHEST_COST: usize = 4;

/// One of the fifteen moves about the upright axis.
pub struct Move {
    /// The move, followed by the grip of the next axis and by that of the one after.
    pub step: CubePair,
    /// What it is on the real cube, by the axis that is upright.
    pub real: [AxialMove; 3],
}

pub struct Moves {
    /// For each axis, the rotation about a corner that makes it upright.
    grips: [CubieCube; 3],
    by_cost: [Vec<Move>; HIGHEST_COST + 2],
}

/// A cube after its first moves, which a thread takes as one task.
#[derive(Clone, Copy)]
pub struct Prefix {
    /// Seen from the grip of the solution's last axis.
    cube: CubieCube,
    pub path: Path,
    pub length: usize,
    /// The axis that the next move may not have.
    barred: Option<usize>,
    /// The cube's own symmetries that fix each move so far, as a mask.
    symmetries: u64,
}

impl Moves {
    pub fn new(metric: Metric) -> Self {
        let about_a_corner =
            |symmetry: &&Symmetry| !symmetry.mirrored && symmetry.corners[0].0 == 0;
        let grips: [CubieCube; 3] = from_fn(|axis| {
            let mut to_axis = Symmetry::all()[axis * AXIAL..].iter();
            to_axis.find(about_a_corner).expect("three faces meet there").rotation().inverse()
        });
        let one = |upright: AxialMove| Move {
            step: CubePair::of([1, 2].map(|axis| upright.cube() * grips[axis])),
            real: grips.map(|grip| {
                let cube = grip * upright.cube() * grip.inverse();
                AxialMove::all().find(|real| real.cube() == cube).expect("axes stay axes")
            }),
        };
        let upright = AxialMove::all().filter(|one| one.axis() == 0);
        let by_cost =
            from_fn(|cost| upright.clone().filter(|m| m.cost(metric) == cost).map(one).collect());
        Self { grips, by_cost }
    }

    #[inline(always)]
    pub fn costing(&self, cost: usize) -> &[Move] {
        &self.by_cost[cost]
    }

    /// The number of sequences of each length.
    pub fn sequences(&self) -> impl Iterator<Item = f64> + '_ {
        // Those that may follow a given axis, the shortest last. The first move has three axes.
        let mut following = [0.0; HIGHEST_COST + 1];
        following[1] = 1.0;
        let longer = std::iter::repeat_with(move || {
            let with = |cost| 2.0 * self.costing(cost).len() as f64 * following[cost];
            following[0] = (1..=HIGHEST_COST).map(with).sum();
            following.rotate_right(1);
            1.5 * following[1]
        });
        std::iter::once(1.0).chain(longer)
    }

    /// The start of the solutions of `cube` that end on the axis `last`. Only one is listed of any
    /// that the `symmetries` relate, which must fix both.
    pub fn root(&self, cube: &CubieCube, last: usize, symmetries: u64) -> Prefix {
        let cube = self.grips[last].inverse() * *cube;
        Prefix { cube, path: Path::EMPTY, length: 0, barred: None, symmetries }
    }

    /// The start of the sequences that lead away from solved, and begin off the U-D axis.
    pub fn root_of_cores(&self) -> Prefix {
        Prefix { barred: Some(0), ..self.root(&CubieCube::SOLVED, 0, (1 << AXIAL) - 1) }
    }

    /// Adds `from` to `prefixes`, and the ways to go on from it until the length is `enough`.
    pub fn list_prefixes(&self, from: Prefix, enough: usize, prefixes: &mut Vec<Prefix>) {
        prefixes.push(from);
        for cost in (1..=HIGHEST_COST).filter(|_| from.length < enough) {
            for one in self.costing(cost).iter().flat_map(|one| one.real) {
                if Some(one.axis()) != from.barred
                    && let Some(symmetries) = one.fixing(from.symmetries)
                {
                    let (cube, path) = (from.cube * one.cube(), from.path.then_axial(one));
                    let (length, barred) = (from.length + cost, Some(one.axis()));
                    let next = Prefix { cube, path, length, barred, symmetries };
                    self.list_prefixes(next, enough, prefixes);
                }
            }
        }
    }

    /// Each axis that may follow `prefix`, and its cube twice in that axis's grip.
    pub fn grips_after(&self, prefix: Prefix) -> impl Iterator<Item = (usize, CubePair)> + '_ {
        let axes = bits(7 & !prefix.barred.map_or(0, |axis| 1 << axis));
        axes.map(move |axis| (axis, CubePair::of([prefix.cube * self.grips[axis]; 2])))
    }
}
