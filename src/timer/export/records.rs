//! Splits CSV into cells.
//!
//! csTimer quotes a cell only if it holds `;` or a line end, so a comment may start with a bare
//! `"`. A reader of standard CSV would take the following solves for part of that comment.

use std::borrow::Cow;

/// The rows of `text`.
pub struct Records<'a> {
    pub text: &'a str,
    pub separator: char,
    /// The number of cells in a whole row.
    pub width: usize,
}

impl<'a> Iterator for Records<'a> {
    type Item = Vec<Cow<'a, str>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.text.is_empty() {
            return None;
        }
        let mut cells = Vec::new();
        loop {
            let (cell, rest) = self.quoted(cells.len()).unwrap_or_else(|| {
                let end = self.text.find([self.separator, '\n']).unwrap_or(self.text.len());
                (self.text[..end].into(), &self.text[end..])
            });
            cells.push(cell);
            self.text = rest.get(1..).unwrap_or_default();
            if !rest.starts_with(self.separator) {
                break;
            }
        }
        // A spreadsheet that expects another separator makes one cell of a row, and may quote it.
        if let [row] = &cells[..]
            && row.contains(self.separator)
        {
            let inner = Records { text: row, ..*self }.next()?;
            return Some(inner.into_iter().map(|cell| cell.into_owned().into()).collect());
        }
        Some(cells)
    }
}

impl<'a> Records<'a> {
    /// The cell in `column` and the text after it, if that cell is properly quoted.
    fn quoted(&self, column: usize) -> Option<(Cow<'a, str>, &'a str)> {
        let inside = self.text.trim_start_matches(' ').strip_prefix('"')?;
        let mut end = inside.find('"')?;
        while inside[end + 1..].starts_with('"') {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let (cell, rest) = (&inside[..end], inside[end + 1..].trim_start_matches(' '));
        let swallows_a_row = cell.split_once('\n').is_some_and(|(first, next)| {
            column + first.split(self.separator).count() >= self.width
                && next.starts_with(|c: char| c.is_ascii_digit())
        });
        // A spreadsheet pads a row that it took for one cell with its own separator.
        let unpadded = rest.trim_start_matches([',', ';']);
        let is_row = column == 0 && cell.contains(self.separator) && ends_row(unpadded);
        let rest = if is_row { unpadded } else { rest };
        let is_closed = ends_row(rest) || rest.starts_with(self.separator);
        (is_closed && !swallows_a_row).then(|| (cell.replace("\"\"", "\"").into(), rest))
    }
}

fn ends_row(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with('\n')
}
