//! The one reader of states: stickers, moves or cycles, on a cube or on any other puzzle.

use std::borrow::Cow;

use super::diagnosis::{Fault, diagnose, wrong_length};
use super::look::{like_cycles, like_stickers};
use super::scan::{Scan, Typed};
use super::shape::Shape;
use super::stickers::{face_of, facelet_name};
use super::{CubieCube, Face, Stickers};
use crate::notation::read_perm;
use crate::puzzle::Moves;
use crate::{Error, ErrorKind, Perm, Puzzle, Result};

/// The ways to write a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The colours of a 2x2x2 or a 3x3x3.
    Stickers,
    /// Moves that make the state.
    Moves,
    /// A permutation of the points.
    Cycles,
}

/// A state of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State<'p> {
    /// The puzzle: the reader's, or else the cube that the text implies.
    pub puzzle: &'p Puzzle,
    /// The state in the frame of the puzzle's group: a cube is read afresh from its centres, or
    /// from its DBL corner. Moves that solve this also solve the cube as it is held.
    pub perm: Perm,
    /// The state as it is held, so that slices and rotations have moved the centres.
    pub held: Perm,
    /// How it was written.
    pub notation: Notation,
    /// The moves, if it was written as moves.
    pub moves: Option<Moves<'p>>,
    /// One sentence for each thing that had to be assumed.
    pub notes: Vec<String>,
}

impl State<'_> {
    /// The pieces of a 3x3x3, or the corners of a 2x2x2. Fails with
    /// [`NotAMember`](ErrorKind::NotAMember) if the state is cycles that make no cube.
    pub fn cube(&self) -> Result<CubieCube> {
        let shape = self.puzzle.cube_size().and_then(Shape::of).ok_or_else(|| {
            Error::syntax(format!("`{}` is neither a 3x3x3 nor a 2x2x2", self.puzzle.name()))
        })?;
        shape.cube(&self.perm).ok_or_else(|| no_cube(shape, &self.perm))
    }

    /// What was read, in standard notation.
    pub fn as_read(&self) -> String {
        match (&self.moves, self.notation, self.puzzle.cube_size()) {
            (Some(moves), ..) if moves.count() == 0 => "no moves".to_owned(),
            (Some(moves), ..) => format!("the moves {moves}"),
            (_, Notation::Stickers, Some(size)) => {
                format!("the {size}x{size}x{size} {}", Stickers::of(&self.perm, size))
            }
            _ => format!("the cycles {}", self.held),
        }
    }
}

fn no_cube(shape: &Shape, perm: &Perm) -> Error {
    let torn = shape.pieces().find(|piece| {
        let target = shape.piece_at(perm.image(piece[0])).unwrap_or_default();
        target.len() != piece.len() || piece.iter().any(|&p| !target.contains(&perm.image(p)))
    });
    let reason = match torn {
        _ if perm.degree() > shape.facelets() => {
            format!("it moves point {}, and the cube has {}", perm.degree(), shape.facelets())
        }
        Some(&[centre]) => format!("it takes the centre {} away", facelet_name(centre, 3)),
        Some(piece) => {
            format!("it tears point {} from the piece {}", piece[0] + 1, shape.name_from(piece[0]))
        }
        None => "it mirrors a corner, or rearranges the centres".to_owned(),
    };
    Error::new(ErrorKind::NotAMember, format!("this permutation is no cube: {reason}"))
}

/// Reads states, and refuses a cube that no turns can solve.
///
/// ```
/// use cubesift::cube::StateReader;
/// let state = StateReader::new(None).read("GGGG WWWW RRRR BBBB YYYY OOOO")?;
/// assert_eq!(state.puzzle.name(), "pocket");
/// assert!(state.perm.is_identity());
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateReader<'p> {
    puzzle: Option<&'p Puzzle>,
    notation: Option<Notation>,
    zero_based: bool,
    held_still: bool,
    /// The shape, if the puzzle's generators obey the cube's laws and keep its frame.
    framed: Option<&'static Shape>,
}

