//! Shortest solutions of the 2x2x2, from the distances of all its 3,674,160 states.
//!
//! A state is a permutation of [`Puzzle::pocket`](crate::Puzzle::pocket) that leaves the DBL
//! corner in place, and it is solved by turns of U, R and F.

mod distances;

use rand::{Rng, RngExt};

use super::Method;
use crate::cube::shape::{DBL, POCKET};
use crate::cube::{CubieCube, Metric, Turn};
use crate::{Alg, Answer, Control, Error, ErrorKind, Perm, Request, Result, State};
use distances::{Coordinates, Distances, TURNS};

/// What the engine answers for a 2x2x2.
pub(super) fn answer(state: &State, request: &Request, control: &Control) -> Result<Answer> {
    let Request { count, max_length, method, metric, .. } = *request;
    state.cube()?;
    prepare(metric);
    let start = control.now();
    let longest = match method == Some(Method::Optimal) && count > 1 {
        true => {
            let shortest = metric.length(&solve(&state.perm, metric)?);
            Some(shortest.min(max_length.unwrap_or(usize::MAX)))
        }
        false => max_length,
    };
    let found = solutions(&state.perm, metric, count, longest, control)?;
    let algs = found.iter().map(|turns| (Alg::of_turns(turns, 2), metric.length(turns)));
    let answer = Answer::new(algs, metric.length(&found[0]), Method::Optimal, metric);
    Ok(Answer { elapsed: control.since(start), ..answer })
}

/// Builds the table for `metric` now, which the first solution would otherwise do.
pub(crate) fn prepare(metric: Metric) {
    Distances::of(metric);
}

/// The number of states at distance 0, 1, 2, ... from solved.
pub fn depth_counts(metric: Metric) -> &'static [usize] {
    Distances::of(metric).counts()
}

/// A uniformly random state.
pub fn random(rng: &mut impl Rng) -> Perm {
    POCKET.perm(&Coordinates::cube(rng.random_range(0..distances::STATES)))
}

/// A shortest solution.
///
/// ```
/// use cubesift::cube::{Metric, Turn};
/// let scramble = cubesift::Puzzle::pocket().read_moves("(R U)7")?;
/// let solution = cubesift::solve::pocket::solve(scramble.perm(), Metric::Half)?;
/// assert!(solution.len() <= 11);
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn solve(state: &Perm, metric: Metric) -> Result<Vec<Turn>> {
    Ok(solutions(state, metric, 1, None, &Control::new())?.remove(0))
}

/// The `count` shortest solutions, or as many as have at most `max_length` moves; at least one.
/// None passes through the solved state on its way, so a solved cube has only the empty one.
pub fn solutions(
    state: &Perm,
    metric: Metric,
    count: usize,
    max_length: Option<usize>,
    control: &Control,
) -> Result<Vec<Vec<Turn>>> {
    let cube = POCKET.cube(state).filter(|cube| {
        usize::from(cube.corners[DBL]) == DBL && cube.twists[DBL] == 0 && cube.total_twist() == 0
    });
    let outside = || Error::new(ErrorKind::NotAMember, "turns of U, R and F cannot solve this");
    let cube = cube.ok_or_else(outside)?;
    let (table, start) = (Distances::of(metric), Coordinates::of(&cube));
    let (shortest, most) = (table.distance(start), max_length.unwrap_or(usize::MAX));
    if shortest > most {
        let message =
            format!("the shortest solution has {shortest} moves, over the limit of {most}");
        return Err(Error::limit(message));
    }
    let wanted = if shortest == 0 { 1 } else { count.max(1) };
    let mut search =
        PocketSearch { table, metric, wanted, path: Vec::new(), found: Vec::new(), control };
    for length in shortest..=most {
        if search.descend(start, length)? {
            break;
        }
    }
    let solves = |turns: &Vec<Turn>| {
        let end = cube.after(turns);
        (end.corners, end.twists) == (CubieCube::SOLVED.corners, CubieCube::SOLVED.twists)
    };
    match search.found.iter().all(solves) {
        true => Ok(search.found),
        false => Err(Error::internal("a solution of the 2x2x2 failed its check")),
    }
}

struct PocketSearch<'a> {
    table: &'static Distances,
    metric: Metric,
    wanted: usize,
    path: Vec<Turn>,
    found: Vec<Vec<Turn>>,
    control: &'a Control,
}

impl PocketSearch<'_> {
    /// Collects the solutions that take exactly `left` more moves. True once there are enough.
    fn descend(&mut self, state: Coordinates, left: usize) -> Result<bool> {
        if state == Coordinates::SOLVED {
            if left == 0 {
                self.control.check()?;
                self.found.push(self.path.clone());
            }
            return Ok(self.found.len() == self.wanted);
        }
        let last = self.path.last().map(|turn| turn.face());
        for turn in (0..TURNS).map(Turn::from_index).filter(|turn| Some(turn.face()) != last) {
            let next = self.table.after(state, turn);
            let left = left.checked_sub(self.metric.cost(turn));
            if let Some(left) = left.filter(|&left| self.table.distance(next) <= left) {
                self.path.push(turn);
                if self.descend(next, left)? {
                    return Ok(true);
                }
                self.path.pop();
            }
        }
        Ok(false)
    }
}
