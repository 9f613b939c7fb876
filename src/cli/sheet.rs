//! The rows of a batch that is a spreadsheet: which cell is the input, and what the others hold.

use std::borrow::Cow;

use itertools::Itertools;

use crate::{Error, Result};

/// What a header may call the column of inputs. Of several, the one that is first here is taken:
/// beside `Alg`, `Moves` is a count.
const INPUTS: [&str; 14] = [
    "input",
    "state",
    "sticker",
    "facelet",
    "scramble",
    "setup",
    "alg",
    "algorithm",
    "formula",
    "sequence",
    "commutator",
    "cycle",
    "move",
    "cube",
];
/// What it may call a column that only numbers the rows.
const NUMBERS: [&str; 4] = ["no", "id", "n", ""];
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The first row of a sheet.
#[derive(Debug)]
pub struct Header {
    pub line: String,
    separator: char,
    names: Vec<String>,
    input: usize,
    /// Says which column was taken, if another might have been.
    note: Option<String>,
}

/// A row's other cells, each under its heading or else the number of its column.
pub type Columns = Vec<(String, String)>;

/// One line of a batch, taken apart.
#[derive(Default)]
pub struct Row<'a> {
    /// After as many spaces as there are characters before it, so that errors have their columns.
    pub input: Cow<'a, str>,
    pub columns: Columns,
    pub note: Option<String>,
}

struct Cell<'a> {
    /// The byte of the line at which `text` starts.
    start: usize,
    text: Cow<'a, str>,
}

/// The cells of `line`; `None` if a quoted one is not closed. A separator within brackets is part
/// of its cell even without quotation marks, as in `[R, U]`.
fn cells(line: &str, separator: char) -> Option<Vec<Cell<'_>>> {
    let (mut cells, mut rest) = (Vec::new(), line);
    loop {
        rest = rest.trim_start_matches(' ');
        let start = line.len() - rest.len();
        let (mut is_quoted, mut depth) = (false, 0u32);
        let has_quotes = rest.starts_with('"');
        let end = rest.find(|c| {
            match c {
                '"' if has_quotes => is_quoted = !is_quoted,
                '(' | '[' | '{' if !has_quotes && separator != '\t' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == separator && !is_quoted && depth == 0
        });
        // A bracket that is never closed, as in a frowning face, keeps nothing together.
        let end = end.or_else(|| rest.find(separator).filter(|_| depth > 0));
        let text = rest[..end.unwrap_or(rest.len())].trim_end();
        cells.push(
            match text.strip_prefix('"').map(|text| text.strip_suffix('"').unwrap_or(text)) {
                _ if is_quoted => return None,
                Some(inner) => Cell { start: start + 1, text: inner.replace("\"\"", "\"").into() },
                None => Cell { start, text: text.into() },
            },
        );
        let Some(end) = end else { return Some(cells) };
        rest = &rest[end + 1..];
    }
}

/// The separator that cuts `line` into several cells that are not empty, and those cells.
fn split(line: &str) -> Option<(char, Vec<Cell<'_>>)> {
    let cut = |separator| Some((separator, cells(line, separator)?));
    let present = SEPARATORS.into_iter().filter(|&separator| line.contains(separator));
    present
        .filter_map(cut)
        .find(|(_, cells)| cells.iter().filter(|c| !c.text.is_empty()).count() > 1)
}

/// The place in `INPUTS` of a word of `heading`; a heading of one word goes before any other. A
/// remark in brackets does not count.
fn rank(heading: &str) -> Option<(bool, usize)> {
    let heading = heading.split('(').next()?.to_lowercase();
    let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let places =
        words.clone().filter_map(|w| INPUTS.iter().position(|&i| i == w.trim_end_matches('s')));
    let count = words.count();
    Some((count > 1, places.min().filter(|_| count <= 3)?))
}

fn numbers_rows(heading: &str) -> bool {
    NUMBERS.contains(&&*heading.trim_matches(['.', ':', '#']).to_lowercase())
}

