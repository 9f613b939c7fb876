//! The solvable radical, minimal normal subgroups, and chief series.

use itertools::Itertools;
use num_traits::One;
use rand::seq::IndexedRandom;

use super::layer::Layer;
use super::meataxe::submodule;
use crate::group::numbers::{factorize, prime_factors};
use crate::group::structure::rng::fixed_rng;
use crate::{Control, Group, Result};

impl Group {
    /// The largest solvable normal subgroup.
    ///
    /// It maps into the radical of any action, so actions on orbits and blocks cut the group down. If the
    /// action on blocks is solvable, the radical is all that commutes with its kernel K, modulo that of K.
    /// A primitive group has a radical only if it is affine.
    pub fn solvable_radical(&self, control: &Control) -> Result<Self> {
        if self.as_giant(control)?.is_some() {
            return Ok(Self::new([]));
        }
        let orbits = self.orbits();
        if factorize(&self.order(control)?, control).is_ok_and(|primes| primes.len() <= 2) {
            return Ok(self.clone());
        }
        let actions: Vec<_> = match &orbits[..] {
            [only] => vec![self.action(&self.minimal_blocks(only, control)?)?],
            _ => orbits.iter().map(|orbit| self.action_on_orbit(orbit)).try_collect()?,
        };
        for action in &actions {
            let radical = action.image().solvable_radical(control)?;
            if radical.order(control)? < action.image().order(control)? {
                return action.preimage(&radical, control)?.solvable_radical(control);
            }
        }
        let [action] = &actions[..] else { return Ok(self.clone()) };
        if action.image().degree() > 1 {
            let kernel = action.kernel(control)?;
            let radical = kernel.solvable_radical(control)?;
            if radical.order(control)? == kernel.order(control)? {
                return Ok(self.clone());
            }
            let map = self.natural_map(&radical, control)?;
            let centralizer = map
                .image()
                .centralizer_of_group(map.restricted(&kernel, control)?.image(), control)?;
            return map.preimage(&centralizer, control);
        }
        let Ok(prime) = prime_factors(orbits[0].len()).into_iter().dedup().exactly_one() else {
            return Ok(Self::new([]));
        };
        let translations = self.core(&self.sylow(prime, control)?, control)?;
        if translations.order(control)?.is_one() {
            return Ok(Self::new([]));
        }
        Ok(translations.with(
            self.stabilizer(&orbits[0][..1], control)?.solvable_radical(control)?.generators(),
        ))
    }

    /// The layers of a solvable normal subgroup, from the top. One with more than `most` vectors has no
    /// subspace that this group keeps.
    pub(super) fn layers(&self, normal: &Self, most: u64, control: &Control) -> Result<Vec<Layer>> {
        let (mut open, mut layers) = (Layer::series(normal, control)?.0, Vec::new());
        while let Some(layer) = open.pop() {
            let (prime, is_large) =
                (layer.prime, layer.prime.0.saturating_pow(layer.dimension() as u32) > most);
            let matrices = || self.generators().iter().map(|g| layer.matrix(g)).collect_vec();
            let Some(basis) =
                is_large.then(|| submodule(prime, &matrices(), control)).transpose()?.flatten()
            else {
                layers.push(layer);
                continue;
            };
            let middle = layer.subspace(&basis, control)?;
            open.extend([
                Layer::new(&layer.top, &middle, prime.0, control)?,
                Layer::new(&middle, &layer.below, prime.0, control)?,
            ]);
        }
        layers.reverse();
        Ok(layers)
    }

    /// A minimal normal subgroup of a group that is not trivial, though its radical is. It is the normal
    /// closure of a simple group that a row of normal subgroups leads down to.
    pub(super) fn minimal_normal_subgroup(&self, control: &Control) -> Result<Self> {
        let (mut group, mut rng) = (self.clone(), fixed_rng());
        while !group.is_simple(control)? {
            let (order, derived) = (group.order(control)?, group.derived(control)?);
            let mut smaller = derived;
            while smaller.order(control)? == order {
                let element = group.random(&mut rng, control)?;
                if let Some(&(prime, _)) = factorize(&element.order(), control)?.choose(&mut rng) {
                    smaller = group
                        .normal_closure(&[element.big_pow(&(element.order() / prime))], control)?;
                }
            }
            group = smaller;
        }
        self.normal_closure(group.generators(), control)
    }

    /// Normal subgroups from the group down to the trivial one, with no room for another between them.
    ///
    /// ```
    /// let control = cubesift::Control::new();
    /// assert_eq!(cubesift::Puzzle::rubik().group().chief_series(&control)?.len(), 7);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn chief_series(&self, control: &Control) -> Result<Vec<Self>> {
        if self.as_giant(control)?.is_some() {
            return Ok(self.normal_subgroups(control)?.into_iter().rev().collect());
        }
        let radical = self.solvable_radical(control)?;
        let mut lower =
            self.layers(&radical, 1, control)?.into_iter().map(|layer| layer.below).collect_vec();
        if radical.order(control)? == self.order(control)? {
            return Ok([vec![self.clone()], lower].concat());
        }
        let normal =
            if lower.is_empty() { self.minimal_normal_subgroup(control)? } else { radical };
        lower.extend(lower.is_empty().then(|| Self::new([])));
        let map = self.natural_map(&normal, control)?;
        let upper = map
            .image()
            .chief_series(control)?
            .into_iter()
            .map(|group| map.preimage(&group, control));
        upper.chain(lower.into_iter().map(Ok)).collect()
    }
}
