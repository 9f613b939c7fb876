//! The requests that are answered at once: to show, paint, turn or scramble a cube.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::view::{Step, View, steps};
use crate::cube::paint::{Colour, Painted};
use crate::solve::{Scramble, scramble};
use crate::{Alg, Control, Result, StateReader};

/// The most moves that are described one by one. Of more, only the result is given.
const STEPS: u64 = 500;
/// The same on an impossible cube, where each step is diagnosed.
const FAULTY_STEPS: u64 = 10;

/// The length of the scramble of a large cube, over its size.
const MOVES_PER_LAYER: usize = 15;

/// Asks what a `cube` is.
#[derive(Clone, Debug, Deserialize)]
pub struct ViewRequest {
    cube: String,
}

impl ViewRequest {
    /// The cube.
    pub fn answer(self) -> Result<View> {
        Ok(View::new(&self.cube.parse()?))
    }
}

/// Gives some `facelets` of a `cube` a `colour`, or none.
#[derive(Clone, Debug, Deserialize)]
pub struct PaintRequest {
    cube: String,
    facelets: Vec<usize>,
    colour: Option<String>,
}

impl PaintRequest {
    /// The cube afterwards.
    pub fn answer(self) -> Result<View> {
        let mut cube: Painted = self.cube.parse()?;
        let colour: Option<Colour> = self.colour.as_deref().map(str::parse).transpose()?;
        self.facelets.into_iter().try_for_each(|facelet| cube.paint(facelet, colour))?;
        Ok(View::new(&cube))
    }
}

/// Replaces a `cube` by the stickers in a `text`, or applies its moves or cycles.
#[derive(Clone, Debug, Deserialize)]
pub struct ApplyRequest {
    cube: String,
    text: String,
}

/// What a text was read as, and the cube that it leaves.
#[derive(Clone, Debug, Serialize)]
pub struct Applied {
    #[serde(flatten)]
    read: Read,
    notes: Vec<String>,
    view: View,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "read", rename_all = "lowercase")]
enum Read {
    Stickers,
    Cycles,
    Moves { moves: Alg, steps: Option<Vec<Step>> },
}

impl ApplyRequest {
    /// The cube afterwards.
    pub fn answer(self) -> Result<Applied> {
        let cube: Painted = self.cube.parse()?;
        if let Some((typed, notes)) = Painted::typed(&self.text).transpose()? {
            return Ok(Applied { read: Read::Stickers, notes, view: View::new(&typed) });
        }
        let state = StateReader::new(Some(cube.puzzle())).read(&self.text)?;
        let after = cube.after(&state.held)?;
        if state.alg.is_none() {
            cube.check_whole_pieces(&state.held, &Control::new())?;
        }
        let view = View::new(&after);
        let most = if view.has_fault() { FAULTY_STEPS } else { STEPS };
        let read = match state.alg.clone() {
            None => Read::Cycles,
            Some(moves) => {
                let steps = (moves.len() <= most).then(|| steps(&cube, &moves)).transpose()?;
                Read::Moves { moves, steps }
            }
        };
        Ok(Applied { read, notes: state.notes_as_held(), view })
    }
}

/// Asks for a random cube of a `size`: up to the 3x3x3 a uniformly random one, and beyond that random moves.
#[derive(Clone, Debug, Deserialize)]
pub struct ScrambleRequest {
    size: usize,
}

/// A scramble, and the cube that it leaves.
#[derive(Clone, Debug, Serialize)]
pub struct Scrambled {
    moves: Alg,
    view: View,
}

impl ScrambleRequest {
    /// The scramble that these random numbers give.
    pub fn answer(self, rng: &mut impl Rng, control: &Control) -> Result<Scrambled> {
        let solved = Painted::solved(self.size)?;
        let kind = if self.size > 3 {
            Scramble::Moves(MOVES_PER_LAYER * self.size)
        } else {
            Scramble::Uniform
        };
        let moves = scramble(solved.puzzle(), kind, rng, control)?;
        Ok(Scrambled { view: View::new(&solved.after(&moves.perm())?), moves })
    }
}
