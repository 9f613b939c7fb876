//! The first release's ways to read and to solve, as thin wrappers. Their modules export them.

#![allow(deprecated)]

use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use crate::cube::{CubieCube, Fault, Turn};
use crate::group::Effort;
use crate::solve::searches::{self, CubeSearch};
use crate::solve::words::WordSearch;
use crate::solve::{Method, Model, Settings};
use crate::tables::{Cache, Entry, Size};
use crate::{Alg, Control, Error, Metric, Notation, Perm, Puzzle, Result, limits};

/// A sequence of moves, with its product and the notes from reading it.
#[deprecated(note = "use `Alg`")]
#[derive(Clone, Debug)]
pub struct Moves<'p> {
    alg: Alg,
    perm: Perm,
    notes: Vec<String>,
    puzzle: PhantomData<&'p Puzzle>,
}

impl Puzzle {
    /// Reads moves.
    #[deprecated(note = "use `read_alg`")]
    pub fn read_moves(&self, text: &str) -> Result<Moves<'_>> {
        self.reading(text).map(|reading| Moves::new(reading.alg, reading.notes))
    }
}

impl Moves<'_> {
    fn new(alg: Alg, notes: Vec<String>) -> Self {
        Self { perm: alg.perm(), alg, notes, puzzle: PhantomData }
    }

    /// The product of the moves.
    pub fn perm(&self) -> &Perm {
        &self.perm
    }

    /// What was assumed in reading them.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The number of single moves, with every bracket written out; at most `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.alg.len()
    }

    fn written_out(&self) -> Result<impl Iterator<Item = crate::Move>> {
        limits::within(self.count(), limits::WORD_LETTERS as u64, "moves written out")?;
        Ok(self.alg.moves())
    }

    /// The single moves as names with exponents, with every bracket written out.
    pub fn letters(&self) -> Result<Vec<(String, i64)>> {
        Ok(self.written_out()?.map(|one| (one.name().to_owned(), one.amount())).collect())
    }

    /// The single moves as text with their permutations, with every bracket written out.
    pub fn steps(&self) -> Result<impl Iterator<Item = (String, Perm)>> {
        Ok(self.written_out()?.map(|one| (one.to_string(), one.perm())))
    }
}

impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alg.fmt(f)
    }
}

/// A state that borrows its puzzle.
#[deprecated(note = "use `cubesift::State`")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State<'p> {
    /// The puzzle.
    pub puzzle: &'p Puzzle,
    /// The state in the frame of the puzzle's group.
    pub perm: Perm,
    /// The state as it is held.
    pub held: Perm,
    /// How it was written.
    pub notation: Notation,
    /// The moves, if it was written as moves.
    pub moves: Option<Moves<'p>>,
    /// One sentence for each thing that had to be assumed.
    pub notes: Vec<String>,
}

impl From<&State<'_>> for crate::State {
    fn from(state: &State<'_>) -> Self {
        let State { puzzle, perm, held, notation, moves, notes } = state.clone();
        let alg = moves.map(|moves| moves.alg);
        Self { puzzle: puzzle.clone(), perm, held, notation, alg, notes }
    }
}

impl State<'_> {
    /// The pieces of a 3x3x3, or the corners of a 2x2x2.
    pub fn cube(&self) -> Result<CubieCube> {
        crate::State::from(self).cube()
    }

    /// What was read, in standard notation.
    pub fn as_read(&self) -> String {
        crate::State::from(self).as_read()
    }
}

/// Reads states that borrow their puzzle.
#[deprecated(note = "use `cubesift::StateReader`")]
#[derive(Clone, Debug)]
pub struct StateReader<'p>(crate::StateReader, Option<&'p Puzzle>);

impl<'p> StateReader<'p> {
    /// A reader for `puzzle`. With none, 24 stickers are a 2x2x2 and all else is a 3x3x3.
    pub fn new(puzzle: Option<&'p Puzzle>) -> Self {
        Self(crate::StateReader::new(puzzle), puzzle)
    }

    /// The same reader, for this notation only.
    #[must_use]
    pub fn notation(self, notation: Option<Notation>) -> Self {
        Self(self.0.notation(notation), self.1)
    }

    /// The same reader, with the points of cycles counted from 0 if `zero_based` is set.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self(self.0.zero_based(zero_based), self.1)
    }

    /// The same reader, for showing what moves do.
    #[must_use]
    pub fn held_still(self) -> Self {
        Self(self.0.held_still(), self.1)
    }

    /// The state that `text` describes.
    pub fn read(&self, text: &str) -> Result<State<'p>, Fault> {
        let state = self.0.read(text)?;
        let moves = state.alg.clone().map(|alg| Moves::new(alg, state.notes_as_held()));
        let crate::State { puzzle, perm, held, notation, notes, .. } = state;
        let implied = if puzzle.cube_size() == Some(2) { Puzzle::pocket } else { Puzzle::rubik };
        Ok(State {
            puzzle: self.1.unwrap_or_else(|| implied()),
            perm,
            held,
            notation,
            moves,
            notes,
        })
    }
}

