//! The NxNxN cubes, made from their geometry.

use itertools::iproduct;

use crate::puzzle::Layout;
use crate::puzzle::geometry::turn;
use crate::{Group, Puzzle};

/// The group of the cube of this size, with every layer as a generator.
pub fn layers(size: usize) -> Group {
    let layer = |(face, k)| (format!("{face}{k}"), turn(size, face, k, k));
    Group::on_points(6 * size * size, iproduct!(['U', 'R', 'F'], 1..=size).map(layer))
}

/// That cube, with the faces, wide turns and rotations named beside its generators.
pub fn cube(size: usize) -> Puzzle {
    let faces = "URFDLB".chars().map(|face| (face.to_string(), turn(size, face, 1, 1)));
    let wide = "URFDLB".chars().map(|face| (format!("{face}w"), turn(size, face, 1, 2)));
    let whole = "xyz".chars().zip("RUF".chars());
    let whole = whole.map(|(name, face)| (name.to_string(), turn(size, face, 1, size)));
    Puzzle::new(format!("cube{size}"), layers(size))
        .with_moves(faces.chain(wide).chain(whole).collect())
        .with_layout(Layout::Cube(size))
}

/// The 24 rotations of a cube, the identity first.
pub fn rotations(size: usize) -> Vec<crate::Perm> {
    let [x, y, z] = ['R', 'U', 'F'].map(|face| turn(size, face, 1, size));
    let tilts = (0..4).map(|k| x.pow(k)).chain([z.pow(1), z.pow(-1)]);
    iproduct!(tilts, 0..4).map(|(tilt, k)| &tilt * &y.pow(k)).collect()
}
