//! The colours that stickers are painted in.

use std::str::FromStr;

use crate::cube::Face;
use crate::{Error, Result};

/// The colour of a sticker. A cube may use any six, in any arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(usize);

/// The first six are the usual scheme, in the order of [`Face::ALL`].
const COLOURS: [(char, &str); 9] = [
    ('W', "white"),
    ('R', "red"),
    ('G', "green"),
    ('Y', "yellow"),
    ('O', "orange"),
    ('B', "blue"),
    ('K', "black"),
    ('P', "purple"),
    ('I', "pink"),
];

impl Colour {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLOURS.len()).map(Self)
    }

    /// The colour of `face` on the usual cube, with white up and green in front.
    pub fn usual(face: Face) -> Self {
        Self(face as usize)
    }

    pub fn is_usual(self) -> bool {
        self.0 < Face::ALL.len()
    }

    /// The colour with this letter or name, in either case.
    pub fn called(word: &str) -> Option<Self> {
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        Self::all().find(|colour| is(colour.name()) || is(colour.letter().encode_utf8(&mut [0; 4])))
    }

    pub fn letter(self) -> char {
        COLOURS[self.0].0
    }

    pub fn name(self) -> &'static str {
        COLOURS[self.0].1
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::called(name).ok_or_else(|| Error::syntax(format!("there is no colour `{name}`")))
    }
}
