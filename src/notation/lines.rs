//! Files of one input a line, as editors and spreadsheets save them, read as a stream.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::text::{decode_narrow, is_wrapping, open, refuse_binary, wide_encoding};
use crate::{Error, Result, limits};

const BUFFER_BYTES: usize = 1 << 16;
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
    reader: BufReader<Box<dyn Read + Send>>,
    number: usize,
    /// The last line ended with a carriage return, to which a line feed may still belong.
    after_return: bool,
    at_top: bool,
}

impl BatchLines {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        let origin = path.display().to_string();
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, open(path)?);
        let head = reader.fill_buf().map_err(|cause| Error::io("read", path, &cause))?;
        refuse_binary(head, &origin)?;
        if let Some(encoding) = wide_encoding(head) {
            let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(reader);
            reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(decoder));
        }
        Ok(Self { origin, reader, number: 0, after_return: false, at_top: true })
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether the next input can be had without waiting.
    pub fn is_ready(&self) -> bool {
        let lines = self.reader.buffer().split_inclusive(is_line_end);
        lines
            .take_while(|line| line.last().is_some_and(is_line_end))
            .any(|line| !is_blank(&decode_narrow(line)))
    }

    /// The next line's bytes, of which no more are kept than pass the limit.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(cause),
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = buffer.iter().position(is_line_end);
            if line.len() <= limits::LINE_BYTES {
                line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for BatchLines {
    type Item = Result<BatchLine>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let bytes = match self.read_line() {
                Ok(bytes) => bytes?,
                Err(cause) => {
                    self.reader = BufReader::new(Box::new(io::empty()));
                    return Some(Err(Error::io("read", Path::new(&self.origin), &cause)));
                }
            };
            self.number += 1;
            if bytes.len() > limits::LINE_BYTES {
                let (number, limit) = (self.number, limits::LINE_BYTES >> 20);
                return Some(Err(Error::limit(format!(
                    "line {number} is over the limit of {limit} MiB"
                ))));
            }
            let text = decode_narrow(&bytes);
            let text = text.trim_start_matches('\u{feff}');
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

/// What surrounds the one cell of a row.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a line is empty, an empty row, a fence or a comment. Stickers may start with `#`.
fn is_blank(line: &str) -> bool {
    if is_wrapping(line.trim_end_matches(['\r', '\n'])) {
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
