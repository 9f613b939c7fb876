//! Exact numbers that are made of fractions and roots of unity, as the values of characters are.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::numbers::prime_factors;

pub(crate) type Fraction = Ratio<BigInt>;
type Terms = BTreeMap<usize, Fraction>;

/// A sum of fractions times powers of ζₙ = e^(2πi/n).
///
/// Each number is stored in one way, so equal numbers compare equal. Their order is that of the
/// stored form, and not of size.
///
/// ```
/// use cubesift::group::Cyclotomic;
/// let (z, one) = (Cyclotomic::root_of_unity(3), Cyclotomic::from(1));
/// assert_eq!(&(&z * &z) + &z, -&one);
/// assert_eq!((&z - &z.conjugate()).to_string(), "i√3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cyclotomic {
    /// The least n that will do.
    conductor: usize,
    /// The coefficient of each power of ζₙ that occurs.
    terms: Terms,
}

impl Default for Cyclotomic {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<i64> for Cyclotomic {
    fn from(integer: i64) -> Self {
        Self::fraction(Fraction::from(BigInt::from(integer)))
    }
}

impl Cyclotomic {
    /// ζₙ.
    ///
    /// # Panics
    /// If `n` is 0.
    pub fn root_of_unity(n: usize) -> Self {
        Self::sum_of_roots(n, &[(1, 1)])
    }

    pub(crate) fn fraction(value: Fraction) -> Self {
        Self::new(1, [(0, value)])
    }

    /// The sum in which each power of ζₙ occurs so many times.
    pub(super) fn sum_of_roots(n: usize, counts: &[(usize, u64)]) -> Self {
        Self::new(n, counts.iter().map(|&(power, count)| (power, BigInt::from(count).into())))
    }

    /// For each prime p, the p powers of ζₙ that differ by pth roots of unity add up to 0. The one of
    /// them whose part of order pᵉ is furthest round the circle is written by the others. What
    /// remains is a basis, and holds the basis of each smaller field.
    fn new(n: usize, summands: impl IntoIterator<Item = (usize, Fraction)>) -> Self {
        let mut terms = Terms::new();
        for (power, coefficient) in summands {
            *terms.entry(power % n).or_default() += coefficient;
        }
        for (exponent, prime) in prime_factors(n).into_iter().dedup_with_count() {
            let part = prime.pow(exponent as u32) as i64;
            let inverse = (n as i64 / part).extended_gcd(&part).x;
            let is_last = |&power: &usize| {
                (power as i64 * inverse).rem_euclid(part) >= part - part / prime as i64
            };
            for power in terms.keys().copied().filter(is_last).collect_vec() {
                let coefficient = terms.remove(&power).unwrap_or_default();
                for step in 1..prime {
                    *terms.entry((power + step * (n / prime)) % n).or_default() -= &coefficient;
                }
            }
        }
        terms.retain(|_, coefficient| !coefficient.is_zero());
        let common = terms.keys().fold(n, |gcd, power| gcd.gcd(power));
        let terms = terms.into_iter().map(|(power, coefficient)| (power / common, coefficient));
        Self { conductor: n / common, terms: terms.collect() }
    }

    /// The least n for which the number is made of nth roots of unity. It is 1 for a fraction.
    pub fn conductor(&self) -> usize {
        self.conductor
    }

    pub(crate) fn coefficients(&self) -> impl Iterator<Item = (usize, &Fraction)> {
        self.terms.iter().map(|(&power, coefficient)| (power, coefficient))
    }

    pub(crate) fn as_fraction(&self) -> Option<Fraction> {
        (self.conductor == 1).then(|| self.terms.get(&0).cloned().unwrap_or_default())
    }

    /// The real and the imaginary part, rounded.
    pub fn approximate(&self) -> (f64, f64) {
        self.coefficients().fold((0.0, 0.0), |(real, imaginary), (power, coefficient)| {
            // Both parts of a fraction may be too long for a float.
            let excess = coefficient.denom().bits().saturating_sub(512);
            let [above, below] = [coefficient.numer(), coefficient.denom()]
                .map(|n| (n >> excess).to_f64().unwrap_or(f64::NAN));
            let (sin, cos) = (TAU * power as f64 / self.conductor as f64).sin_cos();
            (real + above / below * cos, imaginary + above / below * sin)
        })
    }

    /// The complex conjugate.
    #[must_use]
    pub fn conjugate(&self) -> Self {
        self.galois(self.conductor - 1)
    }

    /// The number with ζₙᵏ for ζₙ.
    fn galois(&self, k: usize) -> Self {
        Self::new(
            self.conductor,
            self.coefficients().map(|(power, c)| {
                ((power as u64 * k as u64 % self.conductor as u64) as usize, c.clone())
            }),
        )
    }

    /// The other roots of its least polynomial.
    pub(crate) fn other_conjugates(&self) -> impl Iterator<Item = Self> + '_ {
        let units = (2..self.conductor).filter(|k| k.gcd(&self.conductor) == 1);
        units.map(|k| self.galois(k)).filter(move |other| other != self).unique()
    }

