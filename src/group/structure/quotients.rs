//! Quotients, on few points.
//!
//! G/N is the action on the cosets of some subgroups that hold N, and whose cores meet in N. The
//! orbits of N give the first. While the action so far has a larger kernel, a subgroup is added that
//! does not hold that kernel. It is N times the stabiliser of some points, made as large as it can be.

use itertools::Itertools;
use num_bigint::BigUint;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Homomorphism;
use super::rng::fixed_rng;
use crate::diagnostic::{grouped, roughly};
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Error, Group, Perm, Result, limits};

/// Up to this order, a quotient acts on itself.
const REGULAR: usize = 200;
/// Rows of points that are tried: at most so many, and ten times as many while past the limit.
const TRIES: usize = 6;
/// Random elements of each stabiliser that are offered to the subgroup.
const OFFERS: usize = 4;

impl Group {
    /// A permutation group isomorphic to the quotient by `normal`, with the same generator names.
    pub fn quotient(&self, normal: &Self, control: &Control) -> Result<Self> {
        Ok(self.natural_map(normal, control)?.image().clone())
    }

    /// The map onto the [`quotient`](Self::quotient) by `normal`.
    pub fn natural_map(&self, normal: &Self, control: &Control) -> Result<Homomorphism> {
        let index = self.index(normal, control)?;
        if self.moving_conjugation(normal, control)?.is_some() {
            return Err(Error::syntax("the subgroup is not normal, so its cosets form no group"));
        }
        if normal.generators().iter().all(Perm::is_identity) {
            return Ok(Homomorphism::onto(self, self.clone()));
        }
        let on_orbits = self.action(&cells(&orbit_leaders(self.degree(), normal.generators())))?;
        if on_orbits.image().order(control)? == index {
            return Ok(on_orbits);
        }
        if index <= REGULAR.into() {
            return self.coset_action(normal, control);
        }
        let (mut kernel, mut image) = (on_orbits.kernel(control)?, on_orbits.image().clone());
        while kernel.order(control)? > normal.order(control)? {
            let subgroup = self.large_subgroup(normal, &kernel, control)?;
            kernel = self.core(&kernel.intersection(&subgroup, control)?, control)?;
            image =
                Self::new(image.graph(self.coset_action(&subgroup, control)?.image().generators()));
        }
        Ok(Homomorphism::onto(self, image.renamed(self.names().to_vec()).of_order(index)))
    }

    /// A subgroup of small index that holds `normal`, and not the larger normal subgroup `kernel`.
    fn large_subgroup(&self, normal: &Self, kernel: &Self, control: &Control) -> Result<Self> {
        let (mut rng, order, most) =
            (fixed_rng(), self.order(control)?, BigUint::from(limits::QUOTIENT_ELEMENTS));
        let (mut best, mut least) = (normal.clone(), &order / normal.order(control)?);
        for attempt in 0..10 * TRIES {
            if least <= (2 * self.degree()).into() || attempt >= TRIES && least <= most {
                break;
            }
            let avoids = |group: &Self| {
                normal.with(group.generators()).has_subgroup(kernel, control).map(|has| !has)
            };
            let (mut points, mut stabilizer) = (Vec::new(), self.clone());
            while !avoids(&stabilizer)? {
                // Points of one block are best for some groups, and scattered ones for others.
                let orbits = stabilizer
                    .orbits()
                    .into_iter()
                    .min_set_by_key(|orbit| orbit.len() * (1 - attempt % 2));
                points.extend(orbits.concat().choose(&mut rng));
                stabilizer = self.stabilizer(&points, control)?;
            }
            for place in (0..points.len() - 1).rev() {
                let fewer = [&points[..place], &points[place + 1..]].concat();
                points = if avoids(&self.stabilizer(&fewer, control)?)? { fewer } else { points };
            }
            let mut subgroup = normal.with(self.stabilizer(&points, control)?.generators());
            let looser =
                (0..points.len()).rev().map(|count| self.stabilizer(&points[..count], control));
            for group in std::iter::once(self.set_stabilizer(&points, control)).chain(looser) {
                let group = group?;
                for _ in 0..OFFERS {
                    let offer = group.random(&mut rng, control)?.pow(rng.random_range(1..4));
                    if !subgroup.contains(&offer, control)? {
                        let larger = subgroup.with(&[offer]);
                        subgroup =
                            if larger.has_subgroup(kernel, control)? { subgroup } else { larger };
                    }
                }
            }
            let index = &order / subgroup.order(control)?;
            if index < least {
                (best, least) = (subgroup, index);
            }
        }
        if least > most {
            let (least, most) = (roughly(&least), grouped(most));
            return Err(Error::limit(format!(
                "the quotient would act on {least} points, and the limit is {most}"
            )));
        }
        Ok(best)
    }
}
