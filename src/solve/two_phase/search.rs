//! Kociemba's algorithm: the order of the passes, and what they prove. Start reading here.
//!
//! Phase 1 takes the cube into H = ⟨U, D, R2, L2, F2, B2⟩, and phase 2 solves it by the turns of H.
//! Each phase is a depth-first search for the paths of one exact length, cut short by a table:
//!
//! ```text
//! paths(phase, state, remaining):
//!     if phase.prune_table says that state needs more than `remaining` turns: return
//!     if remaining == 0: yield the path so far
//!     else for turn in phase.turns: paths(phase, state·turn, remaining - 1)
//!
//! upper_bound = ∞
//! for depth in 0, 1, 2, ... while depth < upper_bound:
//!     for A in paths(phase 1, cube, depth):
//!         for length in 0, 1, 2, ... while depth + length < upper_bound:
//!             if paths(phase 2, cube·A, length) yields some B:
//!                 best = A·B; upper_bound = depth + length
//!                 if that is short enough: return best
//!     lower_bound = depth + 1
//! ```
//!
//! Every solution is some `A` followed by some `B`, which may be empty. So a finished depth rules
//! out all better solutions up to its length, and if the loop ends, `best` is a shortest one.
//!
//! The tuning changes these things:
//!
//! - Each depth has several [passes](Pass): one for each of six [views](View) of the cube, and for
//!   each number of pre-moves. One without pre-moves gives the lower bound; the others only give
//!   more chances of a short phase 2.
//! - Phase 2 is tried only a few turns past the radius of its table. The lower bound allows for
//!   what that skips, and a second round without the limit follows if a proof is still wanted.
//! - A pruning table is a Bloom filter for each distance, and tells which turns are worth trying
//!   (`filter.rs`).
//! - `paths` works on a batch of nodes at a time (`depth_first.rs`), and phase 2 on a batch of
//!   phase 1's results (`phase2_search.rs`), so that the waits for memory overlap.
//! - With five faces the tables are those of six. They only allow more than they need to.
//! - Threads share a pass by its first turns, and the cube's own symmetries prune those
//!   (`phase1_search.rs`).

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use itertools::{Itertools, chain, iproduct};

use super::pass::Pass;
use super::phase1_search::Worker;
use super::tables::{MAX_DEPTH, PHASE1, Tables};
use super::tuning::{Tuning, default_length};
use super::view::{View, use_symmetry};
use crate::cube::{CubieCube, Metric, Turn};
use crate::solve::best::BestSolutions;
use crate::solve::found::Found;
use crate::{Control, ErrorKind, Progress, Result};

/// When to stop.
#[derive(Clone, Copy)]
pub struct StoppingRule {
    /// Different solutions wanted.
    pub count: usize,
    /// A length that is short enough.
    pub enough: Option<usize>,
    pub time: Option<Duration>,
    pub threads: usize,
    /// The greatest depth of a pass.
    pub max_depth: usize,
    /// The most batches of nodes. Unlike a time, this ends a search at the same place in each run.
    pub batches: u64,
}

impl StoppingRule {
    /// One solution of at most `length`, on one thread, however long that takes.
    pub fn at(length: usize) -> Self {
        let (max_depth, batches) = (usize::MAX, u64::MAX);
        Self { count: 1, enough: Some(length), time: None, threads: 1, max_depth, batches }
    }
}

/// Solves `cube` by the `turns` of six faces or of five, which are a mask. A limit or an
/// interruption gives the best that was found; only damage to the tables is an error.
pub fn search(
    cube: &CubieCube,
    turns: u32,
    tables: &Tables,
    rule: StoppingRule,
    control: &Control,
) -> Result<Found> {
    let timed = rule.time.map(|time| control.with_time_limit(time));
    let metric = tables.metric;
    let mut search = TwoPhaseSearch::new(cube, turns, tables);
    let mut found = search.shortest(
        Tuning::of(metric).always_shortest.max(tables.prune_tables[0].radius + 2),
        rule.count,
        control,
    )?;
    if found.solutions.len() == rule.count {
        return Ok(found);
    }

    // Longer solutions are worth noting on the way only if the search may be cut short.
    let longest = rule.enough.filter(|&enough| enough >= default_length(metric, turns));
    let best = BestSolutions::new(
        metric,
        rule.count,
        longest.unwrap_or(MAX_DEPTH).min(MAX_DEPTH),
        rule.enough,
    );
    found.solutions.into_iter().for_each(|turns| best.offer(turns));
    best.add_nodes(found.nodes);
    found = search.improve(best, found.lower_bound, rule, timed.as_ref().unwrap_or(control))?;
    if found.solutions.is_empty() {
        // With five faces, the tables of half turns reach a first solution far sooner than axial ones.
        if metric == Metric::Axial && turns != Turn::EVERY {
            search =
                TwoPhaseSearch::new(cube, turns, Tables::small(Metric::Half, &Control::new())?);
        }
        let any = BestSolutions::new(search.tables.metric, 1, MAX_DEPTH, Some(MAX_DEPTH));
        let rule = StoppingRule { threads: rule.threads, ..StoppingRule::at(MAX_DEPTH) };
        found.solutions = search.improve(any, 0, rule, &Control::new())?.solutions;
    }
    Ok(found)
}

pub struct TwoPhaseSearch<'a> {
    tables: &'a Tables,
    views: Vec<View>,
    turns: u32,
    odd: bool,
    worker: Worker<'a>,
}

