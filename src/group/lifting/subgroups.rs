//! Classes of subgroups, lifted from those of the quotient by the radical (Cannon, Cox and Holt, 2001).
//!
//! Take a subgroup U modulo the bottom of a chief factor M. Then A = U M is a subgroup that is known,
//! B = U ∩ M is a subspace that A keeps, and U is a complement of M / B in A / B. Two such are conjugate
//! only by an element that normalises A.

use ahash::AHashSet;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cohomology::{Cohomology, lifts_of_generators, random_relations};
use super::layer::Layer;
use super::meataxe::spin;
use crate::group::modular::{Vector, tagged};
use crate::group::{Homomorphism, SubgroupClass};
use crate::{Control, Error, Group, Perm, Progress, Result, limits};

impl Group {
    /// In no particular order.
    pub(in crate::group) fn lifted_subgroup_classes(
        &self,
        radical: &Self,
        control: &Control,
    ) -> Result<Vec<SubgroupClass>> {
        let top = self.natural_map(radical, control)?;
        let mut classes = top.image().subgroup_classes(control)?;
        for class in &mut classes {
            class.representative = top.preimage(&class.representative, control)?;
        }
        for layer in self.layers(radical, 1, control)? {
            let (map, total) = (self.natural_map(&layer.top, control)?, classes.len());
            for number in 0..total {
                control.report(Progress::Step {
                    task: "lifting subgroups",
                    done: number as u64,
                    total: total as u64,
                });
                let above = classes[number].representative.clone();
                self.add_supplements(&above, &layer, &map, &mut classes, control)?;
            }
        }
        control.report(Progress::Finished);
        Ok(classes)
    }

    /// Adds the classes of the smaller subgroups that generate `above` together with `layer`.
    fn add_supplements(
        &self,
        above: &Self,
        layer: &Layer,
        map: &Homomorphism,
        classes: &mut Vec<SubgroupClass>,
        control: &Control,
    ) -> Result<()> {
        let normalizer = self.normalizer(above, control)?.with_few_generators(control)?;
        let (lifts, quotient) =
            lifts_of_generators(&map.restricted(above, control)?, &layer.top, control)?;
        let (relations, is_whole) =
            (random_relations(&quotient, control)?, above.order(control)? == self.order(control)?);
        let conjugates = self.index(&normalizer, control)?;
        for (subspace, orbit) in layer.submodules(above, &normalizer, control)? {
            let below = layer.subspace(&subspace, control)?;
            let rest = Layer::new(&layer.top, &below, layer.prime.0, control)?;
            let Some(cohomology) = Cohomology::new(&relations, &lifts, &rest, control)? else {
                continue;
            };
            let order = quotient.order(control)? * below.order(control)?;
            let keeping = match (cohomology.cocycles.len(), orbit) {
                (0, _) => Self::new([]),
                (_, 1) => normalizer.clone(),
                _ => normalizer.normalizer(&below, control)?,
            };
            // Each of its generators, with the elements of the quotient that it conjugates to the lifts' images.
            let sources = |n: &Perm| {
                lifts
                    .iter()
                    .map(|lift| map.apply(&lift.conjugate(&n.inverse()), control))
                    .collect::<Result<_>>()
            };
            let moves: Vec<(&Perm, Vec<Perm>)> =
                keeping.generators().iter().map(|n| Ok((n, sources(n)?))).collect::<Result<_>>()?;
            let mut seen = AHashSet::new();
            for first in cohomology.complements() {
                let before = seen.len();
                if !seen.insert(cohomology.label(&first))
                    || below.with(&first).order(control)? != order
                {
                    continue;
                }
                let representative = below.with(&first).of_order(order.clone());
                let mut open = vec![first];
                while let Some(lifts) = open.pop().filter(|_| !moves.is_empty()) {
                    let section = Homomorphism::onto(&Self::new(lifts), quotient.clone());
                    for (n, sources) in &moves {
                        let image = |source| {
                            Ok(section.lift(source, control)?.unwrap_or_default().conjugate(n))
                        };
                        let images: Vec<Perm> = sources.iter().map(image).collect::<Result<_>>()?;
                        open.extend(seen.insert(cohomology.label(&images)).then_some(images));
                    }
                    limits::within(seen.len(), limits::SUBGROUPS, "complements of a chief factor")?;
                }
                let translates =
                    BigUint::from(layer.prime.0).pow(cohomology.coboundaries.rank() as u32);
                let size = (&conjugates * orbit * (seen.len() - before) * translates).to_usize();
                let size = size.ok_or_else(|| {
                    Error::limit("a subgroup has too many conjugates to be counted")
                })?;
                classes.push(SubgroupClass { representative, size, is_maximal: is_whole });
                limits::within(classes.len(), limits::SUBGROUP_CLASSES, "classes of subgroups")?;
            }
        }
        Ok(())
    }
}

