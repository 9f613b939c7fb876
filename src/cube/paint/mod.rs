//! A real cube in its own colours: painted sticker by sticker, turned by hand, perhaps impossible.

mod colour;
mod layout;
mod motion;

use std::cmp::Reverse;
use std::fmt::{self, Write};
use std::str::FromStr;

pub use colour::Colour;
use itertools::Itertools;
pub use layout::{Side, cubie_of, facelet_label};
pub use motion::Motion;

use super::diagnosis::{diagnose, palette};
use super::guess::Guess;
use super::scan::Scan;
use super::shape::Shape;
use super::stickers::{face_of, first_point, points_in};
use super::{Face, Fault, Repair};
use crate::{Error, ErrorKind, Notation, Pattern, Perm, Puzzle, Result, State};

/// The colour of each face of a solved cube, in the order of [`Face::ALL`].
type Scheme = [Colour; 6];

/// Stands for a sticker that has no colour yet.
const BLANK: char = '_';

/// The colours on a 2x2x2 or a 3x3x3.
///
/// Its text is a sticker string of colour letters. Where turns have moved the centres, or the
/// 2x2x2's DBL corner, a dash and the scheme follow, so that each sticker keeps its home.
#[derive(Clone, Debug)]
pub struct Painted {
    shape: &'static Shape,
    /// In the order of the net.
    pattern: Pattern<Option<Colour>>,
    scheme: Option<Scheme>,
}

impl Painted {
    /// A solved cube in the usual colours.
    pub fn solved(size: usize) -> Result<Self> {
        let shape = Shape::of(size).ok_or_else(|| Error::syntax("the size must be 2 or 3"))?;
        let colours = (0..shape.facelets()).map(|point| Some(Colour::usual(face_of(point, size))));
        Ok(Self { shape, pattern: colours.collect(), scheme: None })
    }

    /// The cube that `text` shows, with what was assumed, if it is all the stickers of one in any
    /// symbols. Symbols that name no colours are given the usual ones.
    pub fn typed(text: &str) -> Option<Result<(Self, Vec<String>)>> {
        let Guess::Stickers(typed) = Guess::of(text, Puzzle::rubik()) else { return None };
        let shape = shape_with(typed.colours.len())?;
        Some(Scan::new(typed, shape).map(|scan| {
            let named: Option<Vec<_>> = scan.symbols.iter().map(|s| Colour::called(s)).collect();
            let colours = named.unwrap_or_else(|| {
                palette(&scan, scan.colouring().scheme()).into_iter().map(Colour::usual).collect()
            });
            let colours = scan.colours.iter().map(|&n| colours.get(usize::from(n)).copied());
            (Self { shape: scan.shape, pattern: colours.collect(), scheme: None }, scan.notes)
        }))
    }

    /// The cube with these colours in the order of a sticker string.
    fn listed(listed: Vec<Option<Colour>>) -> Option<Self> {
        let shape = shape_with(listed.len())?;
        let mut colours = listed.clone();
        points_in(Face::ALL, shape.size).zip(listed).for_each(|(point, c)| colours[point] = c);
        Some(Self { shape, pattern: colours.into(), scheme: None })
    }

    /// The cube that a repair of a fault from [`state`](Self::state) leaves.
    pub fn mended(repair: &Repair) -> Option<Self> {
        Self::listed(repair.stickers.split(' ').map(Colour::called).collect())
    }

    pub fn size(&self) -> usize {
        self.shape.size
    }

