//! Ways to hold the cube. The tables know one cross and one pair, D and FR; a grip brings any
//! other there.

use std::array::from_fn;
use std::sync::LazyLock;

use super::slots::{CROSS_EDGES, PAIR_CORNER, PAIR_EDGE, slot_images};
use crate::Perm;
use crate::cube::shape::RUBIK;
use crate::cube::{CORNER_FACELETS, EDGE_FACELETS, Face, Turn};
use crate::puzzle::geometry;

/// For each face, the rotation that brings it down: its name, its axis and its quarter turns.
const ROTATIONS: [(&str, char, i64); 6] =
    [("z2", 'F', 2), ("z", 'F', 1), ("x'", 'R', -1), ("", 'U', 0), ("z'", 'F', -1), ("x", 'R', 1)];

/// For each face the four grips that have it down, a `y` apart.
static GRIPS: LazyLock<[[Grip; 4]; 6]> = LazyLock::new(|| {
    let rotation = |axis, quarters| geometry::turn(3, axis, 1, 3).pow(quarters);
    ROTATIONS.map(|(name, axis, quarters)| {
        from_fn(|y| Grip::new(name, &(&rotation(axis, quarters) * &rotation('U', y as i64))))
    })
});

/// The cube rotated so that a chosen face is down, as cubers hold it for the cross.
#[derive(Debug)]
pub struct Grip {
    /// Such as `z2`; empty for D.
    rotation: &'static str,
    /// Where each face goes.
    faces: [Face; 6],
    /// Where each facelet of an edge goes, and each of a corner.
    pub(super) edges: Slots,
    pub(super) corners: Slots,
}

/// A rotation of 24 facelets, numbered piece by piece, and its inverse.
#[derive(Debug)]
pub(super) struct Slots {
    pub to: [u8; 24],
    pub from: [u8; 24],
}

impl Grip {
    fn new(name: &'static str, rotation: &Perm) -> Self {
        let slots = |facelets| Slots {
            to: slot_images(rotation, facelets),
            from: slot_images(&rotation.inverse(), facelets),
        };
        Self {
            rotation: name,
            faces: RUBIK.face_images(rotation),
            edges: slots(EDGE_FACELETS.as_flattened()),
            corners: slots(CORNER_FACELETS.as_flattened()),
        }
    }

    /// The grip that one rotation about the x or the z axis gives.
    pub fn with_down(face: Face) -> &'static Self {
        &GRIPS[face as usize][0]
    }

    pub(super) fn all_with_down(face: Face) -> &'static [Self; 4] {
        &GRIPS[face as usize]
    }

    /// Where `face` is after the rotation.
    pub fn place_of(&self, face: Face) -> Face {
        self.faces[face as usize]
    }

    /// The face that the rotation brings to `place`.
    pub(crate) fn face_at(&self, place: Face) -> Face {
        Face::ALL.into_iter().find(|&face| self.place_of(face) == place).unwrap_or(place)
    }

    /// The name that `turn` has after the rotation.
    pub fn turn(&self, turn: Turn) -> Turn {
        Turn::from_index(3 * self.place_of(turn.face()) as usize + turn.index() % 3)
    }

    /// The rotation, and then `turns` as they are made in this grip.
    pub fn text(&self, turns: &[Turn]) -> String {
        let held: Vec<Turn> = turns.iter().map(|&turn| self.turn(turn)).collect();
        format!("{} {}", self.rotation, Turn::text(&held)).trim().to_owned()
    }

    /// The edges of the face that is down.
    pub(super) fn cross_edges(&self) -> [usize; 4] {
        CROSS_EDGES.map(|slot| usize::from(self.edges.from[slot]) / 2)
    }

    /// The corner and the edge that belong at the front right.
    pub(super) fn pair(&self) -> (usize, usize) {
        let (corner, edge) = (self.corners.from[PAIR_CORNER], self.edges.from[PAIR_EDGE]);
        (usize::from(corner) / 3, usize::from(edge) / 2)
    }
}
