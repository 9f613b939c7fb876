//! Permutations, and the vector code that multiplies them.

mod images;
pub(crate) mod simd;

use std::fmt;
use std::ops::{Mul, MulAssign};

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use images::Images;
use simd::{Simd, Task};

use crate::{Error, Result, limits};

/// The vector instructions that this processor multiplies with, such as `AVX2`; or `scalar`.
pub fn vector_path() -> &'static str {
    simd::level().name()
}

/// A permutation of the points 0, 1, 2, ... that moves finitely many of them.
///
/// As in GAP it has no fixed degree, and products read left to right. It prints in cycle
/// notation, with points counted from 1.
///
/// ```
/// use cubesift::Perm;
/// let (a, b): (Perm, Perm) = ("(1,2,3)".parse()?, "(3,4)".parse()?);
/// assert_eq!((&a * &b).to_string(), "(1,2,4,3)");
/// assert_eq!(b * a, Perm::from_cycles([[0, 1, 2, 3]])?);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Perm(Images);

impl Perm {
    /// The permutation that moves nothing.
    pub const fn identity() -> Self {
        Self(Images::IDENTITY)
    }

    /// The permutation that sends each point `i` to `images[i]`.
    ///
    /// ```
    /// let perm = cubesift::Perm::from_images([1, 2, 0, 4, 3])?;
    /// assert_eq!(perm.to_string(), "(1,2,3)(4,5)");
    /// assert_eq!((perm.image(0), perm.order(), perm.sign()), (1, 6u8.into(), -1));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_images(images: impl IntoIterator<Item = usize>) -> Result<Self> {
        let images: Vec<usize> = images.into_iter().take(limits::DEGREE + 1).collect();
        limits::within(images.len(), limits::DEGREE, "points")?;
        let mut seen = vec![false; images.len()];
        for &image in &images {
            if seen.get_mut(image).is_none_or(|seen| std::mem::replace(seen, true)) {
                return Err(Error::syntax("the images are not a rearrangement of the points"));
            }
        }
        Ok(Self::from_fn(images.len(), |point| images[point]))
    }

    /// The permutation with these disjoint cycles, whose points count from 0. Each point goes to
    /// the next of its cycle, and the last to the first.
    ///
    /// ```
    /// use cubesift::Perm;
    /// let perm = Perm::from_cycles([vec![0, 1, 2], vec![3, 4]])?;
    /// assert_eq!(perm.to_string(), "(1,2,3)(4,5)");
    /// assert_eq!(Perm::from_cycles(perm.cycles())?, perm);
    /// assert!(Perm::from_cycles([[0, 1], [1, 2]]).is_err());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_cycles(cycles: impl IntoIterator<Item = impl AsRef<[usize]>>) -> Result<Self> {
        let mut images: Vec<Option<usize>> = Vec::new();
        for cycle in cycles {
            let cycle = cycle.as_ref();
            for (&point, &next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                let degree = limits::within(point.saturating_add(1), limits::DEGREE, "points")?;
                images.resize(images.len().max(degree), None);
                if images[point].replace(next).is_some() {
                    let message = format!("the point {point} occurs twice in the cycles");
                    return Err(Error::syntax(message).help("multiply cycles that overlap"));
                }
            }
        }
        Ok(Self::from_fn(images.len(), |point| images[point].unwrap_or(point)))
    }

    /// The permutation that acts as `image` on `0..degree`, which must be a bijection there.
    pub(crate) fn from_fn(degree: usize, image: impl FnMut(usize) -> usize) -> Self {
        Self(Images::from_fn(degree, image))
    }

    /// The permutation that sends each of these distinct points to the next, and the last to the first.
    pub(crate) fn from_cycle(points: &[usize]) -> Self {
        Self::product_of_cycles(&[points])
    }

    /// The product of cycles, which may overlap.
    pub(crate) fn product_of_cycles(cycles: &[impl AsRef<[usize]>]) -> Self {
        let last = cycles.iter().flat_map(AsRef::as_ref).max();
        let mut images: Vec<usize> = (0..last.map_or(0, |last| last + 1)).collect();
        for cycle in cycles.iter().rev() {
            cycle.as_ref().windows(2).for_each(|pair| images.swap(pair[0], pair[1]));
        }
        Self::from_fn(images.len(), |point| images[point])
    }

    /// Where `point` goes.
    #[inline]
    pub fn image(&self, point: usize) -> usize {
        self.0.image(point)
    }

    /// One more than the largest moved point; 0 for the identity.
    pub fn degree(&self) -> usize {
        self.0.degree()
    }

    /// Whether nothing moves.
    #[inline]
    pub fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.0.heap_bytes()
    }

    /// As `*=`, for a [`Task`] that has its instruction set already.
    #[inline(always)]
    pub(crate) fn multiply(&mut self, other: &Self, simd: impl Simd) {
        self.0.multiply(&other.0, simd);
    }

    /// The moved points, in ascending order.
    pub fn support(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.degree()).filter(|&point| self.image(point) != point)
    }

    /// The least moved point.
    pub(crate) fn first_moved(&self) -> Option<usize> {
        if self.is_identity() { None } else { (0..).find(|&point| self.image(point) != point) }
    }

    /// The permutation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    /// This permutation repeated `exponent` times; its inverse for a negative exponent.
    #[must_use]
    pub fn pow(&self, exponent: i64) -> Self {
        match exponent {
            1 => self.clone(),
            -1 => self.inverse(),
            2 => self * self,
            // A few products are quicker than finding the cycles.
            0..=8 => std::iter::repeat_n(self, exponent as usize).product(),
            -8..0 => self.pow(-exponent).inverse(),
            _ => self.pow_with(|length| exponent.rem_euclid(length as i64) as usize),
        }
    }

    /// As [`pow`](Self::pow), for an exponent of any size.
    pub(crate) fn big_pow(&self, exponent: &BigUint) -> Self {
        let exponent = exponent % self.order();
        self.pow_with(|length| usize::try_from(&exponent % length).unwrap_or(0))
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

    /// The point that it takes to `point`.
    pub(crate) fn preimage(&self, point: usize) -> usize {
        let mut last = point;
        while self.image(last) != point {
            last = self.image(last);
        }
        last
    }

    /// The conjugate `by⁻¹ · self · by`: the same cycles, with their points renamed through `by`.
    #[must_use]
    pub fn conjugate(&self, by: &Self) -> Self {
        by.inverse() * self * by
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

    /// The lengths of the [`cycles`](Self::cycles), in the same order.
    pub(crate) fn cycle_lengths(&self) -> impl Iterator<Item = usize> + '_ {
        let mut seen = vec![false; self.degree()];
        self.support().filter_map(move |mut point| {
            let mut length = 0;
            while !std::mem::replace(&mut seen[point], true) {
                length += 1;
                point = self.image(point);
            }
            (length > 0).then_some(length)
        })
    }

    /// The least number of repeats that gives the identity: the lcm of the cycle lengths.
    pub fn order(&self) -> BigUint {
        let lengths = self.cycle_lengths().unique();
        lengths.fold(BigUint::from(1u8), |lcm, length| lcm.lcm(&length.into()))
    }

    /// 1 for an even permutation, -1 for an odd one.
    pub fn sign(&self) -> i8 {
        let swaps: usize = self.cycle_lengths().map(|length| length - 1).sum();
        if swaps.is_even() { 1 } else { -1 }
    }
}