impl<'p> StateReader<'p> {
    /// A reader for `puzzle`. With none, 24 stickers are a 2x2x2 and all else is a 3x3x3.
    pub fn new(puzzle: Option<&'p Puzzle>) -> Self {
        let assumed = puzzle.unwrap_or_else(|| Puzzle::rubik());
        let framed = assumed.cube_size().and_then(Shape::of).filter(|shape| {
            assumed.group().generators().iter().all(|generator| {
                shape.anchors().iter().all(|&point| generator.image(point) == point)
                    && shape.cube(generator).is_some_and(|cube| shape.is_solvable(&cube))
            })
        });
        Self { puzzle, notation: None, zero_based: false, held_still: false, framed }
    }

    /// The same reader, for this notation only; with `None` it goes by the look of the text.
    #[must_use]
    pub fn notation(self, notation: Option<Notation>) -> Self {
        Self { notation, ..self }
    }

    /// The same reader, with the points of cycles counted from 0 if `zero_based` is set.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// The same reader, for showing what moves do: it takes text for moves unless it is given a
    /// notation, and neither names the colours afresh nor holds cycles to the cube's laws.
    #[must_use]
    pub fn held_still(self) -> Self {
        Self { held_still: true, framed: None, ..self }
    }

    fn assumed(&self) -> &'p Puzzle {
        self.puzzle.unwrap_or_else(|| Puzzle::rubik())
    }

    /// The state that `text` describes.
    pub fn read(&self, text: &str) -> Result<State<'p>, Fault> {
        match self.notation {
            Some(Notation::Stickers) => self.stickers(Typed::new(text)),
            Some(Notation::Moves) => self.moves(self.assumed().read_moves(text)?),
            Some(Notation::Cycles) => self.cycles(text),
            None if self.held_still => match typed_stickers(text, self.assumed()) {
                Some(typed) if typed.is_unlike_moves() => {
                    let error =
                        Error::syntax("these are stickers, not moves").at(text, 0..text.len());
                    Err(error
                        .help("add --input stickers to draw them, or --input moves to turn")
                        .into())
                }
                _ => self.moves(self.assumed().read_moves(text)?),
            },
            None => {
                if let Some(typed) = typed_stickers(text, self.assumed()) {
                    return self.stickers(typed);
                }
                let named = self.assumed().named_move(text.trim()).is_some();
                if like_cycles(text) && !named {
                    return self.cycles(text).or_else(|fault| {
                        match self.assumed().read_moves(text) {
                            Ok(moves) if fault.diagnosis.is_none() && moves.count() > 0 => {
                                self.moves(moves)
                            }
                            _ => Err(fault),
                        }
                    });
                }
                match self.assumed().read_moves(text) {
                    Ok(moves) => self.moves(moves),
                    Err(_) if read_perm(text, self.zero_based).is_ok() => self.cycles(text),
                    Err(error) => Err(error.into()),
                }
            }
        }
    }

    fn moves(&self, moves: Moves<'p>) -> Result<State<'p>, Fault> {
        let state = self.framed(moves.perm().clone(), moves.notes().to_vec())?;
        Ok(State { notation: Notation::Moves, moves: Some(moves), ..state })
    }

    fn cycles(&self, text: &str) -> Result<State<'p>, Fault> {
        let reading = read_perm(text, self.zero_based)?;
        self.framed(reading.perm, reading.notes)
    }

    /// The state `held` in the group's frame, checked against the laws if it is a cube.
    fn framed(&self, held: Perm, mut notes: Vec<String>) -> Result<State<'p>, Fault> {
        let mut perm = held.clone();
        if let Some(shape) = self.framed {
            // Naming the colours afresh is rotating the solved cube before the first move.
            let mut candidate = Cow::Borrowed(&held);
            if shape.anchors().iter().any(|&point| held.image(point) != point) {
                let fits = |r: &&Perm| shape.anchors().iter().all(|&p| held.image(r.image(p)) == p);
                candidate = shape
                    .rotations()
                    .iter()
                    .find(fits)
                    .map_or(candidate, |r| Cow::Owned(r * &held));
            }
            if let Some(cube) = shape.cube(&candidate) {
                if !shape.is_solvable(&cube) {
                    return Err(diagnose(lettered(shape, &candidate, notes)));
                }
                if *candidate != held {
                    notes.push(reframing_note(shape).to_owned());
                }
                perm = candidate.into_owned();
            }
        }
        let puzzle = self.assumed();
        Ok(State { puzzle, perm, held, notation: Notation::Cycles, moves: None, notes })
    }

    fn stickers(&self, typed: Typed) -> Result<State<'p>, Fault> {
        let count = typed.colours.len();
        let puzzle = self.puzzle.unwrap_or_else(|| match count {
            ..36 => Puzzle::pocket(),
            _ => Puzzle::rubik(),
        });
        let shape = puzzle.cube_size().and_then(Shape::of).ok_or_else(|| {
            Error::syntax(format!("stickers do not tell the state of `{}`", puzzle.name())).help(
                "only on a 2x2x2 or a 3x3x3 do colours identify the pieces; give moves or cycles",
            )
        })?;
        if count != shape.facelets() {
            return Err(wrong_length(typed, shape, self.puzzle.is_some()));
        }
        let mut scan = typed.lay_out(shape)?;
        let Ok(cube) = scan.colouring().solvable() else { return Err(diagnose(scan)) };
        let mut perm = shape.perm(&cube);
        let mut held = perm.clone();
        if let Some(rotation) = grip(&scan) {
            held = &rotation * &perm;
            match self.framed.is_some() {
                true => scan.notes.push(reframing_note(shape).to_owned()),
                false => perm = held.clone(),
            }
        }
        Ok(State {
            puzzle,
            perm,
            held,
            notation: Notation::Stickers,
            moves: None,
            notes: scan.notes,
        })
    }
}

