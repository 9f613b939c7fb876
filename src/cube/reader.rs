//! The one reader of states: stickers, moves or cycles, on a cube or on any other puzzle.

use std::fmt::Display;
use std::str::FromStr;

use super::colouring::Colouring;
use super::diagnosis::{Fault, diagnose, wrong_length};
use super::guess::{Guess, like_cycles};
use super::scan::Scan;
use super::shape::Shape;
use super::stickers::{face_of, first_point};
use super::typed::Typed;
use super::{CubieCube, Face, Stickers, large, masks, piece_cycles, reid};
use crate::notation::{links, read_perm};
use crate::puzzle::Reading;
use crate::{Alg, Control, Error, Notation, Pattern, Perm, Puzzle, Result, State};

/// Reads states, and refuses a cube that no turns can solve.
///
/// ```
/// let state = cubesift::StateReader::new(None).read("GGGG WWWW RRRR BBBB YYYY OOOO")?;
/// assert_eq!(state.puzzle.name(), "pocket");
/// assert!(state.perm.is_identity());
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateReader {
    puzzle: Option<Puzzle>,
    notation: Option<Notation>,
    zero_based: bool,
    held_still: bool,
    niss: bool,
    /// The shape, if the puzzle's generators obey the cube's laws and keep its frame.
    framed: Option<&'static Shape>,
}

