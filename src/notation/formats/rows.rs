//! Text as rows of words, for the formats that give each line a meaning.

use crate::notation::text::Folded;
use crate::{Error, Result};

/// The lines of `text` that hold something, trimmed and without their comments.
pub fn rows(text: &str) -> impl Iterator<Item = &str> {
    let rows = text.lines().map(|line| {
        let end = [line.find('#'), line.find("//")].into_iter().flatten().min();
        line[..end.unwrap_or(line.len())].trim_matches(is_gap)
    });
    rows.filter(|row| !row.is_empty())
}

pub fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(is_gap).filter(|word| !word.is_empty())
}

/// White space, or what a spreadsheet puts around its cells.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

/// `error`, pointing at `part`, which is a slice of the folded text.
pub fn at(source: &Folded<'_>, part: &str, error: Error) -> Error {
    let start = part.as_ptr().addr() - source.text.as_ptr().addr();
    source.place(error, start..start + part.len())
}

/// The number that `word` spells. One that overflows is `usize::MAX`, and so past every limit.
pub fn number(source: &Folded<'_>, word: &str) -> Result<usize> {
    match is_number(word) {
        true => Ok(word.parse().unwrap_or(usize::MAX)),
        false => Err(at(source, word, Error::syntax("expected a whole number"))),
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The note for a line above a file's contents.
pub fn title_note(line: &str) -> String {
    format!("passed over the title `{line:.60}`")
}
