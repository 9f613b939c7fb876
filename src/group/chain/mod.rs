//! The stabiliser chain, and the ways to build and prove one.
//!
//! A base is a list of points that only the identity fixes all of. Level `i` holds the orbit of
//! the `i`th base point under the elements that fix the earlier ones, and for each point of that
//! orbit one element that takes the base point there. Every element of the group is a product of
//! one such element from each level in exactly one way.
//!
//! `schreier_sims.rs` has the plain algorithm, and `strategy.rs` chooses among the quicker ones.

mod base_change;
mod bound;
mod giant;
mod level;
mod levels;
mod numbering;
mod order;
pub(super) mod random;
mod random_schreier_sims;
mod schreier_sims;
mod solvable;
mod strategy;
#[cfg(test)]
mod tests;
mod verify;

use std::time::Duration;

use num_bigint::BigUint;
use rand::Rng;

pub use order::{Order, Proof};

use crate::group::{numbers, points};
use crate::{Control, Perm, Result, limits};
use giant::Giant;
use level::Storage;
use levels::Levels;
use numbering::CompactNumbering;
use random::ProductReplacement;
pub(super) use strategy::FEW_POINTS;
use strategy::{ChainBuilder, Goal, Representation};

/// A base with strong generators, proven complete.
///
/// ```
/// use cubesift::{Control, group::StabChain};
/// let square = ["(1,2,3,4)".parse()?, "(2,4)".parse()?];
/// let chain = StabChain::new(&square, &[], &Control::new())?;
/// assert_eq!(chain.orbit_lengths(), [4, 2]);
/// assert!(chain.contains(&"(1,3)".parse()?) && !chain.contains(&"(1,2)".parse()?));
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StabChain {
    generators: Vec<Perm>,
    numbering: CompactNumbering,
    representation: Representation,
    /// `None` only in a guess, which never leaves this module.
    proof: Option<Proof>,
}

impl StabChain {
    /// A complete chain whose base starts with `base`, even where a level is then trivial.
    pub fn new(generators: &[Perm], base: &[usize], control: &Control) -> Result<Self> {
        Self::build(generators, base, Goal::Proof, control)
    }

    /// About the memory that its levels take. A giant's are a formula.
    pub(crate) fn bytes(&self) -> usize {
        match &self.representation {
            Representation::Levels(levels) => levels.bytes(),
            Representation::Giant(giant) => giant.depth() * 2 * size_of::<usize>(),
        }
    }

    /// As [`new`](Self::new), for a group whose order is known, which spares the proof. The caller
    /// answers for `order`: with too small a one, the chain may be incomplete.
    pub(crate) fn with_order(
        generators: &[Perm],
        base: &[usize],
        order: &BigUint,
        control: &Control,
    ) -> Result<Self> {
        Self::build(generators, base, Goal::Order(order), control)
    }

    /// Whether `more` and this group, which they normalise, are soon seen to generate `order` elements.
    pub(crate) fn reaches_with(
        &self,
        more: &[Perm],
        order: &BigUint,
        control: &Control,
    ) -> Result<bool> {
        let all = [more, &self.generators].concat();
        let mut levels = match &self.representation {
            Representation::Levels(levels) if self.numbering.is_plain() => levels.clone(),
            _ => Levels::new(&[], Storage::for_degree(points::degree(&all)))?,
        };
        let mut sampler =
            ProductReplacement::new(if levels.is_empty() { &all } else { more }, control)?;
        random_schreier_sims::grow(
            &mut levels,
            || sampler.sample(),
            12,
            |levels| levels.order() == *order,
            control,
        )
    }

    /// The chain of all permutations of the points that `generators` move, or of the `even` ones.
    pub(super) fn of_giant(generators: &[Perm], even: bool) -> Result<Self> {
        let representation =
            Representation::Giant(Giant::new(&points::moved(generators), even, &[]));
        let (generators, numbering) = (generators.to_vec(), CompactNumbering::new(&[], &[]));
        Self { generators, numbering, representation, proof: Some(Proof::Jordan) }.checked()
    }

    /// The order, and the chain too if it can be proven within `time`.
    pub(super) fn attempt(
        generators: &[Perm],
        time: Duration,
        control: &Control,
    ) -> Result<(Order, Option<Self>)> {
        let chain = Self::build(generators, &[], Goal::ProofWithin(time), control)?;
        Ok((chain.summary(), chain.proof.is_some().then_some(chain)))
    }

    fn build(generators: &[Perm], base: &[usize], goal: Goal, control: &Control) -> Result<Self> {
        control.check()?;
        let generators: Vec<Perm> =
            generators.iter().filter(|g| !g.is_identity()).cloned().collect();
        let moved = points::moved(&generators);
        let numbering = CompactNumbering::new(&moved, base);
        let inner = |points: &[usize]| -> Vec<usize> {
            points.iter().filter_map(|&point| numbering.inner(point)).collect()
        };
        let renumbered: Vec<Perm> = generators.iter().filter_map(|g| numbering.inward(g)).collect();
        let builder = ChainBuilder {
            generators: &renumbered,
            moved: &inner(&moved),
            base: &inner(base),
            orbit_lengths: |smaller, control| Ok(Self::new(smaller, &[], control)?.orbit_lengths()),
            control,
        };
        let (representation, proof) = builder.build(goal)?;
        Self { generators, numbering, representation, proof }.checked()
    }