/// The settings of a [`Solver`]. Start from the default and set what you need.
#[deprecated(note = "use `Request` and `Engine`")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub method: Method,
    /// How a classic search stores the cube.
    pub model: Model,
    /// How lengths are counted.
    pub metric: Metric,
    /// Where two-phase may stop, and where the other searches give up.
    pub max_length: Option<usize>,
    /// The time to spend on one cube.
    pub time: Option<Duration>,
    /// The number of different solutions wanted; 1 by default.
    pub count: usize,
    /// Threads for one cube; 1 by default.
    pub threads: usize,
    /// Threads for building a table; all cores by default.
    pub build_threads: usize,
    /// The most that tables may take.
    pub memory: Option<Size>,
    /// Where large tables are kept. By default the disk is not touched.
    pub cache: Option<Cache>,
    /// Whether many cubes will follow, so that it pays to read all of a cached table at once.
    pub many: bool,
}

impl Default for Options {
    fn default() -> Self {
        let Settings { method, model, metric, max_length, time, count, threads, .. } =
            Settings::default();
        let build_threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (memory, cache, many) = Default::default();
        Self {
            method,
            model,
            metric,
            max_length,
            time,
            count,
            threads,
            build_threads,
            memory,
            cache,
            many,
        }
    }
}

impl Options {
    fn settings(&self) -> Settings {
        let Self { method, model, metric, max_length, time, memory, many, .. } = *self;
        let [threads, build_threads] =
            [self.threads, self.build_threads].map(|threads| threads.clamp(1, limits::THREADS));
        let (count, cache) = (self.count.max(1), self.cache.clone());
        Settings {
            turns: Turn::EVERY,
            method,
            model,
            metric,
            max_length,
            time,
            count,
            threads,
            build_threads,
            memory,
            cache,
            many,
        }
    }
}

/// Turns that solve a cube.
#[deprecated(note = "use `cubesift::Solution`")]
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
#[deprecated(note = "use `cubesift::Answer`")]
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

/// One search of the 3x3x3, which keeps its tables.
#[deprecated(note = "use `Engine`")]
pub struct Solver(CubeSearch, Settings);

impl Solver {
    /// Makes or loads the tables that it starts with.
    pub fn new(options: Options, control: &Control) -> Result<Self> {
        limits::within(options.count, limits::SOLUTIONS, "solutions")?;
        let settings = options.settings();
        Ok(Self(CubeSearch::new(&settings, control)?, settings))
    }

    /// Whether the solver would be faster after [`build_tables`].
    pub fn lacks_large_tables(&self) -> bool {
        self.0.lacks_large_tables()
    }

    /// Solves one cube. An impossible one is refused before any search.
    pub fn solve(&self, cube: &CubieCube, control: &Control) -> Result<Answer> {
        let crate::Answer { solutions, lower_bound, stopped, elapsed, nodes, .. } =
            self.0.solve(cube, None, &self.1, control)?;
        let solution = |crate::Solution { alg, length, optimal, .. }| Solution {
            turns: alg.turns().expect("the search turns faces"),
            length,
            optimal,
        };
        let solutions = solutions.into_iter().map(solution).collect();
        Ok(Answer { solutions, lower_bound, stopped, elapsed, nodes: nodes.unwrap_or(0) })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.1).finish_non_exhaustive()
    }
}

/// At most 20 turns that solve `cube`, and as few as possible if 9 are enough.
#[deprecated(note = "use `Engine::solve`")]
pub fn solve(cube: &CubieCube, control: &Control) -> Result<Solution> {
    let mut answer = Solver::new(Options::default(), control)?.solve(cube, control)?;
    answer.stopped.map_or_else(|| Ok(answer.solutions.remove(0)), Err)
}

/// Puts the large tables of a method in `cache`, unless they are there and intact.
#[deprecated(note = "use `Engine::build_tables`")]
pub fn build_tables(cache: &Cache, options: &Options, control: &Control) -> Result<Entry> {
    searches::build_tables(cache, &options.settings(), control)
}

/// Moves that undo a state. It prints as their names.
#[deprecated(note = "use `cubesift::Solution`")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WordSolution {
    /// The number of moves in the solver's metric.
    pub length: u64,
    /// Whether it is proven that no solution by the solver's moves is shorter.
    pub optimal: bool,
    /// The time taken, without set-up.
    pub elapsed: Duration,
    alg: Alg,
}

impl WordSolution {
    /// Each move with its name.
    pub fn steps(&self) -> impl Iterator<Item = (String, Perm)> + '_ {
        self.alg.moves().map(|one| (one.to_string(), one.perm()))
    }
}

impl fmt::Display for WordSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alg.fmt(f)
    }
}

/// Undoes states of one puzzle by words in some of its moves.
#[deprecated(note = "use `Engine`")]
#[derive(Clone, Debug)]
pub struct WordSolver(WordSearch);

impl WordSolver {
    /// A solver by the `moves` listed, such as `U D R2 L2 F2 B2`, or else by the generators.
    pub fn new(
        puzzle: &Puzzle,
        moves: Option<&str>,
        metric: Metric,
        effort: Effort,
    ) -> Result<Self> {
        WordSearch::new(puzzle, moves, metric, effort).map(Self)
    }

    /// The same solver, which keeps tables that are slow to build in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self(self.0.with_cache(Some(cache)))
    }

    /// Moves that undo `state`, shortened for about `time`.
    pub fn solve(&self, state: &State, time: Duration, control: &Control) -> Result<WordSolution> {
        let allowance = crate::group::factor::Allowance::new(Some(time));
        let mut answer = self.0.solve(&state.into(), None, allowance, control)?;
        let crate::Solution { alg, length, optimal, .. } = answer.solutions.remove(0);
        Ok(WordSolution { length: length as u64, optimal, elapsed: answer.elapsed, alg })
    }
}