/// Whether `line` only names the one column that there is, or that and the rows' numbers.
pub fn is_heading(line: &str) -> bool {
    let mut words = line.split(|c| is_padding(c) || c == '.' || c == ':').filter(|w| !w.is_empty());
    line.len() > 2
        && words.all(|word| {
            numbers_rows(word) || rank(word).is_some() && word.chars().all(char::is_alphabetic)
        })
}

impl Header {
    /// The header that `line` is, if it names the `wanted` column or else a column of inputs.
    pub fn of(line: &str, wanted: Option<&str>) -> Option<Self> {
        let (separator, cells) = split(line)?;
        let names = cells.iter().map(|cell| cell.text.to_string()).collect_vec();
        // In `R U, R' // a cube` or in a link, the words are no headings.
        if names.iter().any(|name| name.contains("//")) {
            return None;
        }
        let ranked =
            names.iter().enumerate().filter_map(|(place, name)| Some((rank(name)?, place)));
        let ranked = ranked.sorted().map(|(_, place)| place).collect_vec();
        let input = match (wanted, wanted.and_then(column_number)) {
            (_, Some(place)) => ranked.first().map(|_| place),
            (Some(wanted), None) => {
                names.iter().position(|n| n.to_lowercase() == wanted.to_lowercase())
            }
            (None, _) => ranked.first().copied(),
        }?;
        let note = ranked.get(1).filter(|_| wanted.is_none()).map(|&other| {
            let (taken, other) = (&names[input], &names[other]);
            format!("the inputs are in the column `{taken}`; --column \"{other}\" takes that one")
        });
        Some(Self { line: line.to_owned(), separator, names, input, note })
    }

    /// Whether the inputs have nothing beside them but their numbers.
    fn is_numbered_list(&self) -> bool {
        self.input == 1 && self.names.iter().filter(|name| !numbers_rows(name)).count() == 1
    }

    /// Whether a row that starts with `text` goes on in the next line.
    pub fn is_unfinished(&self, text: &str) -> bool {
        !self.is_numbered_list() && text.contains('"') && cells(text, self.separator).is_none()
    }

    pub fn row<'a>(&self, line: &'a str) -> Result<Row<'a>> {
        if self.is_numbered_list() {
            return Ok(Row { input: only_cell(line), ..Row::default() });
        }
        let fault = |message: &str, at: usize| Error::syntax(message).at(line, at..line.len());
        let cells = cells(line, self.separator);
        let cells = cells.ok_or_else(|| fault("a quotation mark is never closed", 0))?;
        if let Some(extra) = cells.iter().skip(self.names.len()).find(|cell| !cell.text.is_empty())
        {
            let help = format!("put a cell that holds `{}` in quotation marks", self.separator);
            return Err(fault("this row has more cells than the header", extra.start).help(help));
        }
        let name = |place: usize| {
            let name = &self.names[place];
            let is_usable = !name.is_empty() && !self.names[..place].contains(name);
            if is_usable { name.clone() } else { (place + 1).to_string() }
        };
        Ok(Row { note: self.note.clone(), ..Row::of(line, cells, self.input, &self.names, name)? })
    }
}

/// The place of a column that is given by its number.
fn column_number(wanted: &str) -> Option<usize> {
    wanted.parse::<usize>().ok()?.checked_sub(1)
}

impl<'a> Row<'a> {
    fn of(
        line: &'a str,
        cells: Vec<Cell<'a>>,
        input: usize,
        names: &[String],
        name: impl Fn(usize) -> String,
    ) -> Result<Self> {
        let Some(cell) = cells.get(input).filter(|cell| !cell.text.is_empty()) else {
            let column =
                names.get(input).map_or((input + 1).to_string(), |name| format!("`{name}`"));
            let message = format!("this row has nothing in the column {column}");
            return Err(Error::syntax(message).at(line, 0..line.len()));
        };
        let is_carried = |&(place, cell): &(usize, &Cell)| {
            place != input
                && (!cell.text.is_empty() || names.get(place).is_some_and(|n| !n.is_empty()))
        };
        let others = cells.iter().enumerate().filter(is_carried);
        let columns = others.map(|(place, cell)| (name(place), cell.text.to_string())).collect();
        Ok(Self {
            input: indented(&cell.text, &line[..cell.start]).into_owned().into(),
            columns,
            note: None,
        })
    }

