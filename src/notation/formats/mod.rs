//! Groups and puzzles as files define them, with a module for each format.

mod definition;
mod kpuzzle;
mod ksolve;
mod layers;
mod meataxe;
mod orbits;
mod puzzle_geometry;
mod ron_file;
mod rows;
mod statements;
pub(crate) mod step_file;

pub use definition::Layout;
pub(crate) use definition::{Definition, Given};
pub(crate) use orbits::{ANY_COLOUR, Forbidden, Orbit, colours};

use super::text::Folded;
use crate::{Error, Result};

/// Whether a text is meant to be in a format, even if it has mistakes.
type Recogniser = fn(&str) -> bool;
/// Reads a text, whose points count from 0 if the flag is set and the format leaves that open.
type Reader = fn(&Folded<'_>, bool) -> Result<Definition>;

/// A text in none of these formats is read as statements.
const FORMATS: [(Recogniser, Reader); 5] = [
    (kpuzzle::recognises, kpuzzle::read),
    (ron_file::recognises, ron_file::read),
    (ksolve::recognises, ksolve::read),
    (meataxe::recognises, meataxe::read),
    (puzzle_geometry::recognises, puzzle_geometry::read),
];

/// Reads a definition in any format.
pub(crate) fn read_definition(text: &str, zero_based: bool) -> Result<Definition> {
    let source = Folded::new(text);
    let format = FORMATS.iter().find(|(recognises, _)| recognises(&source.text));
    format.map_or(statements::read as Reader, |(_, read)| *read)(&source, zero_based)
}

/// The states in a KPuzzle pattern or in twsearch's scrambles, each with its name, for a puzzle
/// with these `orbits`. `None` if the text is neither.
pub(crate) fn read_patterns(text: &str, orbits: &[Orbit]) -> Option<Result<Vec<(String, Given)>>> {
    let source = Folded::new(text);
    let is_json = kpuzzle::recognises(&source.text) && source.text.contains('[');
    (is_json || ksolve::scrambles::recognises(&source.text)).then(|| match is_json {
        _ if orbits.is_empty() => Err(Error::syntax(
            "this pattern numbers pieces, but the puzzle is not defined by pieces",
        )
        .help("add -g with the KPuzzle or twsearch definition that it belongs to")),
        true => Ok(vec![(String::new(), Given::Colours(kpuzzle::read_pattern(&source, orbits)?))]),
        false => ksolve::scrambles::read(&source, orbits),
    })
}
