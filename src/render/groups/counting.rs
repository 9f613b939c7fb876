//! The counting arguments of a first course, term by term, and tables by conjugacy class.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use crate::diagnostic::{counted, grouped};
use crate::group::numbers::{divisors, split_off};
use crate::group::{CharacterTable, Class, CycleType};
use crate::render::{Align, Extent, Line, Markup, Style, Table};
use crate::{Control, Group, Result};

/// The terms, rows or columns that fit a screen.
const SHOWN: usize = 30;

fn number(number: &BigUint) -> Line {
    Line::styled(Style::Number, grouped(number))
}

/// The first `items`, and dots for any others.
fn joined(items: impl Iterator<Item = String>, separator: &str, extent: Extent) -> String {
    let mut items = items.fuse();
    let shown = items.by_ref().take(extent.limit(SHOWN)).collect_vec();
    shown.into_iter().chain(items.next().map(|_| "...".to_owned())).join(separator)
}

/// A table whose last column is text, with its first `rows`.
fn table(
    headings: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<Line>>,
    extent: Extent,
) -> Markup {
    let align = |(place, &heading)| {
        (heading, if place + 1 < headings.len() { Align::Right } else { Align::Left })
    };
    let (count, mut table, mut markup) =
        (rows.len(), Table::new(headings.iter().enumerate().map(align)), Markup::default());
    table.rows.extend(rows.take(extent.limit(SHOWN)));
    let more = count - table.rows.len();
    markup.table(table);
    if more > 0 {
        markup.line(Line::styled(
            Style::Dim,
            format!("... and {} more; {}", grouped(more), extent.hint()),
        ));
    }
    markup
}

fn monomial(term: &CycleType) -> String {
    let power = |&(length, count): &(usize, usize)| {
        if count == 1 { format!("x{length}") } else { format!("x{length}^{count}") }
    };
    term.cycles.iter().map(power).join(" ")
}

pub fn cycle_index(terms: &[CycleType], order: &BigUint) -> Markup {
    let text = |term: &CycleType| match term.elements.is_one() && !term.cycles.is_empty() {
        true => monomial(term),
        false => format!("{} {}", term.elements, monomial(term)).trim().to_owned(),
    };
    Line::styled(Style::Code, format!("({}) / {order}", terms.iter().map(text).join(" + "))).into()
}

/// Each term comes with the colourings that one of its elements keeps.
pub fn burnside(terms: &[(CycleType, BigUint)], extent: Extent) -> Markup {
    let mut markup = Markup::from(Line::from(
        "An element keeps a colouring if each of its cycles has one colour.",
    ));
    let row = |(term, kept): &(CycleType, BigUint)| {
        let cycles = BigUint::from(term.cycles.iter().map(|&(_, count)| count).sum::<usize>());
        let numbers = [&term.elements, &cycles, kept, &(kept * &term.elements)].map(number);
        numbers.into_iter().chain([Line::styled(Style::Code, &term.example)]).collect()
    };
    markup.append(table(
        &["elements", "cycles", "each keeps", "together", "such as"],
        terms.iter().map(row),
        extent,
    ));
    let order: BigUint = terms.iter().map(|(term, _)| &term.elements).sum();
    let total: BigUint = terms.iter().map(|(term, kept)| kept * &term.elements).sum();
    let mean = format!(
        "By Burnside's lemma the number of orbits is the mean: {} / {} = ",
        grouped(&total),
        grouped(&order)
    );
    markup.line(Line::from(mean).with(Style::Strong, grouped(total / order)));
    markup
}

