//! Timers' exports. Each format has a file, with one function of the type [`Reader`].

mod cells;
mod cstimer_csv;
mod cstimer_json;
mod dates;
mod records;
mod sheet;
mod solves;
#[cfg(test)]
mod tests;
mod twisty_backup;
mod twisty_csv;

pub use dates::DateOrder;
pub use solves::{Export, Session, Solve, Trim};

use crate::{Error, Result};

/// The export in `text`, if one of its format begins with the line at the byte `start`.
type Reader = fn(text: &str, start: usize, Option<DateOrder>) -> Option<Result<Export>>;

const FORMATS: [Reader; 4] =
    [cstimer_json::read, cstimer_csv::read, twisty_backup::read, twisty_csv::read];

/// The most lines that may come before the export itself.
const TITLE_LINES: usize = 100;

impl Export {
    /// Reads any format. `order` settles dates such as 01/02/2024.
    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Self> {
        // A title may stand above each, so the first line that belongs to one decides.
        let mut start = 0;
        for line in text.split_inclusive('\n').take(TITLE_LINES) {
            if let Some(export) = FORMATS.iter().find_map(|read| read(text, start, order)) {
                return export;
            }
            start += line.len();
        }
        let error = match text.find(|c: char| !c.is_whitespace()) {
            Some(first) => Error::syntax("this is no export of csTimer or Twisty Timer")
                .at(text, first..first + 1),
            None => Error::syntax("the export is empty"),
        };
        Err(error
            .help("in csTimer, press Export and then \"Export to file\"")
            .help("a CSV file needs a row of headings with Time and Scramble"))
    }
}
