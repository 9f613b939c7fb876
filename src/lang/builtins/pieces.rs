//! The corners and edges of the 2x2x2 and the 3x3x3.

use itertools::Itertools;

use super::cubes::cube_of;
use crate::cube::CubieCube;
use crate::cube::shape::Shape;
use crate::lang::function::{Builtin, Call};
use crate::lang::value::Value;
use crate::render::{Align, Line, Markup, Style, Table};
use crate::{Error, Puzzle, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "corners()",
        summary: "The stickers of each corner, clockwise from the one on U or D.",
        example: "action(U, corners())",
        gives: "(1,2,3,4)",
        run: |c| places(c, 3),
    },
    Builtin {
        signature: "edges()",
        summary: "The stickers of each edge, first the one on U or D, or else on F or B.",
        example: "sign(action(R, edges()))",
        gives: "-1",
        run: |c| places(c, 2),
    },
    Builtin {
        signature: "twists(g)",
        summary: "For each place in corners(), the thirds of a turn by which the piece there is \
                  twisted clockwise.",
        example: "twists(R)",
        gives: "list(2, 0, 0, 1, 1, 0, 0, 2)",
        run: |c| Value::list(cube(c)?.1.twists.map(usize::from)),
    },
    Builtin {
        signature: "flips(g)",
        summary: "For each place in edges(), 1 if the piece there is flipped, and else 0.",
        example: "sum(flips(F))",
        gives: "4",
        run: |c| {
            let (shape, cube) = cube(c)?;
            Value::list(cube.flips.map(usize::from).into_iter().take(shape.edges.len()))
        },
    },
];

fn shape_of(puzzle: &Puzzle) -> Result<&'static Shape> {
    let shape = puzzle.cube_size().and_then(Shape::of);
    shape.ok_or_else(|| Error::syntax("only the pieces of the 2x2x2 and the 3x3x3 are known"))
}

fn cube(call: &Call) -> Result<(&'static Shape, CubieCube)> {
    let shape = shape_of(&cube_of(call)?.0)?;
    let broken = || call.blame(0, Error::syntax("this takes a piece apart, or moves a centre"));
    Ok((shape, shape.cube(&call.element(0)?.perm).ok_or_else(broken)?))
}

/// The pieces that have this many stickers.
fn places(call: &Call, stickers: usize) -> Result<Value> {
    let shape = shape_of(&call.run.session.home)?;
    let pieces =
        shape.pieces().filter(|piece| piece.len() == stickers).map(Vec::from).collect_vec();
    let mut table =
        Table::new([("", Align::Right), ("place", Align::Left), ("stickers", Align::Left)]);
    for (number, piece) in (1..).zip(&pieces) {
        let points = Line::styled(Style::Code, piece.iter().map(|point| point + 1).join(", "));
        table.rows.push(vec![
            Line::styled(Style::Dim, number),
            shape.name_from(piece[0]).into(),
            points,
        ]);
    }
    let mut markup = Markup::default();
    markup.table(table);
    Ok(Value::sets(pieces)?.shown_as(markup))
}
