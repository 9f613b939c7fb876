//! Enumerates the paths of an exact length to a phase's goal.
//!
//! This is depth-first search on a batch of nodes at a time: the filter words of all their
//! children are requested before any is read, so that the waits for memory overlap.

use std::ops::ControlFlow;

use super::filter::Probe;
use super::phase::SearchPhase;
use super::tables::{MAX_DEPTH, PruneTable, Tables};
use crate::cube::symmetry::{AXIAL, bits};
use crate::cube::{Metric, Turn};
use crate::solve::path::Path;
use crate::tables::prefetch;

/// Children whose words are requested together.
const BATCH: usize = 128;
/// Room for a batch that the last node's children overfill.
const ROOM: usize = 256;

#[derive(Clone, Copy)]
pub struct Node<State> {
    pub state: State,
    pub path: Path,
    /// The turns that may come next, as a mask.
    pub turns: u32,
    /// The length that the path has yet to gain.
    pub remaining: u8,
    /// The caller's own, passed on from a root to its leaves.
    pub tag: u16,
}

/// Told of the paths found, and asked now and then whether to go on.
pub trait Visitor<State> {
    fn leaf(&mut self, node: &Node<State>) -> ControlFlow<()>;
    fn poll(&mut self) -> ControlFlow<()>;
}

pub struct DepthFirst<'a, S: SearchPhase> {
    phase: &'a S,
    tables: &'a Tables,
    prune_table: &'a PruneTable,
    goal: u64,
    costs: [u8; Turn::COUNT],
    /// For 0, 1, 2, and 3 or more moves to go, the turns that can start them.
    affordable: [u32; 4],
    /// For each symmetry, the bit of the turn that it takes to each turn.
    preimages: [[u32; 32]; AXIAL],
    stack: Vec<Node<S::State>>,
    parents: Vec<Node<S::State>>,
    probes: [Probe; ROOM],
    /// For each probe, its parent's place times 32 plus its turn.
    origins: [u16; ROOM],
    /// The states looked at since this was last reset.
    pub nodes: u64,
}

impl<'a, S: SearchPhase> DepthFirst<'a, S> {
    pub fn new(phase: &'a S, tables: &'a Tables, prune_table: &'a PruneTable) -> Self {
        let mut preimages = [[0; 32]; AXIAL];
        for (row, images) in preimages.iter_mut().zip(&tables.turn_images) {
            images
                .iter()
                .enumerate()
                .for_each(|(turn, &image)| row[usize::from(image)] = 1 << turn);
        }
        let within = |length| tables.metric.turns_within(length);
        Self {
            phase,
            tables,
            prune_table,
            goal: phase.key(phase.goal()),
            costs: std::array::from_fn(|turn| tables.metric.cost(Turn::from_index(turn)) as u8),
            affordable: [0, within(1) & S::LAST_TURNS, S::TURNS, S::TURNS],
            preimages,
            stack: Vec::with_capacity(ROOM),
            parents: Vec::with_capacity(BATCH),
            probes: [Probe::default(); ROOM],
            origins: [0; ROOM],
            nodes: 0,
        }
    }

    /// The question whether `state` is within `distance` of the goal. Its word is requested.
    #[inline(always)]
    pub fn request(&self, state: S::State, distance: usize) -> Probe {
        let probe =
            self.prune_table.filters[distance % (MAX_DEPTH + 1)].probe(self.phase.key(state));
        prefetch(self.tables.words(), probe.word as usize);
        probe
    }

    /// The answer: `false` is certain, `true` only likely.
    pub fn may_be_within(&self, probe: Probe) -> bool {
        self.read(probe) != 0
    }

    fn read(&self, probe: Probe) -> u32 {
        if let Some(mapped) = self.tables.mapped() {
            mapped.touch(probe.word as usize);
        }
        probe.turns(self.tables.words())
    }

    /// A lower bound on the distance of `state`, which is taken to be at most `most`.
    pub fn lower_bound(&self, state: S::State, most: usize) -> usize {
        let mut distances = (0..=most.min(self.prune_table.radius)).rev();
        distances
            .find(|&distance| !self.may_be_within(self.request(state, distance)))
            .map_or(0, |out| out + 1)
    }

