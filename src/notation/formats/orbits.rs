//! Puzzles given as orbits of pieces, each piece with some orientations.
//!
//! A move gives, for each place, the place that its new piece comes from and the twist that this
//! piece gains. Here every orientation of every place is a point, numbered orbit by orbit and place
//! by place.

use ahash::AHashMap;
use itertools::Itertools;
use num_integer::Integer;

use crate::{Perm, Result};

/// The colour of a place that does not matter.
pub const ANY_COLOUR: u32 = u32::MAX;
/// A piece that is written as `?`.
pub const ANY_PIECE: usize = usize::MAX;

const ALIKE: &str =
    "some pieces look alike; they are alike to `solve` and `algs`, but the group tells them apart";
/// The note on bandaging that cannot be kept to.
pub const BANDAGED: &str = "the bandaging is ignored, so every move is allowed in every position, \
                            and a solution may not be playable";

#[derive(Clone, Debug)]
pub struct Orbit {
    pub name: String,
    pub pieces: usize,
    pub orientations: usize,
    pub solved: Shown,
}

/// What a pattern says of one orbit. Each list has an entry for each place, or is empty.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    /// From 0. Pieces with the same number look alike.
    pub pieces: Vec<usize>,
    pub turns: Vec<usize>,
    /// A piece shows its orientation modulo this, or in full if it is 0.
    pub moduli: Vec<usize>,
}

/// Colours that a place must never show: how a definition states bandaging.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forbidden {
    pub place: usize,
    pub colours: Vec<u32>,
}

/// What a move does to one orbit. Both lists have an entry for each place.
pub struct Change {
    pub sources: Vec<usize>,
    pub twists: Vec<i64>,
}

impl Orbit {
    pub fn new(name: String, pieces: usize, orientations: usize) -> Self {
        Self { name, pieces, orientations, solved: Shown::default() }
    }

    /// Takes `solved` as the solved pattern, and drops the orientations that it shows on no piece.
    pub fn follow(&mut self, solved: Shown, notes: &mut Vec<String>) {
        let moduli = solved.moduli.iter().filter(|&&modulus| modulus != 0).collect_vec();
        let mut alike = !solved.pieces.iter().all_unique();
        match moduli.iter().all_equal_value() {
            Ok(&&modulus)
                if moduli.len() == self.pieces && self.orientations.is_multiple_of(modulus) =>
            {
                self.orientations = modulus;
            }
            _ => alike |= !moduli.is_empty(),
        }
        notes.extend((alike && !notes.iter().any(|note| note == ALIKE)).then(|| ALIKE.to_owned()));
        self.solved = solved;
    }

    /// The first place of each piece in the solved pattern.
    fn homes(&self) -> AHashMap<usize, usize> {
        let piece = |place: usize| self.solved.pieces.get(place).copied().unwrap_or(place);
        (0..self.pieces).rev().map(|place| (piece(place), place)).collect()
    }

    /// The colours of a `piece` in this orbit, whose points start at `first`.
    pub fn colours_of(&self, piece: usize, first: usize) -> Vec<u32> {
        let turns =
            |home: usize| (0..self.orientations).map(move |t| first + home * self.orientations + t);
        self.homes()
            .get(&piece)
            .into_iter()
            .flat_map(|&home| turns(home))
            .map(|c| c as u32)
            .collect()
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

/// The colour of each point, if each orbit is as `shown` says, or else solved. A colour is the
/// first point that has it in the solved pattern. Pieces which that lacks get further numbers.
pub fn colours(
    orbits: &[Orbit],
    mut shown: impl FnMut(&Orbit) -> Result<Option<Shown>>,
) -> Result<Vec<u32>> {
    let (mut colours, degree) = (Vec::new(), degree(orbits));
    for orbit in orbits {
        let (first, turns, homes) = (colours.len(), orbit.orientations, orbit.homes());
        let shown = shown(orbit)?.unwrap_or_else(|| orbit.solved.clone());
        for place in 0..orbit.pieces {
            let piece = shown.pieces.get(place).copied().unwrap_or(place);
            let home = homes.get(&piece).copied();
            let given = shown.moduli.get(place).copied().filter(|&modulus| modulus != 0);
            // What the solved pattern hides on a piece stays hidden.
            let modulus =
                given.or_else(|| orbit.solved.moduli.get(home?).copied().filter(|&m| m != 0));
            let (modulus, turn) =
                (modulus.unwrap_or(0).gcd(&turns), shown.turns.get(place).unwrap_or(&0));
            let start = first + home.map_or(degree + piece % degree * turns, |home| home * turns);
            colours.extend((0..turns).map(|point| match home {
                None if piece == ANY_PIECE => ANY_COLOUR,
                _ => (start + (point + turns - turn % turns) % modulus) as u32,
            }));
        }
    }
    Ok(colours)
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
