//! Cosets, and the index.

use ahash::AHashMap;
use num_bigint::BigUint;

use super::Action;
use super::elements::check_room;
use crate::group::StabChain;
use crate::{Control, Error, Group, Perm, Result};

/// So many cosets are told apart by sifting, which in a symmetric group is far quicker than a representative.
const FEW_COSETS: usize = 8;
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

    /// The orbit of the coset `H` under right multiplication: a representative of each coset, and
    /// for each generator the coset that it takes each to.
    fn enumerate_cosets(
        &self,
        subgroup: &Self,
        control: &Control,
    ) -> Result<(Vec<Perm>, Vec<Vec<usize>>)> {
        let count = check_room(&self.index(subgroup, control)?, self.degree(), "cosets")?;
        let canonical =
            (count > FEW_COSETS).then(|| CanonicalCosets::new(subgroup, control)).transpose()?;
        let (mut cosets, chain) = (vec![Perm::identity()], subgroup.chain(control)?);
        let name = |element: &Perm, cosets: &[Perm]| match &canonical {
            Some(canonical) => canonical.representative(element.clone()),
            None => cosets
                .iter()
                .find(|known| chain.contains(&(element * &known.inverse())))
                .unwrap_or(element)
                .clone(),
        };
        let mut numbers = AHashMap::with_capacity(count);
        numbers.insert(name(&cosets[0], &cosets), 0);
        let mut images = vec![Vec::new(); self.generators().len()];
        for coset in 0..count {
            for (generator, row) in self.generators().iter().zip(&mut images) {
                control.check()?;
                let product = &cosets[coset] * generator;
                row.push(*numbers.entry(name(&product, &cosets)).or_insert_with(|| {
                    cosets.push(product);
                    cosets.len() - 1
                }));
            }
        }
        Ok((cosets, images))
    }
}