    /// Shows `visitor` each path from one of `roots` that has its root's remaining length.
    pub fn search(
        &mut self,
        roots: &[Node<S::State>],
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        self.stack.clear();
        self.nodes += roots.len() as u64;
        for roots in roots.chunks(BATCH) {
            for (place, root) in roots.iter().enumerate() {
                self.probes[place] = self.request(root.state, root.remaining.into());
            }
            for (place, &root) in roots.iter().enumerate().rev() {
                self.admit(root, self.read(self.probes[place]), visitor)?;
            }
            while !self.stack.is_empty() {
                visitor.poll()?;
                self.expand(visitor)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes a node whose filter gave the mask `useful`, which is in terms of its key.
    #[inline(always)]
    fn admit(
        &mut self,
        mut node: Node<S::State>,
        useful: u32,
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        if S::is_dead_end(node.remaining) && self.phase.key(node.state) == self.goal {
            return if node.remaining == 0 {
                visitor.leaf(&node)
            } else {
                ControlFlow::Continue(())
            };
        }
        node.turns &= self.affordable[usize::from(node.remaining.min(3))];
        if self.prune_table.filters[usize::from(node.remaining) % (MAX_DEPTH + 1)].has_masks() {
            let preimages = &self.preimages[S::symmetry(node.state)];
            node.turns &= bits(useful.into()).fold(0, |mask, turn| mask | preimages[turn % 32]);
        }
        if node.turns != 0 {
            self.stack.push(node);
        }
        ControlFlow::Continue(())
    }

    /// Replaces the top nodes of the stack by those of their children that have a useful turn.
    fn expand(&mut self, visitor: &mut impl Visitor<S::State>) -> ControlFlow<()> {
        let words = self.tables.words();
        let count = match self.tables.metric {
            Metric::Quarter => self.request_children::<true>(words),
            _ => self.request_children::<false>(words),
        };
        if let Some(mapped) = self.tables.mapped() {
            self.probes[..count].iter().for_each(|probe| mapped.touch(probe.word as usize));
        }
        self.nodes += count as u64;
        let mut survivors = [(0, 0); ROOM];
        let mut kept = 0;
        for (probe, &origin) in self.probes[..count].iter().zip(&self.origins) {
            let useful = probe.turns(words);
            survivors[kept % ROOM] = (origin, useful);
            kept += usize::from(useful != 0);
        }
        for &(origin, useful) in survivors[..kept].iter().rev() {
            let (parent, turn) = (self.parents[usize::from(origin / 32)], usize::from(origin % 32));
            let child = Node {
                state: self.phase.turn(parent.state, turn),
                path: parent.path.then(Turn::from_index(turn)),
                turns: Turn::from_index(turn).followers(),
                remaining: parent.remaining - self.costs[turn],
                tag: parent.tag,
            };
            self.admit(child, useful, visitor)?;
        }
        ControlFlow::Continue(())
    }

    /// Takes nodes off the stack and requests their children's words. Gives their number.
    #[inline(never)]
    fn request_children<const COSTS_DIFFER: bool>(&mut self, words: &[u64]) -> usize {
        let Self { phase, prune_table, costs, stack, parents, probes, origins, .. } = self;
        parents.clear();
        let mut count = 0;
        while let Some(node) = stack.pop_if(|_| count < BATCH) {
            let filter = |cost: u8| {
                prune_table.filters
                    [usize::from(node.remaining.wrapping_sub(cost)) % (MAX_DEPTH + 1)]
            };
            let (next, parent) = (filter(1), parents.len() * 32);
            phase.children(node.state, node.turns, |turn, key| {
                let probe = if COSTS_DIFFER { filter(costs[turn]) } else { next }.probe(key);
                prefetch(words, probe.word as usize);
                (probes[count % ROOM], origins[count % ROOM]) = (probe, (parent + turn) as u16);
                count += 1;
            });
            parents.push(node);
        }
        count
    }
}
