//! Character tables, by Dixon's method (1967).
//!
//! The sums of the conjugacy classes span an algebra, in which 1 is a sum of idempotents, one for
//! each character. Multiplying by a class sum scales each idempotent, so splitting 1 into
//! eigenvectors, class after class, finds them. That is done modulo a prime that has the roots of
//! unity. A value is a sum of such roots, and how often each occurs is a small integer, which
//! its residue gives exactly.

use ahash::AHashMap;
use itertools::Itertools;
use num_integer::Integer;

use super::Listed;
use crate::group::modular::{Echelon, Prime, tagged};
use crate::group::numbers::{is_prime, prime_factors};
use crate::group::{Class, Cyclotomic};
use crate::{Control, Error, Group, Result, limits};

/// The irreducible characters over the complex numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CharacterTable {
    /// The columns, as [`Group::classes`] has them.
    pub classes: Vec<Class>,
    /// Each character's value on each class. They rise by degree, and the trivial one is first.
    pub rows: Vec<Vec<Cyclotomic>>,
}

struct Algebra {
    listed: Listed,
    classes: Vec<Class>,
    /// The class of each element, and the elements of each class.
    class_of: Vec<usize>,
    members: Vec<Vec<usize>>,
    prime: Prime,
    exponent: usize,
}

impl Algebra {
    fn new(group: &Group, control: &Control) -> Result<Self> {
        let (listed, classes) = (Listed::new(group, control)?, group.classes(control)?);
        limits::within(classes.len(), limits::CHARACTERS, "classes in a character table")?;
        let leader = |class: &Class| listed.leaders[listed.place(&class.representative)];
        let numbers: AHashMap<usize, usize> = classes.iter().map(leader).zip(0..).collect();
        let class_of = listed.leaders.iter().map(|leader| numbers[leader]).collect_vec();
        let mut members = vec![Vec::new(); classes.len()];
        class_of.iter().enumerate().for_each(|(x, &class)| members[class].push(x));
        let exponent =
            members.iter().fold(1, |lcm: usize, class| lcm.lcm(&listed.orders[class[0]]));
        let mut prime = exponent + 1;
        // A degree is known by its square, so it must be less than half the prime.
        while prime <= 2 * listed.len().isqrt() + 1 || !is_prime(prime) {
            prime += exponent;
        }
        Ok(Self { listed, classes, class_of, members, prime: Prime(prime as u64), exponent })
    }

    /// The characters modulo the prime, by rising degree.
    fn characters(&self, control: &Control) -> Result<Vec<Vec<u64>>> {
        let (listed, count) = (&self.listed, self.members.len());
        let mut pieces = vec![tagged(Vec::new(), 0, count)];
        for class in self.members[1..].iter().sorted_by_key(|class| class.len()) {
            if pieces.len() == count {
                break;
            }
            // For each class, how many ways there are to reach its first element from each other.
            let ways = |target: &Vec<usize>| {
                control.check()?;
                let source =
                    |&x: &usize| self.class_of[listed.product(listed.inverse(x), target[0])];
                Ok(class.iter().map(source).counts().into_iter().collect_vec())
            };
            let matrix: Vec<_> = self.members.iter().map(ways).collect::<Result<_>>()?;
            let split = |piece| self.eigenvectors(&matrix, piece, control);
            pieces = pieces.into_iter().map(split).flatten_ok().try_collect()?;
        }
        let characters: Option<Vec<_>> = pieces.iter().map(|piece| self.character(piece)).collect();
        let characters = characters.filter(|characters| characters.len() == count);
        Ok(characters
            .ok_or_else(|| Error::internal("the classes do not split into characters"))?
            .into_iter()
            .sorted()
            .collect())
    }

