//! Single permutations.

use itertools::Itertools;
use num_bigint::BigInt;

use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::map::Map;
use crate::lang::value::{Data, Value};
use crate::notation::read_perm;
use crate::{Error, Perm, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "order(x)",
        summary: "The number of elements of a group, or how often a permutation must be repeated \
                  to do nothing; for a coset, its order in the quotient.",
        example: "order(R U)",
        gives: "105",
        run: order,
    },
    Builtin {
        signature: "inverse(g)",
        summary: "The permutation, word or map that undoes g; also written g'.",
        example: "inverse(R U2 F')",
        gives: "F U2 R'",
        run: inverse,
    },
    Builtin {
        signature: "comm(a, b)",
        summary: "The commutator a' b' a b of GAP and most textbooks.",
        example: "comm(R, U)",
        gives: "R' U' R U",
        run: |c| Ok(c.element(0)?.inverse().commutator(&c.element(1)?.inverse()).into()),
    },
    Builtin {
        signature: "compose(f, g, ...)",
        summary: "The product from right to left, as functions are composed: first g, then f.",
        example: "compose((1,2,3), (3,4))",
        gives: "(1,2,3,4)",
        run: compose,
    },
    Builtin {
        signature: "sign(g)",
        summary: "1 if g is a product of an even number of swaps, and -1 if of an odd number.",
        example: "sign((1,2,3,4))",
        gives: "-1",
        run: |c| Ok(BigInt::from(c.element(0)?.perm.sign()).into()),
    },
    Builtin {
        signature: "cycle(p, ...)",
        summary: "The cycle through some points, which may be computed.",
        example: "n = 5; cycle(1..n) cycle(1, n)",
        gives: "(1,2,3,4)",
        run: cycle,
    },
    Builtin {
        signature: "cycles(g)",
        summary: "The permutation in cycle notation, without its word.",
        example: "cycles([R, U]^3)",
        gives: "(1,37)(3,39)(9,48)(10,30)(21,34)(27,28)",
        run: |c| Ok(Element { word: None, ..c.element(0)?.clone() }.into()),
    },
    Builtin {
        signature: "cycle_type(g)",
        summary: "The lengths of the cycles of g, longest first, without the fixed points.",
        example: "cycle_type(R U)",
        gives: "list(15, 7, 7, 3)",
        run: |c| Value::list(c.element(0)?.perm.cycle_lengths().sorted().rev()),
    },
    Builtin {
        signature: "support(x)",
        summary: "The points that a permutation or a group moves.",
        example: "support((2,5)(3,9))",
        gives: "list(2, 3, 5, 9)",
        run: support,
    },
    Builtin {
        signature: "perm(text)",
        summary: "Reads a permutation in any common notation, such as GAP's, sympy's or a list \
                  of images.",
        example: "perm(\"[2, 3, 1]\")",
        gives: "(1,2,3)",
        run: perm,
    },
];

fn order(call: &mut Call) -> Result<Value> {
    match &call.value(0).data {
        Data::Element(element) => Ok(element.perm.order().into()),
        Data::Group(subgroup) => Ok(subgroup.group.order(call.control)?.into()),
        Data::Coset(coset) => Ok(coset.order(call.control)?.into()),
        _ => Err(call.wrong(0, "a permutation or a group")),
    }
}

fn inverse(call: &mut Call) -> Result<Value> {
    match &call.value(0).data {
        Data::Map(map) => Ok(map.inverse(call.control)?.into()),
        Data::Coset(coset) => Ok(coset.pow(&BigInt::from(-1), call.control)?.into()),
        _ => Ok(call.element(0)?.inverse().into()),
    }
}

fn cycle(call: &mut Call) -> Result<Value> {
    let points = call.points(0)?;
    match points.iter().duplicates().next() {
        Some(point) => Err(Error::syntax(format!("{} is in this cycle twice", point + 1))),
        None => Ok(Perm::from_cycle(&points).into()),
    }
}

fn compose(call: &mut Call) -> Result<Value> {
    let last = call.count() - 1;
    if let Ok(first) = call.map(last) {
        let then = |map: Map, place| map.then(call.map(place)?, call.control);
        return Ok((0..last).rev().try_fold(first.clone(), then)?.into());
    }
    let mut product = call.element(last)?.clone();
    for place in (0..last).rev() {
        call.control.check()?;
        product = product.then(call.element(place)?);
    }
    Ok(product.into())
}

fn support(call: &mut Call) -> Result<Value> {
    match &call.value(0).data {
        Data::Element(element) => Value::points(element.perm.support()),
        Data::Group(subgroup) => Value::points(subgroup.group.moved_points()),
        _ => Err(call.wrong(0, "a permutation or a group")),
    }
}

fn perm(call: &mut Call) -> Result<Value> {
    let reading = read_perm(&call.text(0)?, call.session().options.zero_based)?;
    reading.notes.iter().for_each(|note| call.note(note));
    Ok(reading.perm.into())
}