impl Default for Perm {
    fn default() -> Self {
        Self::identity()
    }
}

impl MulAssign<&Perm> for Perm {
    fn mul_assign(&mut self, other: &Perm) {
        struct Multiply<'a>(&'a mut Perm, &'a Perm);
        impl Task for Multiply<'_> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                self.0.multiply(self.1, simd);
            }
        }
        simd::dispatch(Multiply(self, other));
    }
}

impl Mul<&Perm> for Perm {
    type Output = Perm;

    /// `self`, then `other`, in the memory of `self`.
    #[inline]
    fn mul(mut self, other: &Perm) -> Perm {
        self *= other;
        self
    }
}

impl Mul for &Perm {
    type Output = Perm;

    /// `self`, then `other`.
    #[inline]
    fn mul(self, other: Self) -> Perm {
        self.clone() * other
    }
}

impl Mul for Perm {
    type Output = Perm;

    /// `self`, then `other`, in the memory of `self`.
    #[inline]
    fn mul(self, other: Perm) -> Perm {
        self * &other
    }
}

// The compiler coerces a right operand only where an operator has one form. So `&Perm * _` and `*=`
// keep to one, and this stands in for a coercion. A form for `&&Perm` would keep the type in
// `a * &text.parse()?` from being inferred.
impl Mul<&mut Perm> for Perm {
    type Output = Perm;

