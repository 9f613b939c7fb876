//! Classes, series, quotients and composition factors.

use itertools::Itertools;

use crate::diagnostic::clipped;
use crate::lang::display::listing;
use crate::lang::function::{Builtin, Call};
use crate::lang::subgroup::Subgroup;
use crate::lang::value::Value;
use crate::render::{Align, Line, Style, Table, grouped};
use crate::{Error, ErrorKind, Group, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "is_abelian(G)",
        summary: "Whether all elements commute.",
        example: "is_abelian(<R, L>)",
        gives: "true",
        run: |c| Ok(c.group(0)?.is_abelian(c.control)?.into()),
    },
    Builtin {
        signature: "is_cyclic(G)",
        summary: "Whether one element generates G.",
        example: "is_cyclic(units(10))",
        gives: "true",
        run: |c| Ok(c.group(0)?.is_cyclic(c.control)?.into()),
    },
    Builtin {
        signature: "is_solvable(G)",
        summary: "Whether the derived series ends in the trivial group.",
        example: "is_solvable(sym(5))",
        gives: "false",
        run: |c| Ok(c.group(0)?.is_solvable(c.control)?.into()),
    },
    Builtin {
        signature: "is_nilpotent(G)",
        summary: "Whether the lower central series ends in the trivial group.",
        example: "is_nilpotent(dihedral(8))",
        gives: "true",
        run: |c| Ok(c.group(0)?.is_nilpotent(c.control)?.into()),
    },
    Builtin {
        signature: "is_simple(G)",
        summary: "Whether G has exactly two normal subgroups, the trivial one and itself.",
        example: "is_simple(alt(5))",
        gives: "true",
        run: |c| Ok(c.group(0)?.is_simple(c.control)?.into()),
    },
    Builtin {
        signature: "is_conjugate(G, a, b)",
        summary: "Whether a^g == b for some g in G; a and b are permutations, or groups.",
        example: "is_conjugate(alt(4), (1,2,3), (1,3,2))",
        gives: "false",
        run: |c| Ok(conjugator(c)?.is_some().into()),
    },
    Builtin {
        signature: "conjugator(G, a, b)",
        summary: "An element g of G with a^g == b.",
        example: "R^conjugator(rubik, R, U) == U",
        gives: "true",
        run: |c| {
            conjugator(c)?.ok_or_else(|| {
                Error::new(
                    ErrorKind::NotAMember,
                    "no element of the group conjugates the one into the other",
                )
            })
        },
    },
    Builtin {
        signature: "classes(G)",
        summary: "One element from each conjugacy class, shown with the size of its class.",
        example: "len(classes(sym(5)))",
        gives: "7",
        run: classes,
    },
    Builtin {
        signature: "class_sizes(G)",
        summary: "The sizes of the conjugacy classes, which add up to the order.",
        example: "class_sizes(sym(4))",
        gives: "list(1, 3, 6, 8, 6)",
        run: |c| Value::list(c.group(0)?.classes(c.control)?.into_iter().map(|class| class.size)),
    },
    Builtin {
        signature: "derived_series(G)",
        summary: "G, its derived subgroup, that one's, and so on while they shrink.",
        example: "map(order, derived_series(sym(4)))",
        gives: "list(24, 12, 4, 1)",
        run: |c| series(c, c.group(0)?.derived_series(c.control)?),
    },
    Builtin {
        signature: "lower_central_series(G)",
        summary: "G, then again and again the group of commutators of G with the last.",
        example: "map(order, lower_central_series(dihedral(8)))",
        gives: "list(16, 4, 2, 1)",
        run: |c| series(c, c.group(0)?.lower_central_series(c.control)?),
    },
    Builtin {
        signature: "chief_series(G)",
        summary: "Normal subgroups from G down to the trivial one, with no room for another \
                  between them.",
        example: "map(order, chief_series(pocket))",
        gives: "list(3674160, 1837080, 729, 1)",
        run: |c| series(c, c.group(0)?.chief_series(c.control)?),
    },
    Builtin {
        signature: "solvable_radical(G)",
        summary: "The largest solvable normal subgroup.",
        example: "order(solvable_radical(rubik)) == 3^7 * 2^11",
        gives: "true",
        run: |c| c.beside(c.group(0)?.solvable_radical(c.control)),
    },
    Builtin {
        signature: "quotient(G, N)",
        summary: "The group of the cosets of a normal subgroup, as permutations; also written G \
                  / N.",
        example: "order(quotient(rubik, derived(rubik)))",
        gives: "2",
        run: |c| Ok(Subgroup::quotient(c.subgroup(0)?, c.subgroup(1)?, c.control)?.into()),
    },
    Builtin {
        signature: "composition_factors(G)",
        summary: "The simple groups that G is built from.",
        example: "composition_factors(rubik)",
        gives: "A12, A8, 7 × C3, 12 × C2",
        run: composition_factors,
    },
];

fn conjugator(call: &Call) -> Result<Option<Value>> {
    let group = call.subgroup(0)?;
    let found = match call.group(1) {
        Ok(from) => group.group.group_conjugator(from, call.group(2)?, call.control)?,
        Err(_) => {
            group.group.conjugator(&call.element(1)?.perm, &call.element(2)?.perm, call.control)?
        }
    };
    Ok(found.map(|perm| group.element(perm).into()))
}

fn classes(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let classes = group.group.classes(call.control)?;
    let list =
        Value::list(classes.iter().map(|class| group.element(class.representative.clone())))?;
    Ok(list.shown_by(move |extent| {
        let columns = [("order", Align::Right), ("size", Align::Right), ("element", Align::Left)];
        listing(Table::new(columns), classes.iter(), extent, |class| {
            vec![
                Line::styled(Style::Number, grouped(class.representative.order())),
                Line::styled(Style::Number, grouped(&class.size)),
                Line::styled(Style::Code, clipped(&class.representative, extent.limit(120))),
            ]
        })
    }))
}

fn series(call: &Call, groups: Vec<Group>) -> Result<Value> {
    let first = call.subgroup(0)?;
    let rest = groups.into_iter().skip(1).map(|group| first.beside(group));
    Value::list(std::iter::once(first.clone()).chain(rest))
}

fn composition_factors(call: &mut Call) -> Result<Value> {
    let factors = call.group(0)?.composition_factors(call.control)?;
    let runs = factors.iter().dedup_with_count().map(|(count, factor)| match count {
        1 => factor.to_string(),
        _ => format!("{count} × {factor}"),
    });
    let text = if factors.is_empty() { "none".to_owned() } else { { runs }.join(", ") };
    let names = Value::list(factors.iter().map(ToString::to_string))?;
    Ok(names.shown_as(Line::styled(Style::Code, text).into()))
}
