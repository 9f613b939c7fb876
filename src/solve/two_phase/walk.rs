//! Enumerates the paths of an exact length to a phase's goal.
//!
//! This is depth-first search on a batch of nodes at a time: the filter words of all their
//! children are requested before any is read, so that the waits for memory overlap.

use std::ops::ControlFlow;

use super::filter::Probe;
use super::space::Space;
use super::tables::{Ball, DEEPEST, Tables};
use crate::cube::Turn;
use crate::cube::symmetry::bits;
use crate::solve::path::Path;
use crate::tables::prefetch;

/// Nodes expanded together.
pub const BATCH: usize = 12;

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

#[derive(Clone, Copy, Default)]
struct Child {
    probe: Probe,
    parent: u8,
    turn: u8,
}

pub struct Walker<'a, S: Space> {
    space: &'a S,
    tables: &'a Tables,
    ball: &'a Ball,
    goal: u64,
    costs: [u8; Turn::COUNT],
    /// For 0, 1, and 2 or more moves to go, the turns that cost no more.
    affordable: [u32; 3],
    stack: Vec<Node<S::State>>,
    children: [Child; 256],
}

impl<'a, S: Space> Walker<'a, S> {
    pub fn new(space: &'a S, tables: &'a Tables, ball: &'a Ball) -> Self {
        let costs = std::array::from_fn(|turn| tables.metric.cost(Turn::from_index(turn)) as u8);
        let within =
            |most| (0..Turn::COUNT).fold(0, |mask, t| mask | u32::from(costs[t] <= most) << t);
        Self {
            space,
            tables,
            ball,
            goal: space.key(space.goal()),
            costs,
            affordable: [0, 1, 2].map(|most| within(most) & S::TURNS),
            stack: Vec::with_capacity(256),
            children: [Child::default(); 256],
        }
    }

    /// The question whether `state` is within `distance` of the goal. Its word is requested.
    #[inline(always)]
    pub fn ask(&self, state: S::State, distance: usize) -> Probe {
        let probe = self.ball.filters[distance % (DEEPEST + 1)].probe(self.space.key(state));
        prefetch(self.tables.words(), probe.word as usize);
        probe
    }

    /// The answer: `false` is certain, `true` only likely.
    pub fn passes(&self, probe: Probe) -> bool {
        if let Some(mapped) = self.tables.mapped() {
            mapped.touch(probe.word as usize);
        }
        probe.passes(self.tables.words())
    }

    /// A lower bound on the distance of `state`, which is taken to be at most `most`.
    pub fn least_distance(&self, state: S::State, most: usize) -> usize {
        let mut distances = (0..=most.min(self.ball.radius)).rev();
        distances.find(|&distance| !self.passes(self.ask(state, distance))).map_or(0, |out| out + 1)
    }

    /// Shows `visitor` each path from one of `roots` that has its root's remaining length.
    pub fn walk(
        &mut self,
        roots: &[Node<S::State>],
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        self.stack.clear();
        for &root in roots.iter().rev() {
            self.admit(root, visitor)?;
        }
        while !self.stack.is_empty() {
            visitor.poll()?;
            self.expand(visitor)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn admit(
        &mut self,
        node: Node<S::State>,
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        let at_goal = self.space.key(node.state) == self.goal;
        if at_goal && node.remaining == 0 {
            visitor.leaf(&node)?;
        } else if node.remaining > 0 && !(at_goal && S::is_dead_end(node.remaining)) {
            self.stack.push(node);
        }
        ControlFlow::Continue(())
    }

    /// Replaces the top nodes of the stack by those of their children that pass the filters.
    fn expand(&mut self, visitor: &mut impl Visitor<S::State>) -> ControlFlow<()> {
        let (space, ball, words) = (self.space, self.ball, self.tables.words());
        let (first, end) = (self.stack.len().saturating_sub(BATCH), self.stack.len());
        let mut count = 0;
        for (parent, node) in self.stack[first..].iter().enumerate() {
            let turns = node.turns & self.affordable[usize::from(node.remaining.min(2))];
            for turn in bits(turns.into()) {
                let filter =
                    ball.filters[usize::from(node.remaining - self.costs[turn]) % (DEEPEST + 1)];
                let probe = filter.probe(space.key(space.turn(node.state, turn)));
                prefetch(words, probe.word as usize);
                self.children[count % 256] =
                    Child { probe, parent: parent as u8, turn: turn as u8 };
                count += 1;
            }
        }
        if let Some(mapped) = self.tables.mapped() {
            self.children[..count].iter().for_each(|child| mapped.touch(child.probe.word as usize));
        }
        let mut kept = 0;
        for place in 0..count {
            let child = self.children[place % 256];
            self.children[kept % 256] = child;
            kept += usize::from(child.probe.passes(words));
        }
        for place in 0..kept {
            let Child { parent, turn, .. } = self.children[place % 256];
            let (parent, turn) = (self.stack[first + usize::from(parent)], usize::from(turn));
            let child = Node {
                state: space.turn(parent.state, turn),
                path: parent.path.then(Turn::from_index(turn)),
                turns: Turn::from_index(turn).followers(),
                remaining: parent.remaining - self.costs[turn],
                tag: parent.tag,
            };
            self.admit(child, visitor)?;
        }
        self.stack.drain(first..end);
        ControlFlow::Continue(())
    }
}
