//! The depth-first walk through canonical sequences, which both fills a filter and searches.
//!
//! ```text
//! walk(state, left):
//!     for each step that the automaton allows and that costs at most left:
//!         if the filter for left - cost passes the child's hash:
//!             make the child; if the visitor admits it, walk(child, left - cost)
//! ```
//!
//! Half of the time is the wait for the filter's words. So each level of the walk holds many nodes.
//! Some hundred children are hashed at once, and then their words are read, each requested well
//! before. Requests that are made while hashing would only hold that up.

use super::canonical::LANES;
use super::hashed::Lanes;
use super::space::{Cells, Space};
use crate::Result;
use crate::perm::simd::{Simd, Task, dispatch};
use crate::tables::Filter;

/// The bundles that are hashed together, and how many of them ahead their words are requested.
const PROBES: usize = 192;
const AHEAD: usize = 24;
/// The nodes of a level that are enough to go on with.
const NODES: usize = 64;
/// Fewer nodes are left to one thread, and show no progress.
pub const SHARED: f64 = 1e6;
/// The rounds of probes between two reports.
const ROUNDS: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub hash: u64,
    /// The cost that is left to spend.
    pub left: u32,
    /// Its place in the level above, or the caller's number for a root.
    pub parent: u32,
    /// The automaton's.
    pub state: u16,
    pub step: u16,
}

/// What a walk is for.
pub trait Visitor {
    /// Whether it must be shown every state on the way.
    const VISITS_ALL: bool;

    /// With more than this left, no child is turned away.
    fn reach(&self) -> usize;

    /// The filter for children with so much `left`.
    fn filter(&self, left: usize) -> Filter<'_>;

    /// Whether a child with this hash is worth making.
    fn wants(&self, filter: Filter<'_>, hash: u64, left: usize) -> bool;

    /// Whether a child that has been made is walked on from, or with nothing left, is `found`.
    fn admits(&mut self, row: &[Cells], hash: u64, left: usize) -> bool;

    /// Takes the number of a root, and a path from it. An error ends the walk.
    fn found(&mut self, root: usize, path: &[usize]) -> Result<()>;

    /// Takes the number of children since the last report, and whether any were left out for
    /// their distance or their cost. An error ends the walk.
    fn report(&mut self, children: u64, pruned: bool) -> Result<()>;
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// Grows only, and so may have rows beyond the nodes'.
    rows: Vec<Cells>,
    /// The nodes before this one have had their children made.
    next: usize,
}

#[derive(Clone, Copy, Default)]
struct Probe {
    hashes: Lanes,
    /// The first of the children, but for its hash.
    first: Node,
    count: usize,
}

impl Probe {
    #[inline(always)]
    fn request(&self, visitor: &impl Visitor) {
        let filter = visitor.filter(self.first.left as usize);
        for lane in 0..LANES {
            if lane < self.count {
                filter.request(self.hashes.0[lane]);
            }
        }
    }
}

/// The memory of a walk, which serves for one after another.
pub struct Walk<'a> {
    space: &'a Space,
    levels: Vec<Level>,
    probes: Vec<Probe>,
    children: u64,
    pruned: bool,
}

impl<'a> Walk<'a> {
    pub fn new(space: &'a Space) -> Self {
        let probes = vec![Probe::default(); PROBES + space.automaton.bundles.len()];
        Self { space, levels: vec![Level::default()], probes, children: 0, pruned: false }
    }

    /// Walks from each of the `roots`, whose first steps must cost at least `least`.
    pub fn run<'r>(
        &mut self,
        roots: impl Iterator<Item = (Node, &'r [Cells])>,
        least: usize,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        self.levels.iter_mut().for_each(Level::clear);
        self.levels[0].rows.clear();
        for (node, row) in roots {
            self.levels[0].nodes.push(node);
            self.levels[0].rows.extend_from_slice(row);
        }
        dispatch(Run { walk: self, least, visitor })
    }

