//! Enumerates the paths of an exact length to a phase's goal.
//!
//! This is depth-first search on a batch of nodes at a time: the filter words of all their
//! children are requested before any is read, so that the waits for memory overlap. Most nodes have
//! one or two children, which no processor can predict, so the loops count where they might branch.

use std::ops::ControlFlow;

use super::filter::Probe;
use super::phase::SearchPhase;
use super::tables::{MAX_DEPTH, PruneTable, Tables};
use crate::bits::bits;
use crate::cube::axial::AxialMove;
use crate::cube::{Metric, Turn};
use crate::solve::path::Path;
use crate::tables::prefetch;

/// Children whose words are requested together.
const BATCH: usize = 192;
/// Room for a batch that the last node's children overfill.
const ROOM: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Node<State> {
    pub state: State,
    pub path: Path,
    /// The turns that may come next, as a mask.
    pub turns: u32,
    /// The length that the path has yet to gain.
    pub remaining: u8,
    /// The caller's own, passed on from a root to its leaves.
    pub tag: u8,
}

/// Told of the paths found, and asked now and then whether to go on.
pub trait Visitor<State> {
    fn leaves(&mut self, nodes: &[Node<State>]) -> ControlFlow<()>;
    fn poll(&mut self) -> ControlFlow<()>;
}

/// A node that waits for its filter's answer.
#[derive(Clone, Copy, Default)]
struct Child<State> {
    state: State,
    probe: Probe,
    /// Its parent's place in the batch.
    parent: u8,
    one: u8,
}

pub struct DepthFirst<'a, S: SearchPhase> {
    phase: &'a S,
    tables: &'a Tables,
    prune_table: &'a PruneTable,
    excursion: u8,
    /// The turns that the view may use.
    pub allowed: u32,
    stack: Vec<Node<S::State>>,
    batch: Box<Batch<S::State>>,
    /// The states looked at since this was last reset.
    pub nodes: u64,
}

struct Batch<State> {
    children: [Child<State>; ROOM],
    /// The children that pass, each with its filter's mask.
    passed: [(u8, u32); ROOM],
    inner: [Node<State>; ROOM],
    leaves: [Node<State>; ROOM],
}

