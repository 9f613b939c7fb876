//! The six views of one cube: along each of three axes, the cube and its inverse. They have the
//! same solutions but different phases, and one of them is nearly always lucky.

use std::cmp::Reverse;

use super::phase2::{Places, places};
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::cube::{CubieCube, Turn};

/// Views this near to H come last.
const NEAR: usize = 5;

pub struct View {
    pub cube: CubieCube,
    pub places: Places,
    /// The turns that it may use, as a mask.
    pub turns: u32,
    /// The axial symmetries that leave the cube as it is, as a mask. Only the identity, until
    /// [`use_symmetry`] has looked.
    pub symmetries: u16,
    /// A lower bound on its distance from H.
    pub distance: usize,
    symmetry: &'static Symmetry,
    inverted: bool,
}

impl View {
    pub fn all(cube: &CubieCube, turns: u32, distance: impl Fn(&CubieCube) -> usize) -> Vec<Self> {
        let view = |number: usize| {
            let (symmetry, inverted) = (&Symmetry::all()[number / 2 * AXIAL], number % 2 == 1);
            // The inverse of a symmetry that takes U to an axis takes that axis to U.
            let cube = symmetry.inverse().cube(&if inverted { cube.inverse() } else { *cube });
            let is_allowed = |&turn: &Turn| turns >> symmetry.turn(turn).index() & 1 == 1;
            Self {
                cube,
                places: places(&cube),
                turns: Turn::all().filter(is_allowed).map(|turn| 1 << turn.index()).sum(),
                symmetries: 1,
                distance: distance(&cube),
                symmetry,
                inverted,
            }
        };
        // Phase 2 is far longer without U or D than without a side.
        let has_u_and_d = |view: &Self| !view.turns & Turn::about(0) == 0;
        let mut views: Vec<Self> = (0..6).map(view).filter(has_u_and_d).collect();
        views.sort_by_key(|view| Reverse(view.distance.min(NEAR + 1)));
        views
    }

    /// Whether it is of the cube itself rather than the inverse, and is not near H.
    pub fn is_far_forwards(&self) -> bool {
        !self.inverted && self.distance > NEAR
    }

    /// Whether so many paths of this length lead into H, all much alike, that another view is a
    /// better use of the time.
    pub fn is_too_near_subgroup(&self, depth: usize) -> bool {
        self.distance <= NEAR && depth > self.distance.max(3) + 4
    }

    /// The solution of the real cube that a solution of this view stands for.
    pub fn translate(&self, turns: Vec<Turn>) -> Vec<Turn> {
        let turns: Vec<Turn> = turns.into_iter().map(|turn| self.symmetry.turn(turn)).collect();
        Turn::simplify(if self.inverted { Turn::undo(&turns) } else { turns })
    }
}

/// Finds each view's own symmetries, and drops the views that only mirror an earlier one.
pub fn use_symmetry(views: &mut Vec<View>) {
    let mut earlier = Vec::new();
    views.retain_mut(|view| {
        let images: Vec<CubieCube> = Symmetry::axial().iter().map(|s| s.cube(&view.cube)).collect();
        view.symmetries =
            (0..AXIAL).fold(0, |mask, s| mask | u16::from(images[s] == view.cube) << s);
        let new = !images.iter().any(|image| earlier.contains(image));
        earlier.push(view.cube);
        new
    });
}
