//! Finds the solutions of one exact length, extending them at whichever end has fewer choices.
//!
//! A turn of an axis leaves that axis's entry of the solved cube alone. So if an entry's bound uses
//! up all the turns that remain, the solution cannot end on that axis; and for an entry of the
//! inverse, it cannot start there. Three such entries leave no turn at all.
//!
//! Children are made in batches. Each round requests one entry for every child still alive, and
//! only then reads them, so that the waits for memory overlap.

use std::ops::ControlFlow::{self, Continue};

use super::coordinate::{Spots, VIEWS};
use super::table::Pruning;
use crate::cube::symmetry::bits;
use crate::cube::{CubieCube, Turn};
use crate::solve::path::Path;
use crate::tables::prefetch;

const BATCH: usize = 256;
/// The turns of the U-D axis. The other axes follow three and six bits up.
const AXIS: u32 = 0o7007;

/// Takes over the nodes that come near to solved, and is asked now and then whether to go on.
pub trait Visitor {
    /// Within its base the table rules out nothing, but very few nodes come that far. If `cube`
    /// is solved by `remaining` turns, `whole` makes a solution of them.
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
    spots: Spots,
    /// Each view's lower bound.
    bounds: [u8; VIEWS],
    remaining: u8,
    /// Whether `spots` is the inverse of what is left to solve.
    inverted: bool,
    /// The turns that the rest of the solution may start with, and those that its inverse may.
    ends: [u32; 2],
    path: Path,
    /// For each turn of the path, last one lowest, whether it was made on the inverse.
    inversions: u32,
}

impl Node {
    /// Takes in one view's bound, and tells whether a solution may still be found.
    #[inline(always)]
    fn bounded(ends: &mut [u32; 2], remaining: u8, view: usize, bound: u8) -> bool {
        let end = &mut ends[usize::from(view < 3)];
        *end &= !(u32::from(bound == remaining) * (AXIS << (3 * (view % 3))));
        bound <= remaining && *end != 0
    }

    /// The same node, looked at from the end with fewer choices.
    fn narrowest(mut self) -> Self {
        if self.ends[1].count_ones() < self.ends[0].count_ones() {
            self.spots = self.spots.inverse();
            self.ends.swap(0, 1);
            self.bounds.rotate_left(3);
            self.inverted = !self.inverted;
        }
        self
    }

    /// The whole solution, given the turns that solve `spots`.
    fn solution(&self, middle: &[Turn]) -> Vec<Turn> {
        let mut ends = [Vec::new(), Vec::new()];
        for (turn, place) in self.path.turns().zip((0..self.path.len()).rev()) {
            ends[(self.inversions >> place & 1) as usize].push(turn);
        }
        ends[usize::from(self.inverted)].extend(middle);
        Turn::simplify(ends[0].iter().copied().chain(Turn::undo(&ends[1])))
    }
}

#[derive(Clone, Copy)]
struct Child {
    spots: Spots,
    bounds: [u8; VIEWS],
    remaining: u8,
    turn: u8,
    ends: [u32; 2],
    /// The views yet to be asked, four bits each, the next one lowest.
    views: u32,
    parent: u32,
    /// The entry asked for, and before that the place of its row.
    entry: (usize, u8),
}

pub struct Walker<'a> {
    table: &'a Pruning,
    stack: Vec<Node>,
    parents: Vec<Node>,
    children: Vec<Child>,
    alive: Vec<u16>,
    /// The states looked at.
    pub nodes: u64,
}

impl<'a> Walker<'a> {
    pub fn new(table: &'a Pruning) -> Self {
        Self {
            table,
            stack: Vec::new(),
            parents: Vec::new(),
            children: Vec::new(),
            alive: Vec::new(),
            nodes: 0,
        }
    }

