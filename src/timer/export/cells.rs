//! Times and dates, as csTimer writes them and as spreadsheets spell them anew.

use chrono::{DateTime, Month, NaiveDate, NaiveDateTime, NaiveTime};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::LONGEST_TIME;

const DAY: f64 = 86_400.0;

/// A cell in plain capitals, without what spreadsheets put around text.
fn plain(cell: &str) -> String {
    let cell = if cell.is_ascii() { cell.to_owned() } else { cell.nfkc().collect() };
    cell.trim_matches(|c: char| c.is_whitespace() || "'\"=".contains(c)).to_ascii_uppercase()
}

/// A number without a sign, and the count of its decimals. The last point or comma marks those;
/// the other sign, or a space, may group the thousands.
fn decimal(text: &str) -> Option<(f64, usize)> {
    let (whole, fraction) = text.trim().rsplit_once(['.', ',']).unwrap_or((text.trim(), ""));
    let group = if text.rfind('.') > text.rfind(',') { ',' } else { '.' };
    let whole = whole.replace([group, ' '], "");
    whole.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    Some((format!("{whole}.{fraction}").parse().ok()?, fraction.len()))
}

/// The number of a solve.
pub fn number(cell: &str) -> Option<usize> {
    let cell = plain(cell);
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros));
    whole.unwrap_or(&cell).replace(['.', ',', ' ', '\''], "").parse().ok()
}

/// A cell of the column `Time`.
#[derive(Debug, PartialEq)]
pub struct Time {
    /// With the penalty; `None` for a DNF.
    pub milliseconds: Option<u32>,
    pub penalty: u32,
    pub has_thousandths: bool,
}

impl Time {
    /// Reads `12.34`, `14.50+`, `1:02.07`, `DNF(1:02.07)` and their like.
    pub fn read(cell: &str) -> Option<Self> {
        let cell = plain(cell);
        if cell.starts_with("DNF") {
            return Some(Self { milliseconds: None, penalty: 0, has_thousandths: false });
        }
        let (clock, penalty) = cell.strip_suffix('+').map_or((&*cell, 0), |clock| (clock, 2000));
        // As a time of day, 1:02.07 is two minutes after midnight.
        let early = clock.strip_suffix("AM").and_then(|clock| clock.strip_prefix("12:"));
        let mut parts = early.unwrap_or(clock).rsplit(':');
        let (mut seconds, decimals) = decimal(parts.next()?)?;
        match (clock.contains(':'), decimals) {
            // A spreadsheet keeps a time with minutes as a fraction of a day.
            (false, 5..) if seconds < 0.05 => seconds *= DAY,
            // A decimal point has been taken for grouping, and nobody knows where it stood.
            (false, 0) if seconds >= 1000.0 => return None,
            _ => {}
        }
        let mut units = [60.0, 3600.0].into_iter();
        for part in parts {
            seconds += units.next()? * f64::from(part.trim().parse::<u32>().ok()?);
        }
        let total = Some((seconds * 1000.0).round() as u32).filter(|&ms| ms < LONGEST_TIME)?;
        let has_thousandths = decimals == 3 || total % 10 != 0;
        Some(Self { milliseconds: Some(total), penalty, has_thousandths })
    }
}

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
    pub(super) fn shown_by<'a>(dates: impl Iterator<Item = &'a WrittenDate>) -> Option<Self> {
        let shown = dates.filter(|date| date.needs_order()).filter_map(|date| match date.pair {
            [13..=31, _] => Some(Self::DayFirst),
            [_, 13..=31] => Some(Self::MonthFirst),
            _ => None,
        });
        shown.dedup().exactly_one().ok()
    }
}

/// A date whose day and month may still have to be told apart.
#[derive(Debug)]
pub(super) struct WrittenDate {
    year: i32,
    /// Day and month, in this `order` if the spelling shows it.
    pair: [u32; 2],
    order: Option<DateOrder>,
    time: NaiveTime,
}

impl WrittenDate {
    pub fn read(cell: &str) -> Option<Self> {
        let cell = plain(cell);
        let is_number = cell.matches(|c: char| !c.is_ascii_digit()).count() <= 1;
        match decimal(&cell).filter(|_| is_number).map(|number| number.0) {
            // A spreadsheet's days, of which 25,569 had passed in 1970.
            Some(days @ 30_000.0..100_000.0) => Self::at((days - 25_569.0) * DAY),
            Some(seconds @ 1e8..1e10) => Self::at(seconds),
            Some(milliseconds @ 1e11..1e13) => Self::at(milliseconds / 1000.0),
            Some(_) if cell.len() == 8 => {
                Self::spelt(&format!("{}-{}-{}", cell.get(..4)?, cell.get(4..6)?, cell.get(6..)?))
            }
            _ => Self::spelt(&cell),
        }
    }

    fn at(unix_seconds: f64) -> Option<Self> {
        Self::spelt(&DateTime::from_timestamp(unix_seconds.round() as i64, 0)?.to_string())
    }

    fn spelt(cell: &str) -> Option<Self> {
        let words = || cell.split(|c: char| !c.is_ascii_alphabetic());
        let month = words().find_map(|word| word.get(..3)?.parse::<Month>().ok());
        let runs = cell.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let numbers: Vec<u32> = runs.map(str::parse).try_collect().ok()?;
        let (year, pair, order, clock) = match (month.map(|m| m.number_from_month()), &numbers[..])
        {
            (
                Some(month),
                &[year @ 1000..10_000, day, ref clock @ ..] | &[day, year, ref clock @ ..],
            ) => (year, [day, month], Some(DateOrder::DayFirst), clock),
            (None, &[year @ 1000..10_000, month, day, ref clock @ ..]) => {
                (year, [day, month], Some(DateOrder::DayFirst), clock)
            }
            (None, &[first, second, year, ref clock @ ..]) => {
                // Nobody puts the month first between dots.
                let dotted = cell.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.');
                let order = (dotted || first == second).then_some(DateOrder::DayFirst);
                (year, [first, second], order, clock)
            }
            _ => return None,
        };
        let [mut hour, minute, second] = [0, 1, 2].map(|place| *clock.get(place).unwrap_or(&0));
        if let Some(half) = words().find(|word| matches!(*word, "AM" | "PM")) {
            hour = hour % 12 + if half == "PM" { 12 } else { 0 };
        }
        let year = i32::try_from(if year < 100 { year + 2000 } else { year }).ok()?;
        Some(Self { year, pair, order, time: NaiveTime::from_hms_opt(hour, minute, second)? })
    }

    pub fn needs_order(&self) -> bool {
        self.order.is_none()
    }

    /// The date, read in `order` unless it shows its own.
    pub fn resolve(&self, order: Option<DateOrder>) -> Option<NaiveDateTime> {
        let [day, month] = match self.order.or(order)? {
            DateOrder::DayFirst => self.pair,
            DateOrder::MonthFirst => [self.pair[1], self.pair[0]],
        };
        Some(NaiveDate::from_ymd_opt(self.year, month, day)?.and_time(self.time))
    }
}
