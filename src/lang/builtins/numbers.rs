//! Integers and lists.

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::group::numbers::factorize;
use crate::lang::display::{clipped, listing};
use crate::lang::function::{Builtin, Call};
use crate::lang::integers::{self, checked};
use crate::lang::value::{Data, Value};
use crate::render::{Align, Line, Style, Table, grouped};
use crate::{Control, Error, Result};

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
        signature: "sum(n, ...)",
        summary: "The sum of integers, or of a list of them.",
        example: "sum(growth(<R2, U2>))",
        gives: "12",
        run: |c| fold(c, 0, |a, b, _| Ok(a + b)),
    },
    Builtin {
        signature: "list(...)",
        summary: "A list of any values.",
        example: "list(1, R U, (1,2))",
        gives: "list(1, R U, (1,2))",
        run: |c| Value::list((0..c.count()).map(|place| c.value(place).clone())),
    },
    Builtin {
        signature: "len(x)",
        summary: "The number of items in a list, of moves in a word, or of characters in a text.",
        example: "len((R U2)3)",
        gives: "6",
        run: len,
    },
    Builtin {
        signature: "at(list, n)",
        summary: "Item number n of a list, counted from 1.",
        example: "at(orbit(<U>, 1), 2)",
        gives: "3",
        run: at,
    },
    Builtin {
        signature: "map(name, list, ...)",
        summary: "The list of what a function gives for each item, followed by any further \
                  arguments.",
        example: "map(order, elements(cyclic(4)))",
        gives: "list(1, 4, 2, 4)",
        run: map,
    },
    Builtin {
        signature: "tally(list)",
        summary: "Each different item of a list, with the number of times that it occurs.",
        example: "tally(map(sign, elements(sym(3)))) == list(list(-1, 3), list(1, 3))",
        gives: "true",
        run: tally,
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

fn len(call: &mut Call) -> Result<Value> {
    Ok(match &call.value(0).data {
        Data::List(list) => list.items.len(),
        Data::Text(text) => text.chars().count(),
        Data::Element(_) => call.word(0)?.len() as usize,
        _ => return Err(call.wrong(0, "a list, a word or a text").help("order(G) counts a group")),
    }
    .into())
}

fn at(call: &mut Call) -> Result<Value> {
    let items = call.list(0)?;
    call.size(1)?.checked_sub(1).and_then(|place| items.get(place)).cloned().ok_or_else(|| {
        call.blame(1, Error::syntax(format!("the list has {} items, counted from 1", items.len())))
    })
}

/// Integers are sorted; other items stay in the order in which they first occur.
fn tally(call: &mut Call) -> Result<Value> {
    let (mut places, mut counts) = (AHashMap::new(), Vec::new());
    for item in call.list(0)? {
        call.control.check()?;
        let key = identity(item).ok_or_else(|| {
            call.blame(0, Error::syntax("groups cannot be tallied")).help("map(order, list) can be")
        })?;
        let place = *places.entry(key).or_insert_with(|| {
            counts.push((item, 0u64));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts.sort_by_key(|(item, _)| if let Data::Integer(n) = &item.data { Some(n) } else { None });
    let counts = counts.into_iter().map(|(item, count)| (item.clone(), count)).collect_vec();
    let pairs = counts.iter().map(|(item, count)| Value::list([item.clone(), (*count).into()]));
    Ok(Value::list(pairs.collect::<Result<Vec<_>>>()?)?.shown_by(move |extent| {
        let table = Table::new([("item", Align::Right), ("times", Align::Right)]);
        listing(table, counts.iter(), extent, |(item, count)| {
            let item = Line::styled(Style::Code, clipped(item, extent.limit(80)));
            vec![item, Line::styled(Style::Number, grouped(count))]
        })
    }))
}

/// A text that is the same for equal values. Groups have none.
fn identity(value: &Value) -> Option<String> {
    match &value.data {
        Data::Group(_) => None,
        Data::Element(element) => Some(element.perm.to_string()),
        Data::List(list) => {
            let mut items: Vec<_> = list.items.iter().map(identity).collect::<Option<_>>()?;
            if list.is_set {
                items.sort_unstable();
            }
            Some(format!("[{}]", items.join(",")))
        }
        _ => Some(value.to_string()),
    }
}

fn map(call: &mut Call) -> Result<Value> {
    let name = call.text(0)?;
    let builtin = call.run.library.find(&name).filter(|builtin| !builtin.is_command());
    let builtin =
        builtin.ok_or_else(|| call.blame(0, Error::syntax("expected the name of a function")))?;
    let (span, mut results, mut weight) = (call.span(1), Vec::new(), 0);
    for place in 0..call.list(1)?.len() {
        call.control.check()?;
        let item = call.list(1)?[place].clone();
        let further = (2..call.count()).map(|place| (call.value(place).clone(), call.span(place)));
        let arguments = std::iter::once((item, span.clone())).chain(further).collect();
        results.push(Call::new(call.run, builtin, arguments).run()?.weighed(&mut weight)?);
    }
    Value::list(results)
}