impl<'a> TwoPhaseSearch<'a> {
    pub fn new(cube: &CubieCube, turns: u32, tables: &'a Tables) -> Self {
        let (worker, radius) = (Worker::new(tables), tables.prune_tables[0].radius);
        let views =
            View::all(cube, turns, |cube| worker.dfs.lower_bound(PHASE1.coset(cube), radius));
        Self { tables, views, turns, odd: cube.is_odd(), worker }
    }

    /// The shortest solutions of at most `longest` moves. Every solution is a phase 1 followed by a
    /// phase 2, so any view would see them all.
    pub fn shortest(&mut self, longest: usize, count: usize, control: &Control) -> Result<Found> {
        let Self { tables, odd, .. } = *self;
        let (best, stop) =
            (BestSolutions::new(tables.metric, count, longest, None), OnceLock::new());
        // The further from H, the fewer paths lead into it.
        let farthest = self.views.iter().max_by_key(|view| view.distance).expect("there are views");
        let (least, axes) =
            (farthest.distance, self.views.iter().filter(|view| view.is_far_forwards()));
        // A solution's last move lies in the H of its axis, so three views spare the longest passes.
        let (views, spared) = match axes.collect_array::<3>() {
            Some(three) => (three.to_vec(), 1),
            None => (vec![farthest], 0),
        };
        for depth in (0..).take_while(|&depth| depth + spared < best.upper_bound()) {
            for &view in views.iter().filter(|view| view.distance <= depth) {
                Pass {
                    tables,
                    view,
                    best: &best,
                    control,
                    stop: &stop,
                    batches: &AtomicU64::new(u64::MAX),
                    odd,
                    depth,
                    premoves: 0,
                    max_phase2: longest,
                }
                .run(&mut self.worker, 1);
            }
        }
        tables.intact()?;
        let proven = if stop.get().is_some() { least } else { best.upper_bound() };
        Ok(Found {
            nodes: best.nodes(),
            lower_bound: proven,
            solutions: best.into_solutions(),
            stopped: stop.into_inner(),
        })
    }

    /// Deepens until `best` is satisfied, nothing better exists, or `control` ends it.
    pub fn improve(
        &mut self,
        best: BestSolutions,
        mut lower_bound: usize,
        rule: StoppingRule,
        control: &Control,
    ) -> Result<Found> {
        let Self { tables, odd, .. } = *self;
        let [first, second] = tables.prune_tables.each_ref().map(|prune_table| prune_table.radius);
        // From here a depth takes milliseconds, which pays for threads and a look for symmetry.
        let deep = first + 4;
        let Tuning { shortest_phase1, past_radius, longest_phase, .. } = *Tuning::of(tables.metric);
        // A longer one is only tried for a proof.
        let max_phase2 = second + past_radius;
        let (stop, batches) = (OnceLock::new(), AtomicU64::new(rule.batches));
        'search: for limited in [true, false] {
            if !limited && lower_bound > rule.max_depth {
                break;
            }
            let mut skipped = [usize::MAX; 6];
            for depth in (0..=longest_phase).take_while(|&depth| depth < best.upper_bound()) {
                if depth > rule.max_depth {
                    break;
                }
                let max_phase2 = if limited {
                    max_phase2
                } else {
                    rule.max_depth.saturating_sub(depth).min(longest_phase)
                };
                if depth == deep && rule.count == 1 && self.turns == Turn::EVERY {
                    use_symmetry(&mut self.views);
                    skipped = [skipped.into_iter().min().unwrap_or(0); 6];
                }
                if depth > deep {
                    let task = format!("searching: no solution has fewer than {lower_bound} moves");
                    control.report(Progress::Step { task: &task, done: 0, total: 0 });
                }
                let threads = if depth >= deep { rule.threads } else { 1 };
                let plain = |view| (0, view);
                let premoved =
                    iproduct!(1..=depth.saturating_sub(shortest_phase1), 0..self.views.len());
                // One plain pass is the depth's proof. The others come last, because a path
                // with pre-moves gives twice the candidates for the same work.
                for (premoves, number) in
                    chain!([plain(0)], premoved, (1..self.views.len()).map(plain))
                {
                    let view = &self.views[number];
                    if number > 0 && view.is_too_near_subgroup(depth) {
                        continue;
                    }
                    let pass = Pass {
                        tables,
                        view,
                        best: &best,
                        control,
                        stop: &stop,
                        batches: &batches,
                        odd,
                        depth,
                        premoves,
                        max_phase2,
                    };
                    skipped[number] = pass.run(&mut self.worker, threads).min(skipped[number]);
                    if pass.should_continue().is_break() {
                        break 'search;
                    }
                    if premoves == 0 {
                        lower_bound = lower_bound.max((depth + 1).min(skipped[number]));
                    }
                    // If the length asked for is impossible, the usual one will do.
                    let hopeless = rule.enough.is_some_and(|enough| lower_bound > enough)
                        && best.upper_bound() <= default_length(tables.metric, self.turns);
                    if lower_bound >= best.upper_bound() || hopeless {
                        break 'search;
                    }
                }
            }
        }
        tables.intact()?;
        let stopped = stop
            .into_inner()
            .filter(|error| !best.is_satisfied() || error.kind() == ErrorKind::Interrupted);
        Ok(Found {
            nodes: best.nodes(),
            lower_bound: lower_bound.min(best.upper_bound()),
            solutions: best.into_solutions(),
            stopped,
        })
    }
}
