//! Subgroups and their cosets.

use itertools::Itertools;

use crate::Result;
use crate::lang::function::{Builtin, Call};
use crate::lang::operators;
use crate::lang::syntax::Operator;
use crate::lang::value::{Data, Value};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "is_member(g, G)",
        summary: "Whether g is an element of G; also written g in G.",
        example: "map(is_member, list(R, F), <R, U>)",
        gives: "list(true, false)",
        run: |c| {
            c.element(0).and(c.group(1))?;
            operators::apply(c.value(0).clone(), Operator::In, c.value(1), c.control)
        },
    },
    Builtin {
        signature: "is_subgroup(G, H)",
        summary: "Whether every element of H is in G; also written H <= G.",
        example: "is_subgroup(rubik, <R, U>)",
        gives: "true",
        run: |c| Ok(c.group(0)?.has_subgroup(c.group(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "is_normal(G, H)",
        summary: "Whether H is a subgroup of G with H^g == H for every g in G.",
        example: "is_normal(sym(4), alt(4))",
        gives: "true",
        run: |c| Ok(c.group(0)?.has_normal_subgroup(c.group(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "index(G, H)",
        summary: "The number of cosets of the subgroup H in G.",
        example: "index(rubik, <U, D, R, L, F2, B2>)",
        gives: "2,048",
        run: |c| Ok(c.group(0)?.index(c.group(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "cosets(G, H)",
        summary: "One element g from each right coset H g in G.",
        example: "cosets(sym(3), alt(3))",
        gives: "list((), (1,2))",
        run: cosets,
    },
    Builtin {
        signature: "coset(H, g)",
        summary: "The elements of the right coset H g; coset(g, H) is the left one. \
                  Cosets compare as sets.",
        example: "coset(<(1,2)>, (2,3))",
        gives: "list((2,3), (1,3,2))",
        run: coset,
    },
    Builtin {
        signature: "stabilizer(G, p, ...)",
        summary: "The subgroup that fixes each of the points.",
        example: "index(rubik, stabilizer(rubik, piece(\"UFR\")))",
        gives: "24",
        run: |c| c.beside(c.group(0)?.stabilizer(&c.points(1)?, c.control)),
    },
    Builtin {
        signature: "set_stabilizer(G, p, ...)",
        summary: "The subgroup that takes the set of the points to itself.",
        example: "index(rubik, set_stabilizer(rubik, piece(\"UFR\")))",
        gives: "8",
        run: |c| c.beside(c.group(0)?.set_stabilizer(&c.points(1)?, c.control)),
    },
    Builtin {
        signature: "centralizer(G, g)",
        summary: "The elements of G that commute with a permutation, or with all of a group.",
        example: "order(centralizer(sym(5), (1,2)))",
        gives: "12",
        run: centralizer,
    },
    Builtin {
        signature: "centre(G)",
        summary: "The elements that commute with all of G; also spelled center.",
        example: "order(centre(rubik))",
        gives: "2",
        run: |c| c.beside(c.group(0)?.centre(c.control)),
    },
    Builtin {
        signature: "derived(G)",
        summary: "The subgroup that all commutators generate.",
        example: "index(rubik, derived(rubik))",
        gives: "2",
        run: |c| c.beside(c.group(0)?.derived(c.control)),
    },
    Builtin {
        signature: "normal_closure(G, g, ...)",
        summary: "The group that the conjugates of g by the elements of G generate.",
        example: "order(normal_closure(sym(4), (1,2)(3,4)))",
        gives: "4",
        run: normal_closure,
    },
    Builtin {
        signature: "intersection(G, H, ...)",
        summary: "The elements that the groups have in common.",
        example: "intersection(<R, U2>, <U>) == <U2>",
        gives: "true",
        run: intersection,
    },
    Builtin {
        signature: "sylow(G, p)",
        summary: "A subgroup whose order is the highest power of the prime p that divides the \
                  order of G.",
        example: "order(sylow(rubik, 5))",
        gives: "125",
        run: |c| c.beside(c.group(0)?.sylow(c.size(1)?, c.control)),
    },
];

fn cosets(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let representatives = group.group.cosets(call.group(1)?, call.control)?;
    Value::list(representatives.into_iter().map(|perm| group.element(perm)))
}

fn coset(call: &mut Call) -> Result<Value> {
    let is_left = call.element(0).is_ok();
    let (group, g) = (call.subgroup(is_left.into())?, &call.element((!is_left).into())?.perm);
    let elements = group.group.elements(call.control)?.into_iter();
    let products = elements.map(|h| group.element(if is_left { g * &h } else { &h * g }));
    Ok(Value::list(products)?.into_set(true))
}

fn centralizer(call: &mut Call) -> Result<Value> {
    let group = call.group(0)?;
    call.beside(match &call.value(1).data {
        Data::Element(element) => group.centralizer(&element.perm, call.control),
        Data::Group(other) => group.centralizer_of_group(&other.group, call.control),
        _ => Err(call.wrong(1, "a permutation or a group")),
    })
}

fn normal_closure(call: &mut Call) -> Result<Value> {
    let seeds = call.elements(1)?.into_iter().map(|(_, element)| element.perm).collect_vec();
    call.beside(call.group(0)?.normal_closure(&seeds, call.control))
}

fn intersection(call: &mut Call) -> Result<Value> {
    let meet = |group: crate::Group, place| group.intersection(call.group(place)?, call.control);
    call.beside((1..call.count()).try_fold(call.group(0)?.clone(), meet))
}
