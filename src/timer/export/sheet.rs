//! What the exports that are tables share: their rows, and the settling of their dates.

use std::borrow::Cow;

use super::dates::{DateOrder, WrittenDate};
use super::records::Records;
use super::solves::{Export, Solve};
use crate::diagnostic::counted;

pub type Cells<'a> = [Cow<'a, str>];

/// The separator under which `recognise` takes the first row of `text`, what it makes of that row,
/// and the row's width.
pub fn first_row<T>(
    text: &str,
    recognise: impl Fn(&Cells) -> Option<T>,
) -> Option<(char, T, usize)> {
    let line = text.lines().next()?;
    [';', '\t', ',', '|'].into_iter().find_map(|separator| {
        let cells = Records { text: line, separator, width: 0 }.next()?;
        Some((separator, recognise(&cells)?, cells.len()))
    })
}

/// The column whose heading is `name`, but for case and for the signs around it.
pub fn column(headings: &Cells, name: &str) -> Option<usize> {
    let is_named = |heading: &Cow<str>| {
        heading.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case(name)
    };
    headings.iter().position(is_named)
}

/// A row's cell, or nothing if the row or the table lacks that column.
pub fn cell<'a>(cells: &'a Cells, column: impl Into<Option<usize>>) -> &'a str {
    column.into().and_then(|column| cells.get(column)).map_or("", |cell| cell)
}

pub fn is_filled(cells: &Cells) -> bool {
    cells.iter().any(|cell| cell.contains(char::is_alphanumeric))
}

/// Gives each solve its written date, in `order` or else in the order that the others show.
/// The export has no sessions yet, only what is to be said of the dates.
pub fn settle_dates<'a>(
    solves: impl IntoIterator<Item = &'a mut Solve>,
    dates: &[WrittenDate],
    order: Option<DateOrder>,
) -> Export {
    let (mut export, mut unreadable) = (Export::default(), 0);
    let order = order.or_else(|| DateOrder::shown_by(dates.iter().copied()));
    for (solve, written) in solves.into_iter().zip(dates) {
        solve.date = written.resolve(order);
        match written {
            WrittenDate::Blank => {}
            WrittenDate::Either(_) if order.is_none() => export.has_ambiguous_dates = true,
            _ => unreadable += usize::from(solve.date.is_none()),
        }
    }
    if unreadable > 0 {
        export.notes.push(format!("warning: {} cannot be read", counted(unreadable, "date")));
    }
    export
}
