//! csTimer's exports: JSON with every session, or CSV with one.

mod cells;
mod json;
mod records;
mod table;
#[cfg(test)]
mod tests;

use chrono::NaiveDateTime;

pub use cells::DateOrder;

use crate::{Error, Result};

/// No solve takes this many milliseconds, a week. A longer time is damage.
const LONGEST_TIME: u32 = 7 * 24 * 3_600_000;

#[derive(Debug, Default, PartialEq)]
pub struct Export {
    /// In the order of their numbers.
    pub sessions: Vec<Session>,
    /// Whether the dates are left out because day and month cannot be told apart.
    pub has_ambiguous_dates: bool,
    /// What had to be assumed or passed over.
    pub notes: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Session {
    pub number: u32,
    pub name: String,
    pub settings: Settings,
    /// In stored order.
    pub solves: Vec<Solve>,
    /// The numbers of the solves whose time cannot be read.
    pub damaged: Vec<usize>,
}

/// The settings of csTimer that bear on the analysis.
#[derive(Debug, PartialEq)]
pub struct Settings {
    /// The scrambler that was last selected, such as `333oh`.
    pub scrambler: String,
    /// Results are cut to a multiple of so many milliseconds.
    pub unit: u32,
    /// What an average drops at the fast and at the slow end.
    pub trim: [Trim; 2],
    /// The rotation made before a scramble, and before a training scramble.
    pub rotation: String,
    pub training_rotation: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scrambler: "333".into(),
            unit: 10,
            trim: [Trim::Percent(5); 2],
            rotation: String::new(),
            training_rotation: "z2".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trim {
    Solves(u8),
    /// Rounded up.
    Percent(u8),
    Median,
}

#[derive(Debug, Default, PartialEq)]
pub struct Solve {
    /// Its place in the session, from 1.
    pub number: usize,
    /// Milliseconds with any penalty; `None` for a DNF.
    pub time: Option<u32>,
    /// The milliseconds of `time` that are a penalty.
    pub penalty: u32,
    pub scramble: String,
    pub comment: String,
    /// In UTC from JSON, and as written from CSV.
    pub date: Option<NaiveDateTime>,
    /// `move@milliseconds` for each move; empty if there is no log.
    pub log: String,
}

impl Export {
    /// Reads either format. `order` settles dates such as 01/02/2024.
    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Self> {
        // A title may stand above either, so the first line that belongs to one decides.
        let mut start = 0;
        for line in text.split_inclusive('\n').take(TITLE_LINES) {
            if let Some(export) = json::read(text, start).transpose()? {
                return Ok(export);
            }
            if let Some(export) = table::read(&text[start..], line, order) {
                return Ok(export);
            }
            start += line.len();
        }
        let error = match text.find(|c: char| !c.is_whitespace()) {
            Some(first) => Error::syntax("this is no csTimer export").at(text, first..first + 1),
            None => Error::syntax("the export is empty"),
        };
        Err(error
            .help("in csTimer, press Export and then \"Export to file\"")
            .help("a CSV file needs a row of headings with Time and Scramble"))
    }

    /// The number of stored solves, damaged ones too.
    pub fn stored(&self) -> usize {
        self.sessions.iter().map(|session| session.solves.len() + session.damaged.len()).sum()
    }
}

/// The most lines that may come before the export itself.
const TITLE_LINES: usize = 100;
