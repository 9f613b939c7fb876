//! Makes the children of a batch of nodes, and drops those that the tables rule out.
//!
//! A turn of an axis leaves that axis's entry of the solved cube alone. So if a view needs all the
//! turns that remain, the solution cannot end on its axis; and for a view of the inverse, it cannot
//! start there. Three such views leave no turn at all.
//!
//! Each round requests one entry for every child still in doubt, and only then reads them, so that
//! the waits for memory overlap.

use std::array::from_fn;
use std::cmp::Ordering;

use super::coordinate::{Row, corner_number};
use super::packed::{PackedCube, TurnTable, VIEWS, corners_of, edges_of};
use super::table::{Place, PruneTable, Subtable, is_far};
use crate::cube::Turn;
use crate::cube::symmetry::bits;
use crate::perm::simd::Simd;
use crate::tables::prefetch;

/// The most nodes whose children are pruned together.
pub const BATCH: usize = 32;
const ROOM: usize = (BATCH * Turn::COUNT).next_power_of_two();
/// The turns of the U-D axis. The other axes follow three and six bits up.
const AXIS: u32 = 0o7007;

/// What the table's answers so far imply for a cube's solutions.
#[derive(Clone, Copy, Default)]
pub struct Constraints {
    /// The turns that its solution may start with, and those that the solution's inverse may.
    pub ends: [u32; 2],
    /// The views that are known to be beyond the radius last asked about.
    pub far: u8,
}

impl Constraints {
    /// The same constraints for the inverse cube.
    pub fn inverse(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], far: self.far >> 3 | (self.far & 7) << 3 }
    }

    /// Rules out the turns that `view` forbids if it is `far` with one turn more than the radius
    /// to go, and tells whether any are left.
    #[inline(always)]
    fn forbid_axis(&mut self, view: usize, far: bool) -> bool {
        const FORBIDDEN: [[u32; 2]; VIEWS] =
            [[0, AXIS], [0, AXIS << 3], [0, AXIS << 6], [AXIS, 0], [AXIS << 3, 0], [AXIS << 6, 0]];
        self.ends = from_fn(|end| self.ends[end] & !(u32::from(far) * FORBIDDEN[view][end]));
        self.ends[0].min(self.ends[1]) != 0
    }
}

/// A cube whose children can be pruned.
pub trait Parent {
    fn views(&self) -> &[PackedCube; VIEWS];
    fn constraints(&self) -> Constraints;
}

#[derive(Clone, Copy, Default)]
pub struct Child {
    pub constraints: Constraints,
    /// Its parent's place in the batch.
    pub parent: u8,
    pub turn: u8,
    /// The views to ask, three bits each, the first one lowest.
    views: u16,
}

pub struct BatchPruner {
    pub turns: TurnTable,
    children: Box<[Child; ROOM]>,
    /// The children that are left, which come first.
    alive: usize,
    /// For each of them, the entry to read.
    places: Box<[Place; ROOM]>,
    /// For a parent's far views and a turn's axis, the order in which a child's views are asked.
    orders: [[u16; 3]; 1 << VIEWS],
}

impl BatchPruner {
    pub fn new() -> Self {
        // A child is most likely far where its parent is. A turn leaves the inverse's view on its
        // own axis as it is, so that one is never asked.
        let order = |far: usize, axis: usize| {
            let mut views = [3, 4, 5, 0, 1, 2];
            views.sort_by_key(|view| far >> view & 1 == 0);
            let asked = views.into_iter().filter(|&view| view != 3 + axis);
            asked.rev().fold(0, |views, view| views << 3 | view as u16)
        };
        Self {
            turns: TurnTable::new(),
            children: Box::new([Child::default(); _]),
            alive: 0,
            places: Box::new([(0, 0); _]),
            orders: from_fn(|far| from_fn(|axis| order(far, axis))),
        }
    }

