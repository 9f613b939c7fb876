//! The symmetries of a family of sets of points, such as the edges of a graph.

use ahash::AHashSet;
use itertools::Itertools;

use crate::group::backtrack::{Backtrack, Graph, Property, Side};
use crate::{Control, Group, Perm, Result};

impl Group {
    /// The elements that take each of the `sets` to one of them.
    ///
    /// ```
    /// let (pentagon, control) = ([[0, 1], [1, 2], [2, 3], [3, 4], [4, 0]], cubesift::Control::new());
    /// let symmetries = cubesift::Group::symmetric(5)?.family_stabilizer(&pentagon.map(Vec::from), &control)?;
    /// assert_eq!(symmetries.order(&control)?, 10u8.into());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn family_stabilizer(&self, sets: &[Vec<usize>], control: &Control) -> Result<Self> {
        let degree = sets.iter().flatten().map(|point| point + 1).fold(self.degree(), usize::max);
        let family =
            Family(sets.iter().map(|set| set.iter().copied().sorted().dedup().collect()).collect());
        Backtrack { groups: &[self], degree, preferred: &[], property: &family, control }
            .subgroup(&Self::new([]))
    }
}

struct Family(AHashSet<Vec<usize>>);

impl Property for Family {
    fn holds(&self, x: &Perm) -> bool {
        self.0.iter().all(|set| {
            self.0.contains(&set.iter().map(|&point| x.image(point)).sorted().collect_vec())
        })
    }

    fn graph(&self, _: Side, degree: usize) -> Graph {
        let mut graph = Graph::on_points(degree);
        self.0.iter().sorted().for_each(|set| graph.add_set(set));
        graph
    }
}
