//! Why the answer to a question about groups is yes, or no.

use itertools::Itertools;
use num_traits::One;

use crate::diagnostic::grouped;
use crate::render::{Align, Line, Markup, Style, Table};
use crate::{Control, Group, Perm, Result};

/// The most rows of a table of evidence.
const ROWS: usize = 24;
/// Up to this order, a group's relations are listed.
const PRESENTED: u32 = 10_000;

fn verdict(is_yes: bool, reason: impl AsRef<str>) -> Markup {
    let (style, word) = if is_yes { (Style::Good, "Yes.") } else { (Style::Bad, "No.") };
    Line::styled(style, word).plain(format!(" {}", reason.as_ref())).into()
}

/// `markup`, with rows of code under `headings`.
fn with_table<const N: usize>(
    mut markup: Markup,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Markup {
    let mut table = Table::new(headings.map(|heading| (heading, Align::Left)));
    let mut rows =
        rows.into_iter().map(|row| row.map(|cell| Line::styled(Style::Code, cell)).to_vec());
    table.rows.extend(rows.by_ref().take(ROWS));
    markup.table(table);
    if rows.next().is_some() {
        markup.line(Line::styled(Style::Dim, "... and so on"));
    }
    markup
}

/// `markup`, with each permutation after what it is called.
fn with_values<const N: usize>(markup: Markup, values: [(&str, &Perm); N]) -> Markup {
    with_table(markup, ["", ""], values.map(|(name, perm)| [name.to_owned(), format!("= {perm}")]))
}

fn generated(group: &Group) -> String {
    format!("<{}>", group.generators().iter().format(", "))
}

pub fn subgroup(group: &Group, other: &Group, control: &Control) -> Result<Markup> {
    Ok(match group.first_outside(other.generators().iter().cloned(), control)? {
        Some(h) => verdict(false, format!("H is no subgroup of G: its generator {h} is not in G.")),
        None => verdict(true, "Each generator of H is in G, and so are all their products."),
    })
}

pub fn normal(group: &Group, other: &Group, control: &Control) -> Result<Markup> {
    if !group.has_subgroup(other, control)? {
        return subgroup(group, other, control);
    }
    let Some([h, g]) = group.moving_conjugation(other, control)? else {
        let markup = verdict(
            true,
            "Each generator h of H stays in H when a generator g of G conjugates it.",
        );
        let pairs = other.generators().iter().cartesian_product(group.generators());
        let rows = pairs.map(|(h, g)| [h, g, &h.conjugate(g)].map(Perm::to_string));
        return Ok(with_table(markup, ["h", "g", "g' h g"], rows));
    };
    let markup =
        verdict(false, "Here h is in H and g is in G, but g' h g is not in H. So H g is not g H.");
    Ok(with_values(markup, [("h", &h), ("g", &g), ("g' h g", &h.conjugate(&g))]))
}

pub fn abelian(group: &Group, control: &Control) -> Result<Markup> {
    for [a, b] in group.generators().iter().array_combinations() {
        control.check()?;
        if a * b != b * a {
            let markup = verdict(false, "These two elements do not commute.");
            return Ok(with_values(
                markup,
                [("a", a), ("b", b), ("a b", &(a * b)), ("b a", &(b * a))],
            ));
        }
    }
    Ok(verdict(true, "The generators commute with each other, and so do all their products."))
}

pub fn cyclic(group: &Group, control: &Control) -> Result<Markup> {
    if !group.is_abelian(control)? {
        let mut markup = abelian(group, control)?;
        markup.line("The powers of one element always do.");
        return Ok(markup);
    }
    let (order, exponent) = (grouped(group.order(control)?), grouped(group.exponent(control)?));
    if order != exponent {
        return Ok(verdict(
            false,
            format!("The group has {order} elements, but the order of each divides {exponent}."),
        ));
    }
    let (mut elements, wanted) = (group.iter(control)?, group.order(control)?);
    let generator =
        elements.find(|g| control.check().is_err() || g.order() == wanted).unwrap_or_default();
    control.check()?;
    Ok(verdict(
        true,
        format!("The group has {order} elements, and that is the order of {generator}."),
    ))
}

pub fn simple(group: &Group, control: &Control) -> Result<Markup> {
    let (factors, order) = (group.composition_factors(control)?, group.order(control)?);
    if let [only] = &factors[..] {
        let reason = match group.is_abelian(control)? {
            true => {
                "Its order is a prime, so by Lagrange's theorem it has no subgroups but itself and the trivial one."
            }
            false => "The conjugates of any element but the identity generate all of it.",
        };
        return Ok(verdict(true, format!("It is {only}. {reason}")));
    }
    if order.is_one() {
        return Ok(verdict(
            false,
            "The trivial group is not counted as simple, as 1 is not counted as a prime.",
        ));
    }
    let normals = group.proper_normal_subgroups(control)?;
    Ok(match normals.first() {
        Some(normal) => {
            let size = grouped(normal.order(control)?);
            verdict(false, format!("{} is a normal subgroup of order {size}.", generated(normal)))
        }
        None => verdict(false, format!("It is built from {}.", factors.iter().format(", "))),
    })
}

pub fn solvable(group: &Group, control: &Control) -> Result<Markup> {
    let orders: Vec<_> =
        group.derived_series(control)?.iter().map(|term| term.order(control)).try_collect()?;
    let is_solvable = orders.last().is_some_and(One::is_one);
    let end = if is_solvable {
        "It ends in the trivial group."
    } else {
        "The last is generated by its own commutators."
    };
    let orders = orders.iter().map(grouped).join(", ");
    Ok(verdict(
        is_solvable,
        format!("The groups of the derived series have the orders {orders}. {end}"),
    ))
}

pub fn isomorphic(first: &Group, second: &Group, control: &Control) -> Result<Markup> {
    if let Some(map) = first.isomorphism(second, control)? {
        let pairs = first.generators().iter().zip(map.image().generators());
        let markup = verdict(true, "These images of the generators make an isomorphism.");
        return Ok(with_table(
            markup,
            ["", "", ""],
            pairs.map(|(g, image)| [g.to_string(), "→".to_owned(), image.to_string()]),
        ));
    }
    Ok(match first.difference(second, control)? {
        Some(difference) => {
            let markup = verdict(
                false,
                format!(
                    "They differ in {}, which an isomorphism would keep.",
                    difference.invariant
                ),
            );
            let [ours, theirs] = difference.values;
            with_table(
                markup,
                ["", ""],
                [["first".to_owned(), ours], ["second".to_owned(), theirs]],
            )
        }
        None => verdict(
            false,
            "They agree in every simple count, but no choice of images for the generators is an isomorphism.",
        ),
    })
}

/// Whether `images` of the generators make a homomorphism.
pub fn relations(group: &Group, images: &[Perm], control: &Control) -> Result<Markup> {
    let broken = group.broken_relation(images, control)?;
    let markup = match &broken {
        Some(_) => verdict(
            false,
            "A product that is the identity must go to the identity, and one does not.",
        ),
        None => verdict(true, "The images keep every relation among the generators."),
    };
    let relators = match broken {
        Some(word) => vec![word],
        None if group.order(control)? <= PRESENTED.into() => group.presentation(control)?.relators,
        None => Vec::new(),
    };
    let names = group.names().iter().zip(group.generators().iter().zip(images));
    let generators =
        names.map(|(name, (g, image))| [name.clone(), g.to_string(), image.to_string()]);
    let relators = relators.iter().map(|word| {
        [word.relator_text(group.names()), "()".to_owned(), word.evaluate(images).to_string()]
    });
    Ok(with_table(markup, ["", "in G", "image"], generators.take(ROWS - 1).chain(relators)))
}

pub fn broken_product([x, y, of_x, of_y, of_product]: &[Perm; 5]) -> Markup {
    let markup = verdict(
        false,
        "The image of a product must be the product of the images, and here it is not.",
    );
    with_values(markup, [("x", x), ("y", y), ("f(x y)", of_product), ("f(x) f(y)", &(of_x * of_y))])
}
