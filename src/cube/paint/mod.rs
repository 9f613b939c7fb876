//! A real cube in its own colours: painted sticker by sticker, turned by hand, perhaps impossible.

mod colour;
mod inquiry;
mod layout;
mod motion;
mod words;

use std::cmp::Reverse;
use std::fmt::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

pub use colour::Colour;
pub use inquiry::{Finding, Inquiry};
use itertools::Itertools;
pub use layout::{Side, cubie_of, facelet_label};
pub use motion::Motion;

use super::diagnosis::{diagnose, palette};
use super::guess::Guess;
use super::scan::Scan;
use super::shape::Shape;
use super::stickers::{face_of, first_point, points_in};
use super::typed::face_called;
use super::{Face, Fault, Repair, describe_pieces, large};
use crate::puzzle::catalogue;
use crate::{Control, Error, ErrorKind, Notation, Pattern, Perm, Puzzle, Result, State};

/// The colour of each face of a solved cube, in the order of [`Face::ALL`].
type Scheme = [Colour; 6];

/// Stands for a sticker that has no colour yet.
const BLANK: char = '_';

const SIZES: RangeInclusive<usize> = 2..=5;

/// The colours on a cube from the 2x2x2 to the 5x5x5.
///
/// Its text is a sticker string of colour letters. Where turns have moved the centres, or the
/// 2x2x2's DBL corner, a dash and the scheme follow, so that each sticker keeps its home.
#[derive(Clone, Debug)]
pub struct Painted {
    size: usize,
    /// In the order of the net.
    pattern: Pattern<Option<Colour>>,
    scheme: Option<Scheme>,
}

impl Painted {
    /// A solved cube in the usual colours.
    pub fn solved(size: usize) -> Result<Self> {
        if !SIZES.contains(&size) {
            return Err(Error::syntax("the size must be 2, 3, 4 or 5"));
        }
        let colours = (0..6 * size * size).map(|point| Some(Colour::usual(face_of(point, size))));
        Ok(Self { size, pattern: colours.collect(), scheme: None })
    }

    /// The cube that `text` shows, with what was assumed, if it is all the stickers of one in any
    /// symbols. Symbols that name no colours are given the usual ones.
    pub fn typed(text: &str) -> Option<Result<(Self, Vec<String>)>> {
        let Guess::Stickers(typed) = Guess::of(text, Puzzle::rubik()) else { return None };
        let size = size_with(typed.colours.len())?;
        let painted = |numbers: &[u8], symbols: &[String], faces: Vec<Face>| {
            let named: Option<Vec<_>> =
                symbols.iter().map(|symbol| Colour::called(symbol)).collect();
            let colours = named.unwrap_or_else(|| faces.into_iter().map(Colour::usual).collect());
            let colours = numbers.iter().map(|&number| colours.get(usize::from(number)).copied());
            Self { size, pattern: colours.collect(), scheme: None }
        };
        Some(match Shape::of(size) {
            Some(shape) => Scan::new(typed, shape).map(|scan| {
                let faces = palette(&scan, scan.colouring().scheme());
                (painted(&scan.colours, &scan.symbols, faces), scan.notes)
            }),
            None => typed.on_net(size).map(|(numbers, note)| {
                let faces: Option<Vec<_>> = typed.symbols.iter().map(|s| face_called(s)).collect();
                let cube = painted(&numbers, &typed.symbols, faces.unwrap_or(Face::ALL.into()));
                (cube, Vec::from_iter(note.map(str::to_owned)))
            }),
        })
    }

    /// The cube with these colours in the order of a sticker string.
    fn listed(listed: Vec<Option<Colour>>) -> Option<Self> {
        let size = size_with(listed.len())?;
        let mut colours = listed.clone();
        points_in(Face::ALL, size).zip(listed).for_each(|(point, c)| colours[point] = c);
        Some(Self { size, pattern: colours.into(), scheme: None })
    }

