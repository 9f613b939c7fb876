//! Fills a table's filters, by a depth-first walk through one core of each class of symmetric ones.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::key::keys;
use super::layout::Layout;
use super::moves::{HIGHEST_COST, Moves, Prefix};
use super::packed::CubePair;
use crate::control::try_on_threads;
use crate::cube::CubieCube;
use crate::perm::simd::{Scalar, Simd, Task, dispatch};
use crate::tables::{Filter, Probe, Table};
use crate::{Control, Progress, Result};

/// The turns by which threads share the work. After so many, symmetry spares little more.
const SHARED: usize = 4;
/// Words that have been requested, and wait for their bits.
const WAITING: usize = 64;

pub fn build(
    layout: &Layout,
    moves: &Moves,
    threads: usize,
    control: &Control,
) -> Result<Table<u64>> {
    let mut table = Table::zeroed(layout.size.0 as usize / 8)?;
    let filters = &layout.filters_in(table.shared())[..];
    // A cube that one move solves has an empty core, whichever way it is held.
    let solved = moves.root(&CubieCube::SOLVED, 0, 1);
    for (_, pair) in moves.grips_after(solved) {
        let probes = filters.iter().map(|filter| filter.probe(keys(Scalar, &pair)[0]));
        probes.for_each(|probe| probe.insert(false));
    }
    let mut prefixes = Vec::new();
    moves.list_prefixes(moves.root_of_cores(), SHARED, &mut prefixes);
    prefixes.retain(|prefix| prefix.length <= layout.radius());
    let next = AtomicUsize::new(0);
    let built = try_on_threads(threads, || {
        loop {
            let done = next.fetch_add(1, Relaxed);
            let Some(&prefix) = prefixes.get(done) else { return Ok(()) };
            let (task, total) = ("building the optimal search's table", prefixes.len() as u64);
            control.report(Progress::Step { task, done: done as u64, total });
            control.check()?;
            dispatch(Walk { prefix, moves, filters, waiting: [None; WAITING], count: 0 });
        }
    });
    control.report(Progress::Finished);
    built.map(|()| table)
}

/// Puts in the keys of a prefix and, unless it is an inner one, of all the cores that start with it.
struct Walk<'a> {
    prefix: Prefix,
    moves: &'a Moves,
    filters: &'a [Filter<'a>],
    waiting: [Option<Probe<'a>>; WAITING],
    count: usize,
}

impl Walk<'_> {
    #[inline(always)]
    fn insert(&mut self, key: u64, length: usize) {
        for filter in &self.filters[length..] {
            filter.request(key);
            if let Some(oldest) = self.waiting[self.count % WAITING].replace(filter.probe(key)) {
                oldest.insert(true);
            }
            self.count += 1;
        }
    }
}

impl Task for Walk<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let (moves, radius) = (self.moves, self.filters.len() - 1);
        let mut open: Vec<(CubePair, usize)> = Vec::new();
        for (_, pair) in moves.grips_after(self.prefix) {
            self.insert(keys(simd, &pair)[0], self.prefix.length);
            open.extend((self.prefix.length >= SHARED).then_some((pair, self.prefix.length)));
        }
        while let Some((parent, reached)) = open.pop() {
            for length in reached + 1..=radius.min(reached + HIGHEST_COST) {
                for one in moves.costing(length - reached) {
                    let pair = parent.then(simd, &one.step);
                    for key in keys(simd, &pair) {
                        self.insert(key, length);
                    }
                    if length < radius {
                        open.extend([(pair.twice(0), length), (pair.twice(1), length)]);
                    }
                }
            }
        }
        self.waiting.into_iter().flatten().for_each(|probe| probe.insert(true));
    }
}
