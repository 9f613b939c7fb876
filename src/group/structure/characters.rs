//! Character tables, by the method of Dixon (1967) and Schneider (1990).
//!
//! The sums of the conjugacy classes span an algebra, in which 1 is a sum of idempotents, one for
//! each character. Multiplying by a class sum scales each idempotent, so splitting 1 into
//! eigenvectors, class after class, finds them. That is done modulo a prime that has the roots of
//! unity. A value is a sum of such roots, and how often each occurs is a small integer, which
//! its residue gives exactly.

use ahash::AHashMap;
use itertools::Itertools;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rand::RngExt;

use super::class_map::ClassMap;
use super::rng::fixed_rng;
use crate::group::modular::{Echelon, Prime, Vector, tagged};
use crate::group::numbers::{is_prime, prime_factors};
use crate::group::{Class, Cyclotomic};
use crate::{Control, Error, Group, Perm, Result, limits};

/// The irreducible characters over the complex numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CharacterTable {
    /// The columns, as [`Group::classes`] has them.
    pub classes: Vec<Class>,
    /// Each character's value on each class. They rise by degree, and the trivial one is first.
    pub rows: Vec<Vec<Cyclotomic>>,
}

struct Algebra<'a> {
    map: ClassMap<'a>,
    order: u64,
    /// For each class, those of its element's powers.
    powers: Vec<Vec<usize>>,
    prime: Prime,
    exponent: usize,
}

/// A sum of some idempotents, and a random combination of the same ones.
type Piece = [Vector; 2];

impl<'a> Algebra<'a> {
    fn new(group: &'a Group, control: &'a Control) -> Result<Self> {
        let order = group.order(control)?.to_u64().unwrap_or(u64::MAX);
        limits::within(order, limits::CHARACTER_ELEMENTS, "elements for a character table")?;
        let classes = group.classes(control)?;
        limits::within(classes.len(), limits::CHARACTERS, "classes in a character table")?;
        let map = ClassMap::new(group, classes, control)?;
        let mut powers: Vec<Vec<usize>> = vec![Vec::new(); map.classes.len()];
        for (number, Class { representative: g, .. }) in map.classes.iter().enumerate().rev() {
            if powers[number].is_empty() {
                let elements = std::iter::successors(Some(Perm::identity()), |power| {
                    Some(power * g).filter(|next| !next.is_identity())
                });
                let own: Vec<_> = elements.map(|power| map.class_of(&power)).try_collect()?;
                for (k, &class) in own.iter().enumerate() {
                    powers[class] = (0..own.len() / k.gcd(&own.len()))
                        .map(|j| own[j * k % own.len()])
                        .collect();
                }
            }
        }
        let exponent = powers.iter().fold(1, |lcm: usize, powers| lcm.lcm(&powers.len()));
        // A degree is known by its square, so it must be less than half the prime, and so must a sum of two.
        let mut primes = (exponent + 1..u32::MAX as usize).step_by(exponent);
        let prime = primes.find(|&n| n as u64 > 3 * order.isqrt() + 3 && is_prime(n));
        let prime = prime.ok_or_else(|| {
            Error::limit("the group's exponent is too large for a character table")
        })?;
        Ok(Self { map, order, powers, prime: Prime(prime as u64), exponent })
    }

    /// The characters modulo the prime, by rising degree.
    fn characters(&self, control: &Control) -> Result<Vec<Vector>> {
        let (classes, mut rng) = (&self.map.classes, fixed_rng());
        let random = (0..classes.len()).map(|_| rng.random_range(0..self.prime.0)).collect();
        let inverses = self.powers.iter().map(|powers| powers[powers.len() - 1]).collect_vec();
        let mut pieces = vec![[tagged(Vec::new(), 0, classes.len()), random]];
        for class in (1..classes.len()).sorted_by_key(|&class| &classes[class].size) {
            if let Some(characters) = self.finished(&pieces) {
                return Ok(characters);
            }
            let matrix = self.map.matrix(class, &inverses)?;
            let split = |piece| self.eigenvectors(&matrix, piece, control);
            pieces = pieces.into_iter().map(split).flatten_ok().try_collect()?;
        }
        self.finished(&pieces)
            .ok_or_else(|| Error::internal("the classes do not split into characters"))
    }

    /// The characters, if each piece has one, or two that are complex conjugates. It would take a large
    /// class to split those. But their difference d is the piece's only vector, up to a factor, that
    /// changes sign under inversion, and (d, d) = 2 settles the factor.
    fn finished(&self, pieces: &[Piece]) -> Option<Vec<Vector>> {
        let prime @ Prime(p) = self.prime;
        let inverted =
            |v: &Vector| self.powers.iter().map(|powers| v[powers[powers.len() - 1]]).collect_vec();
        let is_pair = |[sum, random]: &&Piece| inverted(sum) == *sum && inverted(random) != *random;
        if pieces.len() + pieces.iter().filter(is_pair).count() < self.powers.len() {
            return None;
        }
        let sizes = self
            .map
            .classes
            .iter()
            .map(|class| (&class.size % p).to_u64().unwrap_or(0))
            .collect_vec();
        let scaled =
            |v: &Vector, factor: u64| v.iter().map(|entry| entry * factor % p).collect_vec();
        // The least multiple of `v` whose inner product with itself is `norm`.
        let normalised = |v: &Vector, norm: u64| {
            let terms =
                v.iter().zip(inverted(v)).zip(&sizes).map(|((a, b), size)| a * b % p * size % p);
            let square = self.order % p * norm % p * prime.inverse(terms.sum()) % p;
            (1..=p / 2).find(|factor| factor * factor % p == square).map(|factor| scaled(v, factor))
        };
        let mut characters = Vec::new();
        for piece @ [sum, random] in pieces {
            // An idempotent's entry at g is a multiple of χ(g⁻¹).
            let ratios = scaled(&inverted(sum), prime.inverse(sum[0]));
            if !is_pair(&piece) {
                characters.push(normalised(&ratios, 1)?);
                continue;
            }
            let mut difference = random.clone();
            prime.add_multiple(&mut difference, p - 1, &inverted(random));
            let (both, difference) = (normalised(&ratios, 2)?, normalised(&difference, 2)?);
            for sign in [1, p - 1] {
                let mut twice = both.clone();
                prime.add_multiple(&mut twice, sign, &difference);
                characters.push(scaled(&twice, prime.inverse(2)));
            }
        }
        Some(characters.into_iter().sorted().collect())
    }

