//! What the readers of all formats give.

use serde::Deserialize;

use super::orbits::{Forbidden, Orbit};
use crate::Perm;

/// How the points of a puzzle are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// The net of an NxNxN cube: faces in the order U L F R B D, each row by row.
    Cube(usize),
}

/// A state in a file of patterns.
#[derive(Debug)]
pub(crate) enum Given {
    Colours(Vec<u32>),
    Moves(String),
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
    /// Its pieces, if it is defined by them.
    pub orbits: Vec<Orbit>,
    pub forbidden: Vec<Forbidden>,
    /// What was assumed or passed over.
    pub notes: Vec<String>,
}