    /// Starts afresh with the children of at most [`BATCH`] `parents`, and gives their number.
    #[inline(always)]
    pub fn fill(&mut self, parents: &[impl Parent]) -> usize {
        let mut count = 0;
        for (parent, from) in (0..).zip(parents) {
            let Constraints { ends, far } = from.constraints();
            let orders = self.orders[usize::from(far) % (1 << VIEWS)];
            for turn in bits(ends[0].into()) {
                let (axis, next) = (axis(turn), Turn::from_index(turn).followers());
                let constraints = Constraints { ends: [next, ends[1]], far: far & 8 << axis };
                self.children[count % ROOM] =
                    Child { constraints, parent, turn: turn as u8, views: orders[axis] };
                count += 1;
            }
        }
        self.alive = count;
        count
    }

    pub fn survivors(&self) -> &[Child] {
        &self.children[..self.alive]
    }

    /// Asks `table` about the children of `parents`, which have `remaining` turns to go.
    #[inline(always)]
    pub fn prune(
        &mut self,
        simd: impl Simd,
        parents: &[impl Parent],
        table: &PruneTable,
        remaining: usize,
    ) {
        let smallest = table.subtables.iter().rfind(|subtable| remaining <= subtable.radius + 1);
        let subtable = smallest.unwrap_or(&table.subtables[0]);
        let slack = remaining.cmp(&(subtable.radius + 1));
        if slack == Ordering::Equal {
            for child in &mut self.children[..self.alive] {
                let axis = axis(child.turn.into());
                child.constraints.forbid_axis(3 + axis, child.constraints.far != 0);
                // The end that has just grown has fewer turns, so it is the likelier to close.
                child.views = self.orders[0][axis];
            }
        }
        // With turns to spare nothing is ruled out, but grandchildren inherit the inverse's views.
        for round in 0..if slack == Ordering::Greater { 2 } else { VIEWS - 1 } {
            self.request(simd, parents, table, subtable, round);
            match slack {
                Ordering::Less => self.retain(table, round, |_, _, far| !far),
                Ordering::Equal => self.retain(table, round, Constraints::forbid_axis),
                Ordering::Greater => self.retain(table, round, |_, _, _| true),
            }
        }
    }

    /// Finds and requests each child's entry for this `round`.
    #[inline(always)]
    fn request(
        &mut self,
        simd: impl Simd,
        parents: &[impl Parent],
        table: &PruneTable,
        subtable: &Subtable,
        round: usize,
    ) {
        let (children, places) = (&self.children[..self.alive], &mut self.places[..self.alive]);
        let factors = |child: &Child| {
            let views = parents[usize::from(child.parent)].views();
            self.turns.factors(views, child.turn.into(), child.view(round))
        };
        for (child, place) in children.iter().zip(places.iter_mut()) {
            place.0 = corner_number(corners_of(simd, factors(child)));
        }
        // A read waits for its page's address. Only in loops this short do those waits overlap.
        for place in places.iter_mut() {
            place.0 = table.coordinates.rows[place.0] as usize;
        }
        for (child, place) in children.iter().zip(places.iter_mut()) {
            *place = table.locate(simd, subtable, edges_of(simd, factors(child)), place.0 as Row);
        }
        let words = &table.words[..];
        for place in places {
            prefetch(words, place.0);
        }
    }

    /// Keeps the children that `keep` approves of, given the view and whether it is far.
    #[inline(always)]
    fn retain(
        &mut self,
        table: &PruneTable,
        round: usize,
        keep: impl Fn(&mut Constraints, usize, bool) -> bool,
    ) {
        let (words, mut kept) = (&table.words[..], 0);
        for (next, &place) in self.places[..self.alive].iter().enumerate() {
            let mut child = self.children[next];
            let (view, far) = (child.view(round), is_far(words, place));
            child.constraints.far |= u8::from(far) << view;
            let stays = keep(&mut child.constraints, view, far);
            self.children[kept % ROOM] = child;
            kept += usize::from(stays);
        }
        self.alive = kept;
    }
}

impl Child {
    #[inline(always)]
    fn view(&self, round: usize) -> usize {
        (usize::from(self.views) >> (3 * round) & 7).min(VIEWS - 1)
    }
}

#[inline(always)]
fn axis(turn: usize) -> usize {
    turn / 3 % 3
}