impl Layer {
    /// The subspaces that `group` keeps, but for the whole space, one from each orbit of `normalizer`, with its length.
    /// Each is spanned by a smaller one and the orbit of one more vector.
    fn submodules(
        &self,
        group: &Group,
        normalizer: &Group,
        control: &Control,
    ) -> Result<Vec<(Vec<Vector>, usize)>> {
        let (prime, dimension) = (self.prime, self.dimension());
        limits::within(
            prime.0.saturating_pow(dimension as u32),
            limits::LIFTED_VECTORS,
            "vectors in a chief factor",
        )?;
        let [own, outer] = [group, normalizer]
            .map(|group| group.generators().iter().map(|g| self.matrix(g)).unique().collect_vec());
        let (mut found, mut seen, mut next) = (vec![(Vec::new(), 1)], AHashSet::new(), 0);
        while let Some((smaller, _)) = found.get(next).cloned() {
            let is_pivot = |&column: &usize| {
                smaller
                    .iter()
                    .any(|row: &Vector| row.iter().position(|&entry| entry > 0) == Some(column))
            };
            let units = (0..dimension)
                .filter(|column| !is_pivot(column))
                .map(|i| tagged(Vec::new(), i, dimension))
                .collect_vec();
            for vector in (0..units.len())
                .flat_map(|i| prime.combinations(units[i].clone(), units[i + 1..].to_vec()))
            {
                let larger =
                    prime.reduced([&smaller[..], &spin(prime, vector, &own, control)?].concat());
                if larger.len() == dimension || !seen.insert(larger.clone()) {
                    continue;
                }
                let (mut open, others) = (vec![larger.clone()], seen.len() - 1);
                while let Some(basis) = open.pop() {
                    control.check()?;
                    let images = outer.iter().map(|matrix| {
                        prime.reduced(basis.iter().map(|row| prime.times(row, matrix)).collect())
                    });
                    open.extend(images.filter(|image| seen.insert(image.clone())));
                    limits::within(seen.len(), limits::SUBGROUPS, "subgroups of a chief factor")?;
                }
                found.push((larger, seen.len() - others));
            }
            next += 1;
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifting_finds_what_cyclic_extension_does() -> Result<()> {
        let (control, s3) = (&Control::new(), Group::symmetric(3)?);
        let groups = [
            Group::cyclic(2)?.wreath_product(&Group::alternating(5)?)?,
            Group::cyclic(4)?.wreath_product(&s3)?,
            s3.wreath_product(&s3)?,
            Group::gl(2, 5)?,
            Group::quaternion(16)?.direct_product(&Group::symmetric(4)?)?,
        ];
        for group in groups {
            let summary = |classes: Vec<SubgroupClass>| {
                let row = |class: SubgroupClass| {
                    (class.representative.order(control).unwrap(), class.size, class.is_maximal)
                };
                classes.into_iter().map(row).sorted().collect_vec()
            };
            let lifted =
                group.lifted_subgroup_classes(&group.solvable_radical(control)?, control)?;
            assert_eq!(summary(lifted), summary(group.subgroup_classes(control)?));
        }
        Ok(())
    }
}
