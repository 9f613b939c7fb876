//! The facelets of an NxNxN cube in space, from which any layer turn follows.
//!
//! x points right, y up and z to the front. A facelet's centre has one coordinate ±N, and the
//! others run from 1 - N to N - 1 in steps of 2.

use itertools::iproduct;

use super::pattern::Pattern;
use crate::{Group, Perm};

pub type Position = [isize; 3];

/// The centre of a facelet.
pub fn position(point: usize, size: usize) -> Position {
    let (face, row, column) = (point / (size * size), point / size % size, point % size);
    let n = size as isize;
    let (right, up) = (2 * column as isize + 1 - n, n - 1 - 2 * row as isize);
    match face {
        0 => [right, n, -up],
        1 => [-n, up, right],
        2 => [right, up, n],
        3 => [n, up, -right],
        4 => [-right, up, -n],
        _ => [right, -n, up],
    }
}

fn point([x, y, z]: Position, size: usize) -> usize {
    let n = size as isize;
    let (face, right, up) = match () {
        () if y == n => (0, x, -z),
        () if x == -n => (1, z, y),
        () if z == n => (2, x, y),
        () if x == n => (3, -z, y),
        () if z == -n => (4, -x, y),
        () => (5, x, z),
    };
    ((face * n + (n - 1 - up) / 2) * n + (right + n - 1) / 2) as usize
}

/// The axis of a face, and 1 or -1 for its end.
fn axis(face: char) -> (usize, isize) {
    let place = "RUFLDB".find(face).unwrap_or(0);
    (place % 3, if place < 3 { 1 } else { -1 })
}

/// The layer of a facelet, counted from 1 at `face`.
pub fn layer(point: usize, face: char, size: usize) -> usize {
    let (axis, end) = axis(face);
    let depth = size as isize - end * position(point, size)[axis];
    (depth as usize / 2 + 1).min(size)
}

/// A clockwise quarter turn of the layers `first..=last`, counted from 1 at `face`.
pub fn turn(size: usize, face: char, first: usize, last: usize) -> Perm {
    let (axis, end) = axis(face);
    let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
    Perm::from_fn(6 * size * size, |facelet| {
        if !(first..=last).contains(&layer(facelet, face, size)) {
            return facelet;
        }
        let mut at = position(facelet, size);
        (at[a], at[b]) = (end * at[b], -end * at[a]);
        point(at, size)
    })
}

/// The group of the cube of this size, with every layer as a generator.
pub fn layers(size: usize) -> Group {
    let layer = |(face, k)| (format!("{face}{k}"), turn(size, face, k, k));
    Group::on_points(6 * size * size, iproduct!(['U', 'R', 'F'], 1..=size).map(layer))
}

/// The solved cube, whose colours are the faces' places on the net.
pub fn solved(size: usize) -> Pattern {
    (0..6 * size * size).map(|point| (point / (size * size)) as u32).collect()
}

/// The 24 rotations of a cube, the identity first.
pub fn rotations(size: usize) -> Vec<Perm> {
    let [x, y, z] = ['R', 'U', 'F'].map(|face| turn(size, face, 1, size));
    let tilts = (0..4).map(|k| x.pow(k)).chain([z.pow(1), z.pow(-1)]);
    iproduct!(tilts, 0..4).map(|(tilt, k)| &tilt * &y.pow(k)).collect()
}

/// The size of the cube of which each generator turns one layer, if there is such a cube.
pub fn recognise(group: &Group) -> Option<usize> {
    let size = (2..).find(|size| 6 * size * size >= group.degree())?;
    let turns_a_layer = |generator: &Perm| {
        generator.support().next().is_some_and(|moved| {
            "RUF".chars().any(|face| {
                let layer = layer(moved, face, size);
                let quarter = turn(size, face, layer, layer);
                [1, -1, 2].iter().any(|&power| quarter.pow(power) == *generator)
            })
        })
    };
    let generators = group.generators();
    (!generators.is_empty() && generators.iter().all(turns_a_layer)).then_some(size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::notation::vocabulary::Base;

    #[test]
    fn the_generator_files_agree_with_the_geometry() {
        for (puzzle, size) in [(Puzzle::pocket(), 2), (Puzzle::rubik(), 3)] {
            let mut matched = 0;
            for (face, first, last) in iproduct!("URFDLB".chars(), 1..=size, 1..=size) {
                let name = Base::layers_name(face, first, last, size);
                if let Some(perm) = puzzle.named_move(&name) {
                    assert_eq!(*perm, turn(size, face, first, last), "{name}");
                    matched += 1;
                }
            }
            assert_eq!(matched, puzzle.moves().count());
            assert_eq!(recognise(puzzle.group()), Some(size));
        }
    }
}
