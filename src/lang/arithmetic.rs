//! Operators on numbers: integers, fractions, and sums of roots of unity.

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::integers;
use super::syntax::Operator;
use super::value::{Data, Value};
use crate::group::Cyclotomic;
use crate::{Control, Error, Result, limits};

impl From<Cyclotomic> for Value {
    fn from(number: Cyclotomic) -> Self {
        match number.as_fraction().filter(|fraction| fraction.is_integer()) {
            Some(integer) => integer.to_integer().into(),
            None => Data::Number(Arc::new(number)).into(),
        }
    }
}

impl Value {
    pub(super) fn is_number(&self) -> bool {
        matches!(self.data, Data::Integer(_) | Data::Number(_))
    }

    pub(super) fn as_number(&self) -> Option<Cyclotomic> {
        match &self.data {
            Data::Integer(integer) => Some(Cyclotomic::fraction(integer.clone().into())),
            Data::Number(number) => Some(Cyclotomic::clone(number)),
            _ => None,
        }
    }
}

pub fn negated(value: &Value) -> Result<Value> {
    match &value.data {
        Data::Integer(integer) => Ok((-integer).into()),
        Data::Number(number) => Ok((-&**number).into()),
        _ => {
            Err(Error::syntax("only a number has a negative")
                .help("the inverse of a is a' or a^-1"))
        }
    }
}

/// `None` if the operator does not take these values as numbers.
pub fn apply(
    left: &Value,
    operator: Operator,
    right: &Value,
    control: &Control,
) -> Result<Option<Value>> {
    use Operator::*;
    if let (Data::Integer(a), Data::Integer(b)) = (&left.data, &right.data) {
        let integer = match operator {
            Less | AtMost | Greater | AtLeast => return Ok(compare(a, operator, b)),
            Plus => Some(a + b),
            Minus => Some(a - b),
            Times => Some(a * b),
            Over | Remainder if b.is_zero() => return Err(by_zero()),
            Over => {
                Some(a.div_rem(b)).filter(|(_, rest)| rest.is_zero()).map(|(quotient, _)| quotient)
            }
            Remainder => Some(a.mod_floor(b)),
            Power if !b.is_negative() => Some(integers::power(a, b)?),
            Factorial => Some(integers::factorial(a, control)?),
            _ => None,
        };
        if let Some(integer) = integer {
            return Ok(Some(integers::checked(integer)?.into()));
        }
    }
    let (Some(a), Some(b)) = (left.as_number(), right.as_number()) else { return Ok(None) };
    limits::within(
        a.conductor().lcm(&b.conductor()),
        limits::CONDUCTOR,
        "for the order of a root of unity",
    )?;
    let (a, b) = (checked(a)?, checked(b)?);
    let number = match (operator, &right.data) {
        (Plus, _) => &a + &b,
        (Minus, _) => &a - &b,
        (Times, _) => &a * &b,
        (Over, _) => &a * &reciprocal(&b, control)?,
        (Power, Data::Integer(exponent)) => power(a, exponent, control)?,
        _ => {
            return Ok(a
                .as_fraction()
                .zip(b.as_fraction())
                .and_then(|(a, b)| compare(&a, operator, &b)));
        }
    };
    Ok(Some(checked(number)?.into()))
}

fn compare<T: Ord>(a: &T, operator: Operator, b: &T) -> Option<Value> {
    let truth = match operator {
        Operator::Less => a < b,
        Operator::AtMost => a <= b,
        Operator::Greater => a > b,
        Operator::AtLeast => a >= b,
        _ => return None,
    };
    Some(truth.into())
}

fn by_zero() -> Error {
    Error::syntax("cannot divide by 0")
}

fn checked(number: Cyclotomic) -> Result<Cyclotomic> {
    let bits = number.coefficients().map(|(_, c)| c.numer().bits() + c.denom().bits()).sum();
    limits::within(bits, limits::FRACTION_BITS, "bits in a number that is no integer")
        .map(|_| number)
}

/// A number times all its conjugates is a fraction.
fn reciprocal(number: &Cyclotomic, control: &Control) -> Result<Cyclotomic> {
    let mut others = Cyclotomic::from(1);
    for conjugate in number.other_conjugates() {
        control.check()?;
        others = checked(&others * &conjugate)?;
    }
    let norm =
        (number * &others).as_fraction().filter(|norm| !norm.is_zero()).ok_or_else(by_zero)?;
    Ok(&others * &Cyclotomic::fraction(norm.recip()))
}

fn power(base: Cyclotomic, exponent: &BigInt, control: &Control) -> Result<Cyclotomic> {
    let base = if exponent.is_negative() { reciprocal(&base, control)? } else { base };
    let exponent = exponent.magnitude();
    (0..exponent.bits()).rev().try_fold(Cyclotomic::from(1), |power, bit| {
        control.check()?;
        let square = &power * &power;
        checked(if exponent.bit(bit) { &square * &base } else { square })
    })
}
