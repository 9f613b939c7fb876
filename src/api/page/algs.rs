//! The algorithms for a painted case, in which a sticker with no colour does not matter.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::api::{AlgReply, ErrorReply};
use crate::cube::Face;
use crate::cube::paint::{Colour, Painted};
use crate::tables::Size;
use crate::{Control, Engine, Error, ErrorKind, Pattern, Request, Result};

/// Algorithms that are listed, and the time and the memory for finding them.
const LISTED: usize = 12;
const TIME: Duration = Duration::from_secs(20);
const MEMORY: Size = Size(256 << 20);

/// Asks for the shortest ways to bring each painted sticker of a `cube` to its face, perhaps by
/// some `moves` only, and with turns of U for free if `auf` is set.
#[derive(Clone, Debug, Deserialize)]
pub struct AlgsRequest {
    cube: String,
    moves: Option<String>,
    #[serde(default)]
    auf: bool,
}

/// The algorithms, shortest first, and what ended the search before it had enough.
#[derive(Clone, Debug, Serialize)]
pub struct Algs {
    algs: Vec<AlgReply>,
    stopped: Option<ErrorReply>,
}

impl AlgsRequest {
    /// The list.
    pub fn answer(self, engine: &Engine, control: &Control) -> Result<Algs> {
        let cube = self.cube.parse::<Painted>()?.afresh();
        let request = match cube.blanks() {
            0 => Request::new(cube.state()?),
            _ => Request::from_colours(cube.puzzle(), pattern(&cube)?),
        };
        let moves = self.moves.filter(|moves| !moves.trim().is_empty());
        let metric = if moves.is_some() { Default::default() } else { request.metric };
        let request = Request {
            moves,
            metric,
            auf: self.auf,
            max_length: Some(usize::MAX),
            memory: Some(MEMORY),
            ..request
        };
        let mut algs = Vec::new();
        let listing = engine.algs(&request, &control.with_time_limit(TIME), |solution| {
            algs.push(AlgReply::from(&solution));
            if algs.len() < LISTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(Algs { algs, stopped: listing.stopped.as_ref().map(ErrorReply::with_text) })
    }
}

/// For each sticker the face that it belongs on: that of its centre, or else its usual one.
fn pattern(cube: &Painted) -> Result<Pattern> {
    let scheme = Face::NET.map(|face| cube.centre(face).unwrap_or(Colour::usual(face)));
    if !scheme.iter().all_unique() {
        return Err(Error::new(ErrorKind::Centres, "give the six centres six different colours"));
    }
    let counts = cube.colours().iter().flatten().counts();
    let face = |colour: &Option<Colour>| {
        let Some(colour) = colour else { return Ok(Pattern::ANY) };
        let refusal =
            |why| Err(Error::new(ErrorKind::ColourCount, format!("`{}` {why}", colour.name())));
        match scheme.iter().position(|known| known == colour) {
            None => refusal("is the colour of no face"),
            Some(_) if counts[colour] > cube.size() * cube.size() => {
                refusal("is on more stickers than a face has")
            }
            Some(face) => Ok(face as u32),
        }
    };
    cube.colours().iter().map(face).collect()
}
