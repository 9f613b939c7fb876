//! Numbers.

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::group::Cyclotomic;
use crate::group::numbers::{divisors, factorize};
use crate::lang::function::{Builtin, Call};
use crate::lang::integers::{self, checked};
use crate::lang::operators;
use crate::lang::syntax::Operator;
use crate::lang::value::{Data, Value};
use crate::render::{Line, Style};
use crate::{Control, Error, Result, limits};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "prime_factors(n)",
        summary: "The primes whose product is n, with repeats.",
        example: "prime_factors(order(rubik))",
        gives: "2^27 * 3^14 * 5^3 * 7^2 * 11",
        run: prime_factors,
    },
    Builtin {
        signature: "factorial(n)",
        summary: "The product of the numbers from 1 to n; also written n!.",
        example: "factorial(8) * 3^7",
        gives: "88,179,840",
        run: |c| Ok(integers::factorial(c.integer(0)?, c.control)?.into()),
    },
    Builtin {
        signature: "gcd(n, ...)",
        summary: "The greatest common divisor of integers, or of a list of them.",
        example: "gcd(12, 18)",
        gives: "6",
        run: |c| fold(c, 0, integers::gcd),
    },
    Builtin {
        signature: "lcm(n, ...)",
        summary: "The least common multiple of integers, or of a list of them.",
        example: "lcm(cycle_type(R U))",
        gives: "105",
        run: |c| fold(c, 1, integers::lcm),
    },
    Builtin {
        signature: "sum(items...)",
        summary: "The sum of numbers, or of a list of them.",
        example: "sum(growth(<R2, U2>))",
        gives: "12",
        run: |c| total(c, Operator::Plus, 0u64.into()),
    },
    Builtin {
        signature: "product(items...)",
        summary: "The product of numbers, or of permutations from left to right.",
        example: "product(1 - 1/p for p in {2, 3})",
        gives: "1/3",
        run: |c| total(c, Operator::Times, 1u64.into()),
    },
    Builtin {
        signature: "is_prime(n)",
        summary: "Whether n is a prime.",
        example: "is_prime(7)",
        gives: "true",
        run: is_prime,
    },
    Builtin {
        signature: "divisors(n)",
        summary: "The positive numbers that divide n, rising.",
        example: "divisors(12)",
        gives: "list(1, 2, 3, 4, 6, 12)",
        run: |c| Value::list(divisors(positive(c)?.magnitude(), c.control)?),
    },
    Builtin {
        signature: "root_of_unity(n)",
        summary: "The complex number ζn = e^(2πi/n), of which characters are made.",
        example: "1 + 2 * root_of_unity(3)",
        gives: "i√3",
        run: root_of_unity,
    },
    Builtin {
        signature: "complex_conjugate(z)",
        summary: "The number with -i for i.",
        example: "complex_conjugate(root_of_unity(4))",
        gives: "-i",
        run: |c| {
            Ok(c.value(0).as_number().ok_or_else(|| c.wrong(0, "a number"))?.conjugate().into())
        },
    },
];

pub fn prime_factors(call: &mut Call) -> Result<Value> {
    let number = call.integer(0)?;
    if !number.is_positive() {
        return Err(call.blame(0, Error::syntax("only a positive integer has prime factors")));
    }
    let factors = factorize(number.magnitude(), call.control)?;
    let powers = factors.iter().map(|&(prime, exponent)| match exponent {
        1 => prime.to_string(),
        _ => format!("{prime}^{exponent}"),
    });
    let text = if factors.is_empty() { "1".to_owned() } else { { powers }.join(" * ") };
    let primes = factors.iter().flat_map(|&(prime, exponent)| std::iter::repeat_n(prime, exponent));
    Ok(Value::list(primes)?.shown_as(Line::styled(Style::Number, text).into()))
}

fn fold(
    call: &Call,
    start: u8,
    step: fn(&BigInt, &BigInt, &Control) -> Result<BigInt>,
) -> Result<Value> {
    let mut result = BigInt::from(start);
    for integer in call.integers(0)? {
        call.control.check()?;
        result = checked(step(&result, integer, call.control)?)?;
    }
    Ok(result.into())
}

fn total(call: &mut Call, operator: Operator, empty: Value) -> Result<Value> {
    fn add(
        total: &mut Option<Value>,
        operator: Operator,
        item: &Value,
        control: &Control,
    ) -> Result<()> {
        *total = Some(match (&item.data, total.take()) {
            (Data::List(list), earlier) => {
                *total = earlier;
                return list.items.iter().try_for_each(|item| add(total, operator, item, control));
            }
            (_, Some(total)) => operators::apply(total, operator, item, control)?,
            (_, None) if item.is_number() || operator == Operator::Times => {
                item.data.clone().into()
            }
            (_, None) => {
                return Err(Error::syntax(format!(
                    "a sum needs numbers, not {}",
                    item.described()
                )));
            }
        });
        Ok(())
    }
    let mut total = None;
    call.each(0, false, &mut |run, item| {
        add(&mut total, operator, &item, run.control).map(|()| true)
    })?;
    Ok(total.unwrap_or(empty))
}

fn positive<'c>(call: &'c Call) -> Result<&'c BigInt> {
    let number = call.integer(0)?;
    if number.is_positive() {
        Ok(number)
    } else {
        Err(call.blame(0, Error::syntax("this must be positive")))
    }
}

fn is_prime(call: &mut Call) -> Result<Value> {
    let number = call.integer(0)?;
    Ok((number.is_positive()
        && matches!(factorize(number.magnitude(), call.control)?[..], [(_, 1)]))
    .into())
}

fn root_of_unity(call: &mut Call) -> Result<Value> {
    positive(call)?;
    let order =
        limits::within(call.size(0)?, limits::CONDUCTOR, "for the order of a root of unity")?;
    Ok(Cyclotomic::root_of_unity(order).into())
}