impl StateReader {
    /// A reader for `puzzle`. With none, 24 stickers are a 2x2x2 and all else is a 3x3x3.
    pub fn new(puzzle: Option<&Puzzle>) -> Self {
        let assumed = puzzle.unwrap_or_else(|| Puzzle::rubik());
        let framed = assumed.cube_size().and_then(Shape::of).filter(|shape| {
            assumed.group().generators().iter().all(|generator| {
                shape.anchors().iter().all(|&point| generator.image(point) == point)
                    && shape.cube(generator).is_some_and(|cube| shape.is_solvable(&cube))
            })
        });
        Self {
            puzzle: puzzle.cloned(),
            notation: None,
            zero_based: false,
            held_still: false,
            niss: false,
            framed,
        }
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

    /// The same reader, for moves in which round brackets hold those that were made on the
    /// inverse, if `niss` is set. That is how fewest-moves solvers write a switch of sides.
    #[must_use]
    pub fn niss(self, niss: bool) -> Self {
        Self { niss, ..self }
    }

    fn assumed(&self) -> &Puzzle {
        self.puzzle.as_ref().unwrap_or_else(|| Puzzle::rubik())
    }

    /// The state that `text` describes.
    pub fn read(&self, text: &str) -> Result<State, Fault> {
        if let Some(state) = self.plain_stickers(text) {
            return Ok(state);
        }
        if let Some((notation, row)) = self.notation.is_none().then(|| printed_row(text)).flatten()
        {
            return self.clone().notation(Some(notation)).read(&row);
        }
        if let Some(state) = self.by_names(text) {
            return state;
        }
        let mut state = self.by_look(text)?;
        let is_guess = self.notation.is_none() && state.alg.is_some() && !self.niss;
        if is_guess && state.puzzle.cube_size().is_some() && piece_cycles::may_be_pieces(text) {
            state.notes.push(piece_cycles::DOUBT.to_owned());
        }
        Ok(state)
    }

    /// Stickers, moves or cycles of points.
    fn by_look(&self, text: &str) -> Result<State, Fault> {
        match self.notation {
            None if links::is_link(text) => self.moves(self.assumed().reading(text)?),
            Some(Notation::Stickers) => self.stickers(Typed::new(text)),
            Some(Notation::Moves) => self.moves(self.assumed().reading(text)?),
            Some(Notation::Cycles) => self.cycles(text),
            Some(Notation::Colours) => self.colours(text),
            None if self.held_still => match Guess::of(text, self.assumed()) {
                Guess::Stickers(typed) if typed.is_unlike_moves() => {
                    let error = Error::syntax("these are stickers, not moves");
                    let help = "add --input stickers to draw them, or --input moves to turn";
                    Err(error.at(text, 0..text.len()).help(help).into())
                }
                Guess::Stickers(_) => self.moves(self.assumed().reading(text)?),
                Guess::Moves(moves) => self.moves(moves),
                Guess::Other(error) => Err(error.into()),
            },
            // The identity of textbooks, and not the inner layers of SiGN.
            None if text.trim() == "e" && self.assumed().named_move("e").is_none() => {
                self.cycles(text)
            }
            None => match Guess::of(text, self.assumed()) {
                Guess::Stickers(typed) => self.stickers(typed),
                // `(1)` and `(123)` are not a list number or a count of no moves.
                Guess::Moves(moves)
                    if !moves.alg.is_empty() || !like_cycles(text) || text.contains('/') =>
                {
                    self.moves(moves)
                }
                Guess::Other(error) if !like_cycles(text) => {
                    self.cycles(text).map_err(|fault| match fault.diagnosis {
                        Some(_) => fault,
                        None => error.into(),
                    })
                }
                _ => self.cycles(text),
            },
        }
    }

    /// The state, if `text` names pieces: all of them in Reid's order, or some in cycles.
    fn by_names(&self, text: &str) -> Option<Result<State, Fault>> {
        let (puzzle, notation) = (self.assumed(), self.notation);
        let size = puzzle
            .cube_size()
            .filter(|_| !matches!(notation, Some(Notation::Moves | Notation::Colours)))?;
        if let Some(scan) = reid::read(text) {
            let other = || Error::syntax("this is a 3x3x3 in Reid's order").help("leave out -g");
            let scan = if size == 3 { scan } else { Err(other()) };
            return Some(scan.map_err(Fault::from).and_then(|scan| self.by_pieces(puzzle, scan)));
        }
        let must = notation == Some(Notation::Cycles);
        let may = must || notation.is_none() && !self.niss;
        let perm = may.then(|| piece_cycles::read(text, size, must))??;
        let notes = Vec::from_iter((!must).then(|| piece_cycles::NOTE.to_owned()));
        Some(perm.map_err(Fault::from).and_then(|perm| self.framed(perm, notes)))
    }

    /// The state, if `text` is a bare string of a solvable cube about which nothing need be said.
    /// Batches are made of these, so this allocates nothing.
    fn plain_stickers(&self, text: &str) -> Option<State> {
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
        Some(State { puzzle: puzzle.clone(), perm, held, notation, alg: None, notes: Vec::new() })
    }

    /// The puzzle that so many stickers belong to.
    fn puzzle_for(&self, stickers: usize) -> &Puzzle {
        self.puzzle
            .as_ref()
            .unwrap_or_else(|| if stickers < 36 { Puzzle::pocket() } else { Puzzle::rubik() })
    }

    fn moves(&self, reading: Reading) -> Result<State, Fault> {
        let Reading { mut alg, mut notes, .. } = reading;
        if let Some((normal, inverse)) = self.niss.then(|| alg.split_at_groups()) {
            let premoves = inverse.inverse();
            notes.extend((!premoves.is_empty()).then(|| {
                format!("the bracketed moves were made on the inverse, so a whole solution ends with {premoves}")
            }));
            alg = premoves.then(&normal);
        }
        self.of_alg(alg, notes)
    }

    fn of_alg(&self, alg: Alg, notes: Vec<String>) -> Result<State, Fault> {
        let state = self.framed(alg.perm(), notes)?;
        Ok(State { notation: Notation::Moves, alg: Some(alg), ..state })
    }

    fn colours(&self, text: &str) -> Result<State, Fault> {
        let size = self.assumed().cube_size().ok_or_else(|| {
            let name = self.assumed().name();
            Error::syntax(format!("`{name}` is no cube, so its colours need a target"))
                .help("give the solved colours as --target, to `solve` or `algs`")
        })?;
        let symbols =
            masks::symbols(text, if self.puzzle.is_some() { 6 * size * size } else { 24 });
        let symbols = symbols.or_else(|_| masks::symbols(text, 6 * size * size))?;
        State::from_pattern(self.puzzle_for(symbols.len()), &symbols.into())
    }

    fn cycles(&self, text: &str) -> Result<State, Fault> {
        let reading = read_perm(text, self.zero_based)?;
        self.framed(reading.perm, reading.notes)
    }

    /// The state `held` in the group's frame, checked against the laws if it is a cube.
    fn framed(&self, held: Perm, mut notes: Vec<String>) -> Result<State, Fault> {
        let (mut perm, puzzle) = (held.clone(), self.assumed().clone());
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
        } else if let Some(renamed) = (!self.held_still).then(|| centred(&puzzle, &held)).flatten()
        {
            notes.push(CENTRES_MOVED.to_owned());
            perm = renamed;
        }
        Ok(State { puzzle, perm, held, notation: Notation::Cycles, alg: None, notes })
    }

