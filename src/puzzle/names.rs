//! The names by which a puzzle's moves are read.

use std::sync::OnceLock;

use ahash::AHashMap;

use super::{Layout, Puzzle, geometry};
use crate::notation::vocabulary::Vocabulary;

#[derive(Debug)]
pub struct Names {
    /// Every name, and cube notation on a cube.
    pub usual: Vocabulary,
    /// The generators alone, if one has a name such as `U2` that usually means another move.
    /// A text that has no other names is read by these, so that a word reads back.
    pub generators: Option<Vocabulary>,
    /// The points that any move may reach.
    pub degree: usize,
}

/// Names that are worked out on first use, and afresh for a copy, which may be given other moves.
#[derive(Debug, Default)]
pub struct Cached(pub OnceLock<Names>);

impl Clone for Cached {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Names {
    pub fn of(puzzle: &Puzzle) -> Self {
        let cube = match puzzle.layout {
            Some(Layout::Cube(size)) => Some(size).filter(|&size| size > 0),
            None => geometry::recognise(&puzzle.group),
        };
        let names = || puzzle.moves().map(|(name, _)| name).zip(0..);
        let places: AHashMap<&str, usize> = names().collect();
        let count = puzzle.group.generators().len();
        let clashes = |name: &str, place: usize| {
            let Some(stem) = name.strip_suffix('2').filter(|_| place < count) else { return false };
            let quarter = match (places.get(stem), cube, stem.parse::<char>()) {
                (Some(&other), ..) if other >= count => puzzle.moves[other - count].1.clone(),
                (None, Some(size), Ok(face)) if "URFDLB".contains(face) => {
                    geometry::turn(size, face, 1, 1)
                }
                _ => return false,
            };
            quarter.pow(2) != puzzle.group.generators()[place]
        };
        let owned = |(name, place): (&str, usize)| (name.to_owned(), place);
        let aliases =
            puzzle.aliases().filter_map(|(alias, name)| Some((alias, *places.get(name)?)));
        let usual = names().filter(|&(name, place)| !clashes(name, place)).chain(aliases);
        let clash = names().any(|(name, place)| clashes(name, place));
        Self {
            usual: Vocabulary::new(usual.map(owned), cube),
            generators: clash.then(|| Vocabulary::new(names().take(count).map(owned), None)),
            degree: puzzle
                .moves()
                .map(|(_, perm)| perm.degree())
                .fold(puzzle.group.degree(), usize::max),
        }
    }
}
