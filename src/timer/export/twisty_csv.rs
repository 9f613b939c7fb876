//! Twisty Timer's export of one category for other timers. It has no headings, and marks no +2:
//!
//! ```text
//! "18.42";"R' L B' ...";"2024-03-09T17:00:00.000+01:00"
//! "1:02.07";"L2 F2 U2 ...";"2024-03-09T17:01:00.000+01:00";"DNF"
//! ```

use super::cells::{Time, plain};
use super::dates::{DateOrder, WrittenDate};
use super::records::Records;
use super::sheet::{Cells, cell, first_row, is_filled, settle_dates};
use super::solves::{Export, Session, Solve};
use crate::Result;

/// A DNF in the inspection has `--` for a time.
fn time(cells: &Cells) -> Option<Time> {
    Time::read(if plain(cell(cells, 3)).starts_with("DNF") { "DNF" } else { cell(cells, 0) })
}

pub fn read(text: &str, start: usize, order: Option<DateOrder>) -> Option<Result<Export>> {
    let text = &text[start..];
    let (separator, ..) = first_row(text, |cells| {
        let date = WrittenDate::read(cell(cells, 2));
        let is_dated = matches!(date, WrittenDate::Sure(_) | WrittenDate::Either(_));
        // A table that starts with the solve's number and its time is of another kind.
        time(cells).filter(|_| is_dated && Time::read(cell(cells, 1)).is_none())
    })?;
    let (mut session, mut dates) = (Session::new(1, String::new()), Vec::new());
    let rows = Records { text, separator, width: 3 }.filter(|cells| is_filled(cells));
    for (cells, number) in rows.zip(1..) {
        let date = WrittenDate::read(cell(&cells, 2));
        // A stray separator, such as a bare decimal comma, shifts the cells after it.
        let is_shifted = !cell(&cells, 3).trim().is_empty() && date == WrittenDate::Unreadable;
        let Some(time) = time(&cells).filter(|_| !is_shifted) else {
            session.damaged.push(number);
            continue;
        };
        dates.push(date);
        let (penalty, time, scramble) = (time.penalty, time.milliseconds, cell(&cells, 1).into());
        session.solves.push(Solve { number, time, penalty, scramble, ..Solve::default() });
    }
    let mut export = settle_dates(&mut session.solves, &dates, order);
    if session.solves.iter().all(|solve| solve.date.is_some()) {
        session.solves.sort_by_key(|solve| solve.date);
    }
    export.sessions.push(session);
    Some(Ok(export))
}