    /// The cube that a repair of a fault from [`state`](Self::state) leaves.
    pub fn mended(repair: &Repair) -> Option<Self> {
        Self::listed(repair.stickers.split(' ').map(Colour::called).collect())
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn puzzle(&self) -> &'static Puzzle {
        static LARGE: LazyLock<[Puzzle; 2]> = LazyLock::new(|| [4, 5].map(catalogue::cube));
        match self.size {
            2 => Puzzle::pocket(),
            3 => Puzzle::rubik(),
            size => &LARGE[size - 4],
        }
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
            let (point, facelets) = (perm.degree(), self.colours().len());
            let message = format!("it moves point {point}, and the cube has {facelets}");
            Error::new(ErrorKind::NotAMember, message)
        })?;
        let mut next = Self { size: self.size, pattern, scheme: None };
        next.scheme = self.scheme.or_else(|| self.own_scheme());
        next.scheme = next.scheme.filter(|&scheme| Some(scheme) != next.own_scheme());
        Ok(next)
    }

    /// Refuses a permutation that takes a piece apart. The colours might not show it: to them,
    /// `(1,3,9,7)` does nothing to a solved cube.
    pub fn check_whole_pieces(&self, perm: &Perm, control: &Control) -> Result<()> {
        let is_whole = match self.size {
            2 | 3 => describe_pieces(perm, self.size).is_some(),
            _ => self.puzzle().group().contains(perm, control)?,
        };
        let message = "no cube can do this: turns move whole pieces, with all their stickers";
        is_whole.then_some(()).ok_or_else(|| Error::new(ErrorKind::NotAMember, message))
    }

    /// Whether each face has one colour.
    pub fn has_plain_faces(&self) -> bool {
        self.colours().chunks(self.size * self.size).all(|face| face.iter().all_equal())
    }

    /// The cube of the same colours that `perm` makes of a solved one.
    pub fn showing(&self, perm: &Perm) -> Result<Self> {
        self.after(&(&self.state()?.held.inverse() * perm))
    }

    /// The colours as a permutation, or why they are none. On a large cube it is one of many.
    pub fn state(&self) -> Result<State, Fault> {
        if self.blanks() > 0 {
            let message = format!("{} of the stickers have no colour yet", self.blanks());
            return Err(Error::new(ErrorKind::ColourCount, message).into());
        }
        let Some(scan) = self.scan() else {
            let names = self.colours().iter().flatten().map(|colour| colour.name());
            return State::from_pattern(self.puzzle(), &names.collect());
        };
        let Ok(cube) = scan.colouring().solvable() else { return Err(diagnose(scan)) };
        let perm = scan.shape.perm(&cube);
        let mut grips = scan.shape.rotations().iter().map(|rotation| rotation * &perm);
        let kept = self.scheme.and_then(|s| grips.find(|held| self.scheme_of(held) == Some(s)));
        let held = kept.unwrap_or_else(|| perm.clone());
        let (puzzle, notation) = (self.puzzle().clone(), Notation::Stickers);
        Ok(State { puzzle, perm, held, notation, alg: None, notes: Vec::new() })
    }

    /// The face whose centre has this colour.
    pub fn face_with(&self, colour: Colour) -> Option<Face> {
        Face::ALL.into_iter().find(|&face| self.centre(face) == Some(colour))
    }

    /// The colour of the centre of `face`, on a cube of odd size.
    pub fn centre(&self, face: Face) -> Option<Colour> {
        self.colours()[Side::of(face).centre(self.size)?]
    }

    /// How to hold the real cube so that it lies as this one does.
    pub fn grip(&self) -> Option<String> {
        if self.size % 2 == 1 {
            let (up, front) = (self.centre(Face::U)?.name(), self.centre(Face::F)?.name());
            return Some(format!("the {up} centre on top and the {front} in front"));
        }
        let name = |face, place: usize| {
            self.colours()[first_point(face, self.size) + place].map(Colour::name)
        };
        let (up, front, right) = (
            name(Face::U, self.size * self.size - 1)?,
            name(Face::F, self.size - 1)?,
            name(Face::R, 0)?,
        );
        Some(format!("the {up}-{front}-{right} corner at the top front right, {up} on top"))
    }

    /// For each facelet the number of its colour, and the colours, the commonest first; `None` if
    /// some sticker has none.
    fn numbered(&self) -> Option<(Vec<u8>, Vec<Colour>)> {
        let colours: Vec<Colour> = self.colours().iter().copied().collect::<Option<_>>()?;
        let counts = colours.iter().counts();
        let used = Colour::all().filter(|colour| counts.contains_key(colour));
        let used = used.sorted_by_key(|colour| Reverse(counts[colour])).collect_vec();
        let number = |colour| used.iter().position(|known| known == colour).map(|n| n as u8);
        Some((colours.iter().map(number).collect::<Option<_>>()?, used))
    }

    /// The [`numbered`](Self::numbered) colours of a 2x2x2 or a 3x3x3.
    fn scan(&self) -> Option<Scan> {
        let (shape, (colours, used)) = (Shape::of(self.size)?, self.numbered()?);
        let symbols = used.iter().map(|colour| colour.name().to_owned()).collect();
        Some(Scan { shape, colours, symbols, notes: Vec::new() })
    }

    /// The stickers among which the `fault` of this cube lies; none if it could be anywhere.
    pub fn suspects(&self, fault: &Fault) -> Vec<usize> {
        match (&fault.diagnosis, self.numbered()) {
            (Some(diagnosis), _) => diagnosis.suspects.clone(),
            (None, Some((colours, _))) => {
                large::suspects(self.size, &colours.into_iter().map(u32::from).collect_vec())
            }
            (None, None) => Vec::new(),
        }
    }

    /// The scheme that the centres or the DBL corner give, if every piece is there.
    fn own_scheme(&self) -> Option<Scheme> {
        let scan = self.scan()?;
        self.scheme_of(&scan.shape.perm(&scan.colouring().pieces().ok()?))
    }

    /// The scheme of the solved cube that `state` has made into this one.
    fn scheme_of(&self, state: &Perm) -> Option<Scheme> {
        let colours =
            Face::ALL.map(|face| self.colours()[state.image(first_point(face, self.size()))]);
        colours.into_iter().flatten().collect_array()
    }
}

fn size_with(facelets: usize) -> Option<usize> {
    SIZES.into_iter().find(|size| 6 * size * size == facelets)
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
            Error::syntax(format!("a cube is 24, 54, 96 or 150 of the letters {letters}{BLANK}"))
        })
    }
}

#[cfg(test)]
mod tests;
