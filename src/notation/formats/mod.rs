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

pub(crate) use definition::Definition;
pub use definition::Layout;

use super::text::Folded;
use crate::Result;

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
