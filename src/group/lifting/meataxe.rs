//! The MeatAxe (Parker, 1984; Holt and Rees, 1994): an invariant subspace of some matrices, or a proof that
//! there is none.
//!
//! Let θ be a random element of the algebra that they generate, and f an irreducible polynomial such
//! that the kernel of f(θ) has the dimension of f. Any invariant subspace then holds that kernel, or
//! its annihilator holds the kernel of the transpose. So one vector on each side settles the question.

use itertools::Itertools;
use rand::RngExt;

use crate::group::modular::{Echelon, Prime, Vector, tagged};
use crate::group::structure::rng::fixed_rng;
use crate::{Control, Result};

type Matrix = Vec<Vector>;
/// Coefficients, the lowest first, with no zero at the end.
type Polynomial = Vec<u64>;

/// A basis of an invariant subspace that is neither 0 nor everything, if there is one.
pub fn submodule(
    prime: Prime,
    matrices: &[Matrix],
    control: &Control,
) -> Result<Option<Vec<Vector>>> {
    let (size, mut rng) = (matrices[0].len(), fixed_rng());
    let (mut words, transposes) =
        (matrices.to_vec(), matrices.iter().map(|m| transposed(m)).collect_vec());
    if size == 1 {
        return Ok(None);
    }
    loop {
        control.check()?;
        let [a, b] = [(); 2].map(|()| &words[rng.random_range(0..words.len())]);
        words.push(a.iter().map(|row| prime.times(row, b)).collect());
        let mut theta = vec![vec![0; size]; size];
        for word in words.iter().rev().take(matrices.len() + 8).chain(matrices) {
            let factor = rng.random_range(0..prime.0);
            theta
                .iter_mut()
                .zip(word)
                .for_each(|(row, other)| prime.add_multiple(row, factor, other));
        }
        let start = (0..size).map(|_| rng.random_range(0..prime.0)).collect();
        let Some((factor, is_irreducible)) =
            least_factors(prime, &annihilator(prime, start, &theta))
        else {
            continue;
        };
        let value = |i: usize| {
            let step = |row: Vector, &coefficient: &u64| {
                let mut row = prime.times(&row, &theta);
                row[i] = (row[i] + coefficient) % prime.0;
                row
            };
            factor.iter().rev().fold(vec![0; size], step)
        };
        let singular = (0..size).map(value).collect_vec();
        let kernel = prime.kernel(singular.clone());
        let subspace = spin(prime, kernel[0].clone(), matrices, control)?;
        if subspace.len() < size {
            return Ok(Some(subspace));
        }
        let dual =
            spin(prime, prime.kernel(transposed(&singular)).swap_remove(0), &transposes, control)?;
        if dual.len() < size {
            return Ok(Some(prime.kernel(transposed(&dual))));
        }
        if is_irreducible && kernel.len() + 1 == factor.len() {
            return Ok(None);
        }
    }
}

fn transposed(matrix: &[Vector]) -> Matrix {
    (0..matrix[0].len()).map(|column| matrix.iter().map(|row| row[column]).collect()).collect()
}

/// A basis of the least invariant subspace with `vector` in it.
pub fn spin(
    prime: Prime,
    vector: Vector,
    matrices: &[Matrix],
    control: &Control,
) -> Result<Vec<Vector>> {
    let (mut span, mut basis, mut open) =
        (Echelon::new(prime, vector.len()), Vec::new(), vec![vector]);
    while let Some(vector) = open.pop() {
        control.check()?;
        if basis.len() < vector.len() && span.insert(vector.clone()).is_none() {
            open.extend(matrices.iter().map(|matrix| prime.times(&vector, matrix)));
            basis.push(vector);
        }
    }
    Ok(basis)
}

/// The least polynomial in `matrix` that kills `vector`.
fn annihilator(prime: Prime, mut vector: Vector, matrix: &Matrix) -> Polynomial {
    let (size, mut span) = (vector.len(), Echelon::new(prime, vector.len()));
    for degree in 0.. {
        if let Some(polynomial) = span.insert(tagged(vector.clone(), degree, size + 1)) {
            return trimmed(polynomial);
        }
        vector = prime.times(&vector, matrix);
    }
    unreachable!("a space has finitely many independent vectors")
}

fn trimmed(mut polynomial: Polynomial) -> Polynomial {
    polynomial
        .truncate(polynomial.iter().rposition(|&entry| entry != 0).map_or(0, |last| last + 1));
    polynomial
}

fn remainder(prime: Prime, mut a: Polynomial, b: &Polynomial) -> Polynomial {
    let scale = prime.0 - prime.inverse(b[b.len() - 1]);
    while let Some(shift) = a.len().checked_sub(b.len()) {
        let factor = a[a.len() - 1] * scale % prime.0;
        prime.add_multiple(&mut a[shift..], factor, b);
        a = trimmed(a);
    }
    a
}

/// The product of the different irreducible factors of least degree k, and whether there is just one. They
/// are those that `polynomial` shares with x^(pᵏ) − x.
fn least_factors(prime: Prime, polynomial: &Polynomial) -> Option<(Polynomial, bool)> {
    let times = |a: &Polynomial, b: &Polynomial| {
        let mut product = vec![0; a.len() + b.len()];
        a.iter()
            .enumerate()
            .for_each(|(shift, &factor)| prime.add_multiple(&mut product[shift..], factor, b));
        remainder(prime, trimmed(product), polynomial)
    };
    let mut power = vec![0, 1];
    for degree in 1..polynomial.len() {
        power = (0..=prime.0.ilog2()).rev().fold(vec![1], |result, bit| {
            let square = times(&result, &result);
            if prime.0 >> bit & 1 == 1 { times(&square, &power) } else { square }
        });
        let (mut a, mut b) = (polynomial.clone(), [&power[..], &[0, 0]].concat());
        b[1] = (b[1] + prime.0 - 1) % prime.0;
        b = trimmed(b);
        while !b.is_empty() {
            (a, b) = (b.clone(), remainder(prime, a, &b));
        }
        if a.len() > 1 {
            return Some((a.clone(), a.len() == degree + 1));
        }
    }
    None
}
