//! What solving found.

use std::time::Duration;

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
    /// The time of the search itself, without loading or building tables.
    pub elapsed: Duration,
    /// The states that the search looked at, if it counts them.
    pub nodes: Option<u64>,
}

impl Answer {
    /// An answer with these moves, each beside its length.
    pub(super) fn new(
        solutions: impl IntoIterator<Item = (Alg, usize)>,
        lower_bound: usize,
        method: Method,
        metric: Metric,
    ) -> Self {
        let solution = |(alg, length)| Solution { alg, length, optimal: length == lower_bound };
        let solutions = solutions.into_iter().map(solution).collect();
        let (stopped, elapsed, nodes) = Default::default();
        Self { solutions, method, metric, lower_bound, stopped, elapsed, nodes }
    }

    /// The shortest solution that was found.
    pub fn best(&self) -> &Solution {
        &self.solutions[0]
    }
}
