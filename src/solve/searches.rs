//! The searches of the 3x3x3 behind one door, which checks what goes in and what comes out.

use std::sync::LazyLock;
use std::time::Duration;

use super::answer::Answer;
use super::classic::Classic;
use super::found::Found;
use super::optimal::{self, Optimal};
use super::options::{Method, Settings};
use super::two_phase::{self, TwoPhase};
use crate::cube::{CubieCube, Turn};
use crate::puzzle::MoveSet;
use crate::tables::{Cache, Entry};
use crate::{Alg, Control, Error, ErrorKind, Progress, Puzzle, Result, State};

/// A search that keeps its tables. It serves any number of cubes and threads.
pub(crate) enum CubeSearch {
    TwoPhase(Box<TwoPhase>),
    Optimal(Box<Optimal>),
    Classic(Classic),
}

impl CubeSearch {
    /// Makes or loads the tables. The optimal search does so only as it needs them.
    pub fn new(settings: &Settings, control: &Control) -> Result<Self> {
        check_metric(settings)?;
        Ok(match settings.method {
            Method::TwoPhase => Self::TwoPhase(TwoPhase::new(settings, control)?.into()),
            Method::Optimal => Self::Optimal(Optimal::new(settings.metric).into()),
            Method::Ida | Method::Iddfs | Method::Bfs | Method::Dfs => {
                Self::Classic(Classic::new(settings, control)?)
            }
            Method::Minkwitz | Method::Insertion | Method::Reduction | Method::Beginner => {
                let name = settings.method.name();
                return Err(Error::syntax(format!("{name} is no search of the 3x3x3")));
            }
        })
    }

    /// Whether it would be faster after [`build_tables`].
    pub fn lacks_large_tables(&self) -> bool {
        matches!(self, Self::TwoPhase(search) if !search.has_large_tables())
    }

    /// Solves one cube, in no more turns than a `known` solution has. An impossible cube is
    /// refused before any search.
    pub fn solve(
        &self,
        cube: &CubieCube,
        known: Option<Vec<Turn>>,
        settings: &Settings,
        control: &Control,
    ) -> Result<Answer> {
        if let Some((kind, fault)) = cube.fault() {
            return Err(Error::new(kind, fault));
        }
        let start = control.now();
        let (mut found, loading) = match self {
            Self::TwoPhase(search) => (search.solve(cube, settings, control)?, Duration::ZERO),
            Self::Classic(search) => (search.solve(cube, settings, control)?, Duration::ZERO),
            Self::Optimal(search) => search.solve(cube, known.clone(), settings, control)?,
        };
        if let Some(known) = known {
            improve(&mut found, known, settings, control);
        }
        let answer = checked(cube, found, settings)?;
        Ok(Answer { elapsed: control.since(start).saturating_sub(loading), ..answer })
    }
}

/// The moves that `state` was given by, undone, if they can be spelt with the `turns` in this mask.
pub(super) fn undoing(
    state: &State,
    cube: &CubieCube,
    turns: u32,
    control: &Control,
) -> Result<Option<Vec<Turn>>> {
    static FACES: LazyLock<MoveSet> = LazyLock::new(|| MoveSet::generators(Puzzle::rubik()));
    let Some(alg) = &state.alg else { return Ok(None) };
    let word = FACES.respell(&alg.inverse(), state.puzzle.rotations(), control)?;
    let undone = word.and_then(|word| FACES.alg(&word).turns()).map(Turn::simplify);
    let is_allowed = |turn: &Turn| turns >> turn.index() & 1 == 1;
    Ok(undone
        .filter(|undone| cube.after(undone) == CubieCube::SOLVED && undone.iter().all(is_allowed)))
}

fn check_metric(settings: &Settings) -> Result<()> {
    let Settings { method, metric, .. } = *settings;
    match metric.is_by_faces() || method == Method::TwoPhase && two_phase::counts(metric) {
        true => Ok(()),
        false => Err(Error::syntax("the tables of the 3x3x3 count half turns or quarter turns")
            .help("those of two-phase also count axial moves")),
    }
}

/// Puts `known` first if it is shorter than all that was found.
fn improve(found: &mut Found, known: Vec<Turn>, settings: &Settings, control: &Control) {
    let Settings { method, metric, max_length, count, .. } = *settings;
    let (length, own) = (metric.length(&known), metric.length(&found.solutions[0]));
    if length >= own {
        return;
    }
    if method == Method::Dfs {
        // It is there to show how long its solutions are.
        let note = format!("dfs found {own} moves, so the answer is to undo the moves given");
        control.report(Progress::Note(&note));
    }
    let reached = method == Method::TwoPhase && count == 1 && Some(length) <= max_length;
    found.stopped.take_if(|error| reached && error.kind() == ErrorKind::Limit);
    found.solutions.insert(0, known);
    found.solutions.truncate(count);
}

fn checked(cube: &CubieCube, found: Found, settings: &Settings) -> Result<Answer> {
    let Settings { method, metric, max_length, time, count, .. } = *settings;
    let lengths = || found.solutions.iter().map(|turns| metric.length(turns));
    let solves = |turns: &Vec<Turn>| cube.after(turns) == CubieCube::SOLVED;
    let Some(shortest) = lengths().min().filter(|_| found.solutions.iter().all(solves)) else {
        return Err(Error::internal("the search gave no moves that solve the cube"));
    };
    let lower_bound = found.lower_bound.min(shortest);
    let too_short = max_length.filter(|&most| most < lower_bound).map(Found::none_within);
    // Time that was given only for improving the answer is meant to run out.
    let as_asked = method == Method::TwoPhase
        && time.is_some()
        && max_length.is_none()
        && found.solutions.len() == count;
    let stopped = found.stopped.filter(|error| !(as_asked && error.kind() == ErrorKind::Limit));
    let algs = found.solutions.iter().map(|turns| (Alg::of_turns(turns, 3), metric.length(turns)));
    let answer = Answer::new(algs, lower_bound, method, metric);
    Ok(Answer { stopped: too_short.or(stopped), nodes: Some(found.nodes), ..answer })
}

/// Puts the large tables of a method in `cache`, unless they are there and intact.
pub(crate) fn build_tables(cache: &Cache, settings: &Settings, control: &Control) -> Result<Entry> {
    check_metric(settings)?;
    match settings.method {
        Method::TwoPhase => two_phase::build(cache, settings, control),
        Method::Optimal => optimal::build(cache, settings, control),
        other => Err(Error::syntax(format!("{} has no tables to cache", other.name()))),
    }
}
