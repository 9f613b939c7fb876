//! One iteration of the optimal search, shared among threads by its first moves.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::depth_first::{Visitor, depth_first};
use super::moves::{Moves, Prefix};
use super::table::PruneTable;
use crate::bits::bits;
use crate::control::on_threads;
use crate::cube::symmetry::Symmetry;
use crate::cube::{CubieCube, Turn};
use crate::solve::best::BestSolutions;
use crate::{Control, Error, Progress};

/// Batches between two looks at the clock.
const POLLS: u32 = 64;
/// The greatest length at which a prefix, which is one task for a thread, is long enough.
const SHARED: usize = 3;

/// The search for the solutions of one length, when there are no shorter ones.
pub struct Iteration<'a> {
    pub table: &'a PruneTable,
    pub moves: &'a Moves,
    pub cube: &'a CubieCube,
    /// The symmetries that leave the cube as it is, as a mask.
    pub symmetries: u64,
    pub length: usize,
    pub best: &'a BestSolutions,
    pub control: &'a Control,
    /// What a progress bar says.
    pub task: &'a str,
}

impl Iteration<'_> {
    /// Offers solutions to `best` until it is satisfied or there are no more. Fails if the
    /// control ends the search first.
    pub fn run(&self, threads: usize) -> Result<(), Error> {
        // Prefixes cost time, which threads repay in a long search, and symmetry in a shorter one.
        let unpruned = self.length.saturating_sub(self.table.layout.radius() + 2);
        let shared = unpruned.saturating_sub(if self.symmetries == 1 { 3 } else { 1 }).min(SHARED);
        let mut prefixes = Vec::new();
        for last in 0..3 {
            let image = |symmetry: usize| {
                Symmetry::all()[symmetry].turn(Turn::from_index(3 * last)).face().axis()
            };
            if bits(self.symmetries).all(|symmetry| image(symmetry) >= last) {
                let fixing = bits(self.symmetries).filter(|&symmetry| image(symmetry) == last);
                let root = self.moves.root(self.cube, last, fixing.map(|s| 1 << s).sum());
                self.moves.list_prefixes(root, shared, &mut prefixes);
            }
        }
        prefixes.retain(|prefix| prefix.length >= shared);
        let (next, stop) = (AtomicUsize::new(0), OnceLock::new());
        on_threads(if unpruned > 3 { threads } else { 1 }, || {
            let (prefixes, next, stop) = (&prefixes[..], &next, &stop);
            let mut worker = Worker { iteration: self, prefixes, next, stop, polls: 0 };
            self.best.add_nodes(depth_first(self.length, self.table, self.moves, &mut worker));
        });
        stop.into_inner().filter(|_| !self.best.is_satisfied()).map_or(Ok(()), Err)
    }
}

struct Worker<'a> {
    iteration: &'a Iteration<'a>,
    prefixes: &'a [Prefix],
    next: &'a AtomicUsize,
    stop: &'a OnceLock<Error>,
    polls: u32,
}

impl Visitor for Worker<'_> {
    fn prefix(&mut self) -> Option<Prefix> {
        self.prefixes.get(self.next.fetch_add(1, Relaxed)).copied()
    }

    fn leaf(&mut self, turns: Vec<Turn>) {
        let Iteration { cube, symmetries, best, .. } = *self.iteration;
        if cube.after(&turns) == CubieCube::SOLVED {
            for symmetry in bits(symmetries).map(|number| &Symmetry::all()[number]) {
                best.offer(Turn::simplify(turns.iter().map(|&turn| symmetry.turn(turn))));
            }
        }
    }

    fn poll(&mut self) -> ControlFlow<()> {
        let Iteration { best, control, task, .. } = *self.iteration;
        self.polls = (self.polls + 1) % POLLS;
        if self.polls == 0 {
            let total = self.prefixes.len() as u64;
            let done = total.min(self.next.load(Relaxed) as u64);
            control.report(Progress::Step { task, done, total });
            if let Err(error) = control.check() {
                self.stop.get_or_init(|| error);
            }
        }
        if best.is_satisfied() || self.stop.get().is_some() { Break(()) } else { Continue(()) }
    }
}
