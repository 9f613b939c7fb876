//! A cube and its moves, as the page draws them.

use serde::Serialize;

use super::inquiry::Next;
use crate::cube::paint::{Colour, Motion, Painted, Side};
use crate::cube::{Fault, Repair, describe_pieces};
use crate::puzzle::geometry::Position;
use crate::render::grouped;
use crate::{Alg, Perm, Result};

/// A cube's colours and, once they are all there, its permutation or its fault.
#[derive(Clone, Debug, Serialize)]
pub struct View {
    cube: String,
    size: usize,
    colours: Vec<Option<char>>,
    blanks: usize,
    grip: Option<String>,
    solvable: bool,
    solved: bool,
    element: Option<Element>,
    fault: Option<Problem>,
}

#[derive(Clone, Debug, Serialize)]
struct Element {
    homes: Vec<usize>,
    cycles: Vec<Vec<usize>>,
    order: String,
    sign: i8,
    pieces: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Problem {
    kind: &'static str,
    message: String,
    help: Vec<String>,
    law: Option<&'static str>,
    suspects: Vec<usize>,
    repairs: Vec<Mended>,
    /// The stickers that the message is about.
    named: Vec<usize>,
    inquiry: Option<Next>,
}

#[derive(Clone, Debug, Serialize)]
struct Mended {
    description: String,
    facelets: Vec<usize>,
    cube: String,
}

/// One move, with the cube that it leaves.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Step {
    name: String,
    words: String,
    hint: String,
    axis: Position,
    quarters: i64,
    facelets: Vec<usize>,
    arrows: Vec<(usize, &'static str)>,
    undo: Undo,
    view: View,
}

/// The move that takes a step back.
#[derive(Clone, Debug, Serialize)]
struct Undo {
    name: String,
    words: String,
    hint: String,
    arrows: Vec<(usize, &'static str)>,
}

impl View {
    pub(super) fn new(cube: &Painted) -> Self {
        Self::of(cube, false)
    }

    /// Reading a large cube takes long and gives no element, so one that `is_solvable` is not read.
    fn of(cube: &Painted, is_solvable: bool) -> Self {
        let is_large = cube.size() > 3;
        let read = (cube.blanks() == 0 && !(is_large && is_solvable)).then(|| cube.state());
        let state = read.as_ref().and_then(|read| read.as_ref().ok());
        let solvable = is_solvable || state.is_some();
        Self {
            cube: cube.to_string(),
            size: cube.size(),
            colours: cube.colours().iter().map(|colour| colour.map(Colour::letter)).collect(),
            blanks: cube.blanks(),
            grip: cube.grip(),
            solvable,
            solved: solvable && cube.has_plain_faces(),
            element: state.filter(|_| !is_large).map(|state| Element::new(&state.held, cube)),
            fault: read
                .as_ref()
                .and_then(|read| read.as_ref().err())
                .map(|fault| Problem::new(fault, cube)),
        }
    }

    pub(super) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }
}

impl Element {
    fn new(held: &Perm, cube: &Painted) -> Self {
        let inverse = held.inverse();
        Self {
            homes: (0..cube.colours().len()).map(|place| inverse.image(place)).collect(),
            cycles: held.cycles(),
            order: grouped(held.order()),
            sign: held.sign(),
            pieces: describe_pieces(held, cube.size()).unwrap_or_default(),
        }
    }
}

impl Problem {
    fn new(fault @ Fault { error, diagnosis }: &Fault, cube: &Painted) -> Self {
        let (message, named) = cube.fault_in_words(fault);
        let mended = |repair: &Repair| {
            Some(Mended {
                description: repair.description.clone(),
                facelets: repair.facelets.clone(),
                cube: Painted::mended(repair)?.to_string(),
            })
        };
        let repairs = diagnosis.iter().flat_map(|diagnosis| &diagnosis.repairs);
        // Where any piece could be to blame, those that the likeliest repair changes stand for it.
        let suspects = diagnosis.as_ref().map(|diagnosis| match &diagnosis.repairs[..] {
            [likeliest, ..] if diagnosis.suspects.is_empty() => likeliest.facelets.clone(),
            _ => diagnosis.suspects.clone(),
        });
        Self {
            kind: error.kind().name(),
            message,
            named,
            inquiry: Next::new(cube, fault, &[], false).ok(),
            help: error.hints().to_vec(),
            law: diagnosis.as_ref().map(|diagnosis| diagnosis.law),
            suspects: suspects.unwrap_or_else(|| cube.suspects(fault)),
            repairs: repairs.filter_map(mended).collect(),
        }
    }
}

/// Each of the moves that turns something.
pub(super) fn steps(start: &Painted, alg: &Alg) -> Result<Vec<Step>> {
    let (mut cube, mut steps) = (start.clone(), Vec::new());
    let is_solvable = start.size() > 3 && start.state().is_ok();
    for one in alg.moves() {
        let perm = one.perm();
        cube = cube.after(&perm)?;
        steps.extend(Motion::of(&perm, cube.size()).map(|motion| Step {
            name: one.to_string(),
            words: motion.words(),
            hint: motion.hint(),
            axis: Side::of(motion.face).normal,
            quarters: motion.quarters,
            facelets: motion.facelets().collect(),
            arrows: motion.arrows().collect(),
            undo: Undo {
                name: one.inverse().reduced().to_string(),
                words: motion.reversed().words(),
                hint: motion.reversed().hint(),
                arrows: motion.reversed().arrows().collect(),
            },
            view: View::of(&cube, is_solvable),
        }));
    }
    Ok(steps)
}