    fn stickers(&self, typed: Typed) -> Result<State, Fault> {
        let count = typed.colours.len();
        let puzzle = self.puzzle_for(count);
        let size = size_of_cube(puzzle)?;
        if count != 6 * size * size {
            return Err(wrong_length(&typed, size, self.puzzle.is_some()));
        }
        match Shape::of(size) {
            Some(shape) => self.by_pieces(puzzle, Scan::new(typed, shape)?),
            None => {
                let (colours, note) = typed.on_net(size)?;
                by_colours(puzzle, &colours, &typed.symbols, note)
            }
        }
    }

    /// The 2x2x2 or the 3x3x3 that `scan` shows.
    fn by_pieces(&self, puzzle: &Puzzle, mut scan: Scan) -> Result<State, Fault> {
        let Ok(cube) = scan.colouring().solvable() else { return Err(diagnose(scan)) };
        let perm = scan.shape.perm(&cube);
        let held = grip(&scan).map_or_else(|| perm.clone(), |rotation| &rotation * &perm);
        let perm = if self.framed.is_some() { perm } else { held.clone() };
        scan.notes.extend((held != perm).then(|| reframing_note(scan.shape).to_owned()));
        let (puzzle, notation) = (puzzle.clone(), Notation::Stickers);
        Ok(State { puzzle, perm, held, notation, alg: None, notes: scan.notes })
    }
}

/// The most exact row of `text`, if that holds rows of the table that `apply` prints. Its label and
/// all before it are blank, so that an error has its place.
fn printed_row(text: &str) -> Option<(Notation, String)> {
    use Notation::{Cycles, Stickers};
    let rows = [("cycles  ", Cycles), ("stickers  ", Stickers), ("pieces  ", Cycles)];
    text.contains("s  ").then_some(rows)?.into_iter().find_map(|(label, notation)| {
        let start = text.find(label).filter(|&at| at == 0 || text[..at].ends_with('\n'))?;
        let (before, row) = text.split_at(start + label.len());
        let ends = |&(at, _): &(usize, &str)| !row[at + 1..].starts_with(' ');
        let end = row.match_indices('\n').find(ends).map_or(row.len(), |(at, _)| at);
        Some((notation, before.replace(|c| c != '\n', " ") + &row[..end]))
    })
}

/// One of the states of a large cube that show `colours`, which are places in `symbols`.
fn by_colours(
    puzzle: &Puzzle,
    colours: &[u8],
    symbols: &[String],
    note: Option<&str>,
) -> Result<State, Fault> {
    let size = puzzle.cube_size().unwrap_or(0);
    let pattern = colours.iter().map(|&colour| &symbols[usize::from(colour)]).collect();
    let perm = large::showing(puzzle.group(), size, &pattern, &Control::new())?;
    let alike = "like stickers cannot be told apart: this is one state with these colours";
    let notes = note.into_iter().chain([alike]).map(str::to_owned).collect();
    let (puzzle, notation) = (puzzle.clone(), Notation::Stickers);
    Ok(State { puzzle, held: perm.clone(), perm, notation, alg: None, notes })
}

impl State {
    /// The notes, but for the one that the colours are named afresh.
    pub(crate) fn notes_as_held(&self) -> Vec<String> {
        let is_reframing = |note: &&String| [CENTRES_MOVED, CORNER_MOVED].contains(&note.as_str());
        self.notes.iter().filter(|note| !is_reframing(note)).cloned().collect()
    }

