//! A group's elements in the order of their lists of images, which depends on no generators.

use itertools::Itertools;

use super::cosets::CanonicalCosets;
use super::orbits::level_group;
use crate::group::StabChain;
use crate::group::points::orbits;
use crate::{Control, Group, Perm, Result};

/// Base points that are tried at once.
const BATCH: usize = 64;

/// The elements of a group, one at a time, from [`Group::iter`].
#[derive(Clone, Debug)]
pub struct Elements {
    chain: StabChain,
    /// For each level entered, the product above it and the orbit's points that are still to come.
    path: Vec<(Perm, Vec<usize>)>,
    /// The product of the choices on that path, unless it has been given out.
    current: Option<Perm>,
}

impl Iterator for Elements {
    type Item = Perm;

    fn next(&mut self) -> Option<Perm> {
        loop {
            if let Some(product) = self.current.take() {
                if self.path.len() == self.chain.depth() {
                    return Some(product);
                }
                let mut points = self.chain.orbit(self.path.len());
                points.sort_unstable_by_key(|&point| std::cmp::Reverse(product.image(point)));
                self.path.push((product, points));
            }
            let level = self.path.len().checked_sub(1)?;
            let (above, points) = &mut self.path[level];
            match points.pop() {
                Some(point) => self.current = Some(self.chain.transversal(level, point)? * &*above),
                None => drop(self.path.pop()),
            }
        }
    }
}

impl Group {
    /// The elements in ascending order of their images, without a list of them.
    ///
    /// ```
    /// let mut cube = cubesift::Puzzle::rubik().group().iter(&cubesift::Control::new())?;
    /// assert!(cube.any(|element| element.order() == 6u8.into()));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn iter(&self, control: &Control) -> Result<Elements> {
        let chain = self.ascending_chain(control)?;
        Ok(Elements { chain, path: Vec::new(), current: Some(Perm::identity()) })
    }

    /// The least element but the identity, the least that it does not generate, and so on. Equal
    /// groups have the same list.
    pub fn least_generators(&self, control: &Control) -> Result<Vec<Perm>> {
        if let Some(giant) = self.as_giant(control)? {
            return giant.least_generators();
        }
        let chain = self.ascending_chain(control)?;
        let cosets = CanonicalCosets::of_chain(&chain, self.degree());
        let mut generators = Vec::new();
        for (level, base) in chain.base().into_iter().enumerate().rev() {
            let mut reached = vec![base];
            for point in chain.orbit(level).into_iter().sorted() {
                if reached.binary_search(&point).is_err() {
                    control.check()?;
                    let step = chain.transversal(level, point).unwrap_or_default();
                    generators.push(cosets.least_from(level + 1, step));
                    reached = orbits(&generators, &[base]).concat();
                    reached.sort_unstable();
                }
            }
        }
        Ok(generators)
    }

    /// The least element of the right coset `H g` of this group.
    pub fn least_in_coset(&self, element: &Perm, control: &Control) -> Result<Perm> {
        let cosets = CanonicalCosets::of_chain(&self.ascending_chain(control)?, self.degree());
        Ok(cosets.representative(element.clone()))
    }

    /// The chain each of whose base points is the least that its level moves.
    fn ascending_chain(&self, control: &Control) -> Result<StabChain> {
        let (mut base, mut rest) = (Vec::new(), self.clone());
        loop {
            let batch = rest.moved_points().into_iter().take(BATCH).collect_vec();
            if batch.is_empty() {
                return self.chain_from(&base, control);
            }
            let chain = rest.chain_from(&batch, control)?;
            base.extend((0..batch.len()).filter(|&i| chain.orbit_len(i) > 1).map(|i| batch[i]));
            rest = level_group(&chain, batch.len());
        }
    }
}
