//! The ways to solve a cube, each of which gives a plan for the page's player.

use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::view::{Step, View, steps};
use crate::api::error::ErrorReply;
use crate::cube::paint::{Colour, Painted, Side};
use crate::cube::{EDGE_FACELETS, Face};
use crate::group::Effort;
use crate::render::grouped;
use crate::solve::{self, cross};
use crate::{Alg, Control, Engine, Error, Request, Result, State};

/// Asks how to solve a `cube` by a `method`. A cross has a `colour`, or else is on the down face.
/// The `moves` that made the cube may be given, and then no solution is longer than undoing them.
#[derive(Clone, Debug, Deserialize)]
pub struct SolveRequest {
    cube: String,
    method: Method,
    colour: Option<String>,
    moves: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Method {
    TwoPhase,
    Optimal,
    Minkwitz,
    Cross,
    Beginner,
    Reduction,
    /// Minkwitz's plain table, level by level.
    Sifting,
}

/// Moves to follow one by one, in stages.
#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    start: View,
    steps: Vec<Step>,
    stages: Vec<Stage>,
    /// Whether no shorter plan has the same aim.
    optimal: bool,
    /// What ended the search before it was done.
    stopped: Option<ErrorReply>,
}

/// Moves with one aim.
#[derive(Clone, Debug, Default, Serialize)]
struct Stage {
    #[serde(skip)]
    alg: Alg,
    title: Option<String>,
    /// The number of steps in the plan up to its end.
    end: usize,
    /// The stickers that it brings home, and those that are home for good after it.
    followed: Vec<usize>,
    fixed: Vec<usize>,
    lesson: Option<Lesson>,
}

/// What a beginner is told of one step.
#[derive(Clone, Debug, Serialize)]
struct Lesson {
    /// The stage of the course, with the subgroup that it ends in and the order of that.
    stage: String,
    goal: String,
    subgroup: &'static str,
    states_left: String,
    setup: Alg,
    look: String,
    algorithm: Alg,
    /// The algorithm, move by move.
    written: Alg,
}

impl SolveRequest {
    /// The plan. Two-phase and Minkwitz's method spend `time` on shortening it.
    pub fn answer(
        self,
        engine: &Engine,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<Plan> {
        let colour = self.colour.as_deref().map(str::parse).transpose()?;
        let start = self.cube.parse::<Painted>()?.afresh();
        let state = start.state()?;
        let (method, time) = match self.method {
            Method::TwoPhase => (solve::Method::TwoPhase, time),
            Method::Optimal => (solve::Method::Optimal, None),
            Method::Minkwitz => (solve::Method::Minkwitz, time),
            Method::Reduction => (solve::Method::Reduction, time),
            Method::Beginner => {
                return Plan::new(&start, lessons(&start, state, engine, control)?, false);
            }
            Method::Sifting => return Plan::new(&start, sift(&state, engine, control)?, false),
            Method::Cross => return Plan::new(&start, vec![cross(&start, &state, colour)?], true),
        };
        let state = self.moves.map_or(Ok(state.clone()), |moves| made_by(&state, &moves))?;
        let request = Request { method: Some(method), time, ..Request::new(state) };
        let answer = engine.solve(&request, control)?;
        let stage = Stage { alg: answer.best().alg.clone(), ..Stage::default() };
        let stopped = answer.stopped.as_ref().map(ErrorReply::with_text);
        Ok(Plan { stopped, ..Plan::new(&start, vec![stage], answer.best().optimal)? })
    }
}

/// `state`, as the `moves` that make it.
fn made_by(state: &State, moves: &str) -> Result<State> {
    let made = State::from_alg(&state.puzzle, state.puzzle.read_alg(moves)?)?;
    match made.perm == state.perm {
        true => Ok(made),
        false => Err(Error::syntax("these moves do not make this cube")),
    }
}

impl Plan {
    fn new(start: &Painted, mut stages: Vec<Stage>, optimal: bool) -> Result<Self> {
        let (mut cube, mut all) = (start.clone(), Vec::new());
        for stage in &mut stages {
            all.extend(steps(&cube, &stage.alg)?);
            (cube, stage.end) = (cube.after(&stage.alg.perm())?, all.len());
        }
        Ok(Self { start: View::new(start), steps: all, stages, optimal, stopped: None })
    }
}

/// A stage for each step of the beginner's method.
fn lessons(cube: &Painted, state: State, engine: &Engine, control: &Control) -> Result<Vec<Stage>> {
    let face_colours =
        Face::ALL.iter().filter_map(|&face| Some(cube.centre(face)?.name())).collect_array();
    let request =
        Request { method: Some(solve::Method::Beginner), face_colours, ..Request::new(state) };
    let mut stages = Vec::new();
    for (number, stage) in (1..).zip(&engine.solve(&request, control)?.best().stages) {
        let Some(solve::Lesson { goal, subgroup, states_left, steps }) = stage.lesson.clone()
        else {
            continue;
        };
        for solve::Step { piece, stickers, setup, look, algorithm, written, .. } in steps {
            let alg = setup.moves().map(|one| one.reduced()).chain(written.moves()).collect();
            let (stage, states_left) =
                (format!("{number}. {}", stage.title), grouped(&states_left));
            let lesson = Some(Lesson {
                stage,
                goal: goal.clone(),
                subgroup,
                states_left,
                setup,
                look,
                algorithm,
                written,
            });
            stages.push(Stage {
                alg,
                title: Some(piece),
                followed: stickers,
                lesson,
                ..Stage::default()
            });
        }
    }
    Ok(stages)
}

fn sift(state: &State, engine: &Engine, control: &Control) -> Result<Vec<Stage>> {
    let (puzzle, size) = (&state.puzzle, state.puzzle.cube_size().unwrap_or(0));
    let sifting =
        engine.factorizer(puzzle.group(), Effort::Quick)?.sifting(&state.perm, control)?;
    let mut fixed = Face::ALL.iter().filter_map(|&face| Side::of(face).centre(size)).collect_vec();
    let stages = (1..).zip(sifting.steps).map(|(level, step)| {
        fixed.extend(&step.settled);
        let (point, image, places) = (step.point + 1, step.image + 1, step.orbit);
        let place = match point == image {
            true => "is already home".to_owned(),
            false => format!("starts at {image}, one of {places} places"),
        };
        Stage {
            alg: puzzle.alg(&step.word).moves().map(|one| one.reduced()).collect(),
            title: Some(format!("Level {level}: sticker {point} {place}")),
            end: 0,
            followed: vec![step.point],
            fixed: fixed.clone(),
            lesson: None,
        }
    });
    Ok(stages.collect())
}

fn cross(cube: &Painted, state: &State, colour: Option<Colour>) -> Result<Stage> {
    if cube.size() != 3 {
        return Err(Error::syntax("a cross is found only on the 3x3x3"));
    }
    let face = colour.map_or(Ok(Face::D), |colour| {
        let missing = || Error::syntax(format!("no centre is {}", colour.name()));
        cube.face_with(colour).ok_or_else(missing)
    })?;
    let on_face = |edge: &[usize; 2]| Side::of(face).facelets(3).any(|point| edge.contains(&point));
    Ok(Stage {
        alg: Alg::of_turns(&cross::shortest(&state.cube()?, face)?[0], 3),
        followed: EDGE_FACELETS.into_iter().filter(on_face).flatten().collect(),
        ..Stage::default()
    })
}
