//! Puzzles given as orbits of pieces, each piece with some orientations.
//!
//! A move gives, for each place, the place that its new piece comes from and the twist that this
//! piece gains. Here every orientation of every place is a point, numbered orbit by orbit and place
//! by place.

use itertools::Itertools;

use crate::{Perm, Result};

pub struct Orbit {
    pub name: String,
    pub pieces: usize,
    pub orientations: usize,
}

/// What a move does to one orbit. Both lists have an entry for each place.
pub struct Change {
    pub sources: Vec<usize>,
    pub twists: Vec<i64>,
}

impl Orbit {
    /// Drops the orientations that the solved pattern does not show on any piece. A piece shows its
    /// orientation modulo its entry in `moduli`, or in full if that is 0.
    pub fn follow(&mut self, pattern: &[usize], moduli: &[usize], notes: &mut Vec<String>) {
        let moduli = moduli.iter().filter(|&&modulus| modulus != 0).collect_vec();
        let mut alike = !pattern.iter().all_unique();
        match moduli.iter().all_equal_value() {
            Ok(&&modulus)
                if moduli.len() == self.pieces && self.orientations.is_multiple_of(modulus) =>
            {
                self.orientations = modulus;
            }
            _ => alike |= !moduli.is_empty(),
        }
        if alike {
            notes.push(format!("pieces of {} that look alike are counted as different", self.name));
        }
    }

    /// Whether `sources` lists each place once.
    pub fn is_permuted_by(&self, sources: &[usize]) -> bool {
        sources.iter().copied().sorted_unstable().eq(0..self.pieces)
    }
}

/// The number of points; at most `usize::MAX`.
pub fn degree(orbits: &[Orbit]) -> usize {
    let points = orbits.iter().map(|orbit| orbit.pieces.saturating_mul(orbit.orientations));
    points.fold(0, usize::saturating_add)
}

/// The move that makes a change, or none, in each orbit.
pub fn permutation(
    orbits: &[Orbit],
    mut change: impl FnMut(&Orbit) -> Result<Option<Change>>,
) -> Result<Perm> {
    let mut images = Vec::new();
    for orbit in orbits {
        let (first, turns) = (images.len(), orbit.orientations);
        images.extend(first..first + orbit.pieces * turns);
        let Some(Change { sources, twists }) = change(orbit)? else { continue };
        for (place, (source, twist)) in sources.into_iter().zip(twists).enumerate() {
            let twist = twist.rem_euclid(turns as i64) as usize;
            for turn in 0..turns {
                images[first + source * turns + turn] =
                    first + place * turns + (turn + twist) % turns;
            }
        }
    }
    Perm::from_images(images)
}

pub fn is_move_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
}