    /// Works out the hashes of the children of the next nodes of a level. Gives the number of probes.
    #[inline(always)]
    fn hash<V: Visitor>(
        &mut self,
        simd: impl Simd,
        depth: usize,
        least: usize,
        visitor: &V,
    ) -> usize {
        let (space, level, mut count) = (self.space, &mut self.levels[depth], 0);
        while count < PROBES && level.next < level.nodes.len() {
            let node = level.nodes[level.next];
            let from =
                space.parent(&level.rows[level.next * space.width..][..space.width], node.hash);
            let (state, free_run) =
                (usize::from(node.state), (node.left as usize).saturating_sub(visitor.reach()));
            for edge in space
                .leaps
                .from(state, free_run, V::VISITS_ALL)
                .unwrap_or(&space.automaton.edges[state])
            {
                let bundle = &space.automaton.bundles[usize::from(edge.bundle)];
                if bundle.cost < least || bundle.cost > node.left as usize {
                    self.pruned = true;
                    continue;
                }
                let (left, lanes) = (node.left - bundle.cost as u32, bundle.steps.len());
                let hashes = space.children(simd, &from, edge.bundle.into());
                let (parent, step) = (level.next as u32, bundle.steps.start as u16);
                let first = Node { hash: 0, left, parent, state: edge.next, step };
                self.probes[count] = Probe { hashes, first, count: lanes };
                count += 1;
            }
            level.next += 1;
        }
        count
    }

    /// Makes the children that the first `probes` want, and adds them to the level below.
    #[inline(always)]
    fn collect(&mut self, depth: usize, probes: usize, visitor: &mut impl Visitor) -> Result<()> {
        let (above, below) = self.levels.split_at_mut(depth + 1);
        let (space, below, width) = (self.space, &mut below[0], self.space.width);
        let (mut children, mut wanted) = (0, 0);
        let probes = &self.probes[..probes];
        probes.iter().take(AHEAD).for_each(|probe| probe.request(visitor));
        for (place, &Probe { ref hashes, first, count }) in probes.iter().enumerate() {
            if let Some(later) = probes.get(place + AHEAD) {
                later.request(visitor);
            }
            let (left, mut lanes) = (first.left as usize, 0u32);
            let filter = visitor.filter(left);
            for lane in 0..LANES {
                if lane < count {
                    lanes |= u32::from(visitor.wants(filter, hashes.0[lane], left)) << lane;
                }
            }
            children += count as u64;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                (lanes, wanted) = (lanes & (lanes - 1), wanted + 1);
                let node = Node { hash: hashes.0[lane], step: first.step + lane as u16, ..first };
                let start = below.nodes.len() * width;
                if below.rows.len() < start + width {
                    below.rows.resize(2 * (start + width), Cells::default());
                }
                let row = &above[depth].rows[node.parent as usize * width..][..width];
                let child = &mut below.rows[start..][..width];
                if space.apply(row, node.step.into(), child)
                    && visitor.admits(child, node.hash, left)
                {
                    match left {
                        0 => deliver(space, above, node, visitor)?,
                        _ => below.nodes.push(node),
                    }
                }
            }
        }
        self.children += children;
        self.pruned |= wanted < children;
        Ok(())
    }
}

/// Gives `visitor` the path to `node`, whose parent is in the last of the `levels`.
#[cold]
fn deliver(
    space: &Space,
    levels: &[Level],
    mut node: Node,
    visitor: &mut impl Visitor,
) -> Result<()> {
    let mut path = vec![0; levels.len()];
    for (step, level) in path.iter_mut().zip(levels).rev() {
        *step = node.step.into();
        node = level.nodes[node.parent as usize];
    }
    let path: Vec<_> = path.into_iter().flat_map(|step| space.singles(step)).collect();
    visitor.found(node.parent as usize, &path)
}

impl Level {
    fn clear(&mut self) {
        self.nodes.clear();
        self.next = 0;
    }
}

struct Run<'w, 'a, V> {
    walk: &'w mut Walk<'a>,
    least: usize,
    visitor: &'w mut V,
}

impl<V: Visitor> Task for Run<'_, '_, V> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Self { walk, least, visitor } = self;
        let mut depth = 0;
        // Invariant: the parents of a level's nodes are in the level above.
        for round in 1.. {
            if walk.levels.len() < depth + 2 {
                walk.levels.push(Level::default());
            }
            let is_spent = walk.levels[depth].next == walk.levels[depth].nodes.len();
            match walk.levels[depth + 1].nodes.len() {
                below if below < NODES && !is_spent => {
                    let probes =
                        walk.hash(simd, depth, if depth == 0 { least } else { 0 }, visitor);
                    walk.collect(depth, probes, visitor)?;
                }
                0 if depth == 0 => break,
                0 => {
                    walk.levels[depth].clear();
                    depth -= 1;
                }
                _ => depth += 1,
            }
            if round % ROUNDS == 0 {
                visitor.report(std::mem::take(&mut walk.children), walk.pruned)?;
            }
        }
        visitor.report(std::mem::take(&mut walk.children), walk.pruned)
    }
}
