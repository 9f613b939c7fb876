//! Permutations, and the vector kernels that multiply them.

pub(crate) mod kernel;

use std::fmt;
use std::ops::Mul;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::{Error, Result, limits};

/// A permutation of the points 0, 1, 2, ... that moves finitely many of them.
///
/// As in GAP it has no fixed degree, and products read left to right. It prints in cycle
/// notation, with points counted from 1.
///
/// ```
/// use cubesift::Perm;
/// let (a, b): (Perm, Perm) = ("(1,2,3)".parse()?, "(3,4)".parse()?);
/// assert_eq!((&a * &b).to_string(), "(1,2,4,3)");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Perm(Images);

/// Each permutation has one representation, so the derived comparisons are right.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Images {
    /// Only points below 64 move: a product is a byte shuffle.
    Small([u8; 64]),
    /// The last point listed is moved, and is 64 or more.
    Large(Box<[u32]>),
}

const SMALL_IDENTITY: [u8; 64] = kernel::identity();

impl Perm {
    /// The permutation that moves nothing.
    pub const fn identity() -> Self {
        Self(Images::Small(SMALL_IDENTITY))
    }

    /// The permutation that sends each point `i` to `images[i]`.
    pub fn from_images(images: impl IntoIterator<Item = usize>) -> Result<Self> {
        let images: Vec<usize> = images.into_iter().take(limits::DEGREE + 1).collect();
        if images.len() > limits::DEGREE {
            return Err(Error::limit(format!("the limit is {} points", limits::DEGREE)));
        }
        let mut seen = vec![false; images.len()];
        for &image in &images {
            if seen.get_mut(image).is_none_or(|seen| std::mem::replace(seen, true)) {
                return Err(Error::syntax("the images are not a rearrangement of the points"));
            }
        }
        Ok(Self::from_fn(images.len(), |point| images[point]))
    }

    /// The permutation that acts as `image` on `0..degree`, which must be a bijection there.
    pub(crate) fn from_fn(degree: usize, mut image: impl FnMut(usize) -> usize) -> Self {
        if degree <= 64 {
            let mut small = SMALL_IDENTITY;
            for (point, slot) in small.iter_mut().enumerate().take(degree) {
                *slot = image(point) as u8;
            }
            return Self(Images::Small(small));
        }
        Self::from_large((0..degree).map(|point| image(point) as u32).collect())
    }

    fn from_large(mut large: Vec<u32>) -> Self {
        while large.last().is_some_and(|&last| last as usize == large.len() - 1) {
            large.pop();
        }
        if large.len() > 64 {
            return Self(Images::Large(large.into()));
        }
        let mut small = SMALL_IDENTITY;
        small.iter_mut().zip(large).for_each(|(slot, image)| *slot = image as u8);
        Self(Images::Small(small))
    }

    /// Where `point` goes.
    #[inline]
    pub fn image(&self, point: usize) -> usize {
        match &self.0 {
            Images::Small(images) => images.get(point).map_or(point, |&image| image.into()),
            Images::Large(images) => images.get(point).map_or(point, |&image| image as usize),
        }
    }

    /// One more than the largest moved point; 0 for the identity.
    pub fn degree(&self) -> usize {
        match &self.0 {
            Images::Small(_) => (0..64).rfind(|&p| self.image(p) != p).map_or(0, |p| p + 1),
            Images::Large(images) => images.len(),
        }
    }

    /// Whether nothing moves.
    pub fn is_identity(&self) -> bool {
        matches!(&self.0, Images::Small(images) if *images == SMALL_IDENTITY)
    }

