//! Arithmetic and linear algebra modulo a prime below 2³².

pub type Vector = Vec<u64>;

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

    pub fn reduce(self, number: u64) -> u64 {
        match self.0 {
            2 => number % 2,
            3 => number % 3,
            p => number % p,
        }
    }

    /// `vector` times `matrix`.
    pub fn times(self, vector: &[u64], matrix: &[Vector]) -> Vector {
        let mut product = vec![0; matrix[0].len()];
        vector
            .iter()
            .zip(matrix)
            .for_each(|(&factor, row)| self.add_multiple(&mut product, factor, row));
        product
    }

    /// The basis of the span of `rows` in reduced echelon form, which is the same for every basis.
    pub fn reduced(self, rows: Vec<Vector>) -> Vec<Vector> {
        let mut span = Echelon::new(self, rows.first().map_or(0, Vec::len));
        rows.into_iter().for_each(|row| drop(span.insert(row)));
        // Taken from the last to the first, each row is cleared at the pivots of the later ones too.
        let mut rows = std::mem::take(&mut span.rows);
        rows.sort_by_key(|&(pivot, _)| pivot);
        rows.into_iter().rev().for_each(|(_, row)| drop(span.insert(row)));
        span.rows.into_iter().map(|(_, row)| row).collect()
    }

    /// A basis of the combinations of `rows` that are 0.
    pub fn kernel(self, rows: Vec<Vector>) -> Vec<Vector> {
        let zero = vec![0; rows.first().map_or(0, Vec::len)];
        self.solve(rows, zero).map(|(_, kernel)| kernel).unwrap_or_default()
    }

    /// A combination of `rows` that is `wanted`, if there is one, and a basis of those that are 0.
    pub fn solve(self, rows: Vec<Vector>, wanted: Vector) -> Option<(Vector, Vec<Vector>)> {
        let (count, mut span) = (rows.len(), Echelon::new(self, wanted.len()));
        let kernel = rows
            .into_iter()
            .enumerate()
            .filter_map(|(i, row)| span.insert(tagged(row, i, count)))
            .collect();
        let negated =
            wanted.into_iter().map(|entry| (self.0 - entry) % self.0).chain(vec![0; count]);
        Some((span.insert(negated.collect())?, kernel))
    }

    /// Moves `vector` on to the next combination of `directions`, counted by `digits`, the first the
    /// fastest. Tells whether there was one.
    fn advance(self, vector: &mut [u64], digits: &mut [u64], directions: &[Vector]) -> bool {
        digits.iter_mut().zip(directions).any(|(digit, direction)| {
            for (entry, other) in vector.iter_mut().zip(direction) {
                *entry = (*entry + other).min((*entry + other).wrapping_sub(self.0));
            }
            *digit = if *digit + 1 == self.0 { 0 } else { *digit + 1 };
            *digit != 0
        })
    }

    /// `start` plus each combination of `directions`.
    pub fn combinations(
        self,
        start: Vector,
        directions: Vec<Vector>,
    ) -> impl Iterator<Item = Vector> {
        let mut digits = vec![0; directions.len()];
        std::iter::successors(Some(start), move |last| {
            let mut next = last.clone();
            self.advance(&mut next, &mut digits, &directions).then_some(next)
        })
    }

    /// The same without a copy of each.
    pub fn each_combination(
        self,
        mut vector: Vector,
        directions: &[Vector],
        mut visit: impl FnMut(&[u64]),
    ) {
        let mut digits = vec![0; directions.len()];
        visit(&vector);
        while self.advance(&mut vector, &mut digits, directions) {
            visit(&vector);
        }
    }

    /// Adds `factor` times `other` to `vector`.
    pub fn add_multiple(self, vector: &mut [u64], factor: u64, other: &[u64]) {
        if factor != 0 && factor != self.0 {
            vector.iter_mut().zip(other).for_each(|(v, o)| *v = self.reduce(*v + factor * o));
        }
    }
}

/// A basis of a subspace, for Gaussian elimination. Only the first `width` entries of a vector
/// count; any others are carried along, to keep account of what was added.
#[derive(Clone)]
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

    /// Takes from `vector` what makes it 0 at each pivot.
    pub fn reduce(&self, vector: &mut [u64]) {
        for (pivot, row) in &self.rows {
            let factor = self.prime.0 - vector[*pivot];
            self.prime.add_multiple(vector, factor, row);
        }
    }

    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    /// The columns that are no pivot.
    pub fn free_columns(&self) -> Vec<usize> {
        (0..self.width)
            .filter(|column| self.rows.iter().all(|(pivot, _)| pivot != column))
            .collect()
    }

    /// Adds `vector` to the basis. If it is in the span already, gives what is left of the entries
    /// that were carried along.
    pub fn insert(&mut self, mut vector: Vec<u64>) -> Option<Vec<u64>> {
        let prime = self.prime;
        self.reduce(&mut vector);
        let Some(pivot) = vector[..self.width].iter().position(|&entry| entry != 0) else {
            return Some(vector.split_off(self.width));
        };
        let scale = prime.inverse(vector[pivot]);
        self.rows
            .push((pivot, vector.into_iter().map(|entry| prime.reduce(entry * scale)).collect()));
        None
    }
}

/// `vector`, followed by `length` entries of which only the one at `place` is 1.
pub fn tagged(mut vector: Vec<u64>, place: usize, length: usize) -> Vec<u64> {
    vector.extend((0..length).map(|i| u64::from(i == place)));
    vector
}
