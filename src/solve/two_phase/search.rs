//! The order of the sweeps, and what they prove.

use std::sync::OnceLock;
use std::time::Duration;

use itertools::{chain, iproduct};

use super::pass::Sweep;
use super::phase1_search::Worker;
use super::tables::{DEEPEST, PHASE1, Tables};
use super::view::{View, use_symmetry};
use crate::cube::{CubieCube, Metric};
use crate::solve::Found;
use crate::solve::best::Best;
use crate::solve::path::Path;
use crate::{Control, ErrorKind, Progress, Result};

/// A cube this near to solved always gets a shortest solution.
const ALWAYS_SHORTEST: usize = 9;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Goal {
    /// Different solutions wanted.
    pub count: usize,
    /// A length that is short enough.
    pub enough: Option<usize>,
    pub time: Option<Duration>,
    pub threads: usize,
    /// The last level to sweep.
    pub deepest: usize,
}

/// The length that nearly every cube reaches at once.
pub fn default_length(metric: Metric) -> usize {
    match metric {
        Metric::Half => 20,
        Metric::Quarter => 28,
    }
}

/// Solves `cube`. A limit or an interruption gives the best that was found; only damage to the
/// tables is an error.
pub fn search(cube: &CubieCube, tables: &Tables, goal: Goal, control: &Control) -> Result<Found> {
    let timed = goal.time.map(|time| control.with_time_limit(time));
    let metric = tables.metric;
    let mut search = Search::new(cube, tables);
    let mut found =
        search.shortest(ALWAYS_SHORTEST.max(tables.balls[0].radius + 2), goal.count, control)?;
    if found.solutions.len() == goal.count {
        return Ok(found);
    }

    // Longer solutions are worth noting on the way only if the search may end before its goal.
    let longest = goal.enough.filter(|&enough| enough >= default_length(metric));
    let best = Best::new(metric, goal.count, longest.unwrap_or(DEEPEST).min(DEEPEST), goal.enough);
    found.solutions.into_iter().for_each(|turns| best.offer(turns));
    best.add_nodes(found.nodes);
    found = search.improve(best, found.lower_bound, goal, timed.as_ref().unwrap_or(control))?;
    if found.solutions.is_empty() {
        let any = Best::new(metric, 1, DEEPEST, Some(DEEPEST));
        found.solutions = search
            .improve(any, 0, Goal { count: 1, deepest: usize::MAX, ..goal }, &Control::new())?
            .solutions;
    }
    Ok(found)
}

/// `found`, whose solution is a shortest one, with as many others of that length as are wanted.
pub fn all_of_length(
    cube: &CubieCube,
    tables: &Tables,
    found: Found,
    goal: Goal,
    control: &Control,
) -> Result<Found> {
    let length = tables.metric.length(&found.solutions[0]);
    let control = goal.time.map_or_else(|| control.clone(), |time| control.with_time_limit(time));
    let mut all = Search::new(cube, tables).shortest(length, goal.count, &control)?;
    if all.solutions.is_empty() {
        all.solutions = found.solutions;
    }
    Ok(Found { lower_bound: length, ..all })
}

pub struct Search<'a> {
    tables: &'a Tables,
    views: Vec<View>,
    odd: bool,
    worker: Worker<'a>,
}

impl<'a> Search<'a> {
    pub fn new(cube: &CubieCube, tables: &'a Tables) -> Self {
        let (worker, radius) = (Worker::new(tables), tables.balls[0].radius);
        let views =
            View::all(cube, |cube| worker.walker.least_distance(PHASE1.coset(cube), radius));
        Self { tables, views, odd: cube.is_odd(), worker }
    }

    /// The shortest solutions of at most `longest` moves. Every solution is a phase 1 followed by a
    /// phase 2, so one view is enough to see them all.
    pub fn shortest(&mut self, longest: usize, count: usize, control: &Control) -> Result<Found> {
        let Self { tables, odd, .. } = *self;
        let (best, stop) = (Best::new(tables.metric, count, longest, None), OnceLock::new());
        // The further from H, the fewer paths lead into it.
        let view = self.views.iter().max_by_key(|view| view.distance).expect("there are views");
        let least = view.distance;
        for level in (least..).take_while(|&level| level < best.beat()) {
            Sweep {
                tables,
                view,
                best: &best,
                control,
                stop: &stop,
                odd,
                level,
                premoves: 0,
                cap: longest,
            }
            .run(&mut self.worker, 1);
        }
        tables.intact()?;
        let proven = if stop.get().is_some() { least } else { best.beat() };
        Ok(Found {
            nodes: best.nodes(),
            lower_bound: proven,
            solutions: best.into_solutions(),
            stopped: stop.into_inner(),
        })
    }

    /// Sweeps level by level until `best` is satisfied, nothing better exists, or `control` ends it.
    fn improve(
        &mut self,
        best: Best,
        mut lower_bound: usize,
        goal: Goal,
        control: &Control,
    ) -> Result<Found> {
        let Self { tables, odd, .. } = *self;
        let [first, second] = tables.balls.each_ref().map(|ball| ball.radius);
        // From here a level takes milliseconds, which pays for threads and a look for symmetry.
        let deep = first + 4;
        // Pre-moves are cheap only while they leave phase 1 this long.
        let shortest_phase1 = if tables.metric == Metric::Half { 8 } else { 9 };
        // A long phase 2 costs more than the next level's short ones. It is only tried for a proof.
        let cap = second + if tables.metric == Metric::Half { 3 } else { 4 };
        let stop = OnceLock::new();
        'search: for capped in [true, false] {
            if !capped && lower_bound > goal.deepest {
                break;
            }
            let mut hidden = [usize::MAX; 6];
            for level in (0..=Path::CAPACITY).take_while(|&level| level < best.beat()) {
                if level > goal.deepest {
                    break;
                }
                let cap = if capped { cap } else { goal.deepest.min(Path::CAPACITY) - level };
                if level == deep && goal.count == 1 {
                    use_symmetry(&mut self.views);
                    hidden = [hidden.into_iter().min().unwrap_or(0); 6];
                }
                if level > deep {
                    let task = format!("searching: no solution has fewer than {lower_bound} moves");
                    control.report(Progress::Step { task: &task, done: 0, total: 0 });
                }
                let threads = if level >= deep { goal.threads } else { 1 };
                let plain = |view| (0, view);
                let premoved =
                    iproduct!(1..=level.saturating_sub(shortest_phase1), 0..self.views.len());
                // One plain sweep is the level's proof. The others come last, because a path
                // with pre-moves gives twice the candidates for the same work.
                for (premoves, number) in
                    chain!([plain(0)], premoved, (1..self.views.len()).map(plain))
                {
                    let view = &self.views[number];
                    if number > 0 && view.is_flooded(level) {
                        continue;
                    }
                    let sweep = Sweep {
                        tables,
                        view,
                        best: &best,
                        control,
                        stop: &stop,
                        odd,
                        level,
                        premoves,
                        cap,
                    };
                    hidden[number] = sweep.run(&mut self.worker, threads).min(hidden[number]);
                    if sweep.go_on().is_break() {
                        break 'search;
                    }
                    if premoves == 0 {
                        lower_bound = lower_bound.max((level + 1).min(hidden[number]));
                    }
                    // If the length asked for is impossible, the usual one will do.
                    let hopeless = goal.enough.is_some_and(|enough| lower_bound > enough)
                        && best.beat() <= default_length(tables.metric);
                    if lower_bound >= best.beat() || hopeless {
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
            lower_bound: lower_bound.min(best.beat()),
            solutions: best.into_solutions(),
            stopped,
        })
    }
}
