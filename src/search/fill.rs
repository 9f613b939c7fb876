//! Fills a filter with the states of the perimeter, and with all that a walk out from it reaches.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::perimeter::Perimeter;
use super::space::{Cells, Space};
use super::walk::{Node, SHARED, Visitor, Walk};
use crate::control::try_on_threads;
use crate::tables::{Filter, Table};
use crate::{Control, Progress, Result};

/// The bits that each state sets in a filter.
pub const HASH_BITS: usize = 4;
/// The filter of all states within `radius`, with so many `bits` for each of at most so many
/// `states`.
pub fn fill(
    perimeter: &Perimeter,
    space: &Space,
    radius: usize,
    states: f64,
    bits: f64,
    threads: usize,
    control: &Control,
) -> Result<Table<u64>> {
    let mut table = Table::zeroed((states * bits / 64.0) as usize + 8)?;
    let filter = Filter::new(table.shared(), HASH_BITS);
    for hashes in perimeter.hashes[..perimeter.within(radius)].chunks(256) {
        hashes.iter().for_each(|&hash| filter.request(hash));
        hashes.iter().for_each(|&hash| filter.probe(hash).insert(false));
    }
    let threads = if states * space.slowness() > SHARED { threads } else { 1 };
    let done = AtomicU64::new(0);
    for distance in perimeter.rim().filter(|_| radius > perimeter.radius()) {
        let (sphere, ticket) = (perimeter.sphere(distance), AtomicUsize::new(0));
        let share = (sphere.len() / (16 * threads)).clamp(1, 1024);
        try_on_threads(threads, || {
            let mut walk = Walk::new(space);
            let mut visitor = Fill { filter, shared: threads > 1, done: &done, states, control };
            loop {
                let first = sphere.start + ticket.fetch_add(share, Relaxed);
                let root = |number: usize| {
                    let (hash, state) = (perimeter.hashes[number], perimeter.onward[number]);
                    let node =
                        Node { hash, state, left: (radius - distance) as u32, ..Node::default() };
                    (node, &perimeter.rows[number * space.width..][..space.width])
                };
                if first >= sphere.end {
                    return Ok(());
                }
                let roots = (first..sphere.end.min(first + share)).map(root);
                walk.run(roots, perimeter.radius() + 1 - distance, &mut visitor)?;
            }
        })?;
    }
    Ok(table)
}

/// Puts every child in a filter.
struct Fill<'a> {
    filter: Filter<'a>,
    shared: bool,
    done: &'a AtomicU64,
    states: f64,
    control: &'a Control,
}

impl Visitor for Fill<'_> {
    const VISITS_ALL: bool = true;

    #[inline(always)]
    fn reach(&self) -> usize {
        0
    }

    #[inline(always)]
    fn filter(&self, _: usize) -> Filter<'_> {
        self.filter
    }

    #[inline(always)]
    fn wants(&self, filter: Filter<'_>, hash: u64, left: usize) -> bool {
        filter.probe(hash).insert(self.shared);
        left > 0
    }

    #[inline(always)]
    fn admits(&mut self, _: &[Cells], _: u64, _: usize) -> bool {
        true
    }

    fn found(&mut self, _: usize, _: &[usize]) -> Result<()> {
        Ok(())
    }

    fn report(&mut self, children: u64, _: bool) -> Result<()> {
        let (done, total) = (self.done.fetch_add(children, Relaxed), self.states as u64);
        if self.states > SHARED {
            self.control.report(Progress::Step { task: "building a pruning table", done, total });
        }
        self.control.check()
    }
}
