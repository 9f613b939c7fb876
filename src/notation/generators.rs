//! Generator files, and telling their formats apart.

use serde::Deserialize;

use super::cycles::blank;
use super::syntax::{Input, after, finish, identifier};
use super::text::Folded;
use super::{ron_file, statements};
use crate::{Perm, Result};

/// How the points of a puzzle are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// The net of an NxNxN cube: faces in the order U L F R B D, each row by row.
    Cube(usize),
}

/// What a generator file defines.
#[derive(Debug, Default)]
pub(crate) struct GeneratorFile {
    pub name: Option<String>,
    pub layout: Option<Layout>,
    /// The number of points, where the generators leave the last ones fixed.
    pub degree: usize,
    pub generators: Vec<(String, Perm)>,
    /// Further moves, which generate nothing.
    pub moves: Vec<(String, Perm)>,
    /// Other names, each with the move that it stands for.
    pub aliases: Vec<(String, String)>,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
}

impl GeneratorFile {
    /// Reads RON, lines of `Name = cycles`, or GAP's `Group(...)`.
    pub fn parse(text: &str, zero_based: bool) -> Result<Self> {
        let source = Folded::new(text);
        match ron_start(&source.text) {
            Some(start) => ron_file::parse(&source, start, zero_based),
            None => finish(&source, statements::parse(Input::new(&source.text), zero_based)),
        }
    }
}

/// Whether `text` is a JSON object.
pub(crate) fn is_json(text: &str) -> bool {
    let inside = text.trim_start_matches('\u{feff}').trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

/// Where a RON struct starts, if one does before any cycles. Lines above it are a title.
fn ron_start(text: &str) -> Option<usize> {
    // A file of a later version may start with a field that is unknown.
    let is_versioned = text.contains("version:");
    let opens_struct = |input: Input<'_>| {
        let input = blank(input, false);
        let open = identifier(input).map_or(input, |(rest, _)| blank(rest, false));
        let (rest, field) = identifier(blank(after("(", open)?, true)).ok()?;
        let is_field = is_versioned || ron_file::FIELDS.contains(&field);
        (is_field && blank(rest, false).starts_with(':')).then_some(())
    };
    let mut start = 0;
    for line in text.split_inclusive('\n').take(1000) {
        if opens_struct(Input::new(&text[start..])).is_some() {
            return Some(start);
        }
        if statements::holds_points(&blank(Input::new(line), false)) {
            break;
        }
        start += line.len();
    }
    None
}
