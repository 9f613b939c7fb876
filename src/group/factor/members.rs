//! Membership and random elements: by the stabiliser chain, or for a huge puzzle by its free orbits.

use rand::Rng;

use super::Factorizer;
use super::insertion::Insertion;
use crate::{Control, Error, ErrorKind, Perm, Result};

/// With more places in free orbits, a stabiliser chain takes longer than the tables of insertion.
const CHAIN_PLACES: usize = 1700;

impl Factorizer {
    pub(crate) fn contains(&self, perm: &Perm, control: &Control) -> Result<bool> {
        let known = self.contains_by_orbits(perm, control)?;
        known.map_or_else(|| self.group().contains(perm, control), Ok)
    }

    /// Fails as [`NotAMember`](ErrorKind::NotAMember) unless `perm` is in the group.
    pub(crate) fn require_member(&self, perm: &Perm, control: &Control) -> Result<()> {
        let message = "not a member of the group: no element puts the pieces in these places";
        match self.contains_by_orbits(perm, control)? {
            Some(true) => Ok(()),
            Some(false) => Err(Error::new(ErrorKind::NotAMember, message)),
            None => self.0.sifter.require_member(perm, control),
        }
    }

    /// A uniformly random element.
    pub(crate) fn random(&self, rng: &mut impl Rng, control: &Control) -> Result<Perm> {
        let by_orbits = |one: &Insertion| one.random(rng, &self.0.sifter.alphabet, control);
        let found = self.too_large_for_a_chain(control)?.map(by_orbits).transpose()?.flatten();
        found.map_or_else(|| self.group().random(rng, control), Ok)
    }

    fn contains_by_orbits(&self, perm: &Perm, control: &Control) -> Result<Option<bool>> {
        let Some(insertion) = self.too_large_for_a_chain(control)? else { return Ok(None) };
        let [have, want] = self.colours(perm);
        insertion.reaches([&have, &want], &self.0.sifter.alphabet, control)
    }

    /// The insertion, if it is to stand in for the chain.
    pub(super) fn too_large_for_a_chain(&self, control: &Control) -> Result<Option<&Insertion>> {
        if self.group().degree() <= CHAIN_PLACES {
            return Ok(None);
        }
        Ok(self.insertion(control)?.filter(|insertion| insertion.free_places() > CHAIN_PLACES))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::group::Effort;
    use crate::puzzle::catalogue;

    #[test]
    fn the_free_orbits_agree_with_the_chain() {
        let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(1));
        for name in ["cube6", "cube7", "globe3x4"] {
            let group = catalogue::find(name).unwrap().unwrap().group().clone();
            let (factorizer, orbits) = (Factorizer::new(&group, Effort::Quick), group.orbits());
            let insertion = factorizer.insertion(&control).unwrap().unwrap();
            let (alphabet, mut signs) = (&factorizer.0.sifter.alphabet, HashSet::new());
            let signs_of = |perm: &Perm| -> Vec<_> {
                let even = |orbit: &Vec<usize>| {
                    perm.cycles()
                        .iter()
                        .filter(|c| c.len() % 2 == 0 && orbit.contains(&c[0]))
                        .count()
                };
                orbits.iter().map(|orbit| even(orbit) % 2).collect()
            };
            let mut expected = HashSet::new();
            for _ in 0..80 {
                let mut perm = insertion.random(&mut rng, alphabet, &control).unwrap().unwrap();
                assert!(group.contains(&perm, &control).unwrap());
                signs.insert(signs_of(&perm));
                expected.insert(signs_of(&group.random(&mut rng, &control).unwrap()));
                for _ in 0..rng.random_range(0..3) {
                    let [a, b] = orbits.choose(&mut rng).unwrap().sample_array(&mut rng).unwrap();
                    perm *= &format!("({},{})", a + 1, b + 1).parse::<Perm>().unwrap();
                }
                let [have, want] = factorizer.colours(&perm);
                let found = insertion.reaches([&have, &want], alphabet, &control).unwrap();
                assert_eq!(found, group.contains(&perm, &control).ok(), "{name}");
            }
            assert_eq!(signs, expected, "{name}");
        }
    }
}
