//! The table in which a command describes one thing.

use crate::render::{Align, Line, Style, Table};

/// A table of values, each beside its name.
pub fn facts<'a>(rows: impl IntoIterator<Item = (&'a str, Line)>) -> Table {
    let rows = rows.into_iter().map(|(name, value)| vec![Line::styled(Style::Dim, name), value]);
    Table { rows: rows.collect(), ..Table::new([("", Align::Left); 2]) }
}
