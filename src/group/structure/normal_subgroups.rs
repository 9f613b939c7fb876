//! All normal subgroups of a small group. Each is a union of conjugacy classes, and a product of the normal
//! closures of single classes.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Class;
use crate::bits::bits;
use crate::diagnostic::grouped;
use crate::group::numbers::prime_factors;
use crate::{Control, Error, Group, Perm, Result, limits};

/// The normal subgroups of a larger group are lifted from its quotients.
const SMALL: usize = 5000;

/// A normal subgroup, and the classes in it as bits.
struct Union {
    group: Group,
    order: BigUint,
    classes: Vec<u64>,
}

impl Union {
    fn new(group: Group, classes: &[Class], control: &Control) -> Result<Self> {
        let mut bits = vec![0; classes.len().div_ceil(64)];
        for (number, class) in classes.iter().enumerate() {
            let is_inside = group.contains(&class.representative, control)?;
            bits[number / 64] |= u64::from(is_inside) << (number % 64);
        }
        // A copy, so that the chain is not kept.
        let order = group.order(control)?;
        let group = Group::with_known_order(group.generators().to_vec(), order.clone());
        Ok(Self { group, order, classes: bits })
    }

    fn holds(&self, other: &Self) -> bool {
        self.classes.iter().zip(&other.classes).all(|(ours, theirs)| theirs & !ours == 0)
    }

    /// |N M| = |N| |M| / |N ∩ M|.
    fn product_order(&self, other: &Self, classes: &[Class]) -> BigUint {
        let mut shared = BigUint::ZERO;
        for (word, (ours, theirs)) in self.classes.iter().zip(&other.classes).enumerate() {
            bits(ours & theirs).for_each(|bit| shared += &classes[64 * word + bit].size);
        }
        &self.order * &other.order / shared
    }
}

impl Group {
    /// Every normal subgroup, the smallest first.
    ///
    /// ```
    /// let control = cubesift::Control::new();
    /// assert_eq!(cubesift::Group::symmetric(4)?.normal_subgroups(&control)?.len(), 4);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn normal_subgroups(&self, control: &Control) -> Result<Vec<Self>> {
        if let Some(giant) = self.as_giant(control)? {
            let even = (!giant.is_even).then(|| giant.alternating());
            return Ok([Some(Self::new([])), even, Some(self.clone())]
                .into_iter()
                .flatten()
                .collect());
        }
        self.check_subgroup_count(control)?;
        if self.order(control)? > SMALL.into() {
            let sized = self
                .lifted_normal_subgroups(control)?
                .into_iter()
                .map(|group| Ok((group.order(control)?, group)));
            let sized: Vec<_> = sized.collect::<Result<_>>()?;
            return Ok(sized
                .into_iter()
                .sorted_by(|a, b| a.0.cmp(&b.0))
                .map(|(_, group)| group)
                .collect());
        }
        let classes = self.classes(control)?;
        let mut closures: Vec<Union> = Vec::new();
        for class in &classes[1..] {
            let closure = self.closure_of_element(&class.representative, control)?;
            let closure = Union::new(closure, &classes, control)?;
            if closures.iter().all(|known| known.classes != closure.classes) {
                closures.push(closure);
            }
        }
        let mut found = vec![Union::new(Self::new([]), &classes, control)?];
        let mut by_order: BTreeMap<BigUint, Vec<usize>> = BTreeMap::new();
        let mut next = 0;
        while next < found.len() {
            let mut products = vec![next];
            for closure in &closures {
                control.check()?;
                let normal = &found[next];
                let order = normal.product_order(closure, &classes);
                let is_product = |&known: &usize| {
                    found[known].holds(closure)
                        && found[known].holds(normal)
                        && found[known].order == order
                };
                if products.iter().any(is_product) {
                    continue;
                }
                let rivals = by_order.entry(order.clone()).or_default();
                let known = rivals.iter().rev().copied().find(is_product);
                products.push(known.unwrap_or(found.len()));
                if known.is_none() {
                    rivals.push(limits::within(
                        found.len(),
                        limits::SUBGROUP_CLASSES,
                        "normal subgroups",
                    )?);
                    let both = closure.group.with(normal.group.generators()).generators().to_vec();
                    found.push(Union::new(Self::with_known_order(both, order), &classes, control)?);
                }
            }
            next += 1;
        }
        Ok(found.into_iter().sorted_by(|a, b| a.order.cmp(&b.order)).map(|n| n.group).collect())
    }

    /// The normal closure of `element`, generated by some of its conjugates.
    fn closure_of_element(&self, element: &Perm, control: &Control) -> Result<Self> {
        let mut closure = Self::new([element.clone()]);
        while let Some([h, g]) = self.moving_conjugation(&closure, control)? {
            closure = closure.with(&[h.conjugate(&g)]);
        }
        Ok(closure)
    }

    /// Fails at once if there are plainly too many normal subgroups. A quotient that is a vector
    /// space of dimension r over p elements has more than p^(r²/4) subspaces.
    pub(crate) fn check_subgroup_count(&self, control: &Control) -> Result<()> {
        let invariants = self.abelian_invariants(control)?;
        let primes = invariants.iter().map(|&power| prime_factors(power as usize)[0]);
        let bound = |(prime, rank): (usize, usize)| (prime as f64).powf((rank * rank / 4) as f64);
        if primes.counts().into_iter().map(bound).product::<f64>() > limits::SUBGROUP_CLASSES as f64
        {
            let most = grouped(limits::SUBGROUP_CLASSES);
            return Err(Error::limit(format!(
                "the group has over {most} normal subgroups, which is the limit"
            )));
        }
        Ok(())
    }
}
