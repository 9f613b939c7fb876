//! Where each face and facelet lies in space, and how to hold a real cube to see it.

use std::array::from_fn;

use crate::cube::Face;
use crate::cube::stickers::{face_name, facelet_in_words, first_point, side_name};
use crate::puzzle::geometry::{self, Position};

/// A face as it is seen from outside, the way up that it has on the net. x points right, y up and
/// z to the front.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub face: Face,
    /// Unit vectors: out of the cube, along a row, and down a column.
    pub normal: Position,
    pub right: Position,
    pub down: Position,
}

impl Side {
    /// The order in which a real cube is most easily read: once round, then top and bottom.
    pub const TOUR: [Face; 6] = [Face::F, Face::R, Face::B, Face::L, Face::U, Face::D];

    pub fn of(face: Face) -> Self {
        let at = |offset| geometry::position(first_point(face, 3) + offset, 3);
        let (centre, right, below) = (at(4), at(5), at(7));
        let towards = |other: Position| from_fn(|axis| (other[axis] - centre[axis]).signum());
        Self {
            face,
            normal: centre.map(isize::signum),
            right: towards(right),
            down: towards(below),
        }
    }

    pub fn name(self) -> &'static str {
        face_name(self.face)
    }

    /// Its name for beginners, who say top and bottom.
    pub fn plain_name(self) -> &'static str {
        side_name(self.face)
    }

    /// Its facelets, row by row.
    pub fn facelets(self, size: usize) -> impl Iterator<Item = usize> {
        (first_point(self.face, size)..).take(size * size)
    }

    /// The facelet that no face turn moves, if there is one.
    pub fn centre(self, size: usize) -> Option<usize> {
        self.facelets(size).nth(size * size / 2).filter(|_| size % 2 == 1)
    }

    /// The faces beyond its top, right, bottom and left edges.
    pub fn neighbours(self) -> [Face; 4] {
        let back = |vector: Position| vector.map(|part| -part);
        [back(self.down), self.right, self.down, back(self.right)].map(|normal| {
            let found = Face::ALL.into_iter().find(|&face| Self::of(face).normal == normal);
            found.expect("each unit vector is the normal of a face")
        })
    }

    /// The facelets that touch its top, right, bottom and left edges, in reading order.
    pub fn rim(self, size: usize) -> [Vec<usize>; 4] {
        self.neighbours().map(|face| {
            let beside = |own| {
                Self::of(face)
                    .facelets(size)
                    .find(|&other| cubie_of(other, size) == cubie_of(own, size))
            };
            self.facelets(size).filter_map(beside).collect()
        })
    }

    /// How to bring this face before one's eyes, the way up that it is painted.
    pub fn hold(self) -> &'static str {
        match self.face {
            Face::F => "Hold the cube upright, looking at its front. This is the starting grip.",
            Face::R => "From the starting grip, spin the cube to look at its right side.",
            Face::B => "From the starting grip, spin the cube half round, keeping its top on top.",
            Face::L => "From the starting grip, spin the cube to look at its left side.",
            Face::U => "From the starting grip, tip the cube towards you to look at its top.",
            Face::D => "From the starting grip, tip the cube away from you to look at its bottom.",
        }
    }
}

/// The centre of the small cube that carries `facelet`, in halves of a small cube's side.
pub fn cubie_of(facelet: usize, size: usize) -> Position {
    let outermost = size as isize - 1;
    geometry::position(facelet, size).map(|part| part.clamp(-outermost, outermost))
}

/// `R2 (right face, top middle)`.
pub fn facelet_label(facelet: usize, size: usize) -> String {
    facelet_in_words(facelet, size)
}
