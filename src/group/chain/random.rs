//! Random elements of a group that has no chain yet.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::group::points;
use crate::{Control, Perm, Result};

pub type Random = ChaCha8Rng;

/// Always the same numbers, so that the same generators always give the same chain.
pub fn seeded() -> Random {
    Random::seed_from_u64(0)
}

const SLOTS: usize = 10;

/// Product replacement (Celler, Leedham-Green, Murray, Niemeyer and O'Brien, 1995): a few elements
/// are multiplied into each other again and again, and the results into an accumulator.
///
/// Ten elements cannot generate a group that needs more, such as 2^300. So where there are many
/// generators, each sample also takes in a [`subproduct`] of them all.
pub struct ProductReplacement<'a> {
    generators: &'a [Perm],
    slots: [Perm; SLOTS],
    accumulator: Perm,
    rng: Random,
}

impl<'a> ProductReplacement<'a> {
    pub fn new(generators: &'a [Perm], control: &Control) -> Result<Self> {
        let mut slots = [const { Perm::identity() }; SLOTS];
        for (number, generator) in generators.iter().enumerate() {
            slots[number % SLOTS] *= generator;
        }
        let mut sampler = Self { generators, slots, accumulator: Perm::identity(), rng: seeded() };
        // Ten steps about double the words' length, which must come to exceed the degree.
        for _ in 0..SLOTS * (2 + points::degree(generators).max(1).ilog2() as usize) {
            control.check()?;
            sampler.replace_by_product();
        }
        Ok(sampler)
    }

    fn replace_by_product(&mut self) -> usize {
        replace_by_product(&mut self.slots, self.rng.random_range(0..SLOTS), &mut self.rng)
    }

    pub fn sample(&mut self) -> Perm {
        self.replace_by_product();
        let slot = self.replace_by_product();
        if self.generators.len() > SLOTS / 2 {
            self.slots[slot] *= &subproduct(self.generators, &mut self.rng);
        }
        self.accumulator *= &self.slots[slot];
        self.accumulator.clone()
    }
}

/// Multiplies `perms[target]` by another of them, if there is one, and gives `target`.
/// They generate the same group afterwards.
pub fn replace_by_product(perms: &mut [Perm], target: usize, rng: &mut Random) -> usize {
    let other = (target + rng.random_range(1..perms.len().max(2))) % perms.len();
    if let Ok([perm, other]) = perms.get_disjoint_mut([target, other]) {
        *perm *= other;
    }
    target
}

/// The product of a random subset of `generators`. It lies outside any given proper subgroup at
/// least half of the time.
pub fn subproduct(generators: &[Perm], rng: &mut Random) -> Perm {
    generators.iter().filter(|_| rng.random()).product()
}
