//! Descriptions, exercises and exports.

use itertools::Itertools;

use super::cubes;
use crate::cube::describe_pieces;
use crate::diagnostic::counted;
use crate::group::structure::CosetGraph;
use crate::lang::function::{Builtin, Call};
use crate::lang::value::{Data, Value};
use crate::render::charts::{BarChart, cayley_table};
use crate::render::{Align, Line, Markup, Net, Style, Table};
use crate::{Error, ErrorKind, Group, Perm, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "show(x)",
        summary: "Draws a state of a cube and names the pieces that move, lists a group's \
                  generators, or shows any other value with nothing cut short.",
        example: "show([R, U])",
        gives: "edges UR → UB → FR",
        run: show,
    },
    Builtin {
        signature: "explain(x, G?)",
        summary: "Shows why, for a question such as order(G), g in G, is_normal(G, H) or \
                  colourings(G, k). Given any other, it lists those that it can answer.",
        example: "explain(order(R U))",
        gives: "lcm(3, 7, 15) = 105",
        run: super::explain::explain,
    },
    Builtin {
        signature: "mark(claim, hint, ...)",
        summary: "Marks an exercise. Each claim is followed by a hint, which is shown for the \
                  first claim that is not true.",
        example: "g = (1,2); mark(order(g) == 3, \"Move three points.\")",
        gives: "Not yet. Move three points.",
        run: mark,
    },
    Builtin {
        signature: "growth(G, ...)",
        summary: "The number of elements at each distance from the identity; add \"half\" to \
                  count any power of a generator as one step, a number to stop there, or a \
                  subgroup to count its cosets.",
        example: "growth(pocket, \"half\", 3) == list(1, 9, 54, 321)",
        gives: "true",
        run: growth,
    },
    Builtin {
        signature: "cayley_table(G)",
        summary: "The table of all products in a small group.",
        example: "cayley_table(cyclic(3))",
        gives: "e  e  a  b",
        run: |c| Ok(Value::page(cayley_table(c.group(0)?, c.control)?)),
    },
    Builtin {
        signature: "export(x, system?)",
        summary: "A group or a permutation as input for \"gap\" (the default) or \"sympy\".",
        example: "export(sym(3))",
        gives: "Group((1,2,3), (1,2));",
        run: export,
    },
];

fn show(call: &mut Call) -> Result<Value> {
    let mut markup = Markup::default();
    match &call.value(0).data {
        Data::Element(element) => {
            let perm = &element.perm;
            let size = cubes::cube_of(call).ok().map(|(_, size)| size);
            let pieces = size.and_then(|size| describe_pieces(perm, size));
            // Bare cycles are drawn only if they could be a cube.
            if let Some(size) = size.filter(|_| element.home.is_some() || pieces.is_some()) {
                markup.figure(Net::new(perm, size)).line("");
            }
            match pieces {
                Some(phrases) => phrases.into_iter().for_each(|phrase| _ = markup.line(phrase)),
                None => _ = markup.line(Line::styled(Style::Code, perm)),
            }
            let parity = if perm.sign() > 0 { "even" } else { "odd" };
            let moved = counted(perm.support().count(), "point");
            let facts = format!("order {}, {parity}, moves {moved}", perm.order());
            markup.line(Line::styled(Style::Dim, facts));
        }
        Data::Group(subgroup) => {
            let mut table = Table::new([("", Align::Left), ("", Align::Left)]);
            let generators = subgroup.group.names().iter().zip(subgroup.group.generators());
            table.rows.extend(
                generators.map(|(name, perm)| {
                    vec![name.as_str().into(), Line::styled(Style::Code, perm)]
                }),
            );
            markup = call.value(0).markup(call.control)?;
            markup.table(table);
        }
        _ => markup = call.value(0).markup_in_full(call.control)?,
    }
    Ok(Value::page(markup))
}

fn growth(call: &mut Call) -> Result<Value> {
    let (group, control) = (call.group(0)?, call.control);
    let (mut all_powers, mut radius, mut subgroup) = (false, None, None);
    for place in 1..call.count() {
        match &call.value(place).data {
            Data::Integer(_) => radius = Some(call.size(place)?),
            Data::Group(given) => subgroup = Some(&given.group),
            _ => all_powers = call.choice(place, &["quarter", "half"])? == 1,
        }
    }
    let stepped = || if all_powers { group.with_powers(control) } else { Ok(group.clone()) };
    let counts = match (subgroup, radius) {
        (Some(subgroup), _) => CosetGraph::new(group, subgroup, all_powers, control)?
            .growth(radius.unwrap_or(usize::MAX), control),
        (None, Some(radius)) => stepped()?.growth_within(radius, control),
        (None, None) => stepped()?.growth(control),
    };
    let counts = counts.map_err(|error| match (error.kind(), radius) {
        (ErrorKind::Limit, None) => error.help("growth(G, 4) counts up to distance 4"),
        _ => error,
    })?;
    let mut markup = Markup::default();
    let counted = if subgroup.is_some() { "cosets" } else { "elements" };
    markup.figure(BarChart::new("distance", counted, &counts));
    Ok(Value::list(counts)?.shown_as(markup))
}

fn export(call: &mut Call) -> Result<Value> {
    let is_gap = call.choice(1, &["gap", "sympy"])? == 0;
    let perm = |perm: &Perm, degree: usize| match is_gap {
        true => perm.to_string(),
        // sympy counts from 0, and wants one size throughout a group.
        false => format!("Permutation({:?}, size={})", perm.cycles(), degree.max(1)),
    };
    let group = |group: &Group| {
        let identity = group.generators().is_empty().then(Perm::identity);
        let generators = group.generators().iter().chain(&identity);
        let name = if is_gap { "Group" } else { "PermutationGroup" };
        format!("{name}({})", generators.map(|g| perm(g, group.degree())).format(", "))
    };
    let text = match &call.value(0).data {
        Data::Element(element) => {
            let degree = element.home.as_ref().map_or(0, |home| home.group().degree());
            perm(&element.perm, degree.max(element.perm.degree()))
        }
        Data::Group(subgroup) => group(&subgroup.group),
        _ => return Err(call.wrong(0, "a permutation or a group")),
    };
    Ok(match is_gap {
        true => format!("{text};"),
        false => format!("from sympy.combinatorics import Permutation, PermutationGroup\n{text}"),
    }
    .into())
}

/// A claim is evaluated only if the earlier ones hold. One that has no meaning for the answer is false.
fn mark(call: &mut Call) -> Result<Value> {
    if call.pending.is_empty() || call.pending.len() % 2 == 1 {
        return Err(Error::syntax("each claim is followed by its hint")
            .help(format!("for example: {}", call.builtin.example)));
    }
    for pair in call.pending.chunks(2) {
        let fault = match call.run.truth(&pair[0]) {
            Ok(true) => continue,
            Ok(false) => None,
            Err(error) if matches!(error.kind(), ErrorKind::Syntax | ErrorKind::NotAMember) => {
                Some(error)
            }
            Err(error) => return Err(error),
        };
        call.arguments = call.run.arguments(None, &pair[1..])?;
        let mut markup =
            Markup::from(Line::styled(Style::Bad, "Not yet.").plain(format!(" {}", call.text(0)?)));
        fault
            .into_iter()
            .for_each(|error| _ = markup.line(Line::styled(Style::Dim, format!("({error})"))));
        return Ok(Value::from(false).shown_as(markup));
    }
    Ok(Value::from(true).shown_as(Line::styled(Style::Good, "Right.").into()))
}