/// The stickers in `text`, if it looks like a sticker string for `puzzle`.
fn typed_stickers(text: &str, puzzle: &Puzzle) -> Option<Typed> {
    // No cube whose stickers can be typed takes more text than this.
    const LONGEST: usize = 1 << 14;
    if puzzle.cube_size().is_none() || !(9..LONGEST).contains(&text.len()) {
        return None;
    }
    let primes = text.as_bytes().windows(2).filter(|pair| pair == b"' ").count();
    if primes > 1 && !text.contains(',') {
        return None;
    }
    let typed = Typed::new(text);
    like_stickers(text, &typed, || puzzle.read_moves(text).is_ok()).then_some(typed)
}

fn reframing_note(shape: &Shape) -> &'static str {
    match shape.size {
        2 => "the DBL corner has moved, so the colours are named afresh from it; keep this grip",
        _ => "the centres have moved, so the colours are named afresh from them; keep this grip",
    }
}

/// The rotation by which face letters differ from the names that the cube's frame gives.
fn grip(scan: &Scan) -> Option<Perm> {
    let (shape, letters) = (scan.shape, scan.face_letters()?);
    let typed = |point: usize| letters[usize::from(scan.colours[point])];
    let fits = |rotation: &Perm| {
        shape
            .anchors()
            .iter()
            .all(|&point| face_of(rotation.image(point), shape.size) == typed(point))
    };
    shape
        .rotations()
        .iter()
        .find(|rotation| fits(rotation))
        .filter(|r| !r.is_identity())
        .map(Perm::inverse)
}

/// The stickers that `perm` shows, in face letters.
fn lettered(shape: &'static Shape, perm: &Perm, notes: Vec<String>) -> Scan {
    let colours = Stickers::of(perm, shape.size).faces().iter().map(|&face| face as u8).collect();
    Scan { shape, colours, symbols: Face::ALL.map(|face| face.letter().into()).into(), notes }
}
