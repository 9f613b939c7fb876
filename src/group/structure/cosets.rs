//! Cosets, the index, and quotients.

use ahash::AHashMap;
use num_bigint::BigUint;

use super::action::Action;
use super::numbering::check_room;
use super::orbits::{cells, orbit_leaders};
use crate::diagnostic::grouped;
use crate::{Control, Error, Group, Perm, Result};

/// The most cosets on which a quotient is made to act.
const QUOTIENT_POINTS: u32 = 50_000;

impl Group {
    /// The number of cosets of `subgroup`. Fails if it is no subgroup.
    pub fn index(&self, subgroup: &Self, control: &Control) -> Result<BigUint> {
        if !self.has_subgroup(subgroup, control)? {
            return Err(Error::syntax("the second group is not a subgroup of the first"));
        }
        Ok(self.order(control)? / subgroup.order(control)?)
    }

    /// One element `g` of each right coset `H g`, the identity first.
    pub fn cosets(&self, subgroup: &Self, control: &Control) -> Result<Vec<Perm>> {
        Ok(self.enumerate_cosets(subgroup, control)?.0)
    }

    /// The action on the right cosets of `subgroup`, numbered as [`cosets`](Self::cosets) has them.
    pub fn coset_action(&self, subgroup: &Self, control: &Control) -> Result<Action> {
        let (cosets, images) = self.enumerate_cosets(subgroup, control)?;
        let images = images.iter().map(|row| Perm::from_fn(row.len(), |coset| row[coset]));
        Ok(Action::new(self, cosets.len(), images.collect()))
    }

    /// A permutation group isomorphic to the quotient by `normal`, with the same generator names.
    pub fn quotient(&self, normal: &Self, control: &Control) -> Result<Self> {
        let index = self.index(normal, control)?;
        if !self.has_normal_subgroup(normal, control)? {
            return Err(Error::syntax("the subgroup is not normal, so its cosets form no group"));
        }
        // The orbits of a normal subgroup are blocks, and far fewer than its cosets.
        let on_orbits = self.action(&cells(&orbit_leaders(self.degree(), normal.generators())))?;
        if on_orbits.image().order(control)? == index {
            return Ok(on_orbits.image().clone());
        }
        if index > QUOTIENT_POINTS.into() {
            let (index, most) = (grouped(index), grouped(QUOTIENT_POINTS));
            return Err(Error::limit(format!(
                "the quotient would act on its {index} elements, and the limit is {most}"
            )));
        }
        Ok(self.coset_action(normal, control)?.image().clone())
    }

    /// The orbit of the coset `H` under right multiplication: a representative of each coset, and
    /// for each generator the coset that it takes each to.
    fn enumerate_cosets(
        &self,
        subgroup: &Self,
        control: &Control,
    ) -> Result<(Vec<Perm>, Vec<Vec<usize>>)> {
        let count = check_room(&self.index(subgroup, control)?, self.degree(), "cosets")?;
        let chain = subgroup.chain(control)?;
        let orbits: Vec<Vec<usize>> = (0..chain.depth()).map(|level| chain.orbit(level)).collect();
        // A coset is known by its element with the least images of the subgroup's base points.
        let least = |element: &Perm| {
            orbits.iter().enumerate().fold(element.clone(), |element, (level, orbit)| {
                let point = orbit.iter().min_by_key(|&&point| element.image(point));
                let step = point.and_then(|&point| chain.transversal(level, point));
                &step.unwrap_or_default() * &element
            })
        };
        let mut cosets = vec![Perm::identity()];
        let mut numbers = AHashMap::with_capacity(count);
        numbers.insert(least(&cosets[0]), 0);
        let mut images = vec![Vec::new(); self.generators().len()];
        for coset in 0..count {
            for (generator, row) in self.generators().iter().zip(&mut images) {
                control.check()?;
                let product = &cosets[coset] * generator;
                row.push(*numbers.entry(least(&product)).or_insert_with(|| {
                    cosets.push(product);
                    cosets.len() - 1
                }));
            }
        }
        Ok((cosets, images))
    }
}
