//! Shortest solutions with proof: iterative deepening from below, two-phase from above, until the
//! two meet.
//!
//! The plain algorithm is IDA*. A pruning table knows a part of the cube, and how many turns that
//! part alone needs:
//!
//! ```text
//! search(cube, remaining):
//!     if the table says that cube needs more than `remaining` turns: return none
//!     if remaining == 0: return the path so far, if cube is solved
//!     for turn in the turns that may follow the last: search(cube·turn, remaining - 1)
//!
//! for length in 0, 1, 2, ...:
//!     if search(cube, length) finds a path: return it      no shorter one exists
//! ```
//!
//! The tuning changes these things:
//!
//! - Two-phase gives a solution first, and tries for one of each length before that is searched.
//!   The loop ends when `length` reaches the best one's, which spares its last and largest
//!   iteration.
//! - An entry of the table is one bit: whether the distance is within a radius (`table.rs`). It is
//!   asked in six views, along three axes for the cube and for its inverse (`packed.rs`).
//! - An answer that leaves no turn to spare forbids an axis at one end of the solution
//!   (`prune.rs`), and a path grows at the end that has fewer turns left (`depth_first.rs`).
//! - Nodes are expanded in batches, so that the waits for memory overlap (`prune.rs`).
//! - With five turns to go, a filter of whole cubes decides (`endgame.rs`), and two-phase supplies
//!   those turns.
//! - Threads share an iteration by its first turns, which the cube's own symmetries prune
//!   (`search.rs`).

mod build;
mod columns;
mod coordinate;
mod depth_first;
mod endgame;
mod packed;
mod prune;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use coordinate::Resolution;
use search::Iteration;
use table::{PruneTable, RESOLUTIONS};

use super::best::BestSolutions;
use super::two_phase::{SmallTwoPhase, StoppingRule, default_length};
use crate::cube::{CubieCube, Metric};
use crate::solve::found::Found;
use crate::solve::options::Settings;
use crate::tables::{Cache, Entry, Size, ensure_available};
use crate::{Control, Error, ErrorKind, Progress, Result};

/// Two-phase proves this many moves within milliseconds, so a near cube needs no table.
const WITHOUT_TABLE: usize = 9;
/// Before each iteration, two-phase looks for a solution of its length with a phase 1 this much
/// shorter. That costs a small part of the iteration, and often spares all of it.
const HEAD_START: usize = 5;

pub struct Optimal {
    two_phase: SmallTwoPhase,
    /// `None` where two-phase must do the whole proof.
    resolution: Option<Resolution>,
    table: OnceLock<PruneTable>,
    loading: Mutex<()>,
}

impl Optimal {
    pub fn new(settings: &Settings, control: &Control) -> Result<Self> {
        let cached = |resolution: &&Resolution| {
            settings.cache.as_ref().is_some_and(|cache| cache.has(&resolution.key()))
        };
        let fits =
            |resolution: &&Resolution| settings.memory.is_none_or(|most| resolution.size() <= most);
        let allowed = |resolution: &&Resolution| {
            settings.memory.is_some() || cached(resolution) || **resolution == RESOLUTIONS[0]
        };
        let mut candidates = RESOLUTIONS.iter().rev().filter(fits).filter(allowed);
        let needed = |resolution: &Resolution| match cached(&resolution) {
            true => resolution.size(),
            false => resolution.size_in_building(),
        };
        let available = |resolution: &&Resolution| match ensure_available(needed(resolution).0) {
            Ok(()) => true,
            Err(error) => {
                control.report(Progress::Note(&format!("{error}, so a smaller table serves")));
                false
            }
        };
        let resolution = (settings.metric == Metric::Half)
            .then(|| candidates.find(available).copied())
            .flatten();
        let two_phase = SmallTwoPhase::new(settings.metric, control)?;
        Ok(Self { two_phase, resolution, table: OnceLock::new(), loading: Mutex::new(()) })
    }

    /// The table, loaded or built for the first cube that needs it.
    fn table(
        &self,
        resolution: Resolution,
        settings: &Settings,
        control: &Control,
    ) -> Result<&PruneTable> {
        let _loading = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table = PruneTable::obtain(
            resolution,
            settings.cache.as_ref(),
            settings.build_threads,
            control,
        )?;
        LazyLock::force(&endgame::ENDGAME);
        Ok(self.table.get_or_init(|| table))
    }