    /// The parts of `piece` in the eigenspaces of `matrix`, each up to a factor. If m is the least
    /// polynomial that kills its sum, m(x) / (x − λ) leaves the part for λ.
    fn eigenvectors(
        &self,
        matrix: &[Vec<(usize, usize)>],
        piece: Piece,
        control: &Control,
    ) -> Result<Vec<Piece>> {
        let (prime, count) = (self.prime, matrix.len());
        let times = |v: &Vector| {
            matrix
                .iter()
                .map(|row| row.iter().map(|&(j, n)| v[j] * n as u64).sum::<u64>() % prime.0)
                .collect_vec()
        };
        let (mut span, mut powers) = (Echelon::new(prime, count), vec![piece]);
        let polynomial = loop {
            control.check()?;
            let last = &powers[powers.len() - 1];
            if let Some(polynomial) =
                span.insert(tagged(last[0].clone(), powers.len() - 1, count + 1))
            {
                break polynomial;
            }
            powers.push(last.each_ref().map(times));
        };
        let (degree, mut parts) = (powers.len() - 1, Vec::new());
        if degree == 1 {
            return Ok(vec![powers.swap_remove(0)]);
        }
        // Eigenvalues are often small integers, so those come first.
        for root in (0..=prime.0 / 2).flat_map(|n| [n, prime.0 - 1 - n]).dedup() {
            // Horner's rule gives the quotient's coefficients, the highest first, and the remainder.
            let horner = || {
                polynomial[..=degree].iter().rev().scan(0, |value, coefficient| {
                    *value = (*value * root + coefficient) % prime.0;
                    Some(*value)
                })
            };
            control.check()?;
            if horner().last() == Some(0) {
                let mut part = [vec![0; count], vec![0; count]];
                for (factor, power) in horner().zip(powers[..degree].iter().rev()) {
                    part.iter_mut()
                        .zip(power)
                        .for_each(|(sum, term)| prime.add_multiple(sum, factor, term));
                }
                parts.push(part);
            }
            if parts.len() == degree {
                break;
            }
        }
        Ok(parts)
    }

    /// The exact values. The eigenvalues of gᵏ are the kth powers of those of g, so they are counted
    /// for one generator of each cyclic subgroup.
    fn lift(&self, characters: &[Vec<u64>], control: &Control) -> Result<Vec<Vec<Cyclotomic>>> {
        let prime @ Prime(p) = self.prime;
        let is_primitive = |&g: &u64| {
            prime_factors(p as usize - 1)
                .iter()
                .all(|&factor| prime.pow(g, (p - 1) / factor as u64) != 1)
        };
        let root =
            prime.pow((1..p).find(is_primitive).unwrap_or(1), (p - 1) / self.exponent as u64);
        let mut rows = vec![vec![Cyclotomic::default(); self.powers.len()]; characters.len()];
        let (mut is_done, mut values) = (vec![false; self.powers.len()], AHashMap::new());
        for (class, powers) in self.powers.iter().enumerate() {
            if is_done[class] {
                continue;
            }
            let n = powers.len();
            let roots =
                (0..n).map(|k| prime.pow(root, (k * (self.exponent / n)) as u64)).collect_vec();
            let mut generators = (0..n).filter(|k| k.gcd(&n) == 1).collect_vec();
            generators.retain(|&k| !std::mem::replace(&mut is_done[powers[k]], true));
            let share = prime.inverse(n as u64);
            for (character, row) in characters.iter().zip(&mut rows) {
                control.check()?;
                let count = |j: usize| {
                    let term = |k: usize| character[powers[k]] * roots[(n - j) * k % n] % p;
                    (0..n).map(term).sum::<u64>() % p * share % p
                };
                let counts =
                    (0..n).map(|j| (j, count(j))).filter(|&(_, count)| count > 0).collect_vec();
                for &k in &generators {
                    let terms =
                        counts.iter().map(|&(j, count)| (j * k % n, count)).sorted().collect_vec();
                    let value = values
                        .entry((n, terms))
                        .or_insert_with_key(|(n, terms)| Cyclotomic::sum_of_roots(*n, terms));
                    row[powers[k]] = value.clone();
                }
            }
        }
        Ok(rows)
    }
}

impl Group {
    /// The table of irreducible characters, with exact values.
    ///
    /// ```
    /// let table = cubesift::Group::alternating(5)?.character_table(&cubesift::Control::new())?;
    /// assert!(table.rows[1].iter().any(|value| value.to_string() == "(1+√5)/2"));
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn character_table(&self, control: &Control) -> Result<CharacterTable> {
        let algebra = Algebra::new(self, control)?;
        let rows = algebra.lift(&algebra.characters(control)?, control)?;
        Ok(CharacterTable { classes: algebra.map.classes, rows })
    }

    /// The degrees of the irreducible characters, rising.
    pub fn character_degrees(&self, control: &Control) -> Result<Vec<u64>> {
        Ok(Algebra::new(self, control)?.characters(control)?.iter().map(|row| row[0]).collect())
    }
}
