//! The one reader of states: stickers, moves or cycles, on a cube or on any other puzzle.

use super::colouring::Colouring;
use super::diagnosis::{Fault, diagnose, wrong_length};
use super::look::{Look, like_cycles};
use super::scan::Scan;
use super::shape::Shape;
use super::stickers::{face_of, first_point};
use super::typed::Typed;
use super::{Face, Notation, State, Stickers, large};
use crate::notation::read_perm;
use crate::puzzle::Moves;
use crate::{Control, Error, Perm, Puzzle, Result};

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
        if let Some(state) = self.plain_stickers(text) {
            return Ok(state);
        }
        match self.notation {
            Some(Notation::Stickers) => self.stickers(Typed::new(text)),
            Some(Notation::Moves) => self.moves(self.assumed().read_moves(text)?),
            Some(Notation::Cycles) => self.cycles(text),
            None if self.held_still => match Look::of(text, self.assumed()) {
                Look::Stickers(typed) if typed.is_unlike_moves() => {
                    let error = Error::syntax("these are stickers, not moves");
                    let help = "add --input stickers to draw them, or --input moves to turn";
                    Err(error.at(text, 0..text.len()).help(help).into())
                }
                Look::Stickers(_) => self.moves(self.assumed().read_moves(text)?),
                Look::Moves(moves) => self.moves(moves),
                Look::Other(error) => Err(error.into()),
            },
            // The identity of textbooks, and not the inner layers of SiGN.
            None if text.trim() == "e" && self.assumed().named_move("e").is_none() => {
                self.cycles(text)
            }
            None => match Look::of(text, self.assumed()) {
                Look::Stickers(typed) => self.stickers(typed),
                // `(1)` and `(123)` are not a list number or a count of no moves.
                Look::Moves(moves)
                    if moves.count() > 0 || !like_cycles(text) || text.contains('/') =>
                {
                    self.moves(moves)
                }
                Look::Other(error) if !like_cycles(text) => {
                    self.cycles(text).map_err(|fault| match fault.diagnosis {
                        Some(_) => fault,
                        None => error.into(),
                    })
                }
                _ => self.cycles(text),
            },
        }
    }

    /// The state, if `text` is a bare string of a solvable cube about which nothing need be said.
    /// Batches are made of these, so this allocates nothing.
    fn plain_stickers(&self, text: &str) -> Option<State<'p>> {
        self.framed.filter(|_| matches!(self.notation, None | Some(Notation::Stickers)))?;
        let puzzle = self.puzzle_for(text.len());
        let shape =
            Shape::of(puzzle.cube_size()?).filter(|shape| shape.facelets() == text.len())?;
        let (mut colours, mut typed, mut numbers) = ([0; 54], [0; 54], [0u8; 256]);
        let (mut symbols, mut lettered) = (0, true);
        for (face, bytes) in Face::ALL.into_iter().zip(text.as_bytes().chunks(text.len() / 6)) {
            for (point, &byte) in (first_point(face, shape.size)..).zip(bytes) {
                let number = &mut numbers[usize::from(byte)];
                if *number == 0 {
                    byte.is_ascii_alphanumeric().then_some(())?;
                    lettered &= b"URFDLBT".contains(&byte.to_ascii_uppercase());
                    symbols += 1;
                    *number = symbols;
                }
                (colours[point], typed[point]) = (*number - 1, byte.to_ascii_uppercase());
            }
        }
        let at_home =
            |&point: &usize| char::from(typed[point]) == face_of(point, shape.size).letter();
        if lettered && !shape.anchors().iter().all(at_home) {
            return None;
        }
        let perm =
            shape.perm(&Colouring { shape, colours: &colours[..text.len()] }.solvable().ok()?);
        let (held, notation) = (perm.clone(), Notation::Stickers);
        Some(State { puzzle, perm, held, notation, moves: None, notes: Vec::new() })
    }

    /// The puzzle that so many stickers belong to.
    fn puzzle_for(&self, stickers: usize) -> &'p Puzzle {
        self.puzzle
            .unwrap_or_else(|| if stickers < 36 { Puzzle::pocket() } else { Puzzle::rubik() })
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
            let fits = |r: &&Perm| shape.anchors().iter().all(|&p| held.image(r.image(p)) == p);
            let renamed = shape.rotations().iter().find(fits).map(|rotation| rotation * &held);
            if let Some((cube, renamed)) = renamed.and_then(|perm| Some((shape.cube(&perm)?, perm)))
            {
                if !shape.is_solvable(&cube) {
                    return Err(diagnose(lettered(shape, &renamed, notes)));
                }
                notes.extend((renamed != held).then(|| reframing_note(shape).to_owned()));
                perm = renamed;
            }
        }
        let puzzle = self.assumed();
        Ok(State { puzzle, perm, held, notation: Notation::Cycles, moves: None, notes })
    }

    fn stickers(&self, typed: Typed) -> Result<State<'p>, Fault> {
        let count = typed.colours.len();
        let puzzle = self.puzzle_for(count);
        let size = puzzle.cube_size().ok_or_else(|| {
            let message = format!("`{}` is no cube, so it has no stickers", puzzle.name());
            Error::syntax(message).help("give moves or cycles")
        })?;
        if count != 6 * size * size {
            return Err(wrong_length(&typed, size, self.puzzle.is_some()));
        }
        let (perm, held, notes) = match Shape::of(size) {
            Some(shape) => self.by_pieces(Scan::new(typed, shape)?)?,
            None => {
                let (colours, note) = typed.on_net(size)?;
                let perm = large::showing(
                    puzzle.group(),
                    size,
                    &colours,
                    &typed.symbols,
                    &Control::new(),
                )?;
                let alike =
                    "like stickers cannot be told apart: this is one state with these colours";
                (perm.clone(), perm, note.into_iter().chain([alike]).map(str::to_owned).collect())
            }
        };
        Ok(State { puzzle, perm, held, notation: Notation::Stickers, moves: None, notes })
    }

    /// The state in the group's frame, the state as it is held, and what was assumed.
    fn by_pieces(&self, mut scan: Scan) -> Result<(Perm, Perm, Vec<String>), Fault> {
        let Ok(cube) = scan.colouring().solvable() else { return Err(diagnose(scan)) };
        let perm = scan.shape.perm(&cube);
        let held = grip(&scan).map_or_else(|| perm.clone(), |rotation| &rotation * &perm);
        if self.framed.is_none() {
            return Ok((held.clone(), held, scan.notes));
        }
        scan.notes.extend((held != perm).then(|| reframing_note(scan.shape).to_owned()));
        Ok((perm, held, scan.notes))
    }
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
