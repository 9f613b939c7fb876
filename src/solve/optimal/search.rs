//! One iteration of the optimal search, shared among threads by its first turns.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::starts::Starts;
use super::table::Pruning;
use super::walk::{Visitor, walk};
use crate::control::on_threads;
use crate::cube::symmetry::{Symmetry, bits};
use crate::cube::{CubieCube, Turn};
use crate::solve::best::Best;
use crate::solve::path::Path;
use crate::solve::two_phase::Guide;
use crate::{Control, Error, Progress};

/// Batches between two looks at the clock.
const POLLS: u32 = 64;

/// The search for the solutions of one length, when there are no shorter ones.
pub struct Iteration<'a> {
    pub tables: &'a [Pruning],
    pub guide: &'a Guide,
    pub cube: &'a CubieCube,
    pub length: usize,
    /// Solutions wanted.
    pub count: usize,
    pub best: &'a Best,
    pub control: &'a Control,
    /// What a progress bar says.
    pub task: &'a str,
}

impl Iteration<'_> {
    /// Offers solutions to `best` until it is satisfied or there are no more. Fails if the
    /// control ends the search first.
    pub fn run(&self, starts: &mut Starts, threads: usize) -> Result<(), Error> {
        let (next, stop) = (AtomicUsize::new(0), OnceLock::new());
        let radius = self.tables[0].radius;
        starts.prepare(self.length.saturating_sub(radius + 1));
        on_threads(if self.length > radius + 3 { threads } else { 1 }, || {
            let mut worker = Worker { iteration: self, starts, next: &next, stop: &stop, polls: 0 };
            self.best.add_nodes(walk(self.cube, self.length, self.tables, &mut worker));
        });
        stop.into_inner().filter(|_| !self.best.is_satisfied()).map_or(Ok(()), Err)
    }
}

struct Worker<'a> {
    iteration: &'a Iteration<'a>,
    starts: &'a Starts,
    next: &'a AtomicUsize,
    stop: &'a OnceLock<Error>,
    polls: u32,
}

impl Visitor for Worker<'_> {
    fn start(&mut self) -> Option<(u16, Path)> {
        let number = self.next.fetch_add(1, Relaxed);
        self.starts.get(number).map(|path| (number as u16, path))
    }

    fn promising(&mut self, start: u16) {
        self.starts.credit(start.into());
    }

    fn near(
        &mut self,
        cube: &CubieCube,
        remaining: usize,
        whole: impl Fn(&[Turn]) -> Vec<Turn>,
    ) -> ControlFlow<()> {
        let Iteration { guide, count, best, control, .. } = *self.iteration;
        let solutions = guide.solutions(cube, remaining, count, control).unwrap_or_else(|error| {
            self.stop.get_or_init(|| error);
            Vec::new()
        });
        for turns in solutions.iter().map(|middle| whole(middle)) {
            for symmetry in bits(self.starts.symmetries).map(|number| &Symmetry::all()[number]) {
                best.offer(Turn::simplify(turns.iter().map(|&turn| symmetry.turn(turn))));
            }
        }
        self.poll()
    }

    fn poll(&mut self) -> ControlFlow<()> {
        let Iteration { best, control, task, .. } = *self.iteration;
        self.polls = (self.polls + 1) % POLLS;
        if self.polls == 0 {
            let total = self.starts.count() as u64;
            let done = total.min(self.next.load(Relaxed) as u64);
            control.report(Progress::Step { task, done, total });
            if let Err(error) = control.check() {
                self.stop.get_or_init(|| error);
            }
        }
        if best.is_satisfied() || self.stop.get().is_some() { Break(()) } else { Continue(()) }
    }
}