pub fn class_equation(classes: &[Class], extent: Extent) -> Markup {
    let order: BigUint = classes.iter().map(|class| &class.size).sum();
    let mut markup = Markup::from(Line::from(
        "The size of a class is the group's order over that of an element's centraliser.",
    ));
    let row = |class: &Class| {
        vec![
            number(&class.size),
            number(&(&order / &class.size)),
            Line::styled(Style::Code, &class.representative),
        ]
    };
    markup.append(table(&["size", "centraliser", "element"], classes.iter().map(row), extent));
    let (central, others): (Vec<_>, Vec<_>) =
        classes.iter().map(|class| &class.size).partition(|size| size.is_one());
    let terms =
        std::iter::once(grouped(central.len())).chain(others.into_iter().sorted().map(grouped));
    markup.line(format!("The classes of size 1 make up the centre, of order {}. It comes first in the class equation:", grouped(central.len())));
    markup.line(Line::styled(
        Style::Strong,
        format!("{} = {}", grouped(&order), joined(terms, " + ", extent)),
    ));
    markup
}

pub fn sylow(group: &Group, prime: usize, control: &Control) -> Result<Markup> {
    let (sylow, order) = (group.sylow(prime, control)?, group.order(control)?);
    let (exponent, rest) = split_off(&order, prime);
    let (size, whole, m) = (grouped(sylow.order(control)?), grouped(&order), grouped(&rest));
    let mut markup = Markup::from(Line::from(format!(
        "The order is {whole} = {prime}^{exponent} * {m}, so a Sylow {prime}-subgroup has order {size}."
    )));
    let rule = format!("Their number divides {m} and leaves 1 when divided by {prime}");
    match divisors(&rest, control) {
        Ok(divisors) => {
            let allowed =
                divisors.iter().filter(|&divisor| (divisor % prime).is_one()).map(grouped);
            markup
                .line(format!("{rule}, which allows {}.", joined(allowed, ", ", Extent::Brief(""))))
        }
        Err(_) => markup.line(rule + "."),
    };
    let normalizer = group.normalizer(&sylow, control)?.order(control)?;
    let count = order / &normalizer;
    let index = format!(
        "They are all conjugate, so their number is the index of a normaliser: {whole} / {} = ",
        grouped(normalizer)
    );
    markup.line(Line::from(index).with(Style::Strong, grouped(&count)));
    markup.line(if count.is_one() {
        "There is only one, so it is normal."
    } else {
        "There are several, so none is normal."
    });
    Ok(markup)
}

/// Classes are named as in the Atlas, by the order of their elements and a letter.
pub fn character_table(characters: &CharacterTable, extent: Extent) -> Markup {
    let shown = extent.limit(SHOWN);
    let orders =
        characters.classes.iter().map(|class| class.representative.order()).dedup_with_count();
    let letters = |n: usize| {
        format!(
            "{}{}",
            char::from(b'a' + (n % 26) as u8),
            if n < 26 { String::new() } else { (n / 26).to_string() }
        )
    };
    let names = orders
        .flat_map(|(count, order)| (0..count).map(move |n| format!("{order}{}", letters(n))))
        .take(shown)
        .collect_vec();
    let headings = std::iter::once(("class", Align::Left))
        .chain(names.iter().map(|name| (name.as_str(), Align::Right)));
    let (mut table, mut markup) = (Table::new(headings), Markup::default());
    let mut row = |name: String, cells: Vec<Line>| {
        table.rows.push([vec![Line::styled(Style::Dim, name)], cells].concat())
    };
    row(
        "size".to_owned(),
        characters
            .classes
            .iter()
            .take(shown)
            .map(|class| Line::styled(Style::Dim, grouped(&class.size)))
            .collect(),
    );
    for (values, number) in characters.rows.iter().take(shown).zip(1..) {
        row(
            format!("χ{number}"),
            values.iter().take(shown).map(|value| Line::styled(Style::Number, value)).collect(),
        );
    }
    markup.table(table);
    if characters.rows.len() > shown {
        markup.line(Line::styled(
            Style::Dim,
            format!("... of {}; {}", counted(characters.rows.len(), "character"), extent.hint()),
        ));
    }
    let members = names
        .iter()
        .zip(&characters.classes)
        .map(|(name, class)| format!("{name} has {}", class.representative));
    markup.line(Line::styled(Style::Dim, joined(members.skip(1), ", ", extent)));
    markup
}
