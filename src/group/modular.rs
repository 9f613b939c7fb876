//! Arithmetic and linear algebra modulo a prime below 2³².

/// The integers modulo a prime.
#[derive(Clone, Copy)]
pub struct Prime(pub u64);

impl Prime {
    pub fn pow(self, mut base: u64, mut exponent: u64) -> u64 {
        let mut power = 1;
        while exponent > 0 {
            power = if exponent % 2 == 1 { power * base % self.0 } else { power };
            (base, exponent) = (base * base % self.0, exponent / 2);
        }
        power
    }

    pub fn inverse(self, number: u64) -> u64 {
        self.pow(number % self.0, self.0 - 2)
    }

    /// Adds `factor` times `other` to `vector`.
    pub fn add_multiple(self, vector: &mut [u64], factor: u64, other: &[u64]) {
        if !factor.is_multiple_of(self.0) {
            vector.iter_mut().zip(other).for_each(|(v, o)| *v = (*v + factor * o) % self.0);
        }
    }
}

/// A basis of a subspace, for Gaussian elimination. Only the first `width` entries of a vector
/// count; any others are carried along, to keep account of what was added.
pub struct Echelon {
    prime: Prime,
    width: usize,
    /// Each row has 1 at its pivot, where the later rows have 0.
    rows: Vec<(usize, Vec<u64>)>,
}

impl Echelon {
    pub fn new(prime: Prime, width: usize) -> Self {
        Self { prime, width, rows: Vec::new() }
    }

    /// Adds `vector` to the basis. If it is in the span already, gives what is left of the entries
    /// that were carried along.
    pub fn insert(&mut self, mut vector: Vec<u64>) -> Option<Vec<u64>> {
        let prime = self.prime;
        for (pivot, row) in &self.rows {
            let factor = prime.0 - vector[*pivot];
            prime.add_multiple(&mut vector, factor, row);
        }
        let Some(pivot) = vector[..self.width].iter().position(|&entry| entry != 0) else {
            return Some(vector.split_off(self.width));
        };
        let scale = prime.inverse(vector[pivot]);
        self.rows.push((pivot, vector.into_iter().map(|entry| entry * scale % prime.0).collect()));
        None
    }
}

/// `vector`, followed by `length` entries of which only the one at `place` is 1.
pub fn tagged(mut vector: Vec<u64>, place: usize, length: usize) -> Vec<u64> {
    vector.extend((0..length).map(|i| u64::from(i == place)));
    vector
}
