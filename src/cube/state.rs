//! A state as a cube: its pieces, and its stickers.

use super::shape::Shape;
use super::stickers::facelet_name;
use super::{CubieCube, Stickers};
use crate::{Error, ErrorKind, Notation, Perm, Result, State};

impl State {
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
        match (&self.alg, self.notation, self.puzzle.cube_size()) {
            (Some(moves), ..) if moves.is_empty() => "no moves".to_owned(),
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