    /// The state that `perm` makes of the solved `puzzle`. A cube that no turns can solve is
    /// refused with its diagnosis.
    ///
    /// ```
    /// use cubesift::{ErrorKind, Puzzle, State};
    /// let two_flips = State::from_perm(Puzzle::rubik(), "(8,20)(6,29)".parse()?)?;
    /// assert_eq!(two_flips.cube()?.flips()[..2], [1, 1]);
    /// let fault = State::from_perm(Puzzle::rubik(), "(8,20)".parse()?).unwrap_err();
    /// assert_eq!(fault.error.kind(), ErrorKind::FlippedEdge);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_perm(puzzle: &Puzzle, perm: Perm) -> Result<Self, Fault> {
        StateReader::new(Some(puzzle)).framed(perm, Vec::new())
    }

    /// The state that `alg` makes of the solved `puzzle`.
    pub fn from_alg(puzzle: &Puzzle, alg: Alg) -> Result<Self, Fault> {
        StateReader::new(Some(puzzle)).of_alg(alg, Vec::new())
    }

    /// The 3x3x3 with these pieces.
    pub fn from_cube(cube: &CubieCube) -> Result<Self, Fault> {
        Self::from_perm(Puzzle::rubik(), cube.to_perm())
    }

    /// A state of a cube that shows `pattern`, in any six colours. Its places are the facelets of
    /// the net.
    ///
    /// ```
    /// use cubesift::{Puzzle, State};
    /// let state: State = "R U F".parse()?;
    /// let seen = state.pattern().unwrap();
    /// assert_eq!(State::from_pattern(Puzzle::rubik(), &seen)?.perm, state.perm);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_pattern<Colour: Display>(
        puzzle: &Puzzle,
        pattern: &Pattern<Colour>,
    ) -> Result<Self, Fault> {
        let (size, typed) = (size_of_cube(puzzle)?, Typed::of_pattern(pattern));
        match Shape::of(size) {
            _ if typed.colours.len() != 6 * size * size => Err(wrong_length(&typed, size, true)),
            Some(shape) => {
                let Typed { colours, symbols, .. } = typed;
                let scan = Scan { shape, colours, symbols, notes: Vec::new() };
                StateReader::new(Some(puzzle)).by_pieces(puzzle, scan)
            }
            None => by_colours(puzzle, &typed.colours, &typed.symbols, None),
        }
    }
}

/// Stickers, moves or cycles of the 3x3x3, or 24 stickers of the 2x2x2.
impl FromStr for State {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        StateReader::new(None).read(text)
    }
}

fn size_of_cube(puzzle: &Puzzle) -> Result<usize> {
    puzzle.cube_size().ok_or_else(|| {
        let message = format!("`{}` is no cube, so it has no stickers", puzzle.name());
        Error::syntax(message).help("give moves or cycles")
    })
}

fn reframing_note(shape: &Shape) -> &'static str {
    if shape.size == 2 { CORNER_MOVED } else { CENTRES_MOVED }
}

const CORNER_MOVED: &str =
    "the DBL corner has moved, so the colours are named afresh from it; keep this grip";
const CENTRES_MOVED: &str =
    "the centres have moved, so the colours are named afresh from them; keep this grip";

/// `held` after the rotation that brings the centres home, if they have left it and the puzzle is
/// no cube. Centres are the points that rotations move and generators do not.
fn centred(puzzle: &Puzzle, held: &Perm) -> Option<Perm> {
    let rotations = puzzle.cube_size().is_none().then(|| puzzle.rotations())?.get(1..)?;
    let turned = (!rotations.is_empty()).then(|| puzzle.group().moved_points())?;
    let fixes_centres = |perm: &Perm| perm.support().all(|p| turned.binary_search(&p).is_ok());
    let mut renamed = rotations.iter().map(|rotation| rotation * held);
    (!fixes_centres(held)).then(|| renamed.find(fixes_centres))?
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