    /// A line under no header. Its input is in the `wanted` column; or else in the one cell that is
    /// more than a name and `is_state`, if the line looks like a row; or else it is all input.
    pub fn headless(
        line: &'a str,
        wanted: Option<&str>,
        is_state: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let number = |place: usize| (place + 1).to_string();
        let whole = |note| Ok(Self { input: only_cell(line), columns: Vec::new(), note });
        if let Some(wanted) = wanted {
            let missing = || Error::syntax(format!("no header above has the column `{wanted}`"));
            let input = column_number(wanted).ok_or_else(|| missing().at(line, 0..line.len()))?;
            let cells = split(line).map(|(_, cells)| cells).or_else(|| cells(line, ','));
            return Self::of(line, cells.unwrap_or_default(), input, &[], number);
        }
        let code = line.split(" //").next().unwrap_or_default();
        let has_separator = code.bytes().any(|byte| matches!(byte, b'\t' | b';' | b','));
        let Some((separator, cells)) = has_separator.then(|| split(code)).flatten() else {
            return whole(None);
        };
        let filled = cells
            .iter()
            .filter(|cell| cell.text.contains(|c: char| !c.is_ascii_digit() && c != '.'));
        let filled = filled.collect_vec();
        // People put a space after a comma between moves, and programs none between cells.
        let is_row = match filled[..] {
            [] | [_] => false,
            _ if cells[1..].iter().all(|cell| !line[..cell.start].ends_with(' ')) => true,
            [name, _] => {
                !name.text.contains(' ') && !name.text.starts_with(['x', 'y', 'z', '(', '['])
            }
            _ => false,
        };
        let states = |is_long: &dyn Fn(&str) -> bool| {
            let is_input = |cell: &Cell| is_row && is_long(&cell.text) && is_state(&cell.text);
            cells.iter().positions(is_input).take(4).collect_vec()
        };
        let mut inputs = states(&|text| text.len() > 5 || text.contains(' '));
        if inputs.is_empty() {
            inputs = states(&|text| text.matches(char::is_uppercase).count() > 2);
        }
        match inputs[..] {
            [input] => {
                let note = format!(
                    "with no header, column {} was taken for the input and the others for names; \
                     if all are moves, put only spaces between them",
                    input + 1
                );
                Ok(Self { note: Some(note), ..Self::of(line, cells, input, &[], number)? })
            }
            [first, _, ..] if filled[0].start < cells[first].start && filled[0].text.len() < 5 => {
                let error = Error::syntax("this looks like a name and several inputs");
                let help = format!(
                    "add --column {} to take one; if all are moves, put only spaces between them",
                    first + 1
                );
                Err(error.at(line, 0..line.len()).help(help))
            }
            [_, _] | [_, _, _] => whole(Some(format!(
                "`{}` was read as a space between moves; if it ends a column, add --column N",
                separator.escape_default()
            ))),
            _ => whole(None),
        }
    }
}

/// What surrounds the one cell of a row.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, ',' | ';' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// `text`, as far to the right as it stood after `before`.
fn indented<'a>(text: &'a str, before: &str) -> Cow<'a, str> {
    if before.is_empty() { text.into() } else { (" ".repeat(before.chars().count()) + text).into() }
}

/// `line` without its row number, its quotation marks and its empty cells.
fn only_cell(line: &str) -> Cow<'_, str> {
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
    indented(rest, &line[..rest.as_ptr().addr() - line.as_ptr().addr()])
}
