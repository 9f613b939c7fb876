//! csTimer's CSV export, `No.;Time;Comment;Scramble;Date;P.1...`, also as spreadsheets save it again.

use itertools::Itertools;

use super::cells::{self, Time};
use super::dates::{DateOrder, WrittenDate};
use super::records::Records;
use super::sheet::{Cells, cell, column, first_row, is_filled, settle_dates};
use super::solves::{Export, Session, Solve};
use crate::Result;

/// Which cell of a row holds what.
#[derive(PartialEq)]
struct Columns {
    number: Option<usize>,
    time: usize,
    comment: Option<usize>,
    scramble: usize,
    date: Option<usize>,
}

impl Columns {
    fn named(cells: &Cells) -> Option<Self> {
        Some(Self {
            time: column(cells, "time")?,
            scramble: column(cells, "scramble")?,
            number: column(cells, "no"),
            comment: column(cells, "comment"),
            date: column(cells, "date"),
        })
    }

    /// csTimer's own order, if `cells` are a solve in that order.
    fn unnamed(cells: &Cells) -> Option<Self> {
        let [number, time, _, scramble, ..] = cells else { return None };
        cells::number(number).and(Time::read(time)).filter(|_| scramble.contains(' '))?;
        Some(Self { number: Some(0), time: 1, comment: Some(2), scramble: 3, date: Some(4) })
    }
}

pub fn read(text: &str, start: usize, order: Option<DateOrder>) -> Option<Result<Export>> {
    let text = &text[start..];
    let (separator, columns, width) =
        first_row(text, |cells| Columns::named(cells).or_else(|| Columns::unnamed(cells)))?;
    let rows = Records { text, separator, width }
        .filter(|cells| is_filled(cells) && Columns::named(cells).as_ref() != Some(&columns));
    let (mut session, mut dates) = (Session::new(1, String::new()), Vec::new());
    for (cells, row) in rows.zip(1..) {
        let number = cells::number(cell(&cells, columns.number)).map_or(row, |n| n as usize);
        let date = WrittenDate::read(cell(&cells, columns.date));
        // A stray separator, such as a bare decimal comma, shifts the cells after it.
        let is_shifted = cells.len() > width && date == WrittenDate::Unreadable;
        let Some(time) = Time::read(cell(&cells, columns.time)).filter(|_| !is_shifted) else {
            session.damaged.push(number);
            continue;
        };
        if time.has_thousandths {
            session.settings.unit = 1;
        }
        dates.push(date);
        session.solves.push(Solve {
            number,
            time: time.milliseconds,
            penalty: time.penalty,
            scramble: cell(&cells, columns.scramble).to_owned(),
            comment: cell(&cells, columns.comment).to_owned(),
            ..Solve::default()
        });
    }
    let mut export = settle_dates(&mut session.solves, &dates, order);
    // Averages need the stored order, and a spreadsheet may have sorted the rows.
    if session.solves.iter().map(|solve| solve.number).all_unique() {
        session.solves.sort_by_key(|solve| solve.number);
    }
    export.sessions.push(session);
    Some(Ok(export))
}
