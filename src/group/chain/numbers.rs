//! The little arithmetic that orders need.

use num_bigint::BigUint;

/// The product, by halves, so that a factorial of many digits stays quick.
pub fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 32 {
        return factors.iter().fold(BigUint::from(1u8), |product, &factor| product * factor);
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

pub fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}
