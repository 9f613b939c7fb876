//! The arithmetic that the orders of groups need.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use crate::{Control, Error, Result, limits};

/// The product, by halves, so that a factorial of many digits stays quick.
pub(crate) fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 32 {
        return factors.iter().fold(BigUint::one(), |product, &factor| product * factor);
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

/// The prime factors of `number`, ascending and with repeats.
pub(crate) fn prime_factors(mut number: usize) -> Vec<usize> {
    let mut factors = Vec::new();
    let mut prime = 2;
    while prime * prime <= number {
        if number.is_multiple_of(prime) {
            factors.push(prime);
            number /= prime;
        } else {
            prime += 1;
        }
    }
    factors.extend((number > 1).then_some(number));
    factors
}

/// The divisors of a positive `number`, ascending.
pub(crate) fn divisors(number: &BigUint, control: &Control) -> Result<Vec<BigUint>> {
    let factors = factorize(number, control)?;
    let count = factors.iter().map(|&(_, exponent)| BigUint::from(exponent + 1)).product();
    super::structure::check_room(&count, number.bits() as usize / 8, "divisors")?;
    let mut divisors = vec![BigUint::from(1u8)];
    for (prime, exponent) in factors {
        for earlier in 0..divisors.len() * exponent {
            divisors.push(&divisors[earlier] * prime);
        }
    }
    divisors.sort_unstable();
    Ok(divisors)
}

/// Writes a positive `number` as `prime^exponent · rest`, and gives `exponent` and `rest`.
pub(crate) fn split_off(number: &BigUint, prime: usize) -> (usize, BigUint) {
    // Dividing by p, p², p⁴, ... keeps the number of divisions small.
    fn split(number: &BigUint, divisor: &BigUint) -> (usize, BigUint) {
        if !(number % divisor).is_zero() {
            return (0, number.clone());
        }
        let (pairs, rest) = split(&(number / divisor), &(divisor * divisor));
        match rest.div_rem(divisor) {
            (quotient, remainder) if remainder.is_zero() => (2 * pairs + 2, quotient),
            _ => (2 * pairs + 1, rest),
        }
    }
    split(number, &prime.into())
}

/// The primes that divide a positive `number`, ascending, each with its exponent.
///
/// Trial division finds every prime of a group's order, since none exceeds the degree. What it
/// leaves is split by Pollard's rho method if it fits in 64 bits, and refused otherwise.
pub(crate) fn factorize(number: &BigUint, control: &Control) -> Result<Vec<(u64, usize)>> {
    let mut rest = number.clone();
    let mut factors = Vec::new();
    for divisor in std::iter::once(2).chain((3..=limits::DEGREE as u32).step_by(2)) {
        if rest.to_u64().is_some_and(|rest| rest < u64::from(divisor).pow(2)) {
            break;
        }
        control.check()?;
        if (&rest % divisor).is_zero() {
            let exponent;
            (exponent, rest) = split_off(&rest, divisor as usize);
            factors.push((divisor.into(), exponent));
        }
    }
    let rest = rest.to_u64().ok_or_else(|| {
        let digits = rest.to_string().len();
        Error::limit(format!("a factor of {digits} digits is left, which is too large to split"))
    })?;
    let mut large = large_factors(rest);
    large.sort_unstable();
    factors.extend(large.chunk_by(u64::eq).map(|run| (run[0], run.len())));
    Ok(factors)
}

/// The prime factors of a number that is prime or has no small factor.
fn large_factors(number: u64) -> Vec<u64> {
    if number == 1 || miller_rabin(number) {
        return Vec::from_iter((number > 1).then_some(number));
    }
    let mut shift = 0;
    loop {
        shift += 1;
        let step = |x: u64| ((u128::from(x).pow(2) + shift) % u128::from(number)) as u64;
        let (mut slow, mut fast, mut divisor) = (2, 2, 1);
        while divisor == 1 {
            (slow, fast) = (step(slow), step(step(fast)));
            divisor = slow.abs_diff(fast).gcd(&number);
        }
        if divisor != number {
            return [large_factors(divisor), large_factors(number / divisor)].concat();
        }
    }
}

/// Whether a number of points is prime.
pub(crate) fn is_prime(number: usize) -> bool {
    match number <= limits::DEGREE {
        true => number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor)),
        false => miller_rabin(number as u64),
    }
}

/// A test for primes, which with these witnesses is exact below 2⁶⁴.
fn miller_rabin(number: u64) -> bool {
    const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number <= 37 {
        return WITNESSES.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    let (modulus, minus_one) = (BigUint::from(number), BigUint::from(number - 1));
    WITNESSES.iter().all(|&witness| {
        let first = BigUint::from(witness).modpow(&(&minus_one >> twos), &modulus);
        let squares = std::iter::successors(Some(first.clone()), |x| Some(x * x % &modulus));
        first.is_one() || squares.take(twos as usize).any(|x| x == minus_one)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn factors_are_prime_and_multiply_back() {
        for number in 1..3000 {
            let factors = factorize(&number.into(), &Control::new()).unwrap();
            let flat = factors.iter().flat_map(|&(p, e)| std::iter::repeat_n(p as usize, e));
            assert_eq!(flat.collect::<Vec<_>>(), prime_factors(number));
            let prime = prime_factors(number).len() == 1;
            assert_eq!((is_prime(number), miller_rabin(number as u64)), (prime, prime));
        }
    }

    #[test]
    fn large_primes_are_split() {
        let (p, q) = (1_000_003u64, 2_147_483_647);
        let factors = |n: u64| factorize(&n.into(), &Control::new()).unwrap();
        assert_eq!(factors(12 * p * q), [(2, 2), (3, 1), (p, 1), (q, 1)]);
        assert_eq!(factors(q * q), [(q, 2)]);
    }
}
