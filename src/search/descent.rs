//! The walks of one length down to the ends, on any number of threads.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::prune::PruneTables;
use super::roots::{Root, Roots};
use super::space::Cells;
use super::walk::{Node, SHARED, Visitor, Walk};
use crate::control::try_on_threads;
use crate::tables::Filter;
use crate::{Control, Error, Progress, Result};

/// The nodes that it takes to test a path that may well be no solution.
const TESTING: u64 = 100;

/// How the search of one length ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// All its paths were given, and there may be longer ones.
    Open,
    /// All its paths were given, and none is longer.
    Exhausted,
    /// The caller had enough.
    Stopped,
    /// It would take more nodes than are allowed.
    TooCostly,
}

/// Takes the number of a start and a path from it, and tells whether more are wanted.
pub type Found<'f> = dyn FnMut(usize, &[usize]) -> Result<bool> + Send + 'f;

pub struct Descent<'a> {
    pub tables: &'a PruneTables,
    pub roots: &'a Roots<'a>,
    pub length: usize,
    /// Whether a path may go on from an end.
    pub passes_ends: bool,
    /// The nodes that are expected, and that are allowed.
    pub nodes: u64,
    pub allowance: u64,
    pub control: &'a Control,
}

/// What the threads share.
struct Tally<'f> {
    found: Mutex<&'f mut Found<'f>>,
    ticket: AtomicUsize,
    done: AtomicU64,
    /// Whether anything was left out that a longer search might want.
    pruned: AtomicBool,
    ended: OnceLock<Flow>,
}

impl Descent<'_> {
    /// Gives `found` the paths, and tells how that ended and how many nodes it took.
    pub fn run<'f>(&self, threads: usize, found: &'f mut Found<'f>) -> Result<(Flow, u64)> {
        let (ticket, done, pruned, ended) = Default::default();
        let tally = Tally { found: Mutex::new(found), ticket, done, pruned, ended };
        let (filters, perimeter) = (self.tables.filters(self.length), &self.tables.perimeter);
        let known = if perimeter.is_whole() { usize::MAX } else { perimeter.radius() };
        let outcome = try_on_threads(threads, || {
            let mut walk = Walk::new(&self.tables.space);
            let mut visitor = Walker {
                descent: self,
                tally: &tally,
                filters: &filters,
                known,
                reach: self.tables.reach(),
                pruned: false,
            };
            loop {
                let number = tally.ticket.fetch_add(1, Relaxed);
                let Some(Root { node, row, .. }) = self.roots.all.get(number) else {
                    return visitor.report(1, false);
                };
                let (left, node) = (node.left as usize, Node { parent: number as u32, ..*node });
                match visitor.admits(row, node.hash, left) {
                    true if left == 0 => visitor.found(number, &[])?,
                    true => walk.run([(node, &row[..])].into_iter(), 0, &mut visitor)?,
                    false => {}
                }
            }
        });
        let flow = match tally.ended.into_inner() {
            Some(flow) => flow,
            None if tally.pruned.into_inner() => outcome.map(|()| Flow::Open)?,
            None => outcome.map(|()| Flow::Exhausted)?,
        };
        Ok((flow, tally.done.into_inner()))
    }
}

/// One thread.
struct Walker<'a, 'f> {
    descent: &'a Descent<'a>,
    tally: &'a Tally<'f>,
    /// By the cost that is left.
    filters: &'a [Filter<'a>],
    /// Up to this distance, the perimeter has every state.
    known: usize,
    reach: usize,
    pruned: bool,
}

impl Walker<'_, '_> {
    /// Fails if the walks are to end. The error is not shown if the tally says why.
    fn go_on(&self) -> Result<()> {
        self.tally
            .ended
            .get()
            .map_or_else(|| self.descent.control.check(), |_| Err(Error::limit("ended")))
    }
}

impl Visitor for Walker<'_, '_> {
    const VISITS_ALL: bool = false;

    #[inline(always)]
    fn reach(&self) -> usize {
        self.reach
    }

    #[inline(always)]
    fn filter(&self, left: usize) -> Filter<'_> {
        self.filters[left]
    }

    #[inline(always)]
    fn wants(&self, filter: Filter<'_>, hash: u64, _: usize) -> bool {
        filter.probe(hash).passes()
    }

    #[inline(always)]
    fn admits(&mut self, row: &[Cells], hash: u64, left: usize) -> bool {
        if left > self.known && !self.filters[0].probe(hash).passes() {
            return true;
        }
        let PruneTables { perimeter, space, .. } = self.descent.tables;
        let (admitted, is_final) = match perimeter.distance(space, row, hash) {
            Some(0) if !self.descent.passes_ends => (left == 0, true),
            Some(distance) => (distance <= left, false),
            None => (left > self.known, self.known == usize::MAX),
        };
        self.pruned |= !is_final && (!admitted || left == 0);
        admitted
    }

    fn found(&mut self, root: usize, rest: &[usize]) -> Result<()> {
        let paths = self.descent.roots.paths(root, rest);
        self.report(TESTING * paths.len() as u64 * u64::from(self.descent.passes_ends), false)?;
        let mut found = self.tally.found.lock().unwrap_or_else(PoisonError::into_inner);
        for (start, path) in paths {
            self.go_on()?;
            if !found(start, &path)? {
                self.tally.ended.get_or_init(|| Flow::Stopped);
            }
        }
        self.go_on()
    }

    fn report(&mut self, children: u64, pruned: bool) -> Result<()> {
        let Descent { length, nodes, allowance, control, .. } = *self.descent;
        let done = self.tally.done.fetch_add(children, Relaxed) + children;
        self.tally.pruned.fetch_or(pruned || self.pruned, Relaxed);
        if done > allowance {
            self.tally.ended.get_or_init(|| Flow::TooCostly);
        }
        if done as f64 > SHARED {
            let task = &format!("trying {length} moves");
            control.report(Progress::Step { task, done, total: done.max(nodes) });
        }
        self.go_on()
    }
}
