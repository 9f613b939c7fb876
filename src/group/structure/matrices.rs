//! Groups of matrices over a finite field, as permutations of vectors or of lines.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::group::numbers::prime_factors;
use crate::{Error, Group, Perm, Result, limits};

/// The field of pᵏ elements. The digits of an element to the base p are the coefficients of a
/// polynomial, so a prime field has its usual numbers.
struct Field {
    prime: usize,
    /// The powers of an element that generates all but 0, and the exponent of each element.
    powers: Vec<usize>,
    logarithms: Vec<usize>,
}

impl Field {
    fn new(size: usize) -> Result<Self> {
        let primes = prime_factors(size).into_iter().dedup().exactly_one();
        let prime = primes.map_err(|_| {
            Error::syntax(format!("no field has {size} elements"))
                .help("the size of a field is a power of a prime")
        })?;
        let mut field = Self { prime, powers: Vec::new(), logarithms: vec![0; size] };
        // Each candidate says what xᵏ is. With the right one, the powers of x fill the field.
        for candidate in (1..size).filter(|candidate| !candidate.is_multiple_of(&prime)) {
            let times_x = |&a: &usize| {
                let next = field.combine(a * prime % size, a * prime / size, candidate);
                (next != 1).then_some(next)
            };
            field.powers = std::iter::successors(Some(1), times_x).collect();
            if field.powers.len() == size - 1 {
                break;
            }
        }
        field.powers.iter().enumerate().for_each(|(exponent, &a)| field.logarithms[a] = exponent);
        Ok(field)
    }

    /// `a` plus `count` times `b`.
    fn combine(&self, mut a: usize, count: usize, mut b: usize) -> usize {
        let (p, mut sum, mut weight) = (self.prime, 0, 1);
        while a > 0 || b > 0 {
            sum += weight * (((a % p) as u64 + count as u64 * (b % p) as u64) % p as u64) as usize;
            (a, b, weight) = (a / p, b / p, weight * p);
        }
        sum
    }

    /// `a` times a power of the generator.
    fn scale(&self, a: usize, exponent: isize) -> usize {
        let place = (self.logarithms[a] as isize + exponent).rem_euclid(self.powers.len() as isize);
        if a == 0 { 0 } else { self.powers[place as usize] }
    }
}

/// One of the four groups of invertible matrices.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    /// Whether the determinant is 1.
    pub is_special: bool,
    /// Whether multiples of a matrix count as one.
    pub is_projective: bool,
}

impl Linear {
    pub fn order(self, n: usize, q: usize) -> BigUint {
        let power = |exponent: usize| BigUint::from(q).pow(exponent as u32);
        let general: BigUint = (0..n).map(|i| power(n) - power(i)).product();
        match (self.is_special, self.is_projective) {
            (false, false) => general,
            (true, true) => general / (q - 1) / n.gcd(&(q - 1)),
            _ => general / (q - 1),
        }
    }

    /// Vectors are numbered by their entries as digits, the first the least.
    pub fn group(self, n: usize, q: usize) -> Result<Group> {
        if n == 0 {
            return Err(Error::syntax("a matrix has at least one row"));
        }
        limits::within(q, limits::DEGREE, "points")?;
        let field = Field::new(q)?;
        let size = |n: usize| (q as u64).saturating_pow(n.min(64) as u32);
        let count = if self.is_projective { (size(n) - 1) / (q as u64 - 1) } else { size(n) - 1 };
        limits::within(count, limits::DEGREE as u64, "points")?;
        // A line is known by its vector whose last entry that is not 0 is 1.
        let numbers = match self.is_projective {
            true => (0..n).flat_map(|last| size(last)..2 * size(last)).collect_vec(),
            false => (1..size(n)).collect(),
        };
        let perm = |matrix: &dyn Fn(&mut [usize])| {
            Perm::from_fn(numbers.len(), |point| {
                let mut v =
                    (0..n).map(|i| (numbers[point] / size(i) % q as u64) as usize).collect_vec();
                matrix(&mut v);
                let last = v.iter().rfind(|&&entry| entry != 0).filter(|_| self.is_projective);
                let exponent = last.map_or(0, |&last| -(field.logarithms[last] as isize));
                let number = v
                    .iter()
                    .rev()
                    .fold(0, |n, &entry| n * q as u64 + field.scale(entry, exponent) as u64);
                numbers.partition_point(|&other| other < number)
            })
        };
        let mut generators = Vec::new();
        if n > 1 {
            generators.push(perm(&|v| v[0] = field.combine(v[0], 1, v[1])));
            generators.push(perm(&|v| {
                v.rotate_left(1);
                v[0] = if n.is_even() { field.combine(0, field.prime - 1, v[0]) } else { v[0] };
            }));
        }
        if !self.is_special {
            generators.push(perm(&|v| v[0] = field.scale(v[0], 1)));
        } else if n > 1 && q > field.prime {
            generators
                .push(perm(&|v| (v[0], v[1]) = (field.scale(v[0], 1), field.scale(v[1], -1))));
        }
        Ok(Group::lettered(numbers.len(), generators))
    }
}

impl Group {
    /// The invertible `n` by `n` matrices over the field of `q` elements, on the vectors but 0.
    pub fn gl(n: usize, q: usize) -> Result<Self> {
        Linear { is_special: false, is_projective: false }.group(n, q)
    }

    /// Those of [`gl`](Self::gl) whose determinant is 1.
    pub fn sl(n: usize, q: usize) -> Result<Self> {
        Linear { is_special: true, is_projective: false }.group(n, q)
    }

    /// What [`gl`](Self::gl) does to the lines through 0.
    pub fn pgl(n: usize, q: usize) -> Result<Self> {
        Linear { is_special: false, is_projective: true }.group(n, q)
    }

    /// What [`sl`](Self::sl) does to the lines through 0.
    pub fn psl(n: usize, q: usize) -> Result<Self> {
        Linear { is_special: true, is_projective: true }.group(n, q)
    }
}