    /// Its terms as powers of ζₙ, for a multiple `n` of the conductor.
    fn in_field(&self, n: usize) -> impl Iterator<Item = (usize, Fraction)> + Clone + '_ {
        self.terms.iter().map(move |(power, c)| (power * (n / self.conductor), c.clone()))
    }

    /// Few terms with the same sum: from each set of powers that add up to 0, its commonest
    /// coefficient is taken away.
    fn short_terms(&self) -> Terms {
        let (n, mut terms) = (self.conductor, self.terms.clone());
        for prime in prime_factors(n).into_iter().dedup().filter(|&prime| prime > 2) {
            for first in terms.keys().map(|power| power % (n / prime)).unique().collect_vec() {
                let powers = (first..n).step_by(n / prime);
                let counts =
                    powers.clone().map(|k| terms.get(&k).cloned().unwrap_or_default()).counts();
                let commonest =
                    counts.into_iter().max_by_key(|(c, count)| (*count, c.is_zero(), -c.clone()));
                let common = commonest.map(|(coefficient, _)| coefficient).unwrap_or_default();
                powers.for_each(|k| *terms.entry(k).or_default() -= &common);
                terms.retain(|_, coefficient| !coefficient.is_zero());
            }
        }
        terms
    }

    /// The number as a + b√d, if it has that form: a, b and the text of the root.
    fn quadratic(&self) -> Option<[(Fraction, String); 2]> {
        let other = self.other_conjugates().exactly_one().ok()?;
        let half = Self::fraction(Fraction::new(1.into(), 2.into()));
        let surd = &(self - &other) * &half;
        let square = (&surd * &surd).as_fraction()?;
        // The conductor of √d is |d| or 4 |d|.
        let d = if self.conductor.is_multiple_of(4) { self.conductor / 4 } else { self.conductor };
        let scaled = square.abs() / BigInt::from(d);
        let size = Fraction::new(scaled.numer().sqrt(), scaled.denom().sqrt());
        let (real, imaginary) = surd.approximate();
        let unit = if square.is_negative() { "i" } else { "" };
        let root = if d == 1 { unit.to_owned() } else { format!("{unit}√{d}") };
        let factor = if real + imaginary < 0.0 { -size } else { size };
        Some([((self - &surd).as_fraction()?, String::new()), (factor, root)])
    }
}

impl Add for &Cyclotomic {
    type Output = Cyclotomic;

    fn add(self, other: Self) -> Cyclotomic {
        let n = self.conductor.lcm(&other.conductor);
        Cyclotomic::new(n, self.in_field(n).chain(other.in_field(n)))
    }
}

impl Neg for &Cyclotomic {
    type Output = Cyclotomic;

    fn neg(self) -> Cyclotomic {
        Cyclotomic { terms: self.coefficients().map(|(power, c)| (power, -c)).collect(), ..*self }
    }
}

impl Sub for &Cyclotomic {
    type Output = Cyclotomic;

    fn sub(self, other: Self) -> Cyclotomic {
        self.add(&other.neg())
    }
}

impl Mul for &Cyclotomic {
    type Output = Cyclotomic;

    fn mul(self, other: Self) -> Cyclotomic {
        let n = self.conductor.lcm(&other.conductor);
        let pairs = self.in_field(n).cartesian_product(other.in_field(n));
        Cyclotomic::new(n, pairs.map(|((j, a), (k, b))| (j.add(k), a * b)))
    }
}

/// Such as `-1/2`, `ζ3^2`, `(1+√5)/2` or `ζ7+ζ7^6`.
impl fmt::Display for Cyclotomic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let root = |(power, coefficient): (usize, Fraction)| {
            let common = power.gcd(&self.conductor);
            let name = match (self.conductor / common, power / common) {
                (1, _) => String::new(),
                (4, 1) => "i".to_owned(),
                (n, 1) => format!("ζ{n}"),
                (n, power) => format!("ζ{n}^{power}"),
            };
            (coefficient, name)
        };
        let mut terms = self.short_terms().into_iter().map(root).collect_vec();
        if let Some(quadratic) = (terms.len() > 1).then(|| self.quadratic()).flatten() {
            terms = quadratic.into_iter().filter(|(factor, _)| !factor.is_zero()).collect();
        }
        let below = terms.iter().fold(BigInt::one(), |lcm, (factor, _)| lcm.lcm(factor.denom()));
        let term = |(factor, name): &(Fraction, String)| {
            let factor = (factor * &below).to_integer();
            let sign = if factor.is_negative() { "-" } else { "+" };
            match factor.abs().is_one() && !name.is_empty() {
                true => format!("{sign}{name}"),
                false => format!("{sign}{}{name}", factor.abs()),
            }
        };
        let sum: String = terms.iter().map(term).collect();
        let sum = sum.trim_start_matches('+');
        match terms.len() {
            0 => f.write_str("0"),
            _ if below.is_one() => f.write_str(sum),
            1 => write!(f, "{sum}/{below}"),
            _ => write!(f, "({sum})/{below}"),
        }
    }
}
