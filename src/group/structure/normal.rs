//! Subgroups, normal closures, and the series made of commutators.

use itertools::Itertools;
use num_traits::One;
use rand::RngExt;

use super::rng::fixed_rng;
use crate::group::numbers::{factorize, split_off};
use crate::{Control, Group, Perm, Result};

/// Conjugates that go into each random element of a normal closure.
const MIXING: usize = 24;

/// `a⁻¹ b⁻¹ a b`, which is the identity exactly if `a` and `b` commute.
fn commutator(a: &Perm, b: &Perm) -> Perm {
    &(b * a).inverse() * &(a * b)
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
        Ok(self.first_outside(other.generators().iter().cloned(), control)?.is_none())
    }

    /// Whether `other` is a subgroup that conjugation by this group's elements keeps.
    pub fn has_normal_subgroup(&self, other: &Self, control: &Control) -> Result<bool> {
        Ok(self.has_subgroup(other, control)? && self.moving_conjugation(other, control)?.is_none())
    }

    /// Whether all elements commute.
    pub fn is_abelian(&self, control: &Control) -> Result<bool> {
        commute(self.generators(), self.generators(), control)
    }

    /// The smallest group that holds `seeds` and that conjugation by this group keeps.
    pub fn normal_closure(&self, seeds: &[Perm], control: &Control) -> Result<Self> {
        self.closure_of(seeds.len(), |index| seeds[index].clone(), control)
    }

    /// Guesses at random, then proves.
    ///
    /// Invariant: the generators lie in the closure. They generate it if their group holds each of
    /// the `count` seeds and each conjugate of a generator. If not, their number is doubled.
    fn closure_of(
        &self,
        count: usize,
        seed: impl Fn(usize) -> Perm,
        control: &Control,
    ) -> Result<Self> {
        if let Some(giant) = self.as_giant(control)?
            && self.first_outside((0..count).map(&seed), control)?.is_none()
        {
            return Ok(
                match (0..count).map(&seed).filter(|g| !g.is_identity()).map(|g| g.sign()).min() {
                    None => Self::new([]),
                    Some(1) if !giant.is_even => giant.alternating(),
                    Some(_) => self.clone(),
                },
            );
        }
        let mut rng = fixed_rng();
        let mut closure = Self::new([]);
        let mut mixed = Perm::identity();
        loop {
            let pairs = closure.generators().iter().cartesian_product(self.generators());
            let needed = (0..count).map(&seed).chain(pairs.map(|(n, g)| n.conjugate(g)));
            let Some(missing) = closure.first_outside(needed, control)? else { return Ok(closure) };

            let mut generators = closure.generators().to_vec();
            let chain = self.chain(control)?;
            for _ in 0..generators.len().max(2) {
                for _ in 0..MIXING {
                    control.check()?;
                    let factor = match rng.random_range(0..3) {
                        0 => seed(rng.random_range(0..count)),
                        1 => missing.clone(),
                        _ => mixed.clone(),
                    };
                    mixed *= &factor.conjugate(&chain.random(&mut rng));
                }
                generators.push(mixed.clone());
            }
            generators.push(missing);
            closure = Self::new(generators.into_iter().filter(|g| !g.is_identity()).unique());
        }
    }

    /// The first of `perms` that is no element.
    pub(crate) fn first_outside(
        &self,
        perms: impl Iterator<Item = Perm>,
        control: &Control,
    ) -> Result<Option<Perm>> {
        for perm in perms {
            control.check()?;
            if !self.contains(&perm, control)? {
                return Ok(Some(perm));
            }
        }
        Ok(None)
    }

    /// The subgroup that the commutators of this group's elements with those of its normal
    /// subgroup `other` generate: the normal closure of the generators' commutators.
    fn commutators_with(&self, other: &Self, control: &Control) -> Result<Self> {
        let (these, those) = (self.generators(), other.generators());
        let seed = |pair: usize| commutator(&these[pair / those.len()], &those[pair % those.len()]);
        self.closure_of(these.len() * those.len(), seed, control)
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
        if self.is_too_large_to_be_solvable(control)? {
            return Ok(false);
        }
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
        if self.is_too_large_to_be_solvable(control)? {
            return Ok(false);
        }
        let order = self.order(control)?;
        let mut earlier = Vec::new();
        let mut factors = Vec::new();
        for (prime, _) in factorize(&order, control)? {
            let (_, cofactor) = split_off(&order, prime as usize);
            let parts = self.generators().iter().map(|g| g.big_pow(&cofactor)).collect_vec();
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

    /// A solvable group on n points has at most 24^((n-1)/3) elements (Dixon, 1967), which is less
    /// than 4ⁿ. That spares the factoring of a huge order.
    fn is_too_large_to_be_solvable(&self, control: &Control) -> Result<bool> {
        Ok(self.order(control)?.bits() > 2 * self.degree() as u64 + 1)
    }

    /// Whether the order is a power of `prime`.
    pub(super) fn is_p_group(&self, prime: usize, control: &Control) -> Result<bool> {
        Ok(split_off(&self.order(control)?, prime).1.is_one())
    }
}
