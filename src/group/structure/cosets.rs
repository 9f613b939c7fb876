//! Cosets, the index, and quotients.

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::elements::check_room;
use super::{Action, Homomorphism};
use crate::diagnostic::{grouped, roughly};
use crate::group::StabChain;
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Error, Group, Perm, Result, limits};

/// The most points whose pairs are tried for a larger quotient.
const PAIRED_POINTS: usize = 256;
/// Up to this degree, permutations take the least room.
pub(super) const FEW_POINTS: usize = 64;

/// Knows each right coset of a subgroup by one element: the one with the least images of the
/// subgroup's base points.
pub(crate) struct CanonicalCosets {
    chain: StabChain,
    /// Each level's orbit. On few points the transversal is kept with it.
    levels: Vec<Vec<(usize, Option<Perm>)>>,
}

impl CanonicalCosets {
    pub fn new(subgroup: &Group, control: &Control) -> Result<Self> {
        Ok(Self::of_chain(subgroup.chain(control)?, subgroup.degree()))
    }

    pub(super) fn of_chain(chain: &StabChain, degree: usize) -> Self {
        let is_small = degree <= FEW_POINTS;
        let level = |level: usize| {
            let kept = |point| is_small.then(|| chain.transversal(level, point)).flatten();
            chain.orbit(level).into_iter().map(|point| (point, kept(point))).collect()
        };
        Self { chain: chain.clone(), levels: (0..chain.depth()).map(level).collect() }
    }

    /// The canonical representative of the coset of `element`.
    pub fn representative(&self, element: Perm) -> Perm {
        self.least_from(0, element)
    }

    /// The same for the subgroup at a level of the chain.
    pub(super) fn least_from(&self, first: usize, mut element: Perm) -> Perm {
        for (level, orbit) in self.levels.iter().enumerate().skip(first) {
            element = match orbit.iter().min_by_key(|(point, _)| element.image(*point)) {
                Some((_, Some(step))) => step * &element,
                Some(&(point, None)) => {
                    &self.chain.transversal(level, point).unwrap_or_default() * &element
                }
                None => element,
            };
        }
        element
    }
}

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
        Ok(Action::trusted(self, cosets.len(), images.collect()))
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
        if index > limits::QUOTIENT_ELEMENTS.into() {
            if let Some(quotient) = self.quotient_on_pairs(normal, &index, control)? {
                return Ok(quotient);
            }
            let (index, most) = (roughly(&index), grouped(limits::QUOTIENT_ELEMENTS));
            return Err(Error::limit(format!(
                "the quotient would act on its {index} elements, and the limit is {most}"
            )));
        }
        Ok(self.coset_action(normal, control)?.image().clone().of_order(index))
    }

    /// The map onto the [`quotient`](Self::quotient) by `normal`.
    pub fn natural_map(&self, normal: &Self, control: &Control) -> Result<Homomorphism> {
        Ok(Homomorphism::onto(self, self.quotient(normal, control)?))
    }

    /// `normal` fixes each of its orbits on pairs of points, and the group permutes them. The
    /// action on enough of them to have order `index` is the quotient, if there are enough.
    fn quotient_on_pairs(
        &self,
        normal: &Self,
        index: &BigUint,
        control: &Control,
    ) -> Result<Option<Self>> {
        let n = self.degree();
        if n > PAIRED_POINTS {
            return Ok(None);
        }
        let paired = |group: &Self| -> Result<Vec<Perm>> {
            check_room(&group.generators().len().into(), n * n, "generators")?;
            let pair =
                |g: &Perm| Perm::from_fn(n * n, |pair| g.image(pair / n) * n + g.image(pair % n));
            Ok(group.generators().iter().map(pair).collect())
        };
        let on_pairs = Self::on_points(n * n, self.names().iter().cloned().zip(paired(self)?));
        let all = on_pairs.action(&cells(&orbit_leaders(n * n, &paired(normal)?)))?;
        let (mut points, mut order) = (Vec::new(), BigUint::from(1u8));
        for orbit in all.image().orbits().into_iter().sorted_by_key(Vec::len) {
            let more = [&points[..], &orbit].concat();
            let action = all.image().action_on_orbit(&more)?;
            match action.image().order(control)? {
                larger if larger == *index => return Ok(Some(action.image().clone())),
                larger if larger > order => (points, order) = (more, larger),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The orbit of the coset `H` under right multiplication: a representative of each coset, and
    /// for each generator the coset that it takes each to.
    fn enumerate_cosets(
        &self,
        subgroup: &Self,
        control: &Control,
    ) -> Result<(Vec<Perm>, Vec<Vec<usize>>)> {
        let count = check_room(&self.index(subgroup, control)?, self.degree(), "cosets")?;
        let canonical = CanonicalCosets::new(subgroup, control)?;
        let mut cosets = vec![Perm::identity()];
        let mut numbers = AHashMap::with_capacity(count);
        numbers.insert(canonical.representative(Perm::identity()), 0);
        let mut images = vec![Vec::new(); self.generators().len()];
        for coset in 0..count {
            for (generator, row) in self.generators().iter().zip(&mut images) {
                control.check()?;
                let product = &cosets[coset] * generator;
                row.push(*numbers.entry(canonical.representative(product.clone())).or_insert_with(
                    || {
                        cosets.push(product);
                        cosets.len() - 1
                    },
                ));
            }
        }
        Ok((cosets, images))
    }
}
