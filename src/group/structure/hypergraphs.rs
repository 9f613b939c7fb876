//! The symmetries of a family of sets of points, such as the edges of a graph.

use ahash::AHashSet;
use itertools::Itertools;

use super::backtrack::{Backtrack, Colours, Property, Side, mix};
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
        let base = sets.iter().flatten().copied().filter(|&point| point < self.degree()).unique();
        Backtrack::new(&[self], degree, &base.collect_vec(), &family, control)?.subgroup()
    }
}

struct Family(AHashSet<Vec<usize>>);

impl Property for Family {
    fn holds(&self, x: &Perm) -> bool {
        self.0.iter().all(|set| {
            self.0.contains(&set.iter().map(|&point| x.image(point)).sorted().collect_vec())
        })
    }

    /// A point's colour takes in those of its sets, for as long as that tells more points apart.
    fn refine(&self, _: Side, colours: &mut Colours) {
        let mut kinds = 0;
        while std::mem::replace(&mut kinds, colours.iter().unique().count()) < kinds {
            let before = colours.clone();
            for set in &self.0 {
                let sum =
                    set.iter().fold(0u64, |sum, &point| sum.wrapping_add(mix(before[point], 1)));
                set.iter().for_each(|&point| {
                    colours[point] = colours[point].wrapping_add(mix(sum, before[point]))
                });
            }
        }
    }
}