impl<'a, S: SearchPhase> DepthFirst<'a, S> {
    pub fn new(phase: &'a S, tables: &'a Tables, prune_table: &'a PruneTable) -> Self {
        let (children, nodes) = ([Child::default(); _], [Node::default(); _]);
        Self {
            phase,
            tables,
            prune_table,
            excursion: S::shortest_excursion(tables.metric),
            allowed: S::TURNS,
            stack: Vec::with_capacity(4 * ROOM),
            batch: Box::new(Batch { children, passed: [(0, 0); _], inner: nodes, leaves: nodes }),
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
    #[inline]
    pub fn may_be_within(&self, probe: Probe) -> bool {
        if let Some(mapped) = self.tables.mapped() {
            mapped.touch(probe.word as usize);
        }
        probe.turns(self.tables.words()) != 0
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
        for roots in roots.chunks(BATCH) {
            for (place, root) in roots.iter().enumerate() {
                let probe = self.request(root.state, root.remaining.into());
                self.batch.children[place] =
                    Child { state: root.state, probe, parent: place as u8, one: 0 };
            }
            let (inner, leaves) =
                self.admit(roots.len(), |_, child| roots[usize::from(child.parent)]);
            self.replace(0, inner, leaves, visitor)?;
            while !self.stack.is_empty() {
                visitor.poll()?;
                match self.tables.metric {
                    Metric::Axial => self.expand::<true>(visitor)?,
                    _ => self.expand::<false>(visitor)?,
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Replaces the top nodes of the stack by those of their children that have a useful turn.
    /// With `PAIRS`, turns of opposite faces together are one move.
    #[inline(always)]
    fn expand<const PAIRS: bool>(
        &mut self,
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        let Self { phase, prune_table, .. } = *self;
        let (words, moves, children) =
            (self.tables.words(), &self.tables.moves, &mut self.batch.children);
        let (mut count, mut taken) = (0, 0);
        for node in self.stack.iter().rev() {
            let mut mask = if PAIRS { AxialMove::within(node.turns) } else { node.turns.into() };
            loop {
                unrolled!(_twice in 0 1 => {
                    let child = &mut children[count % ROOM];
                    (child.parent, child.one) = (taken as u8, mask.trailing_zeros() as u8);
                    count += usize::from(mask != 0);
                    mask &= mask.wrapping_sub(1);
                });
                if mask == 0 {
                    break;
                }
            }
            taken += 1;
            if count >= BATCH {
                break;
            }
        }
        let top = self.stack.len() - 1;
        let turns = |child: &Child<_>| match PAIRS {
            true => AxialMove::from_index(child.one.into()).mask(),
            false => 1 << (child.one % 32),
        };
        for child in &mut children[..count] {
            let parent = &self.stack[top - usize::from(child.parent)];
            child.state = match PAIRS {
                true => bits(turns(child).into())
                    .fold(parent.state, |state, turn| phase.turn(state, turn)),
                false => phase.turn(parent.state, child.one.into()),
            };
            let remaining = parent.remaining - moves.costs[usize::from(child.one) % 64];
            let filter = prune_table.filters[usize::from(remaining) % (MAX_DEPTH + 1)];
            child.probe = filter.probe(phase.key(child.state));
            prefetch(words, child.probe.word as usize);
        }
        let (inner, leaves) = self.admit(count, |stack, child| {
            let (parent, one) = (&stack[top - usize::from(child.parent)], usize::from(child.one));
            Node {
                state: child.state,
                path: match PAIRS {
                    true => parent.path.then_axial(AxialMove::from_index(one)),
                    false => parent.path.then(Turn::from_index(one)),
                },
                turns: moves.followers[one % 64],
                remaining: parent.remaining - moves.costs[one % 64],
                tag: parent.tag,
            }
        });
        self.replace(taken, inner, leaves, visitor)
    }

    /// Reads the answers for so many children, makes a `node` of each that passes, and sorts those
    /// into inner nodes and leaves. Gives the numbers of both.
    #[inline(always)]
    fn admit(
        &mut self,
        count: usize,
        node: impl Fn(&[Node<S::State>], &Child<S::State>) -> Node<S::State>,
    ) -> (usize, usize) {
        let Batch { children, passed, inner, leaves } = &mut *self.batch;
        let (words, moves) = (self.tables.words(), &self.tables.moves);
        if let Some(mapped) = self.tables.mapped() {
            children[..count].iter().for_each(|child| mapped.touch(child.probe.word as usize));
        }
        self.nodes += count as u64;
        let mut kept = 0;
        for (place, child) in children[..count].iter().enumerate() {
            let useful = child.probe.turns(words);
            passed[kept % ROOM] = (place as u8, useful);
            kept += usize::from(useful != 0);
        }
        let last = moves.single & S::LAST_TURNS;
        let affordable = [0, last & self.allowed, S::TURNS & self.allowed];
        let (mut inners, mut ends) = (0, 0);
        for &(place, useful) in passed[..kept].iter().rev() {
            let child = &children[usize::from(place)];
            let mut node = node(&self.stack, child);
            let is_goal = (node.remaining < self.excursion) & S::is_goal(node.state);
            let useful = moves.preimage(S::symmetry(node.state), useful) | child.probe.untold();
            node.turns &= useful & affordable[usize::from(node.remaining.min(2))];
            (inner[inners % ROOM], leaves[ends % ROOM]) = (node, node);
            inners += usize::from(!is_goal & (node.turns != 0));
            ends += usize::from(is_goal & (node.remaining == 0));
        }
        (inners, ends)
    }

    /// Puts the `inner` nodes in place of those `taken` from the stack, and hands over the `leaves`.
    #[inline(always)]
    fn replace(
        &mut self,
        taken: usize,
        inner: usize,
        leaves: usize,
        visitor: &mut impl Visitor<S::State>,
    ) -> ControlFlow<()> {
        self.stack.truncate(self.stack.len() - taken);
        self.stack.extend_from_slice(&self.batch.inner[..inner]);
        visitor.leaves(&self.batch.leaves[..leaves])
    }
}
