//! The replies of `check`, `apply` and `scramble`.

use serde::Serialize;

use crate::cube::Stickers;
use crate::{Alg, Perm, Puzzle, State};

/// The sticker string that `perm` shows, if the puzzle is a cube.
fn stickers(puzzle: &Puzzle, perm: &Perm) -> Option<String> {
    puzzle.cube_size().map(|size| Stickers::of(perm, size).to_string())
}

/// A state that can be solved.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReply {
    solvable: bool,
    solved: bool,
    #[serde(flatten)]
    shown: Shown,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Shown {
    Stickers(String),
    Cycles(String),
}

impl CheckReply {
    /// The reply for a `state` that is known to be in its puzzle's group.
    pub fn new(State { puzzle, perm, .. }: &State) -> Self {
        let shown = stickers(puzzle, perm).map(Shown::Stickers);
        let shown = shown.unwrap_or_else(|| Shown::Cycles(perm.to_string()));
        Self { solvable: true, solved: perm.is_identity(), shown }
    }
}

/// A state as it is held.
#[derive(Clone, Debug, Serialize)]
pub struct ApplyReply {
    #[serde(skip_serializing_if = "Option::is_none")]
    stickers: Option<String>,
    cycles: String,
}

impl ApplyReply {
    /// The reply for `state`.
    pub fn new(State { puzzle, held, .. }: &State) -> Self {
        Self { stickers: stickers(puzzle, held), cycles: held.to_string() }
    }
}

/// A scramble, and what it makes of a solved cube.
#[derive(Clone, Debug, Serialize)]
pub struct ScrambleReply {
    moves: Alg,
    stickers: Option<String>,
    #[serde(flatten)]
    length: Length,
}

#[derive(Clone, Debug, Serialize)]
enum Length {
    #[serde(rename = "length")]
    Own(u64),
    #[serde(rename = "cross_length")]
    OfCross(usize),
}

impl ScrambleReply {
    /// The reply for `alg` on `puzzle`.
    pub fn new(puzzle: &Puzzle, alg: &Alg) -> Self {
        let (stickers, length) = (stickers(puzzle, &alg.perm()), Length::Own(alg.len()));
        Self { moves: alg.clone(), stickers, length }
    }

    /// The reply for a scramble of the 3x3x3 whose shortest cross has `length` moves.
    pub fn for_cross(alg: &Alg, length: usize) -> Self {
        Self { length: Length::OfCross(length), ..Self::new(Puzzle::rubik(), alg) }
    }
}
