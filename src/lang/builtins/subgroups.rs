//! Subgroups and their cosets.

use itertools::Itertools;

use crate::diagnostic::clipped;
use crate::lang::coset::Coset;
use crate::lang::display::{NAMED, listing};
use crate::lang::function::{Builtin, Call};
use crate::lang::operators;
use crate::lang::operators::note_quotients;
use crate::lang::subgroup::Subgroup;
use crate::lang::syntax::Operator;
use crate::lang::value::{Data, Shape, Value};
use crate::render::{Align, Line, Style, Table, grouped};
use crate::{Control, Error, ErrorKind, Group, Perm, Result};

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
        run: |c| Ok(larger(c)?.has_subgroup(c.group(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "is_normal(G, H)",
        summary: "Whether H is a subgroup of G with H^g == H for every g in G.",
        example: "is_normal(sym(4), alt(4))",
        gives: "true",
        run: |c| Ok(larger(c)?.has_normal_subgroup(c.group(1)?, c.control)?.into()),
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
        run: representatives,
    },
    Builtin {
        signature: "right_cosets(G, H)",
        summary: "The list of the cosets H * g themselves.",
        example: "at(right_cosets(sym(3), <(1,2)>), 2)",
        gives: "<(1,2)> * (1,2,3) = {(1,2,3), (1,3)}",
        run: |c| cosets(c.subgroup(0)?, c.subgroup(1)?, false, c.control),
    },
    Builtin {
        signature: "left_cosets(G, H)",
        summary: "The list of the cosets g * H.",
        example: "set(left_cosets(sym(3), alt(3))) == set(right_cosets(sym(3), alt(3)))",
        gives: "true",
        run: |c| cosets(c.subgroup(0)?, c.subgroup(1)?, true, c.control),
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
        signature: "intersection(G, ...)",
        summary: "What some groups, cosets or sets have in common; or those in one list.",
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
    Builtin {
        signature: "sylows(G, p)",
        summary: "The list of all those subgroups.",
        example: "len(sylows(sym(5), 5))",
        gives: "6",
        run: |c| c.subgroups(c.group(0)?.sylows(c.size(1)?, c.control)),
    },
    Builtin {
        signature: "normalizer(G, H)",
        summary: "The elements g of G with H^g == H.",
        example: "order(normalizer(sym(5), cyclic(5)))",
        gives: "20",
        run: |c| c.beside(larger(c)?.normalizer(c.group(1)?, c.control)),
    },
    Builtin {
        signature: "core(G, H)",
        summary: "The largest normal subgroup of G within H.",
        example: "order(core(sym(4), dihedral(4)))",
        gives: "4",
        run: |c| c.beside(c.group(0)?.core(subgroup(c)?, c.control)),
    },
    Builtin {
        signature: "complement(G, N)",
        summary: "A subgroup with exactly one element in each coset of the normal subgroup N.",
        example: "order(complement(pocket, kernel(pocket, blocks(pocket))))",
        gives: "5,040",
        run: complement,
    },
    Builtin {
        signature: "has_complement(G, N)",
        summary: "Whether there is one.",
        example: "has_complement(cyclic(4), <(1,3)(2,4)>)",
        gives: "false",
        run: |c| Ok(c.group(0)?.complement(c.group(1)?, c.control)?.is_some().into()),
    },
    Builtin {
        signature: "subgroups(G)",
        summary: "The list of all subgroups, the smallest first.",
        example: "len(subgroups(sym(4)))",
        gives: "30",
        run: |c| c.subgroups(c.group(0)?.subgroups(c.control)),
    },
    Builtin {
        signature: "subgroup_classes(G)",
        summary: "One subgroup from each conjugacy class, shown with the size of its class.",
        example: "len(subgroup_classes(sym(4)))",
        gives: "11",
        run: subgroup_classes,
    },
    Builtin {
        signature: "normal_subgroups(G)",
        summary: "The list of the normal subgroups, the smallest first.",
        example: "map(order, normal_subgroups(sym(4)))",
        gives: "list(1, 4, 12, 24)",
        run: |c| c.subgroups(c.group(0)?.normal_subgroups(c.control)),
    },
    Builtin {
        signature: "maximal_subgroups(G)",
        summary: "The list of the subgroups that lie in no other but G.",
        example: "map(order, maximal_subgroups(alt(4)))",
        gives: "list(3, 3, 3, 3, 4)",
        run: |c| c.subgroups(c.group(0)?.maximal_subgroups(c.control)),
    },
];

fn representatives(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let representatives = group.group.cosets(call.group(1)?, call.control)?;
    Value::list(representatives.into_iter().map(|perm| group.element(perm)))
}

/// The inverses of the representatives of right cosets represent the left ones.
pub fn cosets(
    whole: &Subgroup,
    group: &Subgroup,
    is_left: bool,
    control: &Control,
) -> Result<Value> {
    let coset = |g: Perm| Coset {
        group: group.clone(),
        element: whole.element(if is_left { g.inverse() } else { g }),
        is_left,
    };
    Value::list(whole.group.cosets(&group.group, control)?.into_iter().map(coset))
}

fn coset(call: &mut Call) -> Result<Value> {
    let is_left = call.element(0).is_ok();
    let (group, element) =
        (call.subgroup(is_left.into())?.clone(), call.element((!is_left).into())?.clone());
    let coset = Coset { group, element, is_left };
    match coset.group.group.elements(call.control) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(coset.into()),
        elements => Value::shaped(
            Shape::Elements,
            elements?.iter().map(|h| coset.member(h).into()).collect(),
            call.control,
        ),
    }
}

fn subgroup_classes(call: &mut Call) -> Result<Value> {
    let (group, control) = (call.subgroup(0)?, call.control);
    let classes = group.group.subgroup_classes(control)?;
    let list = Value::list(classes.iter().map(|class| group.beside(class.representative.clone())))?;
    let mut rows = Vec::new();
    for class in &classes {
        let member = &class.representative;
        let name = if classes.len() <= NAMED { member.cheap_name(control)? } else { None };
        rows.push((
            member.order(control)?,
            class.size,
            name.unwrap_or_default(),
            group.beside(member.clone()),
        ));
    }
    Ok(list.shown_by(move |extent| {
        let columns = [
            ("order", Align::Right),
            ("conjugates", Align::Right),
            ("name", Align::Left),
            ("subgroup", Align::Left),
        ];
        listing(Table::new(columns), rows.iter(), extent, |(order, size, name, member)| {
            let numbers =
                [grouped(order), grouped(size)].map(|number| Line::styled(Style::Number, number));
            [
                numbers,
                [
                    name.as_str().into(),
                    Line::styled(Style::Code, clipped(member, extent.limit(100))),
                ],
            ]
            .concat()
        })
    }))
}

/// The first argument, with a note if the second is of other points or seems to have changed places with it.
fn larger<'c>(call: &'c Call) -> Result<&'c Group> {
    let (first, second, control) = (call.group(0)?, call.group(1)?, call.control);
    note_quotients(call.value(0), call.value(1), control);
    if first.order(control)? < second.order(control)? && second.has_subgroup(first, control)? {
        call.note(&format!("in {} the larger group comes first", call.builtin.signature));
    }
    Ok(first)
}

/// The second argument, which must be a subgroup of the first.
fn subgroup<'c>(call: &'c Call) -> Result<&'c Group> {
    call.group(0)?.index(call.group(1)?, call.control)?;
    call.group(1)
}

fn complement(call: &mut Call) -> Result<Value> {
    let found = call.group(0)?.complement(call.group(1)?, call.control)?;
    call.beside(found.ok_or_else(|| {
        Error::new(ErrorKind::NotAMember, "this normal subgroup has no complement")
            .help("has_complement(G, N) tells whether it has")
    }))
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
    let meet = |a: Value, b: &Value| match (&a.data, &b.data) {
        (Data::Group(a), Data::Group(b)) => {
            Ok(a.beside(a.group.intersection(&b.group, call.control)?).into())
        }
        (Data::Group(_), _) => operators::selected(b, &a, true, call.control),
        _ => operators::selected(&a, b, true, call.control),
    };
    let all = if call.count() == 1 {
        call.list(0)?.to_vec()
    } else {
        call.arguments.iter().map(|(value, _)| value.clone()).collect()
    };
    let (first, rest) =
        all.split_first().ok_or_else(|| call.blame(0, Error::syntax("this list is empty")))?;
    rest.iter().try_fold(first.clone(), meet)
}