    /// The parts of `vector` in the eigenspaces of `matrix`, each up to a factor. If m is the least
    /// polynomial that kills the vector, m(x) / (x − λ) leaves the part for λ.
    fn eigenvectors(
        &self,
        matrix: &[Vec<(usize, usize)>],
        vector: Vec<u64>,
        control: &Control,
    ) -> Result<Vec<Vec<u64>>> {
        let (prime, count) = (self.prime, vector.len());
        let (mut span, mut powers) = (Echelon::new(prime, count), vec![vector]);
        let polynomial = loop {
            control.check()?;
            let last = &powers[powers.len() - 1];
            if let Some(polynomial) = span.insert(tagged(last.clone(), powers.len() - 1, count + 1))
            {
                break polynomial;
            }
            let entry = |row: &Vec<(usize, usize)>| {
                row.iter().map(|&(j, n)| last[j] * n as u64).sum::<u64>()
            };
            powers.push(matrix.iter().map(|row| entry(row) % prime.0).collect());
        };
        let (degree, mut parts) = (powers.len() - 1, Vec::new());
        if degree == 1 {
            return Ok(vec![powers.swap_remove(0)]);
        }
        for root in 0..prime.0 {
            // Horner's rule gives the quotient's coefficients, the highest first, and the remainder.
            let horner = || {
                polynomial[..=degree].iter().rev().scan(0, |value, coefficient| {
                    *value = (*value * root + coefficient) % prime.0;
                    Some(*value)
                })
            };
            if horner().last() == Some(0) {
                control.check()?;
                let mut part = vec![0; count];
                for (factor, power) in horner().zip(powers[..degree].iter().rev()) {
                    prime.add_multiple(&mut part, factor, power);
                }
                parts.push(part);
            }
        }
        Ok(parts)
    }

    /// The character of a multiple of an idempotent, whose entry at g is a multiple of χ(g⁻¹). The
    /// sum of χ(g) χ(g⁻¹) over the group is its order.
    fn character(&self, idempotent: &[u64]) -> Option<Vec<u64>> {
        let (listed, prime @ Prime(p)) = (&self.listed, self.prime);
        let scale = prime.inverse(idempotent[0]);
        let inverse = |class: usize| self.class_of[listed.inverse(self.members[class][0])];
        let ratios =
            (0..idempotent.len()).map(|class| idempotent[inverse(class)] * scale % p).collect_vec();
        let term = |class: usize| {
            ratios[class] * ratios[inverse(class)] % p * self.members[class].len() as u64 % p
        };
        let norm = (0..ratios.len()).map(term).sum::<u64>() % p;
        let order = listed.len() as u64;
        let degree = (1..=order.isqrt()).find(|degree| degree * degree * norm % p == order % p)?;
        Some(ratios.iter().map(|ratio| ratio * degree % p).collect())
    }

    /// The exact values. The eigenvalues of gᵏ are the kth powers of those of g, so they are counted
    /// for one generator of each cyclic subgroup.
    fn lift(&self, characters: &[Vec<u64>], control: &Control) -> Result<Vec<Vec<Cyclotomic>>> {
        let (listed, prime @ Prime(p)) = (&self.listed, self.prime);
        let is_primitive = |&g: &u64| {
            prime_factors(p as usize - 1)
                .iter()
                .all(|&factor| prime.pow(g, (p - 1) / factor as u64) != 1)
        };
        let root =
            prime.pow((1..p).find(is_primitive).unwrap_or(1), (p - 1) / self.exponent as u64);
        let mut rows = vec![vec![Cyclotomic::default(); self.members.len()]; characters.len()];
        let (mut is_done, mut values) = (vec![false; self.members.len()], AHashMap::new());
        for (class, members) in self.members.iter().enumerate() {
            if is_done[class] {
                continue;
            }
            let n = listed.orders[members[0]];
            let powers = (0..n).map(|k| self.class_of[listed.power(members[0], k)]).collect_vec();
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
        Ok(CharacterTable { classes: algebra.classes, rows })
    }

    /// The degrees of the irreducible characters, rising.
    pub fn character_degrees(&self, control: &Control) -> Result<Vec<u64>> {
        Ok(Algebra::new(self, control)?.characters(control)?.iter().map(|row| row[0]).collect())
    }
}
