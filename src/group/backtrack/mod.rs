//! Partition backtrack (Leon, 1991): the search for the elements of a group that have some property.
//!
//! An element is known by its images of the base points, so the elements are the leaves of a tree
//! whose level `i` chooses the image of the `i`th base point (Sims, 1971). Two things keep the
//! search away from most of that tree.
//!
//! **Partitions.** A property is drawn as two graphs, such that each solution takes the source to the
//! target. The source's vertices are partitioned once for each level. At a node the target's are
//! refined in the same way, and a solution below the node takes each cell to its counterpart. Where
//! the refinements differ, nothing is below. Refining is by the graph, by the orbits of the chain's
//! groups, and by whatever the property adds. Its steps are compared by hashes: a collision prunes
//! less, and each leaf is tested exactly.
//!
//! **Known solutions.** If `x k` is a solution whenever `x` is, for each `k` in a group `K`, then
//! of the images that `K` maps to each other only one need be tried.
//!
//! Most searches are over at once. One that is not starts again, thoroughly: with the groups' orbital
//! graphs (Jefferson, Pfeiffer and Waldecker, 2019), and with known solutions.

mod orbitals;
mod partition;
mod search;
mod tree;

pub use partition::{Graph, Partition, mix};
use search::Search;

use crate::{Control, Group, Perm, Result};

/// Which of the two graphs is meant.
#[derive(Clone, Copy)]
pub enum Side {
    Source,
    Target,
}

/// What is searched for.
pub trait Property {
    /// Whether `element` is a solution.
    fn holds(&self, element: &Perm) -> bool;

    fn graph(&self, side: Side, degree: usize) -> Graph;

    /// A key for each point, which every solution respects that takes the source's cells to the target's.
    fn keys(
        &self,
        _side: Side,
        _cells: &Partition,
        _is_thorough: bool,
    ) -> Result<Option<Vec<u64>>> {
        Ok(None)
    }
}

/// A search in the elements that one or more groups have in common.
pub struct Backtrack<'a> {
    pub groups: &'a [&'a Group],
    pub degree: usize,
    /// The points that the base is drawn from. If there are none, the graph's refinement picks them.
    pub preferred: &'a [usize],
    pub property: &'a dyn Property,
    pub control: &'a Control,
}

impl Backtrack<'_> {
    /// One solution, if there is any. Multiplying by `known` must keep solutions solutions, and so must
    /// the larger group that `symmetry` gives, which is asked for only in a long search.
    pub fn find(
        &self,
        known: &Group,
        symmetry: impl FnOnce() -> Result<Group>,
    ) -> Result<Option<Perm>> {
        let mut quick = Search::new(self, false)?;
        match quick.find(known) {
            Err(_) if quick.has_given_up() => Search::new(self, true)?.find(&symmetry()?),
            found => found,
        }
    }

    /// All solutions, which must form a group that holds `known`.
    pub fn subgroup(&self, known: &Group) -> Result<Group> {
        let mut quick = Search::new(self, false)?;
        match quick.subgroup(known) {
            Err(_) if quick.has_given_up() => Search::new(self, true)?.subgroup(known),
            found => found,
        }
    }
}