    fn mul(self, other: &mut Perm) -> Perm {
        self * &*other
    }
}

impl<'a> std::iter::Product<&'a Perm> for Perm {
    fn product<I: Iterator<Item = &'a Perm>>(factors: I) -> Self {
        factors.fold(Self::identity(), Mul::mul)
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn a_large_permutation_knows_its_size_and_its_huge_powers() {
        let ring = Perm::from_fn(1000, |point| (point + 1) % 1000);
        assert_eq!(ring.bytes(), size_of::<Perm>() + 2000);
        let perm = ring * &Perm::from_cycle(&[1000, 1001, 1002]);
        assert_eq!(perm.big_pow(&(BigUint::from(3000u32).pow(9) + 7u8)), perm.pow(7));
    }

    #[test]
    fn cycles_are_checked_and_give_back_their_permutation() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for degree in [0, 1, 7, 64, 65, 300] {
            let mut images = (0..degree).collect_vec();
            images.shuffle(&mut rng);
            let perm = Perm::from_images(images).unwrap();
            assert_eq!(Perm::from_cycles(perm.cycles()).unwrap(), perm);
        }
        let kind = |cycles: &[&[usize]]| Perm::from_cycles(cycles).map_err(|error| error.kind());
        assert_eq!(kind(&[&[], &[900]]), Ok(Perm::identity()));
        assert_eq!(kind(&[&[0, limits::DEGREE - 1]]).unwrap().degree(), limits::DEGREE);
        for repeated in [&[&[0, 1, 0][..]][..], &[&[0, 1], &[2, 1]], &[&[3], &[3]]] {
            assert_eq!(kind(repeated), Err(crate::ErrorKind::Syntax));
        }
        for large in [limits::DEGREE, usize::MAX] {
            assert_eq!(kind(&[&[0, large]]), Err(crate::ErrorKind::Limit));
        }
    }

    #[test]
    fn owned_and_borrowed_factors_give_one_product() {
        let [a, b, product] = [&[0, 1][..], &[1, 2], &[0, 2, 1]].map(Perm::from_cycle);
        let mut assigned = a.clone();
        assigned *= &b;
        let others = [&a * &mut b.clone(), &a * &"(2,3)".parse().unwrap()];
        let plain = [&a * &b, a.clone() * &b, a * b, assigned];
        for other in plain.into_iter().chain(others) {
            assert_eq!(other, product);
        }
    }

    #[test]
    fn products_are_right_between_every_two_sizes() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut random = |degree: usize| {
            let mut images = (0..degree).collect_vec();
            images.shuffle(&mut rng);
            Perm::from_images(images).unwrap()
        };
        let degrees = [0, 5, 64, 65, 128, 129, 256, 257, 700, 65_536, 65_537];
        for (m, n) in degrees.into_iter().cartesian_product(degrees) {
            let (a, b) = (random(m), random(n));
            let expected = Perm::from_images((0..m.max(n)).map(|p| b.image(a.image(p)))).unwrap();
            for level in simd::Level::available() {
                struct Both<'a>(Perm, &'a Perm);
                impl Task for Both<'_> {
                    type Output = Perm;
                    fn run<S: Simd>(mut self, simd: S) -> Perm {
                        self.0.multiply(self.1, simd);
                        self.0
                    }
                }
                assert_eq!(simd::dispatch_at(level, Both(a.clone(), &b)), expected);
            }
            assert_eq!(expected * &b.inverse(), a, "a product shrinks to its smallest form");
        }
    }
}
