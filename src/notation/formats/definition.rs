//! What the readers of all formats give.

use serde::Deserialize;

use crate::Perm;

/// How the points of a puzzle are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// The net of an NxNxN cube: faces in the order U L F R B D, each row by row.
    Cube(usize),
}

/// What a generator file defines.
#[derive(Debug, Default)]
pub(crate) struct Definition {
    pub name: Option<String>,
    pub layout: Option<Layout>,
    /// The number of points, where the generators leave the last ones fixed.
    pub degree: usize,
    pub generators: Vec<(String, Perm)>,
    /// Further moves, which generate nothing.
    pub moves: Vec<(String, Perm)>,
    /// Further moves, each a sequence of others that may be derived too.
    pub derived: Vec<(String, String)>,
    /// Other names, each with the move that it stands for.
    pub aliases: Vec<(String, String)>,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
}
