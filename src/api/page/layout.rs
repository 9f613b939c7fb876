//! All that never changes on a cube.

use itertools::Itertools;
use serde::Serialize;

use crate::cube::Face;
use crate::cube::paint::{Colour, Motion, Painted, Side, cubie_of, facelet_label};
use crate::puzzle::geometry::Position;
use crate::render::Net;
use crate::{Perm, Result};

/// The faces, facelets, colours and turns of one size of cube.
#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    size: usize,
    solved: String,
    faces: [FaceLayout; 6],
    facelets: Vec<Facelet>,
    colours: Vec<Swatch>,
    turns: Vec<TurnButtons>,
}

#[derive(Clone, Debug, Serialize)]
struct FaceLayout {
    letter: Face,
    name: &'static str,
    side: &'static str,
    facelets: Vec<usize>,
    centre: Option<usize>,
    column: usize,
    row: usize,
    normal: Position,
    right: Position,
    down: Position,
    neighbours: [Face; 4],
    rim: [Vec<usize>; 4],
    hold: &'static str,
}

#[derive(Clone, Debug, Serialize)]
struct Facelet {
    label: String,
    cubie: Position,
}

#[derive(Clone, Debug, Serialize)]
struct Swatch {
    letter: char,
    name: &'static str,
    usual: bool,
}

#[derive(Clone, Debug, Serialize)]
struct TurnButtons {
    face: bool,
    forms: [Form; 3],
}

#[derive(Clone, Debug, Serialize)]
struct Form {
    name: String,
    words: Option<String>,
}

impl Layout {
    /// The layout of a cube from the 2x2x2 to the 5x5x5.
    pub fn new(size: usize) -> Result<Self> {
        let solved = Painted::solved(size)?;
        let facelet =
            |point| Facelet { label: facelet_label(point, size), cubie: cubie_of(point, size) };
        let swatch = |c: Colour| Swatch { letter: c.letter(), name: c.name(), usual: c.is_usual() };
        let rank = |name: &str| Face::ALL.iter().position(|face| name.starts_with(face.letter()));
        let buttons = |(name, perm): (&str, &Perm)| {
            let form = |(mark, power)| Form {
                name: format!("{name}{mark}"),
                words: Motion::of(&perm.pow(power), size).map(|motion| motion.words()),
            };
            let forms = [("", 1), ("'", -1), ("2", 2)].map(form);
            TurnButtons { face: rank(name).is_some(), forms }
        };
        let turns = solved.puzzle().moves().filter(|(name, _)| name.len() == 1);
        let turns = turns.sorted_by_key(|(name, _)| rank(name).unwrap_or(usize::MAX));
        Ok(Self {
            size,
            solved: solved.to_string(),
            faces: Side::TOUR.map(|face| FaceLayout::new(face, size)),
            facelets: (0..solved.colours().len()).map(facelet).collect(),
            colours: Colour::all().map(swatch).collect(),
            turns: turns.map(buttons).collect(),
        })
    }
}

impl FaceLayout {
    fn new(face: Face, size: usize) -> Self {
        let (side, (column, row)) = (Side::of(face), Net::place(face));
        Self {
            letter: face,
            name: side.name(),
            side: side.plain_name(),
            facelets: side.facelets(size).collect(),
            centre: side.centre(size),
            column,
            row,
            normal: side.normal,
            right: side.right,
            down: side.down,
            neighbours: side.neighbours(),
            rim: side.rim(size),
            hold: side.hold(),
        }
    }
}
