//! Finds the solutions of one exact length.
//!
//! This is depth-first search on a batch of nodes at a time: the words of all their children are
//! requested before any is read, so that the waits for memory overlap.

use std::ops::ControlFlow::{self, Continue};

use super::key::keys;
use super::moves::{Moves, Prefix};
use super::packed::CubePair;
use super::table::PruneTable;
use crate::cube::Turn;
use crate::perm::simd::{Simd, Task, dispatch};
use crate::solve::path::Path;
use crate::tables::{Filter, Probe};

/// The nodes whose children are looked up together.
const BATCH: usize = 32;
/// The probes of one node: two for each of up to nine moves, and one for the node itself.
const PROBES: usize = 32;

/// Supplies the prefixes, takes what may be solutions, and is asked now and then whether to go on.
pub trait Visitor {
    fn prefix(&mut self) -> Option<Prefix>;
    /// `turns` have the length that is asked for, and very likely solve the cube.
    fn leaf(&mut self, turns: Vec<Turn>);
    fn poll(&mut self) -> ControlFlow<()>;
}

/// A cube, with the axis and the cost of the moves to try on it.
#[derive(Clone, Copy)]
struct Node {
    /// Twice, with that axis upright.
    cube: CubePair,
    path: Path,
    key: u64,
    axis: u8,
    cost: u8,
    /// The length that remains after such a move.
    left: u8,
}

/// Shows `visitor` each solution of `length` that starts with one of its prefixes, and gives the
/// number of keys looked up.
pub fn depth_first(
    length: usize,
    table: &PruneTable,
    moves: &Moves,
    visitor: &mut impl Visitor,
) -> u64 {
    let (stack, parents) = (Vec::new(), Vec::with_capacity(BATCH));
    let (filters, probes) = (table.filters(), Box::new([(Filter::open().probe(0), 0, 0); _]));
    dispatch(DepthFirst { length, filters, moves, visitor, stack, parents, probes, lookups: 0 })
}

struct DepthFirst<'a, V> {
    length: usize,
    filters: Vec<Filter<'a>>,
    moves: &'a Moves,
    visitor: &'a mut V,
    stack: Vec<Node>,
    parents: Vec<Node>,
    /// With each its key, and its parent's place times [`PROBES`] plus its own.
    probes: Box<[(Probe<'a>, u64, usize); BATCH * PROBES]>,
    lookups: u64,
}

impl<V: Visitor> Task for DepthFirst<'_, V> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> u64 {
        while self.step(simd).is_continue() {}
        self.lookups
    }
}

impl<V: Visitor> DepthFirst<'_, V> {
    /// Replaces the top nodes of the stack by those of their children that the table lets pass.
    #[inline(always)]
    fn step(&mut self, simd: impl Simd) -> ControlFlow<()> {
        if self.stack.is_empty() {
            let prefix = self.visitor.prefix().map_or(ControlFlow::Break(()), Continue)?;
            let (path, left) = (prefix.path, (self.length - prefix.length - 1) as u8);
            for (axis, cube) in self.moves.grips_after(prefix) {
                let key = keys(simd, &cube)[0];
                self.stack.push(Node { cube, path, key, axis: axis as u8, cost: 1, left });
            }
        }
        self.parents.clear();
        self.parents.extend(self.stack.drain(self.stack.len().saturating_sub(BATCH)..));
        let count = self.request(simd);
        self.lookups += count as u64;
        for &(probe, key, origin) in &self.probes[..count] {
            if !probe.passes() {
                continue;
            }
            let (parent, place) = (&self.parents[origin / PROBES], origin % PROBES);
            let left = parent.left - 1;
            self.stack.push(match self.moves.costing(parent.cost.into()).get(place / 2) {
                Some(one) => Node {
                    cube: parent.cube.then(simd, &one.step).twice(place % 2),
                    path: parent.path.then_axial(one.real[usize::from(parent.axis)]),
                    key,
                    axis: (parent.axis + 1 + place as u8 % 2) % 3,
                    cost: 1,
                    left,
                },
                None => Node { cost: parent.cost + 1, left, ..*parent },
            });
        }
        self.visitor.poll()
    }

    /// Requests the words of the parents' children, and gives their number.
    #[inline(always)]
    fn request(&mut self, simd: impl Simd) -> usize {
        let mut count = 0;
        for (number, parent) in self.parents.iter().enumerate() {
            let moves = self.moves.costing(parent.cost.into());
            if parent.left == 0 {
                for one in moves {
                    let last = one.real[usize::from(parent.axis)];
                    self.visitor.leaf(parent.path.turns().chain(last.turns()).collect());
                }
                continue;
            }
            // A child's own move and the last one take a turn each; the rest is the core.
            let core = usize::from(parent.left).saturating_sub(2);
            let filter = self.filters.get(core).copied().unwrap_or_else(Filter::open);
            let mut origin = number * PROBES;
            let mut request = |key| {
                filter.request(key);
                self.probes[count % (BATCH * PROBES)] = (filter.probe(key), key, origin);
                (count, origin) = (count + 1, origin + 1);
            };
            for one in moves {
                let [first, second] = keys(simd, &parent.cube.then(simd, &one.step));
                request(first);
                request(second);
            }
            // A costlier move on the same axis leaves as short a core as these children have.
            if !self.moves.costing(usize::from(parent.cost) + 1).is_empty() {
                request(parent.key);
            }
        }
        count
    }
}
