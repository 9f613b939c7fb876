//! Files of one input a line, as editors and spreadsheets save them, read as a stream.

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::Arc;

use super::sheet::{Header, is_heading, is_padding};
use crate::notation::files::{Bytes, decode, is_wrapping, source, without_mark};
use crate::{Error, Result, limits};

/// The lines at the top, among which a header may follow a title.
const TOP: usize = 10;
/// The most lines that one row of a sheet may run over.
const ROW_LINES: usize = 100;

/// A line that holds an input.
pub struct BatchLine {
    /// Counted from 1.
    pub number: usize,
    pub text: String,
    /// The header that it is a row under.
    pub header: Option<Arc<Header>>,
}

/// The lines of a file, without blank ones, comments and a header.
pub struct BatchLines {
    origin: String,
    reader: Bytes,
    /// The whole lines that arrived last, and how many of their bytes have been read.
    block: String,
    used: usize,
    number: usize,
    /// The last line ended with a carriage return, to which a line feed may still belong.
    after_return: bool,
    /// The inputs so far.
    count: usize,
    /// The column of inputs, if the user has named it.
    column: Option<String>,
    header: Option<Arc<Header>>,
}

impl BatchLines {
    /// `-` is standard input.
    pub fn open(path: &Path, column: Option<String>) -> Result<Self> {
        let (origin, reader, block) =
            (path.display().to_string(), without_mark(source(path)?, path)?, String::new());
        Ok(Self {
            origin,
            reader,
            block,
            used: 0,
            number: 0,
            after_return: false,
            count: 0,
            column,
            header: None,
        })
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

    /// The next line, whatever it holds.
    fn line(&mut self) -> Option<Result<String>> {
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
            return Some(Ok(text.to_owned()));
        }
    }

    /// Whether `text` is a header or a heading, which then counts for the lines below.
    fn takes_header(&mut self, text: &str) -> bool {
        if let Some(header) = &self.header {
            return header.line == text;
        }
        if self.count >= TOP {
            return false;
        }
        self.header = Header::of(text, self.column.as_deref()).map(Arc::new);
        self.header.is_some() || self.count == 0 && is_heading(text)
    }

    fn input(&mut self) -> Result<Option<BatchLine>> {
        while let Some(mut text) = self.line().transpose()? {
            // A sheet may call its first column `#`.
            if let [b'#', b',' | b';' | b'\t', ..] = text.as_bytes() {
                self.takes_header(&text);
            }
            // And its rows `#1` and `#2`.
            let is_row =
                self.header.is_some() && matches!(text.as_bytes(), [b'#', b'0'..=b'9', ..]);
            if is_blank(&text) && !is_row || self.takes_header(&text) {
                continue;
            }
            let (number, header) = (self.number, self.header.clone());
            let goes_on = |text: &str| {
                text.len() < limits::LINE_BYTES
                    && header.as_ref().is_some_and(|h| h.is_unfinished(text))
            };
            while self.number < number + ROW_LINES && goes_on(&text) {
                let Some(more) = self.line().transpose()? else { break };
                text = text + "\n" + &more;
            }
            self.count += 1;
            return Ok(Some(BatchLine { number, text, header }));
        }
        Ok(None)
    }
}

impl Iterator for BatchLines {
    type Item = Result<BatchLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.input().transpose()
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
