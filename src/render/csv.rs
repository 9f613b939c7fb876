//! Tables for spreadsheets.

use crate::{Error, Result};

/// `text` with an apostrophe wherever a spreadsheet might begin a formula: at its start, and
/// after each `;`, at which some split the cells whatever the quotes.
pub fn inert(text: &str) -> String {
    let guarded = |part: &str| {
        let first =
            part.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '"');
        let is_formula = first.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let mark = if is_formula || part.starts_with(['\t', '\r']) { "'" } else { "" };
        format!("{mark}{}", part.replace('\0', "\u{fffd}"))
    };
    text.split_inclusive(';').map(guarded).collect()
}

/// The file with these `headings` and `records`.
pub fn table(headings: &[&str], records: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let write = || -> ::csv::Result<Vec<u8>> {
        let mut writer = ::csv::Writer::from_writer(Vec::new());
        writer.write_record(headings)?;
        for record in records {
            writer.write_record(record)?;
        }
        Ok(writer.into_inner().map_err(|fault| fault.into_error())?)
    };
    write().map_err(|cause| Error::internal(format!("the table cannot be made: {cause}")))
}
