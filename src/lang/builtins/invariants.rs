//! Names, counts and characters.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::collections::pairs;
use crate::group::{CycleType, Cyclotomic, Fraction};
use crate::lang::function::{Builtin, Call};
use crate::lang::value::Value;
use crate::render::groups::counting;
use crate::{Error, ErrorKind, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "describe(G)",
        summary: "A name for G, such as C2 × S3.",
        example: "describe(sym(4) / <(1,2)(3,4), (1,3)(2,4)>)",
        gives: "S3",
        run: |c| Ok(c.group(0)?.describe(c.control)?.into()),
    },
    Builtin {
        signature: "element_orders(G)",
        summary: "Each order that elements have, with the number of them.",
        example: "element_orders(sym(3)) == list(list(1, 1), list(2, 3), list(3, 2))",
        gives: "true",
        run: element_orders,
    },
    Builtin {
        signature: "word_of_order(G, n)",
        summary: "A short word in the generators of G that has order n.",
        example: "order(word_of_order(rubik, 1260))",
        gives: "1,260",
        run: word_of_order,
    },
    Builtin {
        signature: "exponent(G)",
        summary: "The least n with g^n == () for every element g.",
        example: "exponent(sym(4))",
        gives: "12",
        run: |c| Ok(c.group(0)?.exponent(c.control)?.into()),
    },
    Builtin {
        signature: "abelian_invariants(G)",
        summary: "The orders, each a prime power, of the cyclic groups whose product is G / \
                  derived(G).",
        example: "abelian_invariants(units(35))",
        gives: "list(2, 3, 4)",
        run: |c| Value::list(c.group(0)?.abelian_invariants(c.control)?),
    },
    Builtin {
        signature: "colourings(G, k, n?)",
        summary: "The ways to colour the moved points, or n points, with k colours, up to G. \
                  For a list in place of k, with each colour on so many points.",
        example: "colourings(dihedral(6), list(3, 3))",
        gives: "3",
        run: colourings,
    },
    Builtin {
        signature: "cycle_index(G)",
        summary: "Pólya's polynomial, in which xn stands for a cycle of length n. It is a list \
                  of pairs: cycle lengths, and the share of G that has them.",
        example: "cycle_index(sym(3))",
        gives: "(x1^3 + 3 x1 x2 + 2 x3) / 6",
        run: cycle_index,
    },
    Builtin {
        signature: "character_table(G)",
        summary: "The irreducible characters: a list with, for each, its exact values on \
                  classes(G).",
        example: "at(character_table(sym(3)), 3)",
        gives: "list(2, 0, -1)",
        run: character_table,
    },
    Builtin {
        signature: "character_degrees(G)",
        summary: "Their values at the identity, rising.",
        example: "character_degrees(alt(5))",
        gives: "list(1, 3, 3, 4, 5)",
        run: |c| Value::list(c.group(0)?.character_degrees(c.control)?),
    },
];

fn element_orders(call: &mut Call) -> Result<Value> {
    let counts = call.group(0)?.element_orders(call.control)?;
    pairs(
        ["order", "elements"],
        counts.into_iter().map(|(order, count)| (order.into(), count)).collect(),
    )
}

fn word_of_order(call: &mut Call) -> Result<Value> {
    let (group, order) = (call.subgroup(0)?, call.integer(1)?.to_biguint().unwrap_or_default());
    let none = || {
        Error::new(ErrorKind::NotAMember, "no element has this order")
            .help("element_orders(G) lists those that occur")
    };
    let word = group.group.word_of_order(&order, call.control)?.ok_or_else(none)?;
    Ok(group.spell(word.evaluate(group.group.generators()), &word).into())
}

/// The terms of Burnside's sum, each with the colourings that one of its elements keeps.
pub fn burnside(call: &Call) -> Result<Vec<(CycleType, BigUint)>> {
    let (group, control) = (call.group(0)?, call.control);
    let negative = || call.blame(1, Error::syntax("this must not be negative"));
    let numbers = call
        .integers_in(1)?
        .into_iter()
        .map(BigInt::to_biguint)
        .collect::<Option<Vec<_>>>()
        .ok_or_else(negative)?;
    let amounts = numbers.iter().map(|n| usize::try_from(n).unwrap_or(usize::MAX)).collect_vec();
    let (moved, has_amounts) = (group.moved_points(), call.list(1).is_ok());
    let points = match call.count() {
        3 if call.list(2).is_ok() => call.points(2)?.into_iter().chain(moved).unique().count(),
        3 => call.size(2)?,
        _ if has_amounts => amounts.iter().fold(0, |sum: usize, &n| sum.saturating_add(n)),
        _ => {
            if moved.len() < group.degree() && call.subgroup(0)?.home.is_none() {
                let all = group.degree();
                call.note(&format!("points that the group never moves are left out; colourings(G, k, {all}) colours all {all}"));
            }
            moved.len()
        }
    };
    let terms = group.cycle_index_on(points, control)?;
    let kept = |term: &CycleType| match has_amounts {
        true => term.kept_with(&amounts, control),
        false => term.kept(&numbers[0]),
    };
    terms.into_iter().map(|term| kept(&term).map(|kept| (term, kept))).collect()
}

fn colourings(call: &mut Call) -> Result<Value> {
    let total: BigUint = burnside(call)?.into_iter().map(|(term, kept)| kept * term.elements).sum();
    Ok((total / call.group(0)?.order(call.control)?).into())
}

fn cycle_index(call: &mut Call) -> Result<Value> {
    let group = call.group(0)?;
    let (terms, order) = (group.cycle_index(call.control)?, group.order(call.control)?);
    let pair = |term: &CycleType| {
        let lengths = term
            .cycles
            .iter()
            .rev()
            .flat_map(|&(length, count)| std::iter::repeat_n(length, count));
        let share =
            Cyclotomic::fraction(Fraction::new(term.elements.clone().into(), order.clone().into()));
        Value::list([Value::list(lengths)?, share.into()])
    };
    let pairs: Vec<_> = terms.iter().map(pair).try_collect()?;
    Ok(Value::list(pairs)?.shown_as(counting::cycle_index(&terms, &order)))
}

fn character_table(call: &mut Call) -> Result<Value> {
    let table = call.group(0)?.character_table(call.control)?;
    let rows: Vec<_> =
        table.rows.iter().map(|row| Value::list(row.iter().cloned())).try_collect()?;
    Ok(Value::list(rows)?.shown_by(move |extent| counting::character_table(&table, extent)))
}