    fn checked(self) -> Result<Self> {
        let bits: f64 = (0..self.depth()).map(|level| (self.orbit_len(level) as f64).log2()).sum();
        limits::within(bits as u64, limits::ORDER_BITS, "bits in the order of a group")
            .map(|_| self)
    }

    /// The number of levels.
    pub fn depth(&self) -> usize {
        match &self.representation {
            Representation::Levels(levels) => levels.len(),
            Representation::Giant(giant) => giant.depth(),
        }
    }

    fn inner_orbit(&self, level: usize) -> &[usize] {
        match &self.representation {
            Representation::Levels(levels) => levels[level].orbit(),
            Representation::Giant(giant) => giant.orbit(level),
        }
    }

    /// The base point of each level.
    pub fn base(&self) -> Vec<usize> {
        (0..self.depth()).map(|level| self.numbering.outer(self.inner_orbit(level)[0])).collect()
    }

    /// The orbit of a level, its base point first.
    pub fn orbit(&self, level: usize) -> Vec<usize> {
        self.inner_orbit(level).iter().map(|&point| self.numbering.outer(point)).collect()
    }

    /// The number of points in the orbit of a level.
    pub fn orbit_len(&self, level: usize) -> usize {
        self.inner_orbit(level).len()
    }

    /// The number of points in the orbit of each level.
    pub fn orbit_lengths(&self) -> Vec<usize> {
        (0..self.depth()).map(|level| self.orbit_len(level)).collect()
    }

    /// The element of `level` that takes its base point to `point`, if that is in the orbit.
    pub fn transversal(&self, level: usize, point: usize) -> Option<Perm> {
        let point = self.numbering.inner(point)?;
        let element = match &self.representation {
            Representation::Levels(levels) => {
                levels[level].reaches(point).then(|| levels[level].transversal(point))
            }
            Representation::Giant(giant) => giant.transversal(level, point),
        };
        element.map(|element| self.numbering.outward(element))
    }

    /// Generators of the subgroup that fixes the first `level` base points.
    pub fn strong_generators(&self, level: usize) -> Vec<Perm> {
        let generators = match &self.representation {
            _ if level == 0 => return self.generators.clone(),
            Representation::Levels(levels) if self.proof == Some(Proof::SchreierGenerators) => {
                levels.get(level).map_or_else(Vec::new, |level| level.generators().to_vec())
            }
            Representation::Levels(levels) => levels.generators(level).cloned().collect(),
            Representation::Giant(giant) => giant.generators(level),
        };
        generators.into_iter().map(|generator| self.numbering.outward(generator)).collect()
    }

    /// What the group of `level` needs besides the next level's group to generate it.
    pub(crate) fn level_generators(&self, level: usize) -> Vec<Perm> {
        let generators = match &self.representation {
            Representation::Levels(levels) => levels[level].generators().to_vec(),
            Representation::Giant(giant) => giant.generators(level),
        };
        generators.into_iter().map(|generator| self.numbering.outward(generator)).collect()
    }

    /// For the group of each level, and the trivial one below them, the least point in each point's orbit.
    pub(crate) fn orbits_by_level(&self, degree: usize) -> Vec<Vec<u32>> {
        let (mut parents, mut orbits) =
            ((0..degree).collect::<Vec<_>>(), vec![(0..degree as u32).collect::<Vec<_>>()]);
        for level in (0..self.depth()).rev() {
            self.level_generators(level)
                .iter()
                .for_each(|generator| points::join_cycles(&mut parents, generator));
            // A parent is less than its child, and so has its leader already.
            (0..degree).for_each(|point| parents[point] = parents[parents[point]]);
            orbits.push(parents.iter().map(|&leader| leader as u32).collect());
        }
        orbits.reverse();
        orbits
    }

    /// The product of the orbit sizes.
    pub fn order(&self) -> BigUint {
        numbers::product(&self.orbit_lengths())
    }

    /// The order, with the levels that it is the product of and its proof.
    pub fn summary(&self) -> Order {
        let levels = self.base().into_iter().zip(self.orbit_lengths()).collect();
        Order { value: self.order(), levels, proof: self.proof }
    }

    /// Divides `perm` by one transversal element a level. Gives the number of levels passed and
    /// what is left, which is the identity exactly for the group's elements.
    pub fn sift(&self, perm: &Perm) -> (usize, Perm) {
        if let Some(inner) = self.numbering.inward(perm) {
            let (passed, residue) = self.sift_inner(inner);
            return (passed, self.numbering.outward(residue));
        }
        let mut residue = perm.clone();
        for (level, base) in self.base().into_iter().enumerate() {
            let Some(element) = self.transversal(level, residue.image(base)) else {
                return (level, residue);
            };
            residue *= &element.inverse();
        }
        (self.depth(), residue)
    }

    fn sift_inner(&self, perm: Perm) -> (usize, Perm) {
        match &self.representation {
            Representation::Levels(levels) => levels.sift(0, perm),
            Representation::Giant(giant) => giant.sift(&perm),
        }
    }

    /// Whether `perm` is in the group.
    pub fn contains(&self, perm: &Perm) -> bool {
        self.numbering.inward(perm).is_some_and(|inner| self.sift_inner(inner).1.is_identity())
    }

    /// A uniformly random element.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        self.numbering.outward(match &self.representation {
            Representation::Levels(levels) => levels.random(rng),
            Representation::Giant(giant) => giant.random(rng),
        })
    }
}
