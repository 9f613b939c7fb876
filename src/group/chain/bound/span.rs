//! Linear dependence between homomorphisms onto cyclic groups of prime order.

use num_integer::Integer;

/// A homomorphism from the group to the integers modulo a prime, by its values on the generators.
#[derive(Clone)]
pub struct Character {
    pub prime: u64,
    pub values: Vec<u64>,
}

/// Independent characters in echelon form: each is 1 at its pivot, where the later ones are 0.
#[derive(Default)]
pub struct Span(Vec<Row>);

struct Row {
    prime: u64,
    pivot: usize,
    values: Vec<u32>,
}

impl Span {
    /// Adds a character. Tells whether it is new, which is to say no combination of the others.
    pub fn insert(&mut self, character: Character) -> bool {
        let Character { prime, mut values } = character;
        // The primes are below 2^20, so the sums need no reduction on the way.
        for row in self.0.iter().filter(|row| row.prime == prime) {
            let factor = ((prime - values[row.pivot] % prime) % prime) as u32;
            if factor != 0 {
                for (value, &other) in values.iter_mut().zip(&row.values).skip(row.pivot) {
                    *value += u64::from(factor) * u64::from(other);
                }
            }
        }
        values.iter_mut().for_each(|value| *value %= prime);
        let Some(pivot) = values.iter().position(|&value| value != 0) else { return false };
        let inverse = (values[pivot] as i64).extended_gcd(&(prime as i64)).x;
        let inverse = inverse.rem_euclid(prime as i64) as u64;
        let values = values.iter().map(|value| (value * inverse % prime) as u32).collect();
        self.0.push(Row { prime, pivot, values });
        true
    }
}
