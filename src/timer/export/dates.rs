//! Dates, as timers write them and as spreadsheets spell them anew.

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveDateTime, NaiveTime};
use itertools::Itertools;

use super::cells::{DAY, decimal, plain};

/// The spellings that can mean only one day, with `/` for whatever stands between the fields.
const FORMATS: [&str; 8] = [
    "%Y/%m/%d", "%Y/%b/%d", "%d/%b/%Y", "%b/%d/%Y", "%d/%b/%y", "%b/%d/%y", "%Y/%d/%b", "%b/%Y/%d",
];
const DAY_FIRST: [&str; 2] = ["%d/%m/%Y", "%d/%m/%y"];
const MONTH_FIRST: [&str; 2] = ["%m/%d/%Y", "%m/%d/%y"];
const CLOCKS: [&str; 3] = ["%H/%M/%S", "%I/%M/%S/%p", "%H/%M/%S/%p"];

/// Which comes first in a date such as 01/02/2024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// The first of February.
    DayFirst,
    /// The second of January.
    MonthFirst,
}

impl DateOrder {
    /// The order, if some of `dates` allow only one, and all of those the same.
    pub(super) fn shown_by(dates: impl Iterator<Item = WrittenDate>) -> Option<Self> {
        let shown = dates.filter_map(|date| match date {
            WrittenDate::Either([Some(_), None]) => Some(Self::DayFirst),
            WrittenDate::Either([None, Some(_)]) => Some(Self::MonthFirst),
            _ => None,
        });
        shown.dedup().exactly_one().ok()
    }
}

/// A cell of a column of dates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WrittenDate {
    Blank,
    Unreadable,
    Sure(NaiveDateTime),
    /// What it means in each [`DateOrder`].
    Either([Option<NaiveDateTime>; 2]),
}

impl WrittenDate {
    pub fn read(cell: &str) -> Self {
        let cell = plain(cell);
        let is_number = cell.matches(|c: char| !c.is_ascii_digit()).count() <= 1;
        let date = match decimal(&cell).filter(|_| is_number).map(|number| number.0) {
            // A spreadsheet's days, of which 25,569 had passed in 1970.
            Some(days @ 30_000.0..100_000.0) => Self::at((days - 25_569.0) * DAY),
            Some(seconds @ 1e8..1e10) => Self::at(seconds),
            Some(milliseconds @ 1e11..1e13) => Self::at(milliseconds / 1000.0),
            Some(_) if cell.len() == 8 => {
                NaiveDate::parse_from_str(&cell, "%Y%m%d").ok().map(|day| Self::Sure(day.into()))
            }
            _ if matches!(&*cell, "" | "N/A") => Some(Self::Blank),
            // A spreadsheet has rounded the milliseconds to 1.7E+12.
            _ if cell.contains("E+") => None,
            _ => Self::spelt(&cell),
        };
        date.unwrap_or(Self::Unreadable)
    }

    fn at(unix_seconds: f64) -> Option<Self> {
        Some(Self::Sure(DateTime::from_timestamp(unix_seconds.round() as i64, 0)?.naive_utc()))
    }

    fn spelt(cell: &str) -> Option<Self> {
        let fields = fields(cell).collect_vec();
        let (date, clock) = fields.split_at_checked(3)?;
        let half = words(cell).find(|word| matches!(*word, "AM" | "PM"));
        let clock = clock.iter().copied().chain(["0"; 3]).take(3).chain(half).join("/");
        let time =
            CLOCKS.iter().find_map(|format| NaiveTime::parse_from_str(&clock, format).ok())?;
        let text = date.join("/");
        let by = |formats: &[&str]| {
            let mut days = formats.iter().flat_map(|f| NaiveDate::parse_from_str(&text, f));
            // `%Y` also takes a number of one digit or two.
            days.find(|day| day.year() >= 1000).map(|day| day.and_time(time))
        };
        if let Some(date) = by(&FORMATS) {
            return Some(Self::Sure(date));
        }
        // Nobody puts the month first between dots.
        let is_dotted = cell.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
        match [by(&DAY_FIRST), by(&MONTH_FIRST)] {
            [first, second] if is_dotted || first == second => first.map(Self::Sure),
            both => Some(Self::Either(both)),
        }
    }

    /// The date, read in `order` unless it shows its own.
    pub fn resolve(self, order: Option<DateOrder>) -> Option<NaiveDateTime> {
        match self {
            Self::Sure(date) => Some(date),
            Self::Either(both) => both[order? as usize],
            Self::Blank | Self::Unreadable => None,
        }
    }
}

/// The runs of digits and those of letters.
fn words(cell: &str) -> impl Iterator<Item = &str> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let runs = cell.as_bytes().chunk_by(move |a, b| kind(a) == kind(b));
    runs.filter(|run| run[0].is_ascii_alphanumeric()).flat_map(str::from_utf8)
}

/// The numbers and the short names of months, without weekdays, the `st` of `1st` and the like.
fn fields(cell: &str) -> impl Iterator<Item = &str> {
    words(cell).filter_map(|word| match word.starts_with(|c: char| c.is_ascii_digit()) {
        true => Some(word),
        false => word.get(..3).filter(|name| name.parse::<Month>().is_ok()),
    })
}
