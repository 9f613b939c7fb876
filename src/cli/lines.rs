//! Files of one input a line, as editors and spreadsheets save them, read as a stream.

use std::borrow::Cow;
use std::io::{self, BufRead};
use std::path::Path;

use crate::notation::files::{Bytes, decode, is_wrapping, source, without_mark};
use crate::{Error, Result, limits};

/// What a spreadsheet's first row may call its columns.
const HEADINGS: [&str; 13] = [
    "no",
    "id",
    "n",
    "state",
    "scramble",
    "move",
    "sticker",
    "facelet",
    "alg",
    "algorithm",
    "cube",
    "input",
    "cycle",
];

/// A line that holds an input.
pub struct BatchLine {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
}

/// The lines of a file, without blank ones, comments and a row of headings.
pub struct BatchLines {
    origin: String,
    reader: Bytes,
    /// The whole lines that arrived last, and how many of their bytes have been read.
    block: String,
    used: usize,
    number: usize,
    /// The last line ended with a carriage return, to which a line feed may still belong.
    after_return: bool,
    at_top: bool,
}

impl BatchLines {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let (origin, reader, block) =
            (path.display().to_string(), without_mark(source(path)?, path)?, String::new());
        Ok(Self { origin, reader, block, used: 0, number: 0, after_return: false, at_top: true })
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether the next input can be had without waiting.
    pub fn is_ready(&self) -> bool {
        let mut rest = &self.block[self.used..];
        while !rest.is_empty() {
            let (line, end) = first_line(rest);
            if !is_blank(line) {
                return true;
            }
            rest = &rest[line.len() + end.len()..];
        }
        false
    }

    /// Waits for a line, and takes all that are whole by then. Of a line that passes the limit, the
    /// middle is dropped.
    fn read_block(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let end = buffer.iter().rposition(is_line_end);
            let used = end.map_or(buffer.len(), |end| end + 1);
            if end.is_some() || bytes.len() <= limits::LINE_BYTES {
                bytes.extend_from_slice(&buffer[..used]);
            }
            self.reader.consume(used);
            if end.is_some() || used == 0 {
                (self.block, self.used) = (decode(&bytes).into_owned(), 0);
                return Ok(());
            }
        }
    }
}

impl Iterator for BatchLines {
    type Item = Result<BatchLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if self.used == self.block.len()
                && let Err(cause) = self.read_block()
            {
                self.reader = Bytes::new(Box::new(io::empty()));
                return Some(Err(Error::io("read", Path::new(&self.origin), &cause)));
            }
            if self.block.is_empty() {
                return None;
            }
            let (text, end) = first_line(&self.block[self.used..]);
            self.used += text.len() + end.len();
            if std::mem::replace(&mut self.after_return, end == "\r") && (text, end) == ("", "\n") {
                continue;
            }
            self.number += 1;
            if text.len() > limits::LINE_BYTES {
                let (number, limit) = (self.number, limits::LINE_BYTES >> 20);
                return Some(Err(Error::limit(format!(
                    "line {number} is over the limit of {limit} MiB"
                ))));
            }
            if !(is_blank(text) || (self.at_top && is_heading(text))) {
                self.at_top = false;
                return Some(Ok(BatchLine { number: self.number, text: text.to_owned() }));
            }
        }
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first line of `text`, and the character that ends it, if any.
fn first_line(text: &str) -> (&str, &str) {
    let end = text.as_bytes().iter().position(is_line_end);
    end.map_or((text, ""), |end| (&text[..end], &text[end..=end]))
}

/// What surrounds the one cell of a row.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a line is empty, an empty row, a fence or a comment. Stickers may start with `#`.
fn is_blank(line: &str) -> bool {
    if is_wrapping(line) {
        return true;
    }
    let line = line.trim_start_matches(is_padding);
    let stickers =
        || line.matches('#').count() * 6 == line.split_whitespace().flat_map(str::chars).count();
    line.is_empty()
        || line.starts_with("//")
        || line.starts_with('#') && !(line.len() >= 24 && stickers())
}

fn is_heading(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut cells =
        line.split(|c| is_padding(c) || c == '.' || c == ':').filter(|cell| !cell.is_empty());
    line.len() > 2 && cells.all(|cell| HEADINGS.contains(&cell.trim_end_matches('s')))
}

/// `line` with its row number, its quotation marks and its empty cells blanked out, so that
/// columns stay where they are.
pub fn cell(line: &str) -> Cow<'_, str> {
    let mut rest = line.trim_matches(is_padding);
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let value = numbered.trim_start_matches(|c| is_padding(c) || ".):".contains(c));
    let sign = &numbered[..numbered.len() - value.len()];
    // In `0, 4, 3, ...` the first digit is a sticker.
    let is_row_number = (1..=7).contains(&(rest.len() - numbered.len()))
        && sign.contains(['.', ')', ':', ',', ';', '\t'])
        && !value.is_empty()
        && (!value.starts_with(|c: char| c.is_ascii_digit()) || !value.contains(sign));
    if is_row_number {
        rest = value;
    }
    match rest.as_ptr().addr() - line.as_ptr().addr() {
        0 => rest.into(),
        start => (" ".repeat(line[..start].chars().count()) + rest).into(),
    }
}
