//! Shortest solutions with proof: iterative deepening from below, two-phase from above, until the
//! two meet.
//!
//! A sequence is a row of [axial moves](crate::cube::axial), and its *core* is all but the first
//! and the last. The cubes that one core makes with any first move about an axis `a` and any last
//! one about `b` are a double coset, and share a key. A table holds the keys of all short cores, so
//! one lookup rules out up to 225 sequences:
//!
//! ```text
//! search(cube, b, remaining):                     the solutions that end on the axis b
//!     if remaining == 0: yield the path so far, if cube is solved
//!     for a in the axes that may follow the last:
//!         for move in the moves about a:
//!             if the table says that key(a, cube, b) has no core of remaining - cost(move) - 1: skip
//!             search(cube·move, b, remaining - cost(move))
//!
//! for length in 0, 1, 2, ...:
//!     if search(cube, b, length) finds a path for some b: return it      no shorter one exists
//! ```
//!
//! The tuning changes these things:
//!
//! - A key also stands for the 48 images of its core and their inverses (`key.rs`).
//! - The table is a Bloom filter for each length (`layout.rs`), and is replaced by a
//!   larger one whenever that pays (`growth.rs`).
//! - Nodes are expanded in batches, so that the waits for memory overlap (`depth_first.rs`).
//! - Two-phase tries for a solution of each length before that is searched. The loop ends when
//!   `length` reaches the best one's, which spares its last and largest iteration.
//! - Threads share an iteration by its first moves, which the cube's own symmetries prune
//!   (`search.rs`).

mod build;
mod depth_first;
mod growth;
mod key;
mod layout;
mod moves;
mod packed;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::time::Duration;

use growth::GrowingTable;
use layout::{Layout, sizes};
use moves::Moves;
use search::Iteration;
use table::{PruneTable, WORTH_CACHING};

use super::best::BestSolutions;
use super::two_phase::{SmallTwoPhase, StoppingRule, default_length};
use crate::cube::symmetry::Symmetry;
use crate::cube::{CubieCube, Metric, Turn};
use crate::solve::found::Found;
use crate::solve::options::Settings;
use crate::tables::{Cache, Entry, Size};
use crate::{Control, Error, ErrorKind, Progress, Result};

/// The lookups that take as long as one batch of two-phase's.
const LOOKUPS_A_BATCH: f64 = 250.0;
/// Two-phase may take this part of the time of the iteration that it may spare.
const TWO_PHASE_SHARE: f64 = 1.0 / 8.0;
/// The batches in which two-phase solves most cubes in its usual length.
const USUAL_BATCHES: u64 = 2000;
/// What `tables build` makes if it is told no size.
const USUAL_SIZE: Size = Size(100 << 20);

pub struct Optimal {
    moves: Moves,
    table: GrowingTable,
}

impl Optimal {
    pub fn new(metric: Metric) -> Self {
        let moves = Moves::new(metric);
        Self { table: GrowingTable::new(metric, &moves), moves }
    }

    /// The solutions, and the time that went to a table of the cache rather than to the search. A
    /// `known` solution is the first upper bound.
    pub fn solve(
        &self,
        cube: &CubieCube,
        known: Option<Vec<Turn>>,
        settings: &Settings,
        control: &Control,
    ) -> Result<(Found, Duration)> {
        let found =
            Found { solutions: Vec::from_iter(known), lower_bound: 0, stopped: None, nodes: 0 };
        let (symmetries, start) = (Symmetry::fixing(cube), control.now());
        let loading = Duration::ZERO;
        let mut search = Deepening {
            solver: self,
            cube,
            symmetries,
            settings,
            control,
            start,
            loading,
            found,
            has_quick_solution: false,
        };
        let outcome = search.run();
        control.report(Progress::Finished);
        match outcome {
            Err(error) if error.kind() == ErrorKind::Io => return Err(error),
            outcome => search.found.stopped = outcome.err(),
        }
        if let Some(longest) = settings.max_length.filter(|&most| search.found.lower_bound > most) {
            return Err(Found::none_within(longest));
        }
        search.have_a_solution()?;
        Ok((search.found, search.loading))
    }
}

/// The search for one cube.
struct Deepening<'a> {
    solver: &'a Optimal,
    cube: &'a CubieCube,
    /// Those that leave the cube as it is, as a mask.
    symmetries: u64,
    settings: &'a Settings,
    control: &'a Control,
    start: Duration,
    loading: Duration,
    found: Found,
    /// Whether two-phase has had its first try.
    has_quick_solution: bool,
}

