//! The one entrance to the searches of the 3x3x3, which checks what goes in and what comes out.

use std::fmt;
use std::time::Duration;

use super::classic::Classic;
use super::optimal::{self, Optimal};
use super::two_phase::{self, TwoPhase};
use super::{Found, Method, Options};
use crate::cube::{CubieCube, Turn};
use crate::tables::{Cache, Entry};
use crate::{Control, Error, ErrorKind, Result, limits};

/// Turns that solve a cube. They have been multiplied out and compared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The turns, in order.
    pub turns: Vec<Turn>,
    /// Their length in the metric asked for.
    pub length: usize,
    /// Whether it is proven that no solution is shorter.
    pub optimal: bool,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Turn::text(&self.turns))
    }
}

/// All that one search found out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// At least one solution, shortest first.
    pub solutions: Vec<Solution>,
    /// It is proven that no solution is shorter than this.
    pub lower_bound: usize,
    /// The limit or the interruption that ended the search short of what was asked.
    pub stopped: Option<Error>,
    /// The time of the search itself, without loading or building tables.
    pub elapsed: Duration,
    /// The states that the search looked at.
    pub nodes: u64,
}

enum Engine {
    TwoPhase(Box<TwoPhase>),
    Optimal(Box<Optimal>),
    Classic(Classic),
}

/// A search with its tables ready. One solver serves any number of cubes and threads.
pub struct Solver {
    options: Options,
    engine: Engine,
}

impl Solver {
    /// Makes or loads the tables.
    pub fn new(mut options: Options, control: &Control) -> Result<Self> {
        if options.count > limits::SOLUTIONS {
            return Err(Error::limit(format!("the limit is {} solutions", limits::SOLUTIONS)));
        }
        options.count = options.count.max(1);
        options.threads = options.threads.clamp(1, limits::THREADS);
        options.build_threads = options.build_threads.clamp(1, limits::THREADS);
        let engine = match options.method {
            Method::TwoPhase => Engine::TwoPhase(TwoPhase::new(&options, control)?.into()),
            Method::Optimal => Engine::Optimal(Optimal::new(&options, control)?.into()),
            Method::Ida | Method::Iddfs | Method::Bfs | Method::Dfs => {
                Engine::Classic(Classic::new(&options, control)?)
            }
        };
        Ok(Self { options, engine })
    }

    /// Whether the solver would be faster after [`build_tables`].
    pub fn lacks_large_tables(&self) -> bool {
        matches!(&self.engine, Engine::TwoPhase(search) if !search.has_large_tables())
    }

    /// Solves one cube. An impossible one is refused before any search.
    pub fn solve(&self, cube: &CubieCube, control: &Control) -> Result<Answer> {
        self.solve_knowing(cube, None, control)
    }

    /// As [`solve`](Self::solve), but a single answer is no longer than a `known` solution.
    pub(crate) fn solve_knowing(
        &self,
        cube: &CubieCube,
        known: Option<Vec<Turn>>,
        control: &Control,
    ) -> Result<Answer> {
        refuse_impossible(cube)?;
        let start = control.now();
        let (mut found, loading) = match &self.engine {
            Engine::TwoPhase(search) => {
                (search.solve(cube, &self.options, control)?, Duration::ZERO)
            }
            Engine::Classic(search) => {
                (search.solve(cube, &self.options, control)?, Duration::ZERO)
            }
            Engine::Optimal(search) => search.solve(cube, &self.options, control)?,
        };
        let Options { method, metric, max_length, count, .. } = self.options;
        // The classic searches show what they find themselves.
        let may_gain = count == 1 && !matches!(self.engine, Engine::Classic(_));
        if let (Some(known), [best]) = (known.filter(|_| may_gain), &mut found.solutions[..])
            && metric.length(&known) < metric.length(best)
        {
            let reached = max_length.is_some_and(|most| metric.length(&known) <= most);
            let is_moot = |error: &mut Error| error.kind() == ErrorKind::Limit;
            found.stopped.take_if(|error| method == Method::TwoPhase && reached && is_moot(error));
            *best = known;
        }
        let answer = self.checked(cube, found)?;
        Ok(Answer { elapsed: control.since(start).saturating_sub(loading), ..answer })
    }

    fn checked(&self, cube: &CubieCube, found: Found) -> Result<Answer> {
        let Options { method, metric, max_length, time, count, .. } = self.options;
        let lengths = || found.solutions.iter().map(|turns| metric.length(turns));
        let solves = |turns: &Vec<Turn>| cube.after(turns) == CubieCube::SOLVED;
        let Some(shortest) = lengths().min().filter(|_| found.solutions.iter().all(solves)) else {
            return Err(Error::internal("the search gave no moves that solve the cube"));
        };
        let lower_bound = found.lower_bound.min(shortest);
        let too_short = max_length.filter(|&most| most < lower_bound).map(Found::none_within);
        // Time that was given only for improving the answer is meant to run out.
        let as_asked = method == Method::TwoPhase
            && time.is_some()
            && max_length.is_none()
            && found.solutions.len() == count;
        let stopped = found.stopped.filter(|error| !(as_asked && error.kind() == ErrorKind::Limit));
        let solution = |turns: Vec<Turn>| {
            let length = metric.length(&turns);
            Solution { turns, length, optimal: length == lower_bound }
        };
        let solutions = found.solutions.into_iter().map(solution).collect();
        Ok(Answer {
            solutions,
            lower_bound,
            stopped: too_short.or(stopped),
            elapsed: Duration::ZERO,
            nodes: found.nodes,
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

fn refuse_impossible(cube: &CubieCube) -> Result<()> {
    let (kind, message) = if cube.total_twist() != 0 {
        (ErrorKind::TwistedCorner, "a corner is twisted")
    } else if cube.total_flip() != 0 {
        (ErrorKind::FlippedEdge, "an edge is flipped")
    } else if !cube.signs_agree() {
        (ErrorKind::Parity, "two pieces are exchanged")
    } else {
        return Ok(());
    };
    Err(Error::new(kind, message))
}

/// Puts the large tables of a method in `cache`, unless they are there and intact.
pub fn build_tables(cache: &Cache, options: &Options, control: &Control) -> Result<Entry> {
    match options.method {
        Method::TwoPhase => two_phase::build(cache, options, control),
        Method::Optimal => optimal::build(cache, options, control),
        other => Err(Error::syntax(format!("{} has no tables to cache", other.name()))),
    }
}
