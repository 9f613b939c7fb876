//! What solving found.

use std::time::Duration;

use num_bigint::BigUint;

use super::options::Method;
use crate::{Alg, Error, Metric};

/// Moves that solve a state. They have been multiplied out and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves, in the notation of the puzzle's solvers.
    pub alg: Alg,
    /// Their length in the metric asked for.
    pub length: usize,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
    /// The part for each goal of a chain, or the one that tells which of several goals is reached.
    pub stages: Vec<Stage>,
    /// The free turns of U with which `alg` starts and ends. Either may be empty.
    pub auf: [Alg; 2],
    /// Whether it passes through a position that the puzzle's definition forbids.
    pub ignores_bandaging: bool,
}

/// The moves of a [`Solution`] that reach one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The goal, such as `eo:FB`.
    pub title: String,
    /// The moves.
    pub alg: Alg,
    /// Their length.
    pub length: usize,
    /// Whether they are made on the inverse of the state.
    pub is_inverse: bool,
    /// How a person finds them, if the method is [`Method::Beginner`].
    pub lesson: Option<Lesson>,
}

/// A [`Stage`] as it is taught.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// What the stage is to achieve.
    pub goal: String,
    /// The subgroup that the stage ends in, in words.
    pub subgroup: &'static str,
    /// Its order.
    pub states_left: BigUint,
    /// What is done, in order.
    pub steps: Vec<Step>,
}

/// One case of a [`Lesson`]: the learner makes the `setup`, sees the `look`, and makes the `algorithm`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The piece or the pieces that it is about, by their colours.
    pub piece: String,
    /// The facelets on which their stickers belong, in the first grip.
    pub stickers: Vec<usize>,
    /// Turns of the whole cube and of its top, from the grip that the step before left.
    pub setup: Alg,
    /// What to look for.
    pub look: String,
    /// The moves to remember, as the commutator or the conjugate that they are.
    pub algorithm: Alg,
    /// The same, move by move.
    pub written: Alg,
    /// The same setup and algorithm as turns of faces, for a cube that stays in the first grip.
    pub alg: Alg,
}

/// How far a list of solutions got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The solutions that were given.
    pub count: u64,
    /// Every solution of up to this length is among them.
    pub complete_to: Option<usize>,
    /// Whether they are all the solutions, of any length.
    pub is_exhaustive: bool,
    /// The limit or the interruption that ended the search.
    pub stopped: Option<Error>,
}

impl Solution {
    pub(super) fn new(alg: Alg, length: usize) -> Self {
        let (optimal, stages, auf, ignores_bandaging) = Default::default();
        Self { alg, length, optimal, stages, auf, ignores_bandaging }
    }

    /// The moves between the free turns.
    pub fn without_auf(&self) -> Alg {
        let [before, after] = [0, 1].map(|end| self.auf[end].len() as usize);
        self.alg.moves().take(self.alg.len() as usize - after).skip(before).collect()
    }
}

/// All that was found out about one [`Request`](crate::Request).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// At least one solution, shortest first.
    pub solutions: Vec<Solution>,
    /// The method that was used.
    pub method: Method,
    /// How the lengths are counted.
    pub metric: Metric,
    /// It is proven that no solution is shorter than this.
    pub lower_bound: usize,
    /// The limit or the interruption that ended the search short of what was asked.
    pub stopped: Option<Error>,
    /// The time of the search itself. Of tables, only those count that the optimal search builds to
    /// save time.
    pub elapsed: Duration,
    /// The states that the search looked at, if it counts them.
    pub nodes: Option<u64>,
    /// What else the user should know of the solutions.
    pub notes: Vec<String>,
}

impl Answer {
    /// An answer with these moves, each beside its length.
    pub(super) fn new(
        solutions: impl IntoIterator<Item = (Alg, usize)>,
        lower_bound: usize,
        method: Method,
        metric: Metric,
    ) -> Self {
        let solution = |(alg, length)| Solution {
            optimal: length == lower_bound,
            ..Solution::new(alg, length)
        };
        let solutions = solutions.into_iter().map(solution).collect();
        let (stopped, elapsed, nodes, notes) = Default::default();
        Self { solutions, method, metric, lower_bound, stopped, elapsed, nodes, notes }
    }

    /// The shortest solution that was found.
    pub fn best(&self) -> &Solution {
        &self.solutions[0]
    }
}
