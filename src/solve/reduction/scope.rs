//! The puzzles that reduction takes, and how their moves are usually counted.

use std::ops::RangeInclusive;

use crate::puzzle::geometry::layers;
use crate::{Metric, Notation, Puzzle, State, limits};

pub const SIZES: RangeInclusive<usize> = 4..=7;

/// The size of `puzzle`, if it is a whole cube that has phases.
pub fn size_of(puzzle: &Puzzle) -> Option<usize> {
    let is_whole = |&size: &usize| layers(size).generators() == puzzle.group().generators();
    let is_plain = puzzle.orbits().is_empty() && puzzle.forbidden().is_empty();
    puzzle.cube_size().filter(|size| is_plain && SIZES.contains(size)).filter(is_whole)
}

/// How a solution of `state` is counted unless the request says: by blocks on these cubes, if it
/// is given by its colours or as a cuber would give it. Moves that name layers by number, such as
/// `2R` or `R3`, and have no wide turn among them, are counted as they are given.
pub fn usual_metric(state: &State) -> Metric {
    let is_cubers = || match &state.alg {
        Some(alg) => {
            let moves = || alg.moves().take(limits::WORD_LETTERS);
            moves().any(|one| one.name().ends_with('w'))
                || !moves().any(|one| one.name().contains(|c: char| c.is_ascii_digit()))
        }
        None => state.notation == Notation::Stickers,
    };
    if size_of(&state.puzzle).is_some() && is_cubers() { Metric::Block } else { Metric::default() }
}
