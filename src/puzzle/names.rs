//! The names by which a puzzle's moves are read.

use std::sync::{Arc, OnceLock};

use ahash::AHashMap;

use super::geometry;
use super::moves::{Move, Powers};
use crate::group::passes_for_half_turn;
use crate::notation::Layout;
use crate::notation::vocabulary::Vocabulary;
use crate::{Group, Perm};

#[derive(Debug)]
pub struct Names {
    /// Every name, and cube notation on a cube.
    pub usual: Arc<Vocabulary>,
    /// The generators alone, if one has a name such as `U2` that usually means another move.
    pub generators: Option<Vocabulary>,
    /// The generators, by their places, whose names look like a power of a move that they are
    /// not: `R3` on a 4x4x4.
    pub lookalikes: Vec<bool>,
    /// Each named move, made when it is first used.
    pub moves: Vec<OnceLock<Move>>,
    /// The points that any move may reach.
    pub degree: usize,
}

impl Names {
    pub fn new(
        group: &Group,
        further: &[(String, Perm)],
        aliases: &[(String, String)],
        layout: Option<Layout>,
    ) -> Self {
        let cube = match layout {
            Some(Layout::Cube(size)) => Some(size).filter(|&size| size > 0),
            None => geometry::recognise(group),
        };
        let all = group.names().iter().chain(further.iter().map(|(name, _)| name));
        let names = all.map(String::as_str).zip(0..);
        let places: AHashMap<&str, usize> = names.clone().collect();
        let count = group.generators().len();
        let is_lookalike = |(name, generator): (&String, &Perm)| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let Ok(amount) = name[stem.len()..].parse() else { return false };
            let once = match (places.get(stem), cube, stem.parse::<char>()) {
                (Some(&other), ..) if other >= count => further[other - count].1.clone(),
                (None, Some(size), Ok(face)) if "URFDLB".contains(face) => {
                    geometry::turn(size, face, 1, 1)
                }
                _ => return false,
            };
            once.pow(amount) != *generator
        };
        let lookalikes: Vec<_> =
            group.names().iter().zip(group.generators()).map(is_lookalike).collect();
        // Half turns are common, so such a name usually means one. `R3` is the generator.
        let is_ambiguous = |&(name, place): &(&str, usize)| {
            lookalikes.get(place) == Some(&true) && passes_for_half_turn(name, group.names())
        };
        let (ambiguous, plain): (Vec<_>, Vec<_>) = names.clone().partition(is_ambiguous);
        let aliases =
            aliases.iter().filter_map(|(alias, of)| Some((&**alias, *places.get(&**of)?)));
        let generators = (!ambiguous.is_empty()).then(|| Vocabulary::new(names.take(count), None));
        let usual = Vocabulary::new(plain.into_iter().chain(aliases), cube);
        Self {
            usual: Arc::new(usual.with_ambiguous(ambiguous)),
            generators,
            lookalikes,
            moves: vec![OnceLock::new(); count + further.len()],
            degree: further.iter().map(|(_, perm)| perm.degree()).fold(group.degree(), usize::max),
        }
    }

    /// How the powers of this puzzle's moves are written.
    pub fn powers(&self) -> Powers {
        Powers::Counted(Some(self.usual.clone()))
    }
}
