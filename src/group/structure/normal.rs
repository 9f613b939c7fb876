//! Subgroups, normal closures, and the series made of commutators.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use rand::RngExt;

use super::fixed_rng;
use super::primes::{factorize, split_off};
use crate::group::StabChain;
use crate::{Control, Group, Perm, Result};

/// Random elements with which a normal closure starts.
const HEAD_START: usize = 4;

/// `a⁻¹ b⁻¹ a b`, which is the identity exactly if `a` and `b` commute.
fn commutator(a: &Perm, b: &Perm) -> Perm {
    &(b * a).inverse() * &(a * b)
}

/// `perm` repeated `exponent` times.
pub(super) fn power(perm: &Perm, exponent: &BigUint) -> Perm {
    perm.pow_with(|length| (exponent % length).to_usize().unwrap_or(0))
}

/// Whether each of `these` commutes with each of `those`.
pub(super) fn commute(these: &[Perm], those: &[Perm], control: &Control) -> Result<bool> {
    for (a, b) in these.iter().cartesian_product(those) {
        control.check()?;
        if a * b != b * a {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Group {
    /// Whether every element of `other` is in this group.
    pub fn has_subgroup(&self, other: &Self, control: &Control) -> Result<bool> {
        for generator in other.generators() {
            control.check()?;
            if !self.contains(generator, control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `other` is a subgroup that conjugation by this group's elements keeps.
    pub fn has_normal_subgroup(&self, other: &Self, control: &Control) -> Result<bool> {
        for (n, g) in other.generators().iter().cartesian_product(self.generators()) {
            control.check()?;
            if !other.contains(&n.conjugate(g), control)? {
                return Ok(false);
            }
        }
        self.has_subgroup(other, control)
    }

    /// Whether all elements commute.
    pub fn is_abelian(&self, control: &Control) -> Result<bool> {
        commute(self.generators(), self.generators(), control)
    }

    /// The smallest group that holds `seeds` and that conjugation by this group keeps.
    pub fn normal_closure(&self, seeds: &[Perm], control: &Control) -> Result<Self> {
        self.closure_of(seeds.iter().cloned(), control)
    }

    /// Invariant: the chain's group lies in the closure, and holds the conjugates of the first
    /// `closed` generators. It is the closure once those are all of them.
    fn closure_of(
        &self,
        seeds: impl Iterator<Item = Perm> + Clone,
        control: &Control,
    ) -> Result<Self> {
        let mut generators = self.random_conjugates(seeds.clone(), control)?;
        let degree = generators.iter().map(Perm::degree).fold(self.degree(), usize::max);
        let mut chain = StabChain::new(degree, &generators, &[], control)?;
        let mut include = |element: Perm, generators: &mut Vec<Perm>| -> Result<()> {
            control.check()?;
            if !chain.contains(&element) {
                chain.extend(&element, control)?;
                generators.push(element);
            }
            Ok(())
        };
        for seed in seeds {
            include(seed, &mut generators)?;
        }
        let mut closed = 0;
        while closed < generators.len() {
            for by in self.generators() {
                include(generators[closed].conjugate(by), &mut generators)?;
            }
            closed += 1;
        }
        Ok(Self::from_chain(generators, chain))
    }

    /// A few random products of conjugates of `seeds`. They often generate the whole closure,
    /// whose chain then has to be completed only once.
    fn random_conjugates(
        &self,
        seeds: impl Iterator<Item = Perm> + Clone,
        control: &Control,
    ) -> Result<Vec<Perm>> {
        let mut rng = fixed_rng();
        let mut by = Perm::identity();
        let mut products = vec![Perm::identity(); HEAD_START];
        for seed in seeds.filter(|seed| !seed.is_identity()).cycle().take(8 * HEAD_START) {
            for generator in self.generators().iter().cycle().take(self.generators().len() + 16) {
                control.check()?;
                if rng.random() {
                    by = &by * generator;
                }
            }
            let product = &mut products[rng.random_range(0..HEAD_START)];
            *product = &*product * &seed.conjugate(&by);
        }
        Ok(products.into_iter().filter(|product| !product.is_identity()).unique().collect())
    }

    /// The subgroup that the commutators of this group's elements with those of its normal
    /// subgroup `other` generate: the normal closure of the generators' commutators.
    fn commutators_with(&self, other: &Self, control: &Control) -> Result<Self> {
        if commute(self.generators(), other.generators(), control)? {
            return Ok(Self::new([]));
        }
        let pairs = self.generators().iter().cartesian_product(other.generators());
        self.closure_of(pairs.map(|(a, b)| commutator(a, b)), control)
    }

    /// The subgroup that all commutators generate.
    pub fn derived(&self, control: &Control) -> Result<Self> {
        self.commutators_with(self, control)
    }

    /// The group, its derived subgroup, that one's, and so on while they shrink.
    pub fn derived_series(&self, control: &Control) -> Result<Vec<Self>> {
        self.series(|last| last.derived(control), control)
    }

    /// G, `[G, G]`, `[G, [G, G]]`, and so on while they shrink.
    pub fn lower_central_series(&self, control: &Control) -> Result<Vec<Self>> {
        self.series(|last| self.commutators_with(last, control), control)
    }

    fn series(&self, next: impl Fn(&Self) -> Result<Self>, control: &Control) -> Result<Vec<Self>> {
        let mut series = Vec::new();
        let mut last = self.clone();
        loop {
            let smaller = next(&last)?;
            let stable = smaller.order(control)? == last.order(control)?;
            series.push(std::mem::replace(&mut last, smaller));
            if stable {
                return Ok(series);
            }
        }
    }

    /// Whether the derived series ends in the trivial group.
    pub fn is_solvable(&self, control: &Control) -> Result<bool> {
        let mut group = self.clone();
        // By Burnside's theorem, an order with at most two primes settles it.
        while factorize(&group.order(control)?, control)?.len() > 2 {
            let derived = group.derived(control)?;
            if derived.order(control)? == group.order(control)? {
                return Ok(false);
            }
            group = derived;
        }
        Ok(true)
    }

    /// Whether the lower central series ends in the trivial group.
    ///
    /// That is so exactly if the group is a direct product of groups of prime-power order. Each
    /// generator is a product of powers of prime-power order, so those must generate the factors.
    pub fn is_nilpotent(&self, control: &Control) -> Result<bool> {
        let order = self.order(control)?;
        let mut earlier = Vec::new();
        let mut factors = Vec::new();
        for (prime, _) in factorize(&order, control)? {
            let (_, cofactor) = split_off(&order, prime as usize);
            let parts = self.generators().iter().map(|g| power(g, &cofactor)).collect_vec();
            if !commute(&parts, &earlier, control)? {
                return Ok(false);
            }
            earlier.extend(parts.iter().cloned());
            factors.push((
                prime as usize,
                if cofactor.is_one() { self.clone() } else { Self::new(parts) },
            ));
        }
        for (prime, factor) in factors {
            if !factor.is_p_group(prime, control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the order is a power of `prime`.
    pub(super) fn is_p_group(&self, prime: usize, control: &Control) -> Result<bool> {
        Ok(split_off(&self.order(control)?, prime).1.is_one())
    }
}
