//! Minkwitz's table while it is being filled.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::Word;
use crate::group::factor::snapshot::Entry;
use crate::render::{Align, Line, Markup, Style, Table, grouped};

/// A table with more entries is summed up level by level.
const MOST_ROWS: usize = 30;

/// The entries of each base point, and how much they cover of a group with `order` elements.
pub fn word_table(
    levels: &[(usize, Vec<Entry>)],
    order: &BigUint,
    spell: impl Fn(&Word) -> String,
) -> Markup {
    let longest = |entries: &[Entry]| entries.iter().map(|entry| entry.length).max().unwrap_or(0);
    let number = |number: u64| Line::styled(Style::Number, grouped(number));
    let point = |point: usize| Line::styled(Style::Code, point + 1);
    let mut table;
    if levels.iter().map(|(_, entries)| entries.len()).sum::<usize>() <= MOST_ROWS {
        let numbers = ["point", "is at", "steps"].map(|title| (title, Align::Right));
        table = Table::new(numbers.into_iter().chain([("word that brings it home", Align::Left)]));
        for (base, entries) in levels {
            table.rows.extend(entries.iter().map(|entry| {
                let word = entry.word.as_ref().map_or("...".to_owned(), &spell);
                let word = Line::styled(Style::Code, word);
                vec![point(*base), point(entry.point), number(entry.length), word]
            }));
        }
    } else {
        table = Table::new(["point", "places", "longest word"].map(|title| (title, Align::Right)));
        table.rows.extend(levels.iter().map(|(base, entries)| {
            vec![point(*base), number(entries.len() as u64 + 1), number(longest(entries))]
        }));
    }
    let sizes = || levels.iter().map(|(_, entries)| entries.len() + 1);
    let covered: BigUint = sizes().map(BigUint::from).product();
    let product = match levels.len() {
        2..=8 => format!("{} = {}", sizes().join(" × "), grouped(&covered)),
        _ => grouped(&covered),
    };
    let mut markup = Markup::default();
    markup.table(table).line(if covered == *order {
        let most = grouped(levels.iter().map(|(_, entries)| longest(entries)).sum::<u64>());
        Line::styled(Style::Good, "Full: ")
            .plain(format!("it spells all {product} elements, each in at most {most} steps."))
    } else {
        Line::styled(Style::Bad, "Not full: ")
            .plain(format!("it spells {product} of the {} elements.", grouped(order)))
    });
    markup
}