    /// Leads `visitor` to each solution of `cube` that starts with `start` and has `length` turns.
    /// There must be no shorter solution.
    pub fn walk(
        &mut self,
        cube: &CubieCube,
        start: Path,
        length: usize,
        visitor: &mut impl Visitor,
    ) -> ControlFlow<()> {
        let spots = start
            .turns()
            .fold(Spots::of(cube), |spots, turn| self.table.coordinates.turn(&spots, turn.index()));
        let remaining = (length - start.len()) as u8;
        let bounds: [u8; VIEWS] = std::array::from_fn(|view| self.table.look_up(&spots, view));
        let mut ends = [start.last().map_or(Turn::EVERY, Turn::followers), Turn::EVERY];
        self.stack.clear();
        if remaining == 0
            || (0..VIEWS).all(|view| Node::bounded(&mut ends, remaining, view, bounds[view]))
        {
            self.admit(
                Node {
                    spots,
                    bounds,
                    remaining,
                    inverted: false,
                    ends,
                    path: start,
                    inversions: 0,
                },
                visitor,
            )?;
        }
        while !self.stack.is_empty() {
            visitor.poll()?;
            self.make_children();
            for _ in 1..VIEWS {
                self.ask_next_view();
            }
            for place in 0..self.alive.len() {
                let Child { spots, bounds, remaining, turn, ends, parent, .. } =
                    self.children[usize::from(self.alive[place])];
                let Node { inverted, path, inversions, .. } = self.parents[parent as usize];
                let (path, inversions) = (
                    path.then(Turn::from_index(turn.into())),
                    inversions << 1 | u32::from(inverted),
                );
                self.admit(
                    Node { spots, bounds, remaining, inverted, ends, path, inversions },
                    visitor,
                )?;
            }
        }
        Continue(())
    }

    fn admit(&mut self, node: Node, visitor: &mut impl Visitor) -> ControlFlow<()> {
        if node.remaining > self.table.base {
            self.stack.push(node.narrowest());
            return Continue(());
        }
        visitor.near(&node.spots.cube(), node.remaining.into(), |middle| node.solution(middle))
    }

    fn make_children(&mut self) {
        self.parents.clear();
        self.children.clear();
        while let Some(node) = self.stack.pop_if(|_| self.children.len() < BATCH) {
            // A child most likely fails where its parent came nearest to failing.
            let mut order = [0, 3, 1, 4, 2, 5];
            order.sort_by_key(|&view| node.bounds[view]);
            let remaining = node.remaining - 1;
            // A turn leaves the inverse's entry on its own axis as it is.
            let views = [3, 4, 5].map(|same| {
                order
                    .iter()
                    .filter(|&&view| view != same)
                    .fold(0, |views, &view| views << 4 | view as u32)
            });
            for turn in bits(node.ends[0].into()) {
                let axis = turn / 3 % 3;
                let mut ends = [Turn::from_index(turn).followers(), node.ends[1]];
                Node::bounded(&mut ends, remaining, 3 + axis, node.bounds[3 + axis]);
                self.children.push(Child {
                    spots: self.table.coordinates.turn(&node.spots, turn),
                    bounds: node.bounds,
                    remaining,
                    turn: turn as u8,
                    ends,
                    views: views[axis],
                    parent: self.parents.len() as u32,
                    entry: (0, 0),
                });
            }
            self.parents.push(node);
        }
        self.nodes += self.children.len() as u64;
        self.alive.clear();
        self.alive.extend(0..self.children.len() as u16);
    }

    fn ask_next_view(&mut self) {
        let Self { table, children, alive, .. } = self;
        let (coordinates, words) = (&table.coordinates, &table.words[..]);
        let view = |child: &Child| (child.views as usize & 15).min(VIEWS - 1);
        for &place in alive.iter() {
            let child = &mut children[usize::from(place)];
            child.entry.0 = coordinates.corners(&child.spots, view(child));
            prefetch(&coordinates.rows, child.entry.0);
        }
        for &place in alive.iter() {
            let child = &mut children[usize::from(place)];
            child.entry = table.locate(&child.spots, view(child), coordinates.rows[child.entry.0]);
            prefetch(words, child.entry.0);
        }
        let mut kept = 0;
        for next in 0..alive.len() {
            let child = &mut children[usize::from(alive[next])];
            let (view, bound) = (view(child), table.bound(words, child.entry));
            child.bounds[view] = bound;
            child.views >>= 4;
            alive[kept] = alive[next];
            kept += usize::from(Node::bounded(&mut child.ends, child.remaining, view, bound));
        }
        alive.truncate(kept);
    }
}