    pub fn puzzle(&self) -> &'static Puzzle {
        if self.size() == 2 { Puzzle::pocket() } else { Puzzle::rubik() }
    }

    /// The colour of each facelet of the net.
    pub fn colours(&self) -> &[Option<Colour>] {
        self.pattern.colours()
    }

    /// The number of stickers that have no colour yet.
    pub fn blanks(&self) -> usize {
        self.colours().iter().filter(|colour| colour.is_none()).count()
    }

    /// Gives a facelet a colour, or takes its colour away.
    pub fn paint(&mut self, facelet: usize, colour: Option<Colour>) -> Result<()> {
        let missing = || Error::syntax(format!("this cube has no facelet {facelet}"));
        *self.pattern.colours_mut().get_mut(facelet).ok_or_else(missing)? = colour;
        self.scheme = None;
        Ok(())
    }

    /// The same colours, with each sticker's home read afresh from the centres or the DBL corner.
    pub fn afresh(&self) -> Self {
        Self { scheme: None, ..self.clone() }
    }

    /// The cube after `perm`, which must move only its facelets.
    pub fn after(&self, perm: &Perm) -> Result<Self> {
        let pattern = self.pattern.after(perm).ok_or_else(|| {
            let (point, facelets) = (perm.degree(), self.shape.facelets());
            let message = format!("it moves point {point}, and the cube has {facelets}");
            Error::new(ErrorKind::NotAMember, message)
        })?;
        let mut next = Self { shape: self.shape, pattern, scheme: None };
        next.scheme = self.scheme.or_else(|| self.own_scheme());
        next.scheme = next.scheme.filter(|&scheme| Some(scheme) != next.own_scheme());
        Ok(next)
    }

    /// The cube of the same colours that `perm` makes of a solved one.
    pub fn showing(&self, perm: &Perm) -> Result<Self> {
        self.after(&(&self.state()?.held.inverse() * perm))
    }

    /// The colours as a permutation, or why they are none.
    pub fn state(&self) -> Result<State, Fault> {
        let Some(scan) = self.scan() else {
            let message = format!("{} of the stickers have no colour yet", self.blanks());
            return Err(Error::new(ErrorKind::ColourCount, message).into());
        };
        let Ok(cube) = scan.colouring().solvable() else { return Err(diagnose(scan)) };
        let perm = self.shape.perm(&cube);
        let mut grips = self.shape.rotations().iter().map(|rotation| rotation * &perm);
        let kept = self.scheme.and_then(|s| grips.find(|held| self.scheme_of(held) == Some(s)));
        let held = kept.unwrap_or_else(|| perm.clone());
        let (puzzle, notation) = (self.puzzle().clone(), Notation::Stickers);
        Ok(State { puzzle, perm, held, notation, alg: None, notes: Vec::new() })
    }

    /// The face whose centre has this colour.
    pub fn face_with(&self, colour: Colour) -> Option<Face> {
        Face::ALL.into_iter().find(|&face| {
            Side::of(face).centre(self.size()).is_some_and(|p| self.colours()[p] == Some(colour))
        })
    }

    /// How to hold the real cube so that it lies as this one does.
    pub fn grip(&self) -> Option<String> {
        let name = |point: usize| self.colours()[point].map(Colour::name);
        Some(match *self.shape.centres {
            [up, _, front, ..] => {
                format!("the {} centre on top and the {} in front", name(up)?, name(front)?)
            }
            _ => {
                let [up, right, front] = self.shape.corners[0].map(name);
                let (up, right, front) = (up?, right?, front?);
                format!("the {up}-{front}-{right} corner at the top front right, {up} on top")
            }
        })
    }

    /// The colours numbered, the commonest first; `None` if some sticker has none.
    fn scan(&self) -> Option<Scan> {
        let colours: Vec<Colour> = self.colours().iter().copied().collect::<Option<_>>()?;
        let counts = colours.iter().counts();
        let used = Colour::all().filter(|colour| counts.contains_key(colour));
        let used = used.sorted_by_key(|colour| Reverse(counts[colour])).collect_vec();
        let number = |colour| used.iter().position(|known| known == colour).map(|n| n as u8);
        Some(Scan {
            shape: self.shape,
            colours: colours.iter().map(number).collect::<Option<_>>()?,
            symbols: used.iter().map(|colour| colour.name().to_owned()).collect(),
            notes: Vec::new(),
        })
    }

    /// The scheme that the centres or the DBL corner give, if every piece is there.
    fn own_scheme(&self) -> Option<Scheme> {
        self.scheme_of(&self.shape.perm(&self.scan()?.colouring().pieces().ok()?))
    }

    /// The scheme of the solved cube that `state` has made into this one.
    fn scheme_of(&self, state: &Perm) -> Option<Scheme> {
        let colours =
            Face::ALL.map(|face| self.colours()[state.image(first_point(face, self.size()))]);
        colours.into_iter().flatten().collect_array()
    }
}

fn shape_with(facelets: usize) -> Option<&'static Shape> {
    Shape::of((facelets / 6).isqrt()).filter(|shape| shape.facelets() == facelets)
}

impl fmt::Display for Painted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for point in points_in(Face::ALL, self.size()) {
            f.write_char(self.colours()[point].map_or(BLANK, Colour::letter))?;
        }
        match self.scheme {
            Some(scheme) => write!(f, "-{}", scheme.map(Colour::letter).iter().format("")),
            None => Ok(()),
        }
    }
}

impl FromStr for Painted {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let colours = |letters: &str| -> Option<Vec<Option<Colour>>> {
            let colour = |letter| Colour::all().find(|colour| colour.letter() == letter).map(Some);
            letters.chars().map(|c| if c == BLANK { Some(None) } else { colour(c) }).collect()
        };
        let read = || match text.split_once('-') {
            None => Self::listed(colours(text)?),
            Some((stickers, scheme)) => Some(Self {
                scheme: Some(colours(scheme)?.into_iter().flatten().collect_array()?),
                ..Self::listed(colours(stickers)?)?
            }),
        };
        read().ok_or_else(|| {
            let letters = Colour::all().map(Colour::letter).join("");
            Error::syntax(format!("a cube is 24 or 54 of the letters {letters}{BLANK}"))
        })
    }
}

#[cfg(test)]
mod tests;
