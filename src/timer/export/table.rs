//! The CSV export, `No.;Time;Comment;Scramble;Date;P.1...`, also as spreadsheets save it again.

use std::borrow::Cow;

use itertools::Itertools;

use super::cells::{self, DateOrder, Time, WrittenDate};
use super::records::Records;
use super::{Export, Session, Solve};
use crate::diagnostic::counted;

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
    fn named(cells: &[Cow<str>]) -> Option<Self> {
        let find = |names: &[&str]| {
            cells.iter().position(|cell| {
                let word = cell.trim_matches(|c: char| !c.is_alphabetic());
                names.iter().any(|name| name.eq_ignore_ascii_case(word))
            })
        };
        Some(Self {
            time: find(&["time"])?,
            scramble: find(&["scramble"])?,
            number: find(&["no"]),
            comment: find(&["comment"]),
            date: find(&["date"]),
        })
    }

    /// csTimer's own order, if `cells` are a solve in that order.
    fn unnamed(cells: &[Cow<str>]) -> Option<Self> {
        let [number, time, _, scramble, ..] = cells else { return None };
        cells::number(number).and(Time::read(time)).filter(|_| scramble.contains(' '))?;
        Some(Self { number: Some(0), time: 1, comment: Some(2), scramble: 3, date: Some(4) })
    }
}

/// The export, if `text` is a table whose first line is `line`.
pub fn read(text: &str, line: &str, order: Option<DateOrder>) -> Option<Export> {
    let (columns, separator, width) = [';', '\t', ',', '|'].into_iter().find_map(|separator| {
        let cells = Records { text: line, separator, width: 0 }.next()?;
        Some((Columns::named(&cells).or_else(|| Columns::unnamed(&cells))?, separator, cells.len()))
    })?;
    let is_solve = |cells: &Vec<Cow<str>>| {
        let is_filled = |cell: &Cow<str>| cell.contains(char::is_alphanumeric);
        cells.iter().any(is_filled) && Columns::named(cells).as_ref() != Some(&columns)
    };
    let mut session = Session { number: 1, name: "1".into(), ..Session::default() };
    let (mut dates, mut unreadable) = (Vec::new(), 0);
    for (cells, row) in (Records { text, separator, width }).filter(is_solve).zip(1..) {
        let cell = |column: Option<usize>| column.and_then(|c| cells.get(c)).map_or("", |c| &**c);
        let number = cells::number(cell(columns.number)).unwrap_or(row);
        let date = WrittenDate::read(cell(columns.date));
        let has_bad_date = date.is_none() && !matches!(cell(columns.date).trim(), "" | "N/A");
        // A stray separator, such as a bare decimal comma, shifts the cells after it.
        let is_shifted = cells.len() > width && has_bad_date;
        let Some(time) = Time::read(cell(Some(columns.time))).filter(|_| !is_shifted) else {
            session.damaged.push(number);
            continue;
        };
        if time.has_thousandths {
            session.settings.unit = 1;
        }
        unreadable += usize::from(has_bad_date);
        dates.push(date);
        session.solves.push(Solve {
            number,
            time: time.milliseconds,
            penalty: time.penalty,
            scramble: cell(Some(columns.scramble)).to_owned(),
            comment: cell(columns.comment).to_owned(),
            ..Solve::default()
        });
    }

    let mut export = Export::default();
    let order = order.or_else(|| DateOrder::shown_by(dates.iter().flatten()));
    for (solve, written) in session.solves.iter_mut().zip(&dates) {
        let Some(written) = written else { continue };
        solve.date = written.resolve(order);
        match order.is_none() && written.needs_order() {
            true => export.has_ambiguous_dates = true,
            false => unreadable += usize::from(solve.date.is_none()),
        }
    }
    if unreadable > 0 {
        export.notes.push(format!("warning: {} cannot be read", counted(unreadable, "date")));
    }
    // Averages need the stored order, and a spreadsheet may have sorted the rows.
    if session.solves.iter().map(|solve| solve.number).all_unique() {
        session.solves.sort_by_key(|solve| solve.number);
    }
    export.sessions.push(session);
    Some(export)
}
