//! What a search of the 3x3x3 came to, before its solutions are checked.

use crate::Error;
use crate::cube::Turn;

pub(crate) struct Found {
    /// Shortest first.
    pub solutions: Vec<Vec<Turn>>,
    /// Every solution shorter than this is in the list.
    pub lower_bound: usize,
    /// The limit or the interruption that ended the search.
    pub stopped: Option<Error>,
    /// The states looked at.
    pub nodes: u64,
}

impl Found {
    /// What a search says when it has exhausted its limit of length.
    pub fn none_within(longest: usize) -> Error {
        Error::limit(format!("no solution has {longest} moves or fewer, the limit of length"))
    }
}
