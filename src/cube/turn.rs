//! Faces and their eighteen turns: the packed moves of the cube's own searches.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Alg, Error, Metric, Move, Puzzle, Result};

/// A face of the cube, in the order of a sticker string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

impl Face {
    /// The faces in the order of a sticker string. Opposite faces are three apart.
    pub const ALL: [Self; 6] = [Self::U, Self::R, Self::F, Self::D, Self::L, Self::B];
    /// The faces in the order in which the net numbers its facelets.
    pub const NET: [Self; 6] = [Self::U, Self::L, Self::F, Self::R, Self::B, Self::D];

    /// The face's letter.
    pub fn letter(self) -> char {
        char::from(b"URFDLB"[self as usize])
    }

    /// The colour of its centre when white is on top and green in front.
    pub fn colour(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self as usize]
    }

    /// The face whose [`colour`](Self::colour) has this name or initial.
    pub fn with_colour(name: &str) -> Option<Self> {
        let is = |spelling: &str| name.eq_ignore_ascii_case(spelling);
        Self::ALL.into_iter().find(|face| is(face.colour()) || is(&face.colour()[..1]))
    }

    /// 0 for U and D, 1 for R and L, 2 for F and B.
    pub(crate) fn axis(self) -> usize {
        self as usize % 3
    }

    /// The face across the cube.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }
}

impl Metric {
    /// The length of `turns`.
    pub fn length(self, turns: &[Turn]) -> usize {
        match self {
            Self::Axial => turns.iter().map(|turn| turn.face().axis()).dedup().count(),
            _ => turns.iter().map(|&turn| self.cost(turn)).sum(),
        }
    }

    /// The turns that cost at most `length`, as a mask of their indices.
    pub(crate) fn turns_within(self, length: usize) -> u32 {
        Turn::all()
            .fold(0, |mask, turn| mask | u32::from(self.cost(turn) <= length) << turn.index())
    }

    pub(crate) const fn cost(self, turn: Turn) -> usize {
        if matches!(self, Self::Quarter) && turn.quarters() == 2 { 2 } else { 1 }
    }
}

/// One of the eighteen turns of a face, such as `R`, `R2` or `R'`.
///
/// ```
/// use cubesift::cube::{Face, Turn};
/// let turn: Turn = "R'".parse()?;
/// assert_eq!((turn.face(), turn.quarters()), (Face::R, 3));
/// assert_eq!(cubesift::Alg::from_iter([turn, turn.inverse()]).to_string(), "R' R");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Turn(u8);

impl Turn {
    /// The number of turns.
    pub const COUNT: usize = 18;

    /// The mask of all the turns' indices.
    pub(crate) const EVERY: u32 = (1 << Self::COUNT) - 1;

    /// The mask of the turns of the two faces of an [axis](Face::axis).
    pub(crate) const fn about(axis: usize) -> u32 {
        0o7007 << (3 * axis)
    }

    /// `face` turned clockwise by so many quarters; `None` for whole revolutions.
    pub fn new(face: Face, quarters: i64) -> Option<Self> {
        (quarters.rem_euclid(4) as u8).checked_sub(1).map(|power| Self(face as u8 * 3 + power))
    }

    /// U, U2, U', R, R2, R', ... in the order of [`Face::ALL`].
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// The place in [`all`](Self::all).
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The face that turns.
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// Clockwise quarter turns: 1, 2 or 3.
    pub const fn quarters(self) -> u8 {
        self.0 % 3 + 1
    }

    /// The turn that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self(self.0 + 2 - 2 * (self.0 % 3))
    }

    /// The turns that undo `turns`.
    pub fn undo(turns: &[Self]) -> Vec<Self> {
        turns.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// The same sequence with the turns of each run on one axis merged, and of two opposite faces
    /// U, R or F first. Sequences that differ only in such ways come out equal.
    pub fn simplify(turns: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut simple: Vec<Self> = Vec::new();
        for turn in turns {
            let axis = turn.face().axis();
            let mut quarters = [0; 2];
            let mut next = Some(turn);
            while let Some(turn) = next {
                quarters[turn.face() as usize / 3] += i64::from(turn.quarters());
                next = simple.pop_if(|last| last.face().axis() == axis);
            }
            simple.extend(
                (0..2).filter_map(|side| Self::new(Face::ALL[axis + 3 * side], quarters[side])),
            );
        }
        simple
    }

    /// The turns that may follow this one in a [simplified](Self::simplify) sequence, as a mask
    /// of their indices.
    pub(crate) const fn followers(self) -> u32 {
        let face = self.index() / 3;
        Self::EVERY & !(7 << (3 * face)) & !(7 << (3 * (face % 3)))
    }

    /// The turns written out, as in `R U2 F'`.
    pub fn text(turns: &[Self]) -> String {
        let mut text = String::with_capacity(3 * turns.len());
        for turn in turns {
            text.push(turn.face().letter());
            text.push_str([" ", "2 ", "' "][turn.index() % 3]);
        }
        text.pop();
        text
    }
}

/// The turns as moves of the 2x2x2 and of the 3x3x3.
static MOVES: [LazyLock<Vec<Move>>; 2] =
    [LazyLock::new(|| moves_of(Puzzle::pocket())), LazyLock::new(|| moves_of(Puzzle::rubik()))];

fn moves_of(cube: &Puzzle) -> Vec<Move> {
    let faces = Face::ALL.map(|face| cube.find_move(face.letter().encode_utf8(&mut [0; 4])));
    let powers = |face: Option<&Move>| {
        [1, 2, -1].map(|amount| face.expect("a cube has six faces").with_amount(amount))
    };
    faces.into_iter().flat_map(powers).collect()
}

impl Alg {
    /// `turns` on the cube of this size, 2 or 3.
    pub(crate) fn of_turns(turns: &[Turn], size: usize) -> Self {
        let moves = &*MOVES[size - 2];
        turns.iter().map(|turn| moves[turn.index()].clone()).collect()
    }

    /// The moves as turns, if each turns one face of the 3x3x3 and they are within the
    /// [limit](crate::limits::WORD_LETTERS).
    pub fn turns(&self) -> Option<Vec<Turn>> {
        let turn = |one: Move| {
            let face = MOVES[1].iter().step_by(3).position(|face| face.once() == one.once())?;
            Turn::new(Face::ALL[face], one.amount())
        };
        let fits = self.len() <= crate::limits::WORD_LETTERS as u64;
        fits.then(|| self.moves().map(turn).collect()).flatten()
    }
}

/// Turns of the 3x3x3.
impl FromIterator<Turn> for Alg {
    fn from_iter<I: IntoIterator<Item = Turn>>(turns: I) -> Self {
        Self::of_turns(&turns.into_iter().collect_vec(), 3)
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Puzzle::rubik().read_alg(text)?.turns().as_deref() {
            Some(&[turn]) => Ok(turn),
            _ => Err(Error::syntax("expected one turn of a face, such as R, U2 or F'")
                .at(text, 0..text.len())),
        }
    }
}

/// As its text.
impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::text(&[*self]))
    }
}

impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