    /// The moved points, in ascending order.
    pub fn support(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.degree()).filter(|&point| self.image(point) != point)
    }

    /// The permutation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        match &self.0 {
            Images::Small(images) => Self(Images::Small(kernel::inverse(images))),
            Images::Large(images) => {
                let mut inverse = vec![0; images.len()];
                for (point, &image) in images.iter().enumerate() {
                    inverse[image as usize] = point as u32;
                }
                Self(Images::Large(inverse.into()))
            }
        }
    }

    /// This permutation repeated `exponent` times; its inverse for a negative exponent.
    #[must_use]
    pub fn pow(&self, exponent: i64) -> Self {
        match exponent {
            1 => self.clone(),
            -1 => self.inverse(),
            2 => self * self,
            _ => self.pow_with(|length| exponent.rem_euclid(length as i64) as usize),
        }
    }

    /// The power whose exponent is `residue(n)` modulo each cycle length `n`.
    pub(crate) fn pow_with(&self, residue: impl Fn(usize) -> usize) -> Self {
        let mut images: Vec<usize> = (0..self.degree()).collect();
        for cycle in self.cycles() {
            let shift = residue(cycle.len());
            for (place, &point) in cycle.iter().enumerate() {
                images[point] = cycle[(place + shift) % cycle.len()];
            }
        }
        Self::from_fn(images.len(), |point| images[point])
    }

    /// The conjugate `by⁻¹ · self · by`: the same cycles, with their points renamed through `by`.
    #[must_use]
    pub fn conjugate(&self, by: &Self) -> Self {
        &(&by.inverse() * self) * by
    }

    /// The cycles of two or more points, each from its least point, sorted.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.degree()];
        let mut cycles = Vec::new();
        for start in self.support() {
            let mut cycle = Vec::new();
            let mut point = start;
            while !std::mem::replace(&mut seen[point], true) {
                cycle.push(point);
                point = self.image(point);
            }
            if !cycle.is_empty() {
                cycles.push(cycle);
            }
        }
        cycles
    }

    /// The least number of repeats that gives the identity: the lcm of the cycle lengths.
    pub fn order(&self) -> BigUint {
        let lengths = self.cycles().into_iter().map(|cycle| cycle.len()).unique();
        lengths.fold(BigUint::from(1u8), |lcm, length| lcm.lcm(&length.into()))
    }

    /// 1 for an even permutation, -1 for an odd one.
    pub fn sign(&self) -> i8 {
        let swaps: usize = self.cycles().iter().map(|cycle| cycle.len() - 1).sum();
        if swaps.is_even() { 1 } else { -1 }
    }
}

impl Default for Perm {
    fn default() -> Self {
        Self::identity()
    }
}

impl Mul for &Perm {
    type Output = Perm;

    /// `self`, then `other`.
    fn mul(self, other: Self) -> Perm {
        match (&self.0, &other.0) {
            (Images::Small(a), Images::Small(b)) => Perm(Images::Small(kernel::product(a, b))),
            (Images::Large(a), Images::Large(b)) => Perm::from_large(large_product(a, b)),
            (Images::Small(a), Images::Large(b)) => {
                Perm::from_large(large_product(&a.map(u32::from), b))
            }
            (Images::Large(a), Images::Small(b)) => {
                Perm::from_large(large_product(a, &b.map(u32::from)))
            }
        }
    }
}

/// `a`, then `b`, where each fixes the points beyond its length.
fn large_product(a: &[u32], b: &[u32]) -> Vec<u32> {
    let mut product = Vec::with_capacity(a.len().max(b.len()));
    product.extend(a.iter().map(|&image| b.get(image as usize).copied().unwrap_or(image)));
    product.extend(b.get(a.len()..).unwrap_or_default());
    product
}

impl<'a> std::iter::Product<&'a Perm> for Perm {
    fn product<I: Iterator<Item = &'a Perm>>(factors: I) -> Self {
        factors.fold(Self::identity(), |product, factor| &product * factor)
    }
}

impl fmt::Display for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_identity() {
            return f.write_str("()");
        }
        self.cycles()
            .iter()
            .try_for_each(|cycle| write!(f, "({})", cycle.iter().map(|p| p + 1).format(",")))
    }
}

impl fmt::Debug for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