    /// The solutions, and the time that went to the table rather than to the search.
    pub fn solve(
        &self,
        cube: &CubieCube,
        settings: &Settings,
        control: &Control,
    ) -> Result<(Found, Duration)> {
        let Settings { count, threads, time, metric, .. } = *settings;
        let longest = settings.max_length.unwrap_or(usize::MAX);
        let rule = StoppingRule { count: 1, enough: None, time, threads, max_depth: longest };
        let first = match self.resolution {
            Some(_) => {
                StoppingRule { enough: Some(default_length(metric)), max_depth: usize::MAX, ..rule }
            }
            None => rule,
        };
        let mut found = self.two_phase.search(cube, first, control)?;
        let upper = |found: &Found| metric.length(&found.solutions[0]);
        let settled = |found: &Found| {
            found.lower_bound > longest || (found.lower_bound >= upper(found) && count == 1)
        };

        let mut loading = Duration::ZERO;
        if found.stopped.is_none() && !settled(&found) {
            match self.resolution.filter(|_| upper(&found) > WITHOUT_TABLE) {
                None => {
                    found = self.two_phase.all_of_length(
                        cube,
                        found,
                        StoppingRule { count, ..rule },
                        control,
                    )?
                }
                Some(resolution) => {
                    let start = control.now();
                    let table = self.table(resolution, settings, control);
                    loading = control.since(start);
                    let control =
                        time.map_or_else(|| control.clone(), |time| control.with_time_limit(time));
                    let deepen = |table| self.deepen(cube, table, &mut found, settings, &control);
                    match table.and_then(deepen) {
                        Err(error) if error.kind() == ErrorKind::Io => return Err(error),
                        outcome => found.stopped = outcome.err(),
                    }
                }
            }
        }
        control.report(Progress::Finished);
        if found.lower_bound > longest {
            return Err(Found::none_within(longest));
        }
        Ok((found, loading))
    }

    /// Raises the lower bound and lowers the upper one until they meet.
    fn deepen(
        &self,
        cube: &CubieCube,
        table: &PruneTable,
        found: &mut Found,
        settings: &Settings,
        control: &Control,
    ) -> Result<()> {
        let Settings { count, threads, .. } = *settings;
        found.lower_bound = found.lower_bound.min(found.solutions[0].len());
        while settings.max_length.is_none_or(|longest| found.lower_bound <= longest) {
            let length = found.lower_bound;
            if length < found.solutions[0].len() && length > WITHOUT_TABLE + HEAD_START {
                let rule = StoppingRule {
                    count: 1,
                    enough: Some(length),
                    time: None,
                    threads,
                    max_depth: length - HEAD_START,
                };
                let attempt = self.two_phase.search(cube, rule, control)?;
                found.nodes += attempt.nodes;
                if attempt.solutions[0].len() < found.solutions[0].len() {
                    found.solutions = attempt.solutions;
                }
            }
            let upper = found.solutions[0].len();
            let best = BestSolutions::new(Metric::Half, count, length, Some(length));
            found.solutions.iter().for_each(|turns| best.offer(turns.clone()));
            let task = format!("at least {length} moves, at most {upper}");
            control.report(Progress::Finished);
            let iteration = Iteration {
                table,
                two_phase: &self.two_phase,
                cube,
                length,
                count,
                best: &best,
                control,
                task: &task,
            };
            let outcome = if best.is_satisfied() { Ok(()) } else { iteration.run(threads) };
            found.nodes += best.nodes();
            let shortest = best.into_solutions();
            if !shortest.is_empty() {
                found.solutions = shortest;
                return outcome;
            }
            outcome?;
            found.lower_bound += 1;
        }
        Ok(())
    }
}

/// Puts the largest table that takes at most `settings.memory` in the cache: the smallest, if no
/// size is given.
pub fn build(cache: &Cache, settings: &Settings, control: &Control) -> Result<Entry> {
    if settings.metric != Metric::Half {
        let help = "in quarter turns it runs on the two-phase filters, and needs no table";
        return Err(Error::syntax("the optimal search has tables only for half turns").help(help));
    }
    let smallest: Size = RESOLUTIONS[0].size();
    let fitting = RESOLUTIONS
        .iter()
        .rfind(|resolution| resolution.size() <= settings.memory.unwrap_or(smallest));
    let resolution =
        fitting.ok_or_else(|| Error::limit(format!("the smallest table takes {smallest}")))?;
    PruneTable::ensure_cached(*resolution, cache, settings.build_threads, control)
}
