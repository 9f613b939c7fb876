//! Solvers: moves that undo a state.

mod best;
mod classic;
pub(crate) mod compare;
pub mod cross;
mod optimal;
mod options;
mod path;
pub mod pocket;
mod solver;
pub(crate) mod two_phase;
pub(crate) mod words;

pub use options::{Method, Model, Options};
pub use solver::{Answer, Solution, Solver, build_tables};
pub use words::{WordSolution, WordSolver};

use crate::cube::{CubieCube, Turn};
use crate::{Control, Error, Result};

/// What a search came to, before its solutions are checked.
pub(crate) struct Found {
    /// Shortest first.
    solutions: Vec<Vec<Turn>>,
    /// Every solution shorter than this is in the list.
    lower_bound: usize,
    /// The limit or the interruption that ended the search.
    stopped: Option<Error>,
    /// The states looked at.
    nodes: u64,
}

impl Found {
    /// What a search says when it has exhausted its limit of length.
    fn none_within(longest: usize) -> Error {
        Error::limit(format!("no solution has {longest} moves or fewer, the limit of length"))
    }
}

/// At most 20 turns that solve `cube`, and as few as possible if 9 are enough.
///
/// ```
/// use cubesift::cube::{CubieCube, Face, Turn};
/// let scramble = [Turn::new(Face::R, 1).unwrap(), Turn::new(Face::U, 1).unwrap()];
/// let cube = CubieCube::SOLVED.after(&scramble);
/// let solution = cubesift::solve::solve(&cube, &cubesift::Control::new())?;
/// assert_eq!(solution.to_string(), "U' R'");
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn solve(cube: &CubieCube, control: &Control) -> Result<Solution> {
    let mut answer = Solver::new(Options::default(), control)?.solve(cube, control)?;
    answer.stopped.map_or_else(|| Ok(answer.solutions.remove(0)), Err)
}

/// At most 20 turns that make `cube` of a solved one. They depend on nothing but the cube.
pub fn scramble_for(cube: &CubieCube, control: &Control) -> Result<Vec<Turn>> {
    Ok(solve(&cube.inverse(), control)?.turns)
}
