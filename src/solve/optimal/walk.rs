//! Finds the solutions of one exact length, extending them at whichever end has fewer choices.
//!
//! Nodes wait on one stack for each number of turns that remain, until there are enough of them for
//! a batch.

use std::ops::ControlFlow::{self, Break, Continue};

use super::endgame::{ENDGAME, Endgame, REACH};
use super::packed::{Packed, VIEWS};
use super::sieve::{BATCH, Knowledge, Parent, Sieve};
use super::table::Pruning;
use crate::cube::{CubieCube, Turn};
use crate::perm::kernel::{Kernel, Task, dispatch};
use crate::solve::path::Path;

/// Supplies the starts, takes over the nodes that come near to solved, and is asked now and then
/// whether to go on.
pub trait Visitor {
    /// The next first turns to search on from.
    fn start(&mut self) -> Option<Path>;
    /// If `cube` is solved by `remaining` turns, `whole` makes a solution of them.
    fn near(
        &mut self,
        cube: &CubieCube,
        remaining: usize,
        whole: impl Fn(&[Turn]) -> Vec<Turn>,
    ) -> ControlFlow<()>;
    fn poll(&mut self) -> ControlFlow<()>;
}

#[derive(Clone, Copy)]
struct Node {
    views: [Packed; VIEWS],
    knowledge: Knowledge,
    /// Whether `views` are of the inverse of what is left to solve.
    inverted: bool,
    path: Path,
    /// For each turn of the path, last one lowest, whether it was made on the inverse.
    inversions: u32,
}

impl Parent for Node {
    fn views(&self) -> &[Packed; VIEWS] {
        &self.views
    }

    fn knowledge(&self) -> Knowledge {
        self.knowledge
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
pub fn walk(cube: &CubieCube, length: usize, table: &Pruning, visitor: &mut impl Visitor) -> u64 {
    let stacks = Stacks { stacks: vec![Vec::new(); length + 1], endgame: &ENDGAME, visitor };
    dispatch(Walker {
        root: Packed::views(cube),
        length,
        table,
        sieve: Sieve::new(),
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
        if remaining <= REACH {
            if !self.endgame.may_hold(&node.views[0]) {
                return Continue(());
            }
            return self.visitor.near(&node.views[0].cube(), remaining, |rest| node.solution(rest));
        }
        let [first, last] = node.knowledge.ends.map(u32::count_ones);
        if last < first {
            let [a, b, c, d, e, f] = node.views;
            (node.views, node.knowledge) = ([d, e, f, a, b, c], node.knowledge.inverse());
            node.inverted = !node.inverted;
        }
        self.stacks[remaining].push(node);
        Continue(())
    }
}

struct Walker<'a, V> {
    root: [Packed; VIEWS],
    length: usize,
    table: &'a Pruning,
    sieve: Sieve,
    stacks: Stacks<'a, V>,
    nodes: u64,
}

impl<V: Visitor> Task for Walker<'_, V> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(mut self, kernel: K) -> u64 {
        while self.step(kernel).is_continue() {}
        self.nodes
    }
}

impl<V: Visitor> Walker<'_, V> {
    /// Expands the deepest full batch, or else what is left, or else takes a new start.
    #[inline(always)]
    fn step(&mut self, kernel: impl Kernel) -> ControlFlow<()> {
        let stacks = &self.stacks.stacks;
        let full = stacks.iter().position(|stack| stack.len() >= BATCH);
        if let Some(remaining) = full.or_else(|| stacks.iter().rposition(|s| !s.is_empty())) {
            return self.expand(kernel, remaining);
        }
        let Some(path) = self.stacks.visitor.start() else { return Break(()) };
        let mut views = self.root;
        for turn in path.turns() {
            views = self.sieve.turns.after(kernel, &views, turn.index());
        }
        let ends = [path.last().map_or(Turn::EVERY, Turn::followers), Turn::EVERY];
        let knowledge = Knowledge { ends, far: 0 };
        let node = Node { views, knowledge, inverted: false, path, inversions: 0 };
        self.stacks.admit(node, self.length - path.len())
    }

    /// Replaces a batch of the nodes with `remaining` turns to go by their useful children.
    #[inline(always)]
    fn expand(&mut self, kernel: impl Kernel, remaining: usize) -> ControlFlow<()> {
        let mut stack = std::mem::take(&mut self.stacks.stacks[remaining]);
        let first = stack.len().saturating_sub(BATCH);
        let (parents, left) = (&stack[first..], remaining - 1);
        self.nodes += self.sieve.fill(parents) as u64;
        if (REACH + 1..=self.table.balls[0].radius + 2).contains(&left) {
            self.sieve.sift(kernel, parents, self.table, left);
        }
        for child in self.sieve.survivors() {
            let parent = &parents[usize::from(child.parent)];
            let node = Node {
                views: self.sieve.turns.after(kernel, &parent.views, child.turn.into()),
                knowledge: child.knowledge,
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
