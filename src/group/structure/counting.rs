//! What can be counted class by class: orders of elements, cycle types and colourings.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Pow};

use crate::group::numbers::{factorize, split_off};
use crate::{Control, Error, Group, Perm, Result, limits};

/// A term of the cycle index: the elements with some cycle lengths.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CycleType {
    /// Each length, rising, with the number of cycles that have it. The points that the group moves
    /// and the element does not are cycles of length 1.
    pub cycles: Vec<(usize, usize)>,
    /// The number of such elements.
    pub elements: BigUint,
    /// One of them.
    pub example: Perm,
}

impl CycleType {
    /// The colourings with so many `colours` that such an element keeps: each cycle is of one colour.
    pub fn kept(&self, colours: &BigUint) -> Result<BigUint> {
        let cycles: usize = self.cycles.iter().map(|&(_, count)| count).sum();
        let bits = colours.bits().saturating_sub(1).saturating_mul(cycles as u64);
        limits::within(bits, limits::INTEGER_BITS, "bits in an integer")?;
        Ok(Pow::pow(colours, cycles))
    }

    /// Those of them that use each colour as often as `amounts` says.
    pub fn kept_with(&self, amounts: &[usize], control: &Control) -> Result<BigUint> {
        // The ways to colour the cycles so far, by the amounts that are left, in any order.
        let mut ways =
            BTreeMap::from([(amounts.iter().copied().sorted().collect_vec(), BigUint::one())]);
        for &(length, count) in self.cycles.iter().rev() {
            for _ in 0..count {
                for (left, number) in std::mem::take(&mut ways) {
                    control.check()?;
                    for colour in left.iter().positions(|&amount| amount >= length) {
                        let mut after = left.clone();
                        after[colour] -= length;
                        after.sort_unstable();
                        *ways.entry(after).or_default() += &number;
                    }
                    limits::within(ways.len(), limits::LISTED, "ways to share out the colours")?;
                }
            }
        }
        Ok(ways.remove(&vec![0; amounts.len()]).unwrap_or_default())
    }
}

impl Group {
    /// Each order that elements have, rising, with the number of them.
    pub fn element_orders(&self, control: &Control) -> Result<Vec<(BigUint, BigUint)>> {
        let mut counts: BTreeMap<BigUint, BigUint> = BTreeMap::new();
        for class in self.classes(control)? {
            *counts.entry(class.representative.order()).or_default() += class.size;
        }
        Ok(counts.into_iter().collect())
    }

    /// The least power that is the identity for every element.
    pub fn exponent(&self, control: &Control) -> Result<BigUint> {
        if let Some(giant) = self.as_giant(control)? {
            return Ok(giant.exponent());
        }
        let elements = match self.is_abelian(control)? {
            true => self.generators().to_vec(),
            false => self.classes(control)?.into_iter().map(|class| class.representative).collect(),
        };
        Ok(elements.iter().fold(BigUint::one(), |exponent, element| exponent.lcm(&element.order())))
    }

    /// Whether one element generates the group.
    pub fn is_cyclic(&self, control: &Control) -> Result<bool> {
        Ok(self.is_abelian(control)? && self.exponent(control)? == self.order(control)?)
    }

    /// The orders, each a prime power and rising, of the cyclic groups whose direct product is
    /// `G/G'`. That is the group itself if it is abelian.
    ///
    /// Raising an abelian group to the power p divides its order by p for each factor that p
    /// divides. So the orders of its powers tell how many factors are at least p, p², and so on.
    pub fn abelian_invariants(&self, control: &Control) -> Result<Vec<u64>> {
        let derived = self.derived(control)?;
        let mut invariants = Vec::new();
        for (prime, mut left) in factorize(&self.index(&derived, control)?, control)? {
            let (mut powers, mut order) = (self.generators().to_vec(), self.order(control)?);
            let mut factors = Vec::new();
            while left > 0 {
                powers = powers.iter().map(|g| g.pow(prime as i64)).collect();
                let smaller = derived.with(&powers).order(control)?;
                let count = split_off(&(&order / &smaller), prime as usize).0;
                factors.resize(count.max(factors.len()), 1);
                factors[..count].iter_mut().for_each(|factor| *factor *= prime);
                (order, left) = (smaller, left - count);
            }
            invariants.extend(factors);
        }
        invariants.sort_unstable();
        Ok(invariants)
    }

    /// The terms of Pólya's cycle index on the moved points, the identity's first.
    pub fn cycle_index(&self, control: &Control) -> Result<Vec<CycleType>> {
        self.cycle_index_on(self.moved_points().len(), control)
    }

    /// The same on so many `points`, of which the group fixes all that it does not move.
    pub fn cycle_index_on(&self, points: usize, control: &Control) -> Result<Vec<CycleType>> {
        let moved = self.moved_points().len();
        if limits::within(points, limits::DEGREE, "points")? < moved {
            return Err(Error::syntax(format!(
                "the group moves {moved} points, and these are only {points}"
            )));
        }
        let mut types: BTreeMap<Vec<usize>, CycleType> = BTreeMap::new();
        for class in self.classes(control)? {
            control.check()?;
            let example = class.representative;
            let mut lengths = example.cycles().iter().map(Vec::len).collect_vec();
            lengths.resize(lengths.len() + points - example.support().count(), 1);
            lengths.sort_unstable();
            let cycles =
                lengths.iter().dedup_with_count().map(|(n, &length)| (length, n)).collect();
            let term = CycleType { cycles, elements: BigUint::ZERO, example };
            types.entry(lengths).or_insert(term).elements += class.size;
        }
        Ok(types.into_values().collect())
    }

    /// The ways to colour the moved points with so many `colours`, where colourings that the group
    /// takes to each other count as one. By Burnside's lemma that is the mean number that an
    /// element keeps.
    ///
    /// ```
    /// let necklace = cubesift::Group::dihedral(6)?;
    /// assert_eq!(necklace.colourings(&2u8.into(), &cubesift::Control::new())?, 13u8.into());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn colourings(&self, colours: &BigUint, control: &Control) -> Result<BigUint> {
        self.mean(self.moved_points().len(), |term| term.kept(colours), control)
    }

    /// As [`colourings`](Self::colourings), with each colour on as many points as `amounts` says. If those
    /// are more points than the group moves, it fixes the others.
    pub fn colourings_with(&self, amounts: &[usize], control: &Control) -> Result<BigUint> {
        let points = amounts.iter().fold(0, |sum: usize, &n| sum.saturating_add(n));
        self.mean(points, |term| term.kept_with(amounts, control), control)
    }

    fn mean(
        &self,
        points: usize,
        kept: impl Fn(&CycleType) -> Result<BigUint>,
        control: &Control,
    ) -> Result<BigUint> {
        let terms = self.cycle_index_on(points, control)?;
        let sum: Result<BigUint> = terms.iter().map(|term| Ok(kept(term)? * &term.elements)).sum();
        Ok(sum? / self.order(control)?)
    }
}
