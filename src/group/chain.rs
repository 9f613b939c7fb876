//! The stabiliser chain, and the Schreier–Sims algorithm that builds it.
//!
//! A base is a list of points that only the identity fixes all of. Level `i` holds the orbit of
//! the `i`th base point under the elements that fix the earlier ones, and for each point of that
//! orbit one element that takes the base point there. Every element of the group is a product of
//! one such element from each level in exactly one way.

use ahash::AHashMap;
use num_bigint::BigUint;
use rand::{Rng, RngExt};

use crate::{Control, Perm, Result};

/// A base with strong generators.
#[derive(Clone, Debug)]
pub struct StabChain {
    degree: usize,
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    generators: Vec<Perm>,
    orbit: Vec<usize>,
    transversal: AHashMap<usize, Perm>,
}

impl Level {
    fn new(point: usize) -> Self {
        let transversal = [(point, Perm::identity())].into();
        Self { generators: Vec::new(), orbit: vec![point], transversal }
    }
}

impl StabChain {
    /// A complete chain whose base starts with `base`, even where a level is then trivial.
    pub fn new(
        degree: usize,
        generators: &[Perm],
        base: &[usize],
        control: &Control,
    ) -> Result<Self> {
        let mut chain = Self { degree, levels: base.iter().map(|&p| Level::new(p)).collect() };
        for generator in generators {
            chain.extend(generator, control)?;
        }
        Ok(chain)
    }

    /// As [`new`](Self::new), for a group whose order is known, which spares the proof.
    pub fn with_order(
        degree: usize,
        generators: &[Perm],
        base: &[usize],
        _order: &BigUint,
        control: &Control,
    ) -> Result<Self> {
        Self::new(degree, generators, base, control)
    }

    /// Adds a generator and completes the chain again. Tells whether the group grew.
    pub fn extend(&mut self, generator: &Perm, control: &Control) -> Result<bool> {
        self.degree = self.degree.max(generator.degree());
        self.add(0, generator, control)
    }

    fn add(&mut self, depth: usize, generator: &Perm, control: &Control) -> Result<bool> {
        control.check()?;
        let Some(moved) = self.sift_from(depth, generator).1.support().next() else {
            return Ok(false);
        };
        if depth == self.levels.len() {
            self.levels.push(Level::new(moved));
        }
        let level = &mut self.levels[depth];
        level.generators.push(generator.clone());
        let mut open: Vec<Perm> =
            level.orbit.iter().map(|p| &level.transversal[p] * generator).collect();
        while let Some(element) = open.pop() {
            let level = &mut self.levels[depth];
            let point = element.image(level.orbit[0]);
            if let Some(known) = level.transversal.get(&point) {
                let schreier = &element * &known.inverse();
                self.add(depth + 1, &schreier, control)?;
            } else {
                open.extend(level.generators.iter().map(|g| &element * g));
                level.orbit.push(point);
                level.transversal.insert(point, element);
            }
        }
        Ok(true)
    }

    /// The number of levels.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The base point of each level.
    pub fn base(&self) -> Vec<usize> {
        self.levels.iter().map(|level| level.orbit[0]).collect()
    }

    /// The orbit of a level, its base point first.
    pub fn orbit(&self, level: usize) -> Vec<usize> {
        self.levels[level].orbit.clone()
    }

    /// The element of `level` that takes its base point to `point`, if that is in the orbit.
    pub fn transversal(&self, level: usize, point: usize) -> Option<Perm> {
        self.levels[level].transversal.get(&point).cloned()
    }

    /// Generators of the subgroup that fixes the first `level` base points.
    pub fn strong_generators(&self, level: usize) -> Vec<Perm> {
        self.levels.get(level).map_or_else(Vec::new, |level| level.generators.clone())
    }

    /// The product of the orbit sizes.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.orbit.len())).product()
    }

    /// Divides `perm` by one transversal element a level. Gives the number of levels passed and
    /// what is left, which is the identity exactly for the group's elements.
    pub fn sift(&self, perm: &Perm) -> (usize, Perm) {
        self.sift_from(0, perm)
    }

    fn sift_from(&self, first: usize, perm: &Perm) -> (usize, Perm) {
        let mut residue = perm.clone();
        for (depth, level) in self.levels.iter().enumerate().skip(first) {
            match level.transversal.get(&residue.image(level.orbit[0])) {
                Some(element) => residue = &residue * &element.inverse(),
                None => return (depth, residue),
            }
        }
        (self.levels.len(), residue)
    }

    /// Whether `perm` is in the group.
    pub fn contains(&self, perm: &Perm) -> bool {
        self.sift(perm).1.is_identity()
    }

    /// A uniformly random element.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        let levels = self.levels.iter().rev();
        levels.map(|l| &l.transversal[&l.orbit[rng.random_range(0..l.orbit.len())]]).product()
    }
}
