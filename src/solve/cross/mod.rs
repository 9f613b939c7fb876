//! The cross: the four edges of one face, with which most speed solves begin.
//!
//! It has 190,080 states, none more than 8 turns from solved. Their distances are tabled on first
//! use, in a few milliseconds, and the shortest solutions are the paths that only descend.
//!
//! ```
//! use cubesift::cube::{CubieCube, Face, Turn};
//! use cubesift::solve::cross;
//! let scramble = cubesift::Puzzle::rubik().read_moves("R D R' D'")?;
//! let cube = CubieCube::from_perm(scramble.perm()).unwrap();
//! let crosses = cross::shortest(&cube, Face::D)?;
//! assert_eq!(Turn::text(&crosses[0]), "D R D' R'");
//! assert_eq!(cross::length(&cube, Face::U), 0);
//! # Ok::<(), cubesift::Error>(())
//! ```

mod grip;
mod search;
mod slots;
mod table;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use rand::Rng;

pub(crate) use grip::Grip;

use crate::cube::{CubieCube, Face, Turn};
use crate::{Control, Error, Result};
use search::{Cross, PartialState, XCross};

/// The most turns that a cross needs.
pub const LONGEST: usize = 8;

/// Makes the tables now, so that the time of an answer does not include them.
pub(crate) fn prepare(xcross: bool) {
    std::sync::LazyLock::force(&table::CROSS);
    if xcross {
        std::sync::LazyLock::force(&table::PAIRS);
    }
}

/// The fewest turns that solve the cross on `face`.
pub fn length(cube: &CubieCube, face: Face) -> usize {
    Cross::of(cube, Grip::with_down(face)).lower_bound()
}

/// Every shortest solution of the cross on `face`, in the order of [`Turn::all`]. Turns of
/// opposite faces commute, and are listed in one order only. A solved cross has one solution,
/// with no turns.
pub fn shortest(cube: &CubieCube, face: Face) -> Result<Vec<Vec<Turn>>> {
    of_length(cube, face, length(cube, face))
}

/// The solutions that are one turn longer than the [`shortest`], without those that are only
/// padded with a turn that moves no edge of the cross.
pub fn one_longer(cube: &CubieCube, face: Face) -> Result<Vec<Vec<Turn>>> {
    of_length(cube, face, length(cube, face) + 1)
}

fn of_length(cube: &CubieCube, face: Face, length: usize) -> Result<Vec<Vec<Turn>>> {
    let grip = Grip::with_down(face);
    let mut solutions = Vec::new();
    search::for_each_solution(Cross::of(cube, grip), grip, length, &mut |turns| {
        solutions.push(turns.to_vec())
    });
    checked(solutions, |turns| is_solved(&cube.after(turns), face))
}

/// Every shortest x-cross: the cross on `face` with any one of its four corner-edge pairs.
pub fn shortest_xcross(cube: &CubieCube, face: Face, control: &Control) -> Result<Vec<Vec<Turn>>> {
    let mut length = length(cube, face);
    loop {
        let solutions = xcrosses_of_length(cube, face, length, control)?;
        if !solutions.is_empty() {
            return Ok(solutions);
        }
        length += 1;
    }
}

/// The x-crosses of exactly `length` turns, each of which moves one of the six pieces.
pub(crate) fn xcrosses_of_length(
    cube: &CubieCube,
    face: Face,
    length: usize,
    control: &Control,
) -> Result<Vec<Vec<Turn>>> {
    let mut solutions = Vec::new();
    for grip in Grip::all_with_down(face) {
        control.check()?;
        search::for_each_solution(XCross::of(cube, grip), grip, length, &mut |t| {
            solutions.push(t.to_vec())
        });
    }
    // One that solves two pairs has been found twice.
    let solutions = solutions.into_iter().sorted().dedup().collect();
    checked(solutions, |turns| {
        let after = cube.after(turns);
        is_solved(&after, face) && solved_pairs(&after, face).next().is_some()
    })
}

fn checked(solutions: Vec<Vec<Turn>>, solves: impl Fn(&[Turn]) -> bool) -> Result<Vec<Vec<Turn>>> {
    match solutions.iter().find(|turns| !solves(turns)) {
        Some(wrong) => Err(Error::internal(format!("{} is no cross", Turn::text(wrong)))),
        None => Ok(solutions),
    }
}

/// Whether the four edges of `face` are at home and not flipped.
pub(crate) fn is_solved(cube: &CubieCube, face: Face) -> bool {
    Grip::with_down(face).cross_edges().into_iter().all(|edge| is_home(cube, edge))
}

/// The corner-edge pairs above `face` that are solved, each as the two side faces that it joins.
pub(crate) fn solved_pairs(cube: &CubieCube, face: Face) -> impl Iterator<Item = [Face; 2]> {
    let is_solved = |grip: &&Grip| {
        let (corner, edge) = grip.pair();
        usize::from(cube.corners[corner]) == corner
            && cube.twists[corner] == 0
            && is_home(cube, edge)
    };
    let sides = |grip: &Grip| [Face::F, Face::R].map(|held| grip.face_at(held));
    Grip::all_with_down(face).iter().filter(is_solved).map(sides)
}

fn is_home(cube: &CubieCube, edge: usize) -> bool {
    usize::from(cube.edges[edge]) == edge && cube.flips[edge] == 0
}

/// A cube drawn uniformly from those whose shortest cross on any of `faces` has `length` turns.
pub fn random_cube(
    faces: &[Face],
    length: usize,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<CubieCube> {
    if length > LONGEST || faces.is_empty() {
        return Err(Error::syntax(format!("no cross needs more than {LONGEST} moves")));
    }
    if length == LONGEST && !faces.iter().all_equal() {
        let message = format!("cubes with several crosses of {LONGEST} moves are too rare to draw");
        return Err(Error::limit(message).help("choose one colour, or a shorter length"));
    }
    loop {
        control.check()?;
        let cube = CubieCube::random(rng);
        if faces.iter().map(|&face| self::length(&cube, face)).min() == Some(length) {
            return Ok(cube);
        }
    }
}
