//! Shortest solutions with proof: iterative deepening from below, two-phase from above, until the
//! two meet. `docs/solving.md` tells the method.

mod build;
mod columns;
mod coordinate;
mod endgame;
mod packed;
mod search;
mod sieve;
mod table;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use coordinate::Detail;
use search::Iteration;
use table::{DETAILS, Pruning};

use super::best::Best;
use super::two_phase::{Goal, Guide, default_length};
use super::{Found, Options};
use crate::cube::{CubieCube, Metric};
use crate::tables::{Cache, Entry, Size, ensure_available};
use crate::{Control, Error, ErrorKind, Progress, Result};

/// Two-phase proves this many moves within milliseconds, so a near cube needs no table.
const WITHOUT_TABLE: usize = 9;
/// Before each iteration, two-phase looks for a solution of its length with a phase 1 this much
/// shorter. That costs a small part of the iteration, and often spares all of it.
const HEAD_START: usize = 5;

pub struct Optimal {
    guide: Guide,
    /// `None` where two-phase must do the whole proof.
    detail: Option<Detail>,
    table: OnceLock<Pruning>,
    loading: Mutex<()>,
}

impl Optimal {
    pub fn new(options: &Options, control: &Control) -> Result<Self> {
        let cached =
            |detail: &&Detail| options.cache.as_ref().is_some_and(|cache| cache.has(&detail.key()));
        let fits = |detail: &&Detail| options.memory.is_none_or(|most| detail.size() <= most);
        let allowed =
            |detail: &&Detail| options.memory.is_some() || cached(detail) || **detail == DETAILS[0];
        let mut candidates = DETAILS.iter().rev().filter(fits).filter(allowed);
        let needed = |detail: &Detail| match cached(&detail) {
            true => detail.size(),
            false => detail.size_in_building(),
        };
        let available = |detail: &&Detail| match ensure_available(needed(detail).0) {
            Ok(()) => true,
            Err(error) => {
                control.report(Progress::Note(&format!("{error}, so a smaller table serves")));
                false
            }
        };
        let detail =
            (options.metric == Metric::Half).then(|| candidates.find(available).copied()).flatten();
        let guide = Guide::new(options.metric, control)?;
        Ok(Self { guide, detail, table: OnceLock::new(), loading: Mutex::new(()) })
    }

    /// The table, loaded or built for the first cube that needs it.
    fn table(&self, detail: Detail, options: &Options, control: &Control) -> Result<&Pruning> {
        let _loading = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table =
            Pruning::obtain(detail, options.cache.as_ref(), options.build_threads, control)?;
        LazyLock::force(&endgame::ENDGAME);
        Ok(self.table.get_or_init(|| table))
    }

    /// The solutions, and the time that went to the table rather than to the search.
    pub fn solve(
        &self,
        cube: &CubieCube,
        options: &Options,
        control: &Control,
    ) -> Result<(Found, Duration)> {
        let Options { count, threads, time, metric, .. } = *options;
        let longest = options.max_length.unwrap_or(usize::MAX);
        let goal = Goal { count: 1, enough: None, time, threads, deepest: longest };
        let first = match self.detail {
            Some(_) => Goal { enough: Some(default_length(metric)), deepest: usize::MAX, ..goal },
            None => goal,
        };
        let mut found = self.guide.search(cube, first, control)?;
        let upper = |found: &Found| metric.length(&found.solutions[0]);
        let settled = |found: &Found| {
            found.lower_bound > longest || (found.lower_bound >= upper(found) && count == 1)
        };

        let mut loading = Duration::ZERO;
        if found.stopped.is_none() && !settled(&found) {
            match self.detail.filter(|_| upper(&found) > WITHOUT_TABLE) {
                None => {
                    found =
                        self.guide.all_of_length(cube, found, Goal { count, ..goal }, control)?
                }
                Some(detail) => {
                    let start = control.now();
                    let table = self.table(detail, options, control);
                    loading = control.since(start);
                    let control =
                        time.map_or_else(|| control.clone(), |time| control.with_time_limit(time));
                    let deepen = |table| self.deepen(cube, table, &mut found, options, &control);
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
        table: &Pruning,
        found: &mut Found,
        options: &Options,
        control: &Control,
    ) -> Result<()> {
        let Options { count, threads, .. } = *options;
        found.lower_bound = found.lower_bound.min(found.solutions[0].len());
        while options.max_length.is_none_or(|longest| found.lower_bound <= longest) {
            let length = found.lower_bound;
            if length < found.solutions[0].len() && length > WITHOUT_TABLE + HEAD_START {
                let goal = Goal {
                    count: 1,
                    enough: Some(length),
                    time: None,
                    threads,
                    deepest: length - HEAD_START,
                };
                let attempt = self.guide.search(cube, goal, control)?;
                found.nodes += attempt.nodes;
                if attempt.solutions[0].len() < found.solutions[0].len() {
                    found.solutions = attempt.solutions;
                }
            }
            let upper = found.solutions[0].len();
            let best = Best::new(Metric::Half, count, length, Some(length));
            found.solutions.iter().for_each(|turns| best.offer(turns.clone()));
            let task = format!("at least {length} moves, at most {upper}");
            control.report(Progress::Finished);
            let iteration = Iteration {
                table,
                guide: &self.guide,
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

/// Puts the largest table that takes at most `options.memory` in the cache: the smallest, if no
/// size is given.
pub fn build(cache: &Cache, options: &Options, control: &Control) -> Result<Entry> {
    if options.metric != Metric::Half {
        let help = "in quarter turns it runs on the two-phase filters, and needs no table";
        return Err(Error::syntax("the optimal search has tables only for half turns").help(help));
    }
    let smallest: Size = DETAILS[0].size();
    let fitting =
        DETAILS.iter().rfind(|detail| detail.size() <= options.memory.unwrap_or(smallest));
    let detail =
        fitting.ok_or_else(|| Error::limit(format!("the smallest table takes {smallest}")))?;
    Pruning::ensure_cached(*detail, cache, options.build_threads, control)
}
