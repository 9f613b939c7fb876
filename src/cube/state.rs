//! A state that has been read, and how it was written.

use super::shape::Shape;
use super::stickers::facelet_name;
use super::{CubieCube, Stickers, Turn};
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

    /// The moves, simplified, if the state was written as a few turns of a 3x3x3's faces.
    pub(crate) fn face_turns(&self) -> Option<Vec<Turn>> {
        const FEW: u64 = 40;
        let turn = |(_, step): (String, Perm)| {
            let cube = CubieCube::from_perm(&step)?;
            Turn::all().find(|&turn| CubieCube::of_turn(turn) == cube)
        };
        let steps = self.moves.as_ref().filter(|moves| moves.count() <= FEW)?.steps().ok()?;
        steps.map(turn).collect::<Option<Vec<_>>>().map(Turn::simplify)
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
