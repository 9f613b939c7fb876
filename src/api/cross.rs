//! The shortest crosses of a scramble, as `cubesift cross` lists them.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::cube::shape::RUBIK;
use crate::cube::{CubieCube, Face, Turn, places_of_colours};
use crate::render::cross::{self as render, Crosses};
use crate::render::{Line, Markup, Style};
use crate::solve::cross::{self, Grip};
use crate::{Control, Error, Result, State};

const ASSUMED: &str = "assuming that the cube was scrambled with white on top and green in front";

/// Which crosses to find. The default is the one on D.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The face of the cross, as the scramble leaves the cube.
    pub face: Option<Face>,
    /// In place of a face: [colours](Face::colour), which are compared if there are several.
    pub colours: Vec<Face>,
    /// Whether a first corner-edge pair is solved too.
    pub xcross: bool,
    /// Whether the solutions that are one move longer are listed too.
    pub longer: bool,
    /// Whether the solutions are kept back, as a hint for practice.
    pub lengths_only: bool,
}

/// Reads `all`, or the names or initials of colours with commas between them. Each is given as the
/// face that has it when white is on top and green in front.
pub(crate) fn colours(text: &str) -> Result<Vec<Face>> {
    /// As cubers list them.
    const ORDER: [Face; 6] = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L];
    let colours = |word: &str| match Face::with_colour(word.trim()) {
        Some(face) => Ok(vec![face]),
        None if word.trim().eq_ignore_ascii_case("all") => Ok(ORDER.to_vec()),
        None => Err(Error::syntax(format!(
            "the colours are {}, or all",
            ORDER.map(Face::colour).join(", ")
        ))),
    };
    let faces: Vec<Face> = text.split(',').map(colours).flatten_ok().try_collect()?;
    Ok(faces.into_iter().unique().collect())
}

/// The crosses of one cube.
#[derive(Debug)]
pub struct Answer {
    all: Vec<Crosses>,
    lengths_only: bool,
    /// Whether the colours' places had to be assumed.
    assumes: bool,
    elapsed: Duration,
}

/// Finds the crosses of `state`. If it was read from stickers, their `text` may name the colours.
pub fn cross(state: &State, text: &str, request: &Request, control: &Control) -> Result<Answer> {
    let (cube, by_colour) = (state.cube()?, !request.colours.is_empty());
    let named = (by_colour && state.alg.is_none()).then(|| places_of_colours(text)).flatten();
    let places = named.unwrap_or_else(|| RUBIK.face_images(&state.held));
    cross::prepare(request.xcross);
    let start = control.now();
    let solve = |face, colour| crosses(&cube, face, colour, request, control);
    let all = match by_colour {
        true => {
            request.colours.iter().map(|&c| solve(places[c as usize], Some(c))).try_collect()?
        }
        false => vec![solve(request.face.unwrap_or(Face::D), None)?],
    };
    let (lengths_only, assumes) = (request.lengths_only, by_colour && named.is_none());
    Ok(Answer { all, lengths_only, assumes, elapsed: control.since(start) })
}

fn crosses(
    cube: &CubieCube,
    face: Face,
    colour: Option<Face>,
    &Request { xcross, longer, .. }: &Request,
    control: &Control,
) -> Result<Crosses> {
    let shortest = match xcross {
        true => cross::shortest_xcross(cube, face, control)?,
        false => cross::shortest(cube, face)?,
    };
    let longer = longer.then(|| match xcross {
        true => cross::xcrosses_of_length(cube, face, shortest[0].len() + 1, control),
        false => cross::one_longer(cube, face),
    });
    Ok(Crosses { cube: *cube, face, colour, xcross, shortest, longer: longer.transpose()? })
}

impl Answer {
    /// What had to be assumed.
    pub fn note(&self) -> Option<&'static str> {
        self.assumes.then_some(ASSUMED)
    }

    /// For people: a page, which ends with the [`note`](Self::note).
    pub fn markup(&self) -> Markup {
        let mut markup = render::page(&self.all, self.lengths_only);
        if let Some(note) = self.note() {
            markup.line("").line(Line::styled(Style::Dim, note));
        }
        markup
    }

    /// For people, on one line.
    pub fn line(&self) -> Markup {
        render::line(&self.all, self.lengths_only).into()
    }

    /// For programs.
    pub fn reply(&self) -> Reply {
        let each = || self.all.iter().map(|crosses| self.one(crosses)).collect();
        Reply {
            easiest: self.one(render::easiest(&self.all)),
            colors: (self.all.len() > 1).then(each),
            assumes: self.assumes.then_some("white on top, green in front"),
            seconds: self.elapsed.as_secs_f64(),
        }
    }

    fn one(&self, crosses: &Crosses) -> OneCross {
        let grip = Grip::with_down(crosses.face);
        let describe = |found: &[Vec<Turn>]| {
            let list = |wanted: bool, text: &dyn Fn(&[Turn]) -> String| {
                (wanted && !self.lengths_only).then(|| found.iter().map(|t| text(t)).collect())
            };
            Solutions {
                count: found.len(),
                solutions: list(true, &Turn::text),
                held: list(crosses.colour.is_some(), &|turns| grip.text(turns)),
                pairs: list(crosses.xcross, &|turns| crosses.pairs(turns)),
            }
        };
        OneCross {
            shortest: describe(&crosses.shortest),
            length: crosses.length(),
            face: crosses.face,
            color: crosses.colour.map(Face::colour),
            longer: crosses.longer.as_deref().map(describe),
        }
    }
}

/// The easiest cross, and each of the colours that were compared.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    #[serde(flatten)]
    easiest: OneCross,
    #[serde(skip_serializing_if = "Option::is_none")]
    colors: Option<Vec<OneCross>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assumes: Option<&'static str>,
    seconds: f64,
}

#[derive(Clone, Debug, Serialize)]
struct OneCross {
    #[serde(flatten)]
    shortest: Solutions,
    length: usize,
    face: Face,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    longer: Option<Solutions>,
}

#[derive(Clone, Debug, Serialize)]
struct Solutions {
    count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    held: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Vec<String>>,
}
