//! A state of a puzzle, and how it was given.

use serde::Deserialize;

use super::alg::Alg;
use super::handle::Puzzle;
use super::pattern::Pattern;
use crate::Perm;

/// The ways to write a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// The colours of a cube.
    Stickers,
    /// Moves that make the state.
    Moves,
    /// A permutation of the points, or cycles of pieces.
    Cycles,
    /// Any symbols, one for each point. Of a cube, that is its stickers in the order of the net.
    #[serde(alias = "colors")]
    Colours,
}

/// A state of a puzzle. Parse one from a text, or make it of a [permutation](Self::from_perm),
/// [moves](Self::from_alg), [colours](Self::from_pattern) or [pieces](Self::from_cube).
///
/// ```
/// let state: cubesift::State = "R U".parse()?;
/// assert_eq!((state.puzzle.name(), state.perm.order()), ("rubik", 105u8.into()));
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The state in the frame of the puzzle's group: it is read afresh from its centres, or on
    /// the 2x2x2 from the DBL corner. Moves that solve this also solve the puzzle as it is held.
    pub perm: Perm,
    /// The state as it is held, so that slices and rotations have moved the centres.
    pub held: Perm,
    /// How it was given.
    pub notation: Notation,
    /// The moves, if it was given as moves.
    pub alg: Option<Alg>,
    /// One sentence for each thing that had to be assumed.
    pub notes: Vec<String>,
}

impl State {
    /// What one sees of the puzzle as it is held; `None` if the state moves a point that the
    /// puzzle lacks.
    pub fn pattern(&self) -> Option<Pattern> {
        self.puzzle.solved().after(&self.held)
    }
}
