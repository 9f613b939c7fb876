//! Complements of a normal subgroup N.
//!
//! N is cut into layers that are vector spaces. Lifts of the quotient's generators are corrected in each
//! layer in turn, in every way that cohomology allows. A perfect group at the bottom of N is searched.

use num_bigint::BigUint;
use num_integer::Integer;

use super::cohomology::{Cohomology, lifts_of_generators, random_relations};
use super::layer::Layer;
use crate::group::structure::rng::fixed_rng;
use crate::{Control, Error, Group, Perm, Result, Word, limits};

/// The tries that one system of equations counts as.
const LAYER_TRIES: usize = 20;
/// The random corrections that are tried before all others, in a larger perfect group.
const GUESSES: usize = 500;

struct Search<'a> {
    /// Its generators are the images of the lifts.
    quotient: Group,
    relations: &'a [Word],
    layers: &'a [Layer],
    perfect: Group,
    /// Those that are left.
    tries: usize,
    control: &'a Control,
}

impl Group {
    /// A subgroup `H` with `H N = G` that shares only the identity with the normal subgroup `N`, if
    /// there is one. It is isomorphic to the quotient.
    ///
    /// ```
    /// use cubesift::{Control, Puzzle};
    /// // Some subgroup of the cube's puts the pieces in each possible order in exactly one way.
    /// let (cube, control) = (Puzzle::rubik().group(), Control::new());
    /// let twists = cube.action(&cube.blocks(&control)?)?.kernel(&control)?;
    /// assert!(cube.complement(&twists, &control)?.is_some());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn complement(&self, normal: &Self, control: &Control) -> Result<Option<Self>> {
        self.complement_within(normal, limits::COMPLEMENT_TRIES, control)
    }

    /// The same, but it fails after so many `tries`.
    pub(in crate::group) fn complement_within(
        &self,
        normal: &Self,
        tries: usize,
        control: &Control,
    ) -> Result<Option<Self>> {
        if self.has_subgroup(normal, control)? && !self.has_normal_subgroup(normal, control)? {
            return Err(Error::syntax(
                "the subgroup is not normal, and complements are found only for one that is",
            ));
        }
        let (lifts, quotient) =
            lifts_of_generators(&self.natural_map(normal, control)?, normal, control)?;
        let (layers, perfect) = Layer::series(normal, control)?;
        let relations =
            if layers.is_empty() { Vec::new() } else { random_relations(&quotient, control)? };
        Search { quotient, relations: &relations, layers: &layers, perfect, tries, control }
            .descend(&lifts, 0)
    }
}

/// The part of `element` whose order has only primes that divide `order`.
fn part_within(element: &Perm, order: &BigUint) -> Perm {
    let whole = element.order();
    let within = whole.gcd(&order.modpow(&whole.bits().into(), &whole));
    let rest = &whole / &within;
    element.big_pow(&(rest.modinv(&within).unwrap_or_default() * rest))
}

impl Search<'_> {
    /// Corrects `lifts`, which keep the relations above layer `depth`.
    fn descend(&mut self, lifts: &[Perm], depth: usize) -> Result<Option<Group>> {
        self.count_tries(LAYER_TRIES)?;
        let group = Group::new(lifts.to_vec());
        if group.order(self.control)? == self.quotient.order(self.control)? {
            return Ok(Some(group));
        }
        if depth == self.layers.len() {
            return self.search_perfect(&mut lifts.to_vec(), 0);
        }
        let cohomology = Cohomology::new(self.relations, lifts, &self.layers[depth], self.control)?;
        for lifts in cohomology.iter().flat_map(Cohomology::complements) {
            if let Some(found) = self.descend(&lifts, depth + 1)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Tries each correction of `lifts[next]` from the perfect group, and goes on with those for
    /// which the lifts so far generate no more than their images do.
    fn search_perfect(&mut self, lifts: &mut [Perm], next: usize) -> Result<Option<Group>> {
        let (control, images) = (self.control, self.quotient.generators());
        let Some(order) = images.get(next).map(Perm::order) else {
            return Ok(Some(Group::new(lifts.to_vec())));
        };
        let size: BigUint = Group::new(images[..=next].to_vec()).order(control)?;
        let lift = lifts[next].clone();
        // A power of a random element of the coset may stay in it and have the right order.
        let (perfect, mut rng) = (self.perfect.clone(), fixed_rng());
        let (chain, count) = (
            perfect.chain(control)?,
            if perfect.order(control)? > GUESSES.into() { GUESSES } else { 0 },
        );
        let guesses = (0..count).map(|_| part_within(&(&lift * &chain.random(&mut rng)), &order));
        for candidate in guesses.chain(perfect.iter(control)?.map(|correction| &lift * &correction))
        {
            self.count_tries(1)?;
            lifts[next] = candidate;
            if lifts[next].big_pow(&order).is_identity()
                && Group::new(lifts[..=next].to_vec()).order(control)? == size
                && let Some(found) = self.search_perfect(lifts, next + 1)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn count_tries(&mut self, count: usize) -> Result<()> {
        let left = self.tries.checked_sub(count);
        self.tries = left.ok_or_else(|| {
            limits::exceeded(limits::COMPLEMENT_TRIES, "candidates in the search for a complement")
        })?;
        self.control.check()
    }
}
