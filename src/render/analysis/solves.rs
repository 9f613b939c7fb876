//! `solves.csv`.

use crate::Result;
use crate::render::csv::{inert, table};
use crate::timer::{Analysis, Outcome, Row};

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

/// One row for each analysed solve.
pub fn csv(analysis: &Analysis) -> Result<Vec<u8>> {
    let record = |row| COLUMNS.map(|column| column.1(row).unwrap_or_default()).to_vec();
    table(&COLUMNS.map(|column| column.0), analysis.rows.iter().map(record))
}
