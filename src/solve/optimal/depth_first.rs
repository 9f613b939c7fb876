//! Finds the solutions of one exact length, extending them at whichever end has fewer choices.
//!
//! Nodes wait on one stack for each number of turns that remain, until there are enough of them for
//! a batch.

use std::ops::ControlFlow::{self, Break, Continue};

use super::endgame::{ENDGAME, ENDGAME_DEPTH, Endgame};
use super::packed::{PackedCube, VIEWS};
use super::prune::{BATCH, BatchPruner, Constraints, Parent};
use super::table::PruneTable;
use crate::cube::{CubieCube, Turn};
use crate::perm::simd::{Simd, Task, dispatch};
use crate::solve::path::Path;

/// Supplies the starts, takes over the nodes that come near to solved, and is asked now and then
/// whether to go on.
pub trait Visitor {
    /// The next first turns to search on from.
    fn start(&mut self) -> Option<Path>;
    /// If `cube` is solved by `remaining` turns, `whole` makes a solution of them.
    fn finish(
        &mut self,
        cube: &CubieCube,
        remaining: usize,
        whole: impl Fn(&[Turn]) -> Vec<Turn>,
    ) -> ControlFlow<()>;
    fn poll(&mut self) -> ControlFlow<()>;
}

#[derive(Clone, Copy)]
struct Node {
    views: [PackedCube; VIEWS],
    constraints: Constraints,
    /// Whether `views` are of the inverse of what is left to solve.
    inverted: bool,
    path: Path,
    /// For each turn of the path, last one lowest, whether it was made on the inverse.
    inversions: u32,
}

impl Parent for Node {
    fn views(&self) -> &[PackedCube; VIEWS] {
        &self.views
    }

    fn constraints(&self) -> Constraints {
        self.constraints
    }
}

impl Node {
    /// The whole solution, given the turns that solve `views`.
    fn solution(&self, middle: &[Turn]) -> Vec<Turn> {
        let mut ends = [Vec::new(), Vec::new()];
        for (turn, place) in self.path.turns().zip((0..self.path.len()).rev()) {
            ends[(self.inversions >> place & 1) as usize].push(turn);
        }
        ends[usize::from(self.inverted)].extend(middle);
        Turn::simplify(ends[0].iter().copied().chain(Turn::undo(&ends[1])))
    }
}

/// Leads `visitor` to each solution of `cube` that has one of its starts and `length` turns, and
/// gives the number of states looked at. There must be no shorter solution.
pub fn depth_first(
    cube: &CubieCube,
    length: usize,
    table: &PruneTable,
    visitor: &mut impl Visitor,
) -> u64 {
    let stacks = Stacks { stacks: vec![Vec::new(); length + 1], endgame: &ENDGAME, visitor };
    dispatch(DepthFirst {
        root: PackedCube::views(cube),
        length,
        table,
        pruner: BatchPruner::new(),
        stacks,
        nodes: 0,
    })
}

/// The nodes that wait, by the turns that remain.
struct Stacks<'a, V> {
    stacks: Vec<Vec<Node>>,
    endgame: &'a Endgame,
    visitor: &'a mut V,
}

impl<V: Visitor> Stacks<'_, V> {
    #[inline(always)]
    fn admit(&mut self, mut node: Node, remaining: usize) -> ControlFlow<()> {
        if remaining <= ENDGAME_DEPTH {
            if !self.endgame.may_hold(&node.views[0]) {
                return Continue(());
            }
            return self
                .visitor
                .finish(&node.views[0].cube(), remaining, |rest| node.solution(rest));
        }
        let [first, last] = node.constraints.ends.map(u32::count_ones);
        if last < first {
            let [a, b, c, d, e, f] = node.views;
            (node.views, node.constraints) = ([d, e, f, a, b, c], node.constraints.inverse());
            node.inverted = !node.inverted;
        }
        self.stacks[remaining].push(node);
        Continue(())
    }
}

struct DepthFirst<'a, V> {
    root: [PackedCube; VIEWS],
    length: usize,
    table: &'a PruneTable,
    pruner: BatchPruner,
    stacks: Stacks<'a, V>,
    nodes: u64,
}

impl<V: Visitor> Task for DepthFirst<'_, V> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> u64 {
        while self.step(simd).is_continue() {}
        self.nodes
    }
}

impl<V: Visitor> DepthFirst<'_, V> {
    /// Expands the deepest full batch, or else what is left, or else takes a new start.
    #[inline(always)]
    fn step(&mut self, simd: impl Simd) -> ControlFlow<()> {
        let stacks = &self.stacks.stacks;
        let full = stacks.iter().position(|stack| stack.len() >= BATCH);
        if let Some(remaining) = full.or_else(|| stacks.iter().rposition(|s| !s.is_empty())) {
            return self.expand(simd, remaining);
        }
        let Some(path) = self.stacks.visitor.start() else { return Break(()) };
        let mut views = self.root;
        for turn in path.turns() {
            views = self.pruner.turns.after(simd, &views, turn.index());
        }
        let ends = [path.last().map_or(Turn::EVERY, Turn::followers), Turn::EVERY];
        let constraints = Constraints { ends, far: 0 };
        let node = Node { views, constraints, inverted: false, path, inversions: 0 };
        self.stacks.admit(node, self.length - path.len())
    }

    /// Replaces a batch of the nodes with `remaining` turns to go by their useful children.
    #[inline(always)]
    fn expand(&mut self, simd: impl Simd, remaining: usize) -> ControlFlow<()> {
        let mut stack = std::mem::take(&mut self.stacks.stacks[remaining]);
        let first = stack.len().saturating_sub(BATCH);
        let (parents, left) = (&stack[first..], remaining - 1);
        self.nodes += self.pruner.fill(parents) as u64;
        if (ENDGAME_DEPTH + 1..=self.table.subtables[0].radius + 2).contains(&left) {
            self.pruner.prune(simd, parents, self.table, left);
        }
        for child in self.pruner.survivors() {
            let parent = &parents[usize::from(child.parent)];
            let node = Node {
                views: self.pruner.turns.after(simd, &parent.views, child.turn.into()),
                constraints: child.constraints,
                path: parent.path.then(Turn::from_index(child.turn.into())),
                inversions: parent.inversions << 1 | u32::from(parent.inverted),
                ..*parent
            };
            self.stacks.admit(node, left)?;
        }
        stack.truncate(first);
        self.stacks.stacks[remaining] = stack;
        self.stacks.visitor.poll()
    }
}
