//! Twisty Timer's backup, with every puzzle and category. The headings have commas between them,
//! and the rows semicolons:
//!
//! ```text
//! Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment
//! "333";"Normal";"18420";"1710000000000";"R' L B' ...";"0";""
//! ```
//!
//! The time includes a +2. Quotation marks within a comment are not doubled.

use ahash::AHashMap;
use unicode_normalization::UnicodeNormalization;

use super::cells::{self, LONGEST_TIME};
use super::dates::{DateOrder, WrittenDate};
use super::records::Records;
use super::sheet::{Cells, cell, column, first_row, is_filled, settle_dates};
use super::solves::{Export, Session, Solve};
use crate::Result;
use crate::diagnostic::counted;
use crate::timer::scramblers;

/// The columns of the puzzle, the category, the time, the date, the scramble, the penalty and the
/// comment.
type Columns = [Option<usize>; 7];

const HEADINGS: [&str; 7] =
    ["puzzle", "category", "time(millis", "date(millis", "scramble", "penalty", "comment"];

/// The values of the column `Puzzle`, besides `333`.
const OTHER_PUZZLES: [&str; 10] =
    ["222", "444", "555", "666", "777", "clock", "mega", "pyra", "skewb", "sq1"];

/// The values of the column `Penalty`. A hidden row only keeps an empty category in being.
const NONE: u64 = 0;
const PLUS_TWO: u64 = 1;
const DNF: u64 = 2;
const HIDDEN: u64 = 10;

fn named(cells: &Cells) -> Option<Columns> {
    let columns @ [_, _, time, _, scramble, ..] = HEADINGS.map(|name| column(cells, name));
    time.and(scramble).and(Some(columns))
}

/// The app's own order, if `cells` are a solve in that order.
fn unnamed(cells: &Cells) -> Option<Columns> {
    let [_, _, time, date, _, penalty, ..] = cells else { return None };
    cells::number(time).and(cells::number(penalty))?;
    matches!(WrittenDate::read(date), WrittenDate::Sure(_)).then(|| std::array::from_fn(Some))
}

/// A cell, with a number in it as the app wrote it.
fn ungrouped(cell: &str) -> String {
    cells::number(cell).map_or_else(|| cell.trim().to_owned(), |number| number.to_string())
}

struct Row {
    puzzle: String,
    category: String,
    is_damaged: bool,
    solve: Solve,
}

pub fn read(text: &str, start: usize, order: Option<DateOrder>) -> Option<Result<Export>> {
    let text = &text[start..];
    let (of_headings, columns, _) = first_row(text, |cells| named(cells).or(unnamed(cells)))?;
    let [puzzle, category, time, date, scramble, penalty, comment] = columns;
    let width = columns.iter().flatten().count();
    let is_solve = |cells: &Cells| cells::number(cell(cells, time)).is_some();
    let separator_of =
        |line| first_row(line, |row| (row.len() >= width && is_solve(row)).then_some(()));
    let separator = text.lines().find_map(separator_of).map_or(of_headings, |found| found.0);

    let (mut rows, mut dates) = (Vec::<Row>::new(), Vec::new());
    for cells in (Records { text, separator, width }) {
        let whole = |from: usize| cells[from..].join(&separator.to_string());
        if !is_solve(&cells) {
            // A comment with a quotation mark in it keeps its opening one, and may go on here.
            if let Some(Row { solve, .. }) = rows.last_mut()
                && solve.comment.starts_with('"')
                && cells.len() < width
            {
                solve.comment.extend(["\n", &whole(0)]);
                continue;
            }
            if !is_filled(&cells) || first_row(&whole(0), named).is_some() {
                continue;
            }
        }
        let penalty = penalty.map_or(Some(NONE), |column| cells::number(cell(&cells, column)));
        let time = cells::number(cell(&cells, time)).and_then(|time| u32::try_from(time).ok());
        let result = match (penalty, time.filter(|&time| time < LONGEST_TIME)) {
            (Some(HIDDEN), _) => continue,
            (Some(DNF), _) => Some((None, 0)),
            (Some(NONE), Some(time)) => Some((Some(time), 0)),
            (Some(PLUS_TWO), Some(time)) => Some((Some(time), time.min(2000))),
            _ => None,
        };
        let comment = match comment {
            Some(last) if last + 1 == width && cell(&cells, last).starts_with('"') => whole(last),
            column => cell(&cells, column).to_owned(),
        };
        dates.push(WrittenDate::read(&ungrouped(cell(&cells, date))));
        let (time, penalty) = result.unwrap_or_default();
        let scramble = cell(&cells, scramble).to_owned();
        rows.push(Row {
            puzzle: ungrouped(cell(&cells, puzzle)).to_lowercase(),
            category: cell(&cells, category).trim().nfc().collect(),
            is_damaged: result.is_none(),
            solve: Solve { time, penalty, scramble, comment, ..Solve::default() },
        });
    }

    let mut export = settle_dates(rows.iter_mut().map(|row| &mut row.solve), &dates, order);
    let plus_twos = rows.iter().filter(|row| row.solve.penalty > 0).count();
    if plus_twos > 0 {
        let solves = counted(plus_twos, "solve");
        export.notes.push(format!("Twisty Timer's times include the +2, as here in {solves}"));
    }
    // The app averages in the order of the dates, and stores imported solves as they come.
    if rows.iter().all(|row| row.solve.date.is_some() || row.is_damaged) {
        rows.sort_by_key(|row| (row.solve.date.is_none(), row.solve.date));
    }
    export.sessions = sessions(rows);
    Some(Ok(export))
}

/// A session for each category of each puzzle, numbered as they first appear.
fn sessions(rows: Vec<Row>) -> Vec<Session> {
    let (mut sessions, mut places) = (Vec::<Session>::new(), AHashMap::new());
    for Row { puzzle, category, is_damaged, mut solve } in rows {
        let place = *places.entry((puzzle, category)).or_insert_with_key(|(puzzle, category)| {
            let name = match &**puzzle {
                "333" | "" => category.clone(),
                _ => format!("{puzzle} {category}"),
            };
            let mut session = Session::new(sessions.len() as u32 + 1, name);
            if OTHER_PUZZLES.contains(&&**puzzle) {
                session.settings.scrambler = scramblers::OTHER_PUZZLE.into();
            }
            sessions.push(session);
            sessions.len() - 1
        });
        let session = &mut sessions[place];
        solve.number = session.solves.len() + session.damaged.len() + 1;
        if let Some(inner) = solve.comment.strip_prefix('"').and_then(|c| c.strip_suffix('"')) {
            solve.comment = inner.to_owned();
        }
        match is_damaged {
            true => session.damaged.push(solve.number),
            false => session.solves.push(solve),
        }
    }
    sessions
}
