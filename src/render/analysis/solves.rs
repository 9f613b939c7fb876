//! `solves.csv`.

use crate::timer::{Analysis, Outcome, Row};
use crate::{Error, Result};

/// A column's heading, and its cell in a row, if that is not empty.
type Column = (&'static str, fn(&Row) -> Option<String>);

const COLUMNS: [Column; 18] = [
    ("session", |row| Some(row.session.number.to_string())),
    ("session_name", |row| Some(inert(&row.session.name))),
    ("index", |row| Some(row.solve.number.to_string())),
    ("date", |row| row.solve.date.map(|date| date.to_string())),
    ("time", |row| seconds(Outcome::Time, row)),
    ("penalty", |row| Some(penalty(row))),
    ("scramble", |row| Some(inert(row.solve.scramble.trim()))),
    ("cross_color", |row| Some(row.colour.colour().to_owned())),
    ("cross_length", |row| Some(row.length().to_string())),
    ("cross_count", |row| Some(row.count.to_string())),
    ("cross_solution", |row| Some(row.shortest_text())),
    ("cross_time", |row| seconds(Outcome::CrossTime, row)),
    ("cross_moves", |row| Some(row.built.as_ref()?.moves.to_string())),
    ("cross_optimal", |row| Some((Outcome::CrossOptimal.of(row)? > 0.0).to_string())),
    ("cross_built", |row| row.built_text()),
    ("pause", |row| seconds(Outcome::Pause, row)),
    ("comment", |row| Some(inert(&row.solve.comment))),
    ("set_aside", |row| Some(row.absurd?.name().to_owned())),
];

fn seconds(outcome: Outcome, row: &Row) -> Option<String> {
    outcome.of(row).map(|seconds| format!("{seconds:.3}"))
}

fn penalty(row: &Row) -> String {
    let seconds = f64::from(row.solve.penalty) / 1000.0;
    row.solve.time.map_or("DNF".to_owned(), |_| seconds.to_string())
}

/// `text` with an apostrophe wherever a spreadsheet might begin a formula: at its start, and
/// after each `;`, at which some split the cells whatever the quotes.
fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let first =
            part.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
        let is_formula = first.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let mark = if is_formula || part.starts_with(['\t', '\r']) { "'" } else { "" };
        format!("{mark}{}", part.replace('\0', "\u{fffd}"))
    };
    text.split_inclusive(';').map(guarded).collect()
}

/// One row for each analysed solve.
pub fn csv(analysis: &Analysis) -> Result<Vec<u8>> {
    let write = || -> ::csv::Result<Vec<u8>> {
        let mut writer = ::csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS.map(|column| column.0))?;
        for row in &analysis.rows {
            writer.write_record(COLUMNS.map(|column| column.1(row).unwrap_or_default()))?;
        }
        Ok(writer.into_inner().map_err(|fault| fault.into_error())?)
    };
    write().map_err(|cause| Error::internal(format!("the table cannot be made: {cause}")))
}
