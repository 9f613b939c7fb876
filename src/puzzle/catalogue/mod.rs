//! The built-in puzzles.

use crate::{Puzzle, Result};

/// The names of the built-in puzzles.
pub fn names() -> Vec<String> {
    vec!["rubik".to_owned()]
}

/// The built-in puzzle with this name, if there is one.
pub fn find(name: &str) -> Result<Option<Puzzle>> {
    Ok((name == "rubik").then(|| Puzzle::rubik().clone()))
}
