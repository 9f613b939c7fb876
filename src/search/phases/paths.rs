//! The edges by which a beam came to its nodes, and the paths along them.

use super::phase::Phase;
use super::shortlist::START;

const NONE: u32 = u32::MAX;

/// A way to the goal of a phase.
pub struct Arrival {
    /// The number of the start, with its labelling.
    pub start: usize,
    /// Places among the phase's moves.
    pub moves: Vec<u8>,
}

struct Edge {
    /// The node before, or the start.
    source: u32,
    /// The edge to the same node that was added before this one.
    sibling: u32,
    last: u8,
}

#[derive(Default)]
pub struct Paths {
    /// For each node, its latest edge.
    heads: Vec<u32>,
    edges: Vec<Edge>,
}

impl Paths {
    pub fn nodes(&self) -> u32 {
        self.heads.len() as u32
    }

    pub fn add_node(&mut self) -> u32 {
        self.heads.push(NONE);
        self.nodes() - 1
    }

    pub fn add_edge(&mut self, source: u32, last: u8, node: u32) {
        let sibling = std::mem::replace(&mut self.heads[node as usize], self.edges.len() as u32);
        self.edges.push(Edge { source, sibling, last });
    }

    /// Adds paths to the `goals` until `arrivals` has `wanted`. Of those that differ only in the
    /// order of commuting moves, few are taken.
    pub fn collect(
        &self,
        goals: &[u32],
        phase: &Phase,
        wanted: usize,
        arrivals: &mut Vec<Arrival>,
    ) {
        let mut walk = Walk { paths: self, phase, wanted, arrivals, moves: Vec::new() };
        goals.iter().for_each(|&goal| walk.back_from(goal, NONE));
    }

    fn edges_to(&self, node: u32) -> impl Iterator<Item = &Edge> {
        let edge = |number: u32| self.edges.get(number as usize);
        std::iter::successors(edge(self.heads[node as usize]), move |last| edge(last.sibling))
    }
}

struct Walk<'a> {
    paths: &'a Paths,
    phase: &'a Phase,
    wanted: usize,
    arrivals: &'a mut Vec<Arrival>,
    /// The moves from the goal back to here.
    moves: Vec<u8>,
}

impl Walk<'_> {
    /// Follows the edges to `node`, from which the last of the `moves` led to the node `later`.
    fn back_from(&mut self, node: u32, later: u32) {
        let paths = self.paths;
        for &Edge { source, last, .. } in paths.edges_to(node) {
            if self.arrivals.len() >= self.wanted {
                return;
            }
            if last == START {
                let moves = self.moves.iter().rev().copied().collect();
                self.arrivals.push(Arrival { start: source as usize, moves });
            } else if !self
                .moves
                .last()
                .is_some_and(|&next| self.repeats(source, last, next, later))
            {
                self.moves.push(last);
                self.back_from(source, node);
                self.moves.pop();
            }
        }
    }

    /// Whether the way from `source` by `first` and `next` to `end` is one move, or is also taken
    /// in the other order.
    fn repeats(&self, source: u32, first: u8, next: u8, end: u32) -> bool {
        let Phase { followers, commuting, .. } = self.phase;
        let is_swapped = |edge: &Edge| {
            let mut before = self.paths.edges_to(edge.source);
            before.any(|edge| (edge.source, edge.last) == (source, next))
        };
        !followers[usize::from(first)].contains(&next)
            || first > next
                && commuting[usize::from(first)].contains(&next)
                && self.paths.edges_to(end).filter(|edge| edge.last == first).any(is_swapped)
    }
}