impl Deepening<'_> {
    /// Raises the lower bound and lowers the upper one until they meet.
    fn run(&mut self) -> Result<()> {
        let Settings { metric, max_length, count, .. } = *self.settings;
        if *self.cube == CubieCube::SOLVED {
            self.found.solutions = vec![Vec::new()];
            return Ok(());
        }
        // Each quarter turn changes the corners' sign.
        let step = if metric == Metric::Quarter { 2 } else { 1 };
        self.found.lower_bound = if self.cube.is_odd() { 1 } else { step };
        while max_length.is_none_or(|longest| self.found.lower_bound <= longest) {
            let length = self.found.lower_bound;
            if (count == 1 && self.upper_bound() == Some(length)) || self.iterate(length)? {
                break;
            }
            self.found.lower_bound += step;
        }
        Ok(())
    }

    fn upper_bound(&self) -> Option<usize> {
        self.found.solutions.first().map(|turns| self.settings.metric.length(turns))
    }

    /// The control with the time limit, of which the loading takes nothing.
    fn timed(&self) -> Control {
        let allowed = |time| self.control.with_time_limit_from(self.start + self.loading, time);
        self.settings.time.map_or_else(|| self.control.clone(), allowed)
    }

    /// Looks for the solutions of `length`, and tells whether there are any.
    fn iterate(&mut self, length: usize) -> Result<bool> {
        let Self { solver: Optimal { moves, table }, cube, symmetries, settings, .. } = *self;
        let Settings { metric, count, threads, .. } = *settings;
        // A search for one solution ends early where there are many.
        let lookups = |layout: &Layout| {
            let solutions = if count == 1 { layout.solutions(length) } else { 0.0 };
            layout.lookups(length) / (1.0 + solutions) / f64::from(symmetries.count_ones())
        };
        while let Some(successor) = table.successor(lookups, settings, self.control) {
            if successor.layout.size >= WORTH_CACHING {
                self.have_a_solution()?;
            }
            let start = self.control.now();
            if successor.is_provided {
                table.install(successor, moves, settings, self.control)?;
                self.loading += self.control.since(start);
            } else {
                table.install(successor, moves, settings, &self.timed())?;
            }
        }
        let (table, control) = (&*table.take(lookups, settings), &self.timed());
        self.try_two_phase(length, lookups(&table.layout), control)?;

        let best = BestSolutions::new(metric, count, length, Some(length));
        self.found.solutions.iter().for_each(|turns| best.offer(turns.clone()));
        let upper = self.upper_bound().map(|upper| format!(", at most {upper}"));
        let task = &format!("at least {length} moves{}", upper.unwrap_or_default());
        control.report(Progress::Finished);
        let iteration =
            Iteration { table, moves, cube, symmetries, length, best: &best, control, task };
        let outcome = if best.is_satisfied() { Ok(()) } else { iteration.run(threads) };
        self.found.nodes += best.nodes();
        let shortest = best.into_solutions();
        let is_found = !shortest.is_empty();
        if is_found {
            self.found.solutions = shortest;
        }
        outcome.map(|()| is_found)
    }

    /// Makes sure of a fairly short answer, for a search that is stopped.
    fn have_a_solution(&mut self) -> Result<()> {
        let is_proven = self.upper_bound() == Some(self.found.lower_bound);
        if is_proven || std::mem::replace(&mut self.has_quick_solution, true) {
            return Ok(());
        }
        let (metric, control) = (self.settings.metric, &Control::new());
        let usual = StoppingRule::at(default_length(metric, Turn::EVERY));
        let rule = StoppingRule { batches: USUAL_BATCHES, ..usual };
        let quick =
            SmallTwoPhase::new(metric, control)?.search(self.cube, rule, control)?.solutions;
        if self.upper_bound().is_none_or(|known| metric.length(&quick[0]) < known) {
            self.found.solutions = quick;
        }
        Ok(())
    }

    /// Lets two-phase look for a solution of `length`, with a small part of the work of so many
    /// `lookups`. That often spares them all.
    fn try_two_phase(&mut self, length: usize, lookups: f64, control: &Control) -> Result<()> {
        let Settings { metric, threads, .. } = *self.settings;
        let batches = (lookups * TWO_PHASE_SHARE / LOOKUPS_A_BATCH) as u64;
        if batches < USUAL_BATCHES {
            return control.check();
        }
        self.have_a_solution()?;
        if let Some(upper) = self.upper_bound().filter(|&upper| upper > length) {
            let longest = (upper - 1).min(default_length(metric, Turn::EVERY));
            let rule = StoppingRule { threads, batches, ..StoppingRule::at(length) };
            let two_phase = SmallTwoPhase::new(metric, control)?;
            let attempt = two_phase.within(self.cube, longest, rule, control)?;
            self.found.nodes += attempt.nodes;
            if !attempt.solutions.is_empty() {
                self.found.solutions = attempt.solutions;
            }
        }
        control.check()
    }
}

/// Puts the largest table that takes at most `settings.memory` in the cache.
pub fn build(cache: &Cache, settings: &Settings, control: &Control) -> Result<Entry> {
    let Settings { metric, memory, build_threads, .. } = *settings;
    let mut offered = sizes().filter(|&size| size >= WORTH_CACHING).peekable();
    let smallest = *offered.peek().expect("there are sizes");
    let size = offered.take_while(|&size| size <= memory.unwrap_or(USUAL_SIZE)).last();
    let size = size.ok_or_else(|| Error::limit(format!("the smallest table takes {smallest}")))?;
    let moves = Moves::new(metric);
    PruneTable::ensure_cached(
        &Layout::new(size, metric, &moves),
        &moves,
        cache,
        build_threads,
        control,
    )
}
