//! One iteration of the optimal search, shared among threads by its first turns.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::depth_first::{Visitor, depth_first};
use super::table::PruneTable;
use crate::control::on_threads;
use crate::cube::symmetry::{Symmetry, bits};
use crate::cube::{CubieCube, Turn};
use crate::solve::best::BestSolutions;
use crate::solve::path::Path;
use crate::solve::two_phase::SmallTwoPhase;
use crate::{Control, Error, Progress};

/// Batches between two looks at the clock.
const POLLS: u32 = 64;
/// The most turns in a start, which is one task for a thread.
const LONGEST_START: usize = 4;

/// The search for the solutions of one length, when there are no shorter ones.
pub struct Iteration<'a> {
    pub table: &'a PruneTable,
    pub two_phase: &'a SmallTwoPhase,
    pub cube: &'a CubieCube,
    pub length: usize,
    /// Solutions wanted.
    pub count: usize,
    pub best: &'a BestSolutions,
    pub control: &'a Control,
    /// What a progress bar says.
    pub task: &'a str,
}

impl Iteration<'_> {
    /// Offers solutions to `best` until it is satisfied or there are no more. Fails if the
    /// control ends the search first.
    pub fn run(&self, threads: usize) -> Result<(), Error> {
        let fixes = |(number, symmetry): (usize, &Symmetry)| {
            u64::from(symmetry.cube(self.cube) == *self.cube) << number
        };
        let symmetries = Symmetry::all().iter().enumerate().map(fixes).sum();
        // The starts end where the table is first asked.
        let unpruned = self.length.saturating_sub(self.table.subtables[0].radius + 3);
        let mut starts = Vec::new();
        list_starts(Path::EMPTY, symmetries, unpruned.clamp(1, LONGEST_START), &mut starts);
        let (next, stop) = (AtomicUsize::new(0), OnceLock::new());
        on_threads(if unpruned > 0 { threads } else { 1 }, || {
            let (starts, next, stop) = (&starts[..], &next, &stop);
            let mut worker = Worker { iteration: self, symmetries, starts, next, stop, polls: 0 };
            self.best.add_nodes(depth_first(self.cube, self.length, self.table, &mut worker));
        });
        stop.into_inner().filter(|_| !self.best.is_satisfied()).map_or(Ok(()), Err)
    }
}

/// Lists the ways to go on from `path` for `depth` turns, but only one of any that the cube's own
/// `symmetries` relate.
fn list_starts(path: Path, symmetries: u64, depth: usize, starts: &mut Vec<Path>) {
    if depth == 0 {
        return starts.push(path);
    }
    let next = bits(path.last().map_or(Turn::EVERY, Turn::followers).into());
    for turn in next.map(Turn::from_index) {
        if let Some(fixing) = Symmetry::fixing(symmetries, turn) {
            list_starts(path.then(turn), fixing, depth - 1, starts);
        }
    }
}

struct Worker<'a> {
    iteration: &'a Iteration<'a>,
    symmetries: u64,
    starts: &'a [Path],
    next: &'a AtomicUsize,
    stop: &'a OnceLock<Error>,
    polls: u32,
}

impl Visitor for Worker<'_> {
    fn start(&mut self) -> Option<Path> {
        self.starts.get(self.next.fetch_add(1, Relaxed)).copied()
    }

    fn finish(
        &mut self,
        cube: &CubieCube,
        remaining: usize,
        whole: impl Fn(&[Turn]) -> Vec<Turn>,
    ) -> ControlFlow<()> {
        let Iteration { two_phase, count, best, control, .. } = *self.iteration;
        let solutions =
            two_phase.solutions(cube, remaining, count, control).unwrap_or_else(|error| {
                self.stop.get_or_init(|| error);
                Vec::new()
            });
        for turns in solutions.iter().map(|middle| whole(middle)) {
            for symmetry in bits(self.symmetries).map(|number| &Symmetry::all()[number]) {
                best.offer(Turn::simplify(turns.iter().map(|&turn| symmetry.turn(turn))));
            }
        }
        self.poll()
    }

    fn poll(&mut self) -> ControlFlow<()> {
        let Iteration { best, control, task, .. } = *self.iteration;
        self.polls = (self.polls + 1) % POLLS;
        if self.polls == 0 {
            let total = self.starts.len() as u64;
            let done = total.min(self.next.load(Relaxed) as u64);
            control.report(Progress::Step { task, done, total });
            if let Err(error) = control.check() {
                self.stop.get_or_init(|| error);
            }
        }
        if best.is_satisfied() || self.stop.get().is_some() { Break(()) } else { Continue(()) }
    }
}
