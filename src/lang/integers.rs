//! Big-integer arithmetic that refuses, before it starts, a result past the limit.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::render::grouped;
use crate::{Control, Error, Result, limits};

pub fn too_large() -> Error {
    Error::limit(format!("the limit for an integer is {} bits", grouped(limits::INTEGER_BITS)))
}

pub fn checked(integer: BigInt) -> Result<BigInt> {
    if integer.bits() <= limits::INTEGER_BITS { Ok(integer) } else { Err(too_large()) }
}

/// The exponent must not be negative.
pub fn power(base: &BigInt, exponent: &BigInt) -> Result<BigInt> {
    if base.magnitude().is_one() {
        return Ok(if exponent.bit(0) { base.clone() } else { BigInt::one() });
    }
    let fits = |&n: &u32| base.bits().saturating_sub(1) * u64::from(n) <= limits::INTEGER_BITS;
    checked(base.pow(exponent.to_u32().filter(fits).ok_or_else(too_large)?))
}

pub fn factorial(n: &BigInt, control: &Control) -> Result<BigInt> {
    if n.is_negative() {
        return Err(Error::syntax("a negative number has no factorial"));
    }
    // n! has more than n bits.
    let n = n.to_u64().filter(|&n| n <= limits::INTEGER_BITS).ok_or_else(too_large)?;
    (2..=n).try_fold(BigInt::one(), |product, factor| {
        control.check()?;
        checked(product * factor)
    })
}

/// Euclid's algorithm, which on the largest integers takes long enough to need a `control`.
pub fn gcd(a: &BigInt, b: &BigInt, control: &Control) -> Result<BigInt> {
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        control.check()?;
        a %= &b;
        std::mem::swap(&mut a, &mut b);
    }
    Ok(a)
}

pub fn lcm(a: &BigInt, b: &BigInt, control: &Control) -> Result<BigInt> {
    Ok((a * b).abs().checked_div(&gcd(a, b, control)?).unwrap_or_default())
}
