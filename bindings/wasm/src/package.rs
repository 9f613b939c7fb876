//! The calls behind the npm package.

use std::collections::HashMap;

use cubesift::api::{self, ErrorReply, Question};
use cubesift::cube::Fault;
use cubesift::lang::{Interpreter, Options};
use cubesift::rand::{SeedableRng, rngs::ChaCha8Rng};
use cubesift::render::{Net, Styling};
use cubesift::solve::{Scramble, scramble};
use cubesift::{Control, Puzzle, StateReader};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Puzzles that are remembered, so that the engine knows them again and keeps their tables.
const PUZZLES: usize = 16;

/// What the package keeps between calls.
#[wasm_bindgen]
pub struct Library {
    options: Options,
    puzzles: HashMap<String, Puzzle>,
}

/// `{"value": ...}` or `{"error": ...}`.
fn outcome<T: Serialize>(work: impl FnOnce(&Control) -> Result<T, Fault>) -> String {
    match work(&Control::new()) {
        Ok(value) => json!({ "value": value }).to_string(),
        Err(fault) => json!({ "error": ErrorReply::from(&fault) }).to_string(),
    }
}

#[wasm_bindgen]
impl Library {
    /// A library with no tables yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { options: crate::options(0), puzzles: HashMap::new() }
    }

    /// The replies of a `command` with these `options`.
    pub fn ask(
        &mut self,
        command: &str,
        state: &str,
        group: Option<String>,
        options: &str,
    ) -> String {
        outcome(|control| {
            let puzzle = group.map(|group| self.puzzle(group, control)).transpose()?;
            let question = Question::from_json(command.parse()?, options)?;
            question.pose(puzzle, &self.options, control)?.answer(state, control)
        })
    }

    /// The order of a `group`, in digits.
    pub fn order(&mut self, group: String) -> String {
        outcome(|control| Ok(self.puzzle(group, control)?.group().order(control)?.to_string()))
    }

    /// A uniformly random state, as the command `scramble` gives it.
    pub fn scramble(&mut self, group: String, seed: u64) -> String {
        outcome(|control| {
            let (puzzle, mut rng) = (self.puzzle(group, control)?, ChaCha8Rng::seed_from_u64(seed));
            let alg = scramble(&puzzle, Scramble::Uniform, &mut rng, control)?;
            Ok(api::ScrambleReply::new(&puzzle, &alg))
        })
    }

    /// The net of a `state` as SVG, if its puzzle is a cube.
    pub fn draw(&mut self, state: &str, group: Option<String>) -> String {
        outcome(|control| {
            let puzzle = group.map(|group| self.puzzle(group, control)).transpose()?;
            let state = StateReader::new(puzzle.as_ref()).read(state)?;
            Ok(state.puzzle.cube_size().map(|size| Net::new(&state.held, size).to_svg()))
        })
    }

    /// What a `program` shows, value by value.
    pub fn run(&self, program: &str, seed: u64) -> String {
        outcome(|control| {
            let (mut options, mut shown) = (self.options.clone(), Vec::new());
            options.seed = Some(seed);
            Interpreter::new(Puzzle::rubik().clone(), options).run(program, control, |value| {
                let markup = value.markup_in_full(control)?;
                let (text, html) = (markup.to_text(false), markup.to_html(Styling::Inline));
                shown.push(json!({ "text": text.trim_end(), "html": html }));
                Ok(())
            })?;
            Ok(shown)
        })
    }
}

impl Library {
    fn puzzle(&mut self, name: String, control: &Control) -> cubesift::Result<Puzzle> {
        if let Some(known) = self.puzzles.get(&name) {
            return Ok(known.clone());
        }
        let puzzle = api::puzzle(&name, &self.options, control)?;
        if self.puzzles.len() == PUZZLES {
            self.puzzles.clear();
        }
        self.puzzles.insert(name, puzzle.clone());
        Ok(puzzle)
    }
}
