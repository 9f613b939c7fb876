//! The ways to solve a cube, each of which gives a plan for the page's player.

use std::sync::OnceLock;
use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::reply::describe;
use super::{Settings, view};
use crate::cube::paint::{Colour, Painted, Side};
use crate::cube::{EDGE_FACELETS, Face, Metric, State, Turn};
use crate::group::factor::{Effort, Factorizer};
use crate::solve::words::WordSolver;
use crate::solve::{self, Options, Solver, cross, pocket};
use crate::tables::Cache;
use crate::{Control, Error, Result};

/// The longest that one solve may take.
pub const TIME_LIMIT: Duration = Duration::from_secs(3600);
/// Spent on shortening a Minkwitz word: too little to notice, and enough to save some turns.
const WORD_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    TwoPhase,
    Optimal,
    Minkwitz,
    Cross,
    /// Minkwitz's plain table, level by level.
    Sifting,
}

/// Moves with one aim.
#[derive(Default)]
struct Stage {
    moves: String,
    title: Option<String>,
    /// The stickers that it brings home, and those that are home for good after it.
    followed: Vec<usize>,
    fixed: Vec<usize>,
}

#[derive(Default)]
struct Plan {
    stages: Vec<Stage>,
    /// Whether no shorter plan has the same aim.
    optimal: bool,
    /// What ended the search before it was done.
    stopped: Option<Error>,
}

impl Plan {
    fn of(moves: String, optimal: bool) -> Self {
        Self { stages: vec![Stage { moves, ..Stage::default() }], optimal, stopped: None }
    }
}

/// The solvers, each made when it is first needed and then kept for its tables.
pub struct Solvers {
    settings: Settings,
    two_phase: OnceLock<Solver>,
    optimal: OnceLock<Solver>,
    /// For the 2x2x2 and the 3x3x3.
    words: [OnceLock<WordSolver>; 2],
    sifters: [OnceLock<Factorizer>; 2],
}

/// Two jobs may both make the value. That is better than one waiting, deaf to its Cancel button.
fn obtain<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}

impl Solvers {
    pub fn new(settings: Settings) -> Self {
        let (two_phase, optimal, words, sifters) = Default::default();
        Self { settings, two_phase, optimal, words, sifters }
    }

    /// The plan for `cube`. `colour` chooses the cross, which is otherwise on the down face.
    pub fn solve(
        &self,
        cube: &Painted,
        method: Method,
        colour: Option<Colour>,
        control: &Control,
    ) -> Result<Value> {
        let (start, size) = (cube.afresh(), cube.size());
        let state = start.state()?;
        let plan = match method {
            Method::TwoPhase | Method::Optimal if size == 2 => {
                Plan::of(Turn::text(&pocket::solve(&state.perm, Metric::Half)?), true)
            }
            Method::TwoPhase => self.search(&state, solve::Method::TwoPhase, control)?,
            Method::Optimal => self.search(&state, solve::Method::Optimal, control)?,
            Method::Minkwitz => self.word(&state, size, control)?,
            Method::Sifting => self.sift(&state, size, control)?,
            Method::Cross => shortest_cross(&start, &state, colour)?,
        };
        let (mut cube, mut steps, mut stages) = (start.clone(), Vec::new(), Vec::new());
        for Stage { moves, title, followed, fixed } in plan.stages {
            let moves = cube.puzzle().read_moves(&moves)?;
            steps.extend(view::steps(&cube, &moves)?);
            cube = cube.after(moves.perm())?;
            let end = steps.len();
            stages.push(json!({"title": title, "end": end, "followed": followed, "fixed": fixed}));
        }
        Ok(json!({
            "start": view::view(&start),
            "steps": steps,
            "stages": stages,
            "optimal": plan.optimal,
            "stopped": plan.stopped.as_ref().map(describe),
        }))
    }

    fn search(&self, state: &State, method: solve::Method, control: &Control) -> Result<Plan> {
        let Settings { threads, time, .. } = self.settings;
        let (cell, time) = match method {
            solve::Method::Optimal => (&self.optimal, None),
            _ => (&self.two_phase, time),
        };
        let cache = Some(Cache::user());
        let options =
            Options { method, time, threads, build_threads: threads, cache, ..Options::default() };
        let answer =
            obtain(cell, || Solver::new(options, control))?.solve(&state.cube()?, control)?;
        let best = &answer.solutions[0];
        Ok(Plan { stopped: answer.stopped, ..Plan::of(best.to_string(), best.optimal) })
    }

    fn word(&self, state: &State, size: usize, control: &Control) -> Result<Plan> {
        let new = || WordSolver::new(state.puzzle, None, Metric::Half, Effort::Quick);
        let time = self.settings.time.unwrap_or(WORD_TIME);
        let word = obtain(&self.words[size - 2], new)?.solve(state, time, control)?;
        Ok(Plan::of(word.to_string(), word.optimal))
    }

    fn sift(&self, state: &State, size: usize, control: &Control) -> Result<Plan> {
        let group = state.puzzle.group();
        let sifter = self.sifters[size - 2].get_or_init(|| Factorizer::new(group, Effort::Quick));
        let mut fixed = Face::ALL.iter().filter_map(|&f| Side::of(f).centre(size)).collect_vec();
        let stages = (1..).zip(sifter.sifting(&state.perm, control)?.steps).map(|(level, step)| {
            fixed.extend(&step.settled);
            let (point, image, places) = (step.point + 1, step.image + 1, step.orbit);
            let place = match point == image {
                true => "is already home".to_owned(),
                false => format!("starts at {image}, one of {places} places"),
            };
            Stage {
                moves: step.word.text(group.names()).replace("2'", "2"),
                title: Some(format!("Level {level}: sticker {point} {place}")),
                followed: vec![step.point],
                fixed: fixed.clone(),
            }
        });
        Ok(Plan { stages: stages.collect(), ..Plan::default() })
    }
}

fn shortest_cross(cube: &Painted, state: &State, colour: Option<Colour>) -> Result<Plan> {
    if cube.size() != 3 {
        return Err(Error::syntax("the 2x2x2 has no edges, and so no cross"));
    }
    let face = colour.map_or(Ok(Face::D), |colour| {
        let missing = || Error::syntax(format!("no centre is {}", colour.name()));
        cube.face_with(colour).ok_or_else(missing)
    })?;
    let mut plan = Plan::of(Turn::text(&cross::shortest(&state.cube()?, face)?[0]), true);
    let on_face = |edge: &[usize; 2]| Side::of(face).facelets(3).any(|point| edge.contains(&point));
    plan.stages[0].followed = EDGE_FACELETS.into_iter().filter(on_face).flatten().collect_vec();
    Ok(plan)
}
