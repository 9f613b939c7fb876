//! Why a permutation is not in a group: something that every element keeps and it does not.

use itertools::Itertools;

use crate::group::points::orbit_leaders;
use crate::{Control, Group, Perm, Result};

/// An invariant of a group that some permutation breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It takes a point out of its orbit.
    Orbit {
        /// The point.
        point: usize,
        /// Where it goes.
        image: usize,
        /// Where the group can take it.
        orbit: Vec<usize>,
    },
    /// It tears a block apart.
    Block {
        /// The block.
        block: Vec<usize>,
        /// Where its points go.
        images: Vec<usize>,
    },
    /// Every element permutes these sets evenly, and it permutes them oddly.
    Sign {
        /// The sets, by orbit. They are single points or blocks.
        parts: Vec<Vec<Vec<usize>>>,
    },
    /// No simpler invariant tells it from the elements, but sifting fails.
    Level {
        /// The base points that sifting put back before it failed.
        fixed: Vec<usize>,
        /// The point that cannot be put back.
        point: usize,
        /// Where it lies by then.
        image: usize,
    },
}

impl Group {
    /// The simplest invariant that `perm` breaks; `None` if it is an element.
    ///
    /// ```
    /// use cubesift::{Control, Group, group::Obstacle};
    /// // The symmetries of a square keep opposite corners opposite.
    /// let obstacle = Group::dihedral(4)?.obstacle(&"(1,2)".parse()?, &Control::new())?;
    /// assert_eq!(obstacle, Some(Obstacle::Block { block: vec![0, 2], images: vec![1, 2] }));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn obstacle(&self, perm: &Perm, control: &Control) -> Result<Option<Obstacle>> {
        let leaders = orbit_leaders(self.degree().max(perm.degree()), self.generators());
        if let Some(point) = perm.support().find(|&p| leaders[p] != leaders[perm.image(p)]) {
            let (image, orbit) = (perm.image(point), self.orbit(point));
            return Ok(Some(Obstacle::Orbit { point, image, orbit }));
        }
        let chain = self.chain(control)?;
        let (passed, residue) = chain.sift(perm);
        let Some(moved) = residue.support().next() else { return Ok(None) };

        let mut parts = Vec::new();
        for orbit in self.orbits() {
            let blocks = self.minimal_blocks(&orbit, control)?;
            for block in &blocks {
                let images = block.iter().map(|&point| perm.image(point)).collect_vec();
                if blocks.binary_search(&images.iter().copied().sorted().collect()).is_err() {
                    return Ok(Some(Obstacle::Block { block: block.clone(), images }));
                }
            }
            parts.push(orbit.iter().map(|&point| vec![point]).collect());
            parts.extend((blocks.len() > 1).then_some(blocks));
        }
        if let Some(parts) = self.odd_parts(perm, parts, control)? {
            return Ok(Some(Obstacle::Sign { parts }));
        }
        let mut fixed = chain.base();
        let point = fixed.get(passed).copied().unwrap_or(moved);
        fixed.truncate(passed);
        Ok(Some(Obstacle::Level { fixed, point, image: residue.image(point) }))
    }

    /// Some of `parts` on which, taken together, every generator is even and `perm` is odd.
    ///
    /// This is Gaussian elimination modulo 2. A row holds the parities of the generators and of
    /// `perm` on a sum of parts, followed by which parts those are.
    fn odd_parts(
        &self,
        perm: &Perm,
        parts: Vec<Vec<Vec<usize>>>,
        control: &Control,
    ) -> Result<Option<Vec<Vec<Vec<usize>>>>> {
        let count = self.generators().len();
        let with_perm = Self::new(self.generators().iter().chain([perm]).cloned());
        let mut pivots: Vec<(usize, Vec<bool>)> = Vec::new();
        for (number, sets) in parts.iter().enumerate() {
            control.check()?;
            let action = with_perm.action(sets)?;
            let parities = action.image().generators().iter().map(|image| image.sign() < 0);
            let mut row = parities.chain((0..parts.len()).map(|n| n == number)).collect_vec();
            for (column, pivot) in &pivots {
                if row[*column] {
                    row.iter_mut().zip(pivot).for_each(|(bit, other)| *bit ^= other);
                }
            }
            match row[..=count].iter().position(|&odd| odd) {
                Some(column) if column < count => pivots.push((column, row)),
                Some(_) => {
                    let chosen = parts.iter().zip(&row[count + 1..]).filter(|(_, used)| **used);
                    return Ok(Some(chosen.map(|(sets, _)| sets.clone()).collect()));
                }
                None => {}
            }
        }
        Ok(None)
    }
}
