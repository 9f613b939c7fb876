//! The replies of `solve`, `algs` and `cases`.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::error::ErrorReply;
use crate::render::cases::Row;
use crate::solve::{Commutator, Lesson, Method, Step};
use crate::{Alg, Answer, Error, ErrorKind, Listing, Solution, Stage};

/// One solution of a list.
#[derive(Clone, Debug, Serialize)]
pub struct AlgReply {
    moves: String,
    #[serde(serialize_with = "letters")]
    letters: Alg,
    length: usize,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    auf: Option<[Alg; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    premoves: Option<Alg>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageReply>,
}

#[derive(Clone, Debug, Serialize)]
struct StageReply {
    title: String,
    moves: Alg,
    length: usize,
    inverse: bool,
    #[serde(flatten)]
    lesson: Option<LessonReply>,
}

#[derive(Clone, Debug, Serialize)]
struct LessonReply {
    subgroup: &'static str,
    states_left: String,
    steps: Vec<StepReply>,
}

#[derive(Clone, Debug, Serialize)]
struct StepReply {
    piece: String,
    setup: Alg,
    look: String,
    algorithm: Alg,
    moves: Alg,
}

impl From<Lesson> for LessonReply {
    fn from(Lesson { subgroup, states_left, steps, .. }: Lesson) -> Self {
        let step = |Step { piece, setup, look, algorithm, alg, .. }| StepReply {
            piece,
            setup,
            look,
            algorithm,
            moves: alg,
        };
        Self {
            subgroup,
            states_left: states_left.to_string(),
            steps: steps.into_iter().map(step).collect(),
        }
    }
}

/// One solution, with all that is known of it.
#[derive(Clone, Debug, Serialize)]
pub struct SolveReply {
    #[serde(flatten)]
    solution: AlgReply,
    lower_bound: usize,
    method: Method,
    seconds: f64,
    #[serde(flatten)]
    stopped: Option<Stopped>,
}

/// What ended the search short of what was asked.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stopped {
    Limit(String),
    Interrupted(String),
}

/// The end of a list that a limit or an interruption has cut short.
#[derive(Clone, Debug, Serialize)]
pub struct CutShortReply {
    error: ErrorReply,
    complete_to: Option<usize>,
}

/// One commutator that solves a three-cycle.
#[derive(Clone, Debug, Serialize)]
pub struct CommutatorReply {
    commutator: Alg,
    moves: Alg,
    #[serde(serialize_with = "letters")]
    letters: Alg,
    length: usize,
    reason: String,
}

/// One case of a step.
#[derive(Clone, Debug, Serialize)]
pub struct CaseReply {
    case: usize,
    state: String,
    #[serde(flatten)]
    best: Option<AlgReply>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    others: Vec<AlgReply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorReply>,
}

fn letters<S: Serializer>(alg: &Alg, serializer: S) -> Result<S::Ok, S::Error> {
    let mut sequence = serializer.serialize_seq(None)?;
    for one in alg.moves() {
        one.letters().try_for_each(|letter| sequence.serialize_element(&letter))?;
    }
    sequence.end()
}

impl From<&Solution> for AlgReply {
    fn from(Solution { alg, length, optimal, stages, auf, .. }: &Solution) -> Self {
        let stage = |Stage { title, alg, length, is_inverse, lesson }| StageReply {
            title,
            moves: alg,
            length,
            inverse: is_inverse,
            lesson: lesson.map(LessonReply::from),
        };
        let (letters, on_inverse) = match stages.iter().any(|stage| stage.is_inverse) {
            true => alg.split_at_groups(),
            false => (alg.clone(), Alg::default()),
        };
        Self {
            moves: alg.to_string(),
            letters,
            premoves: (!on_inverse.is_empty()).then(|| on_inverse.inverse()),
            length: *length,
            optimal: *optimal,
            auf: auf.iter().any(|turn| !turn.is_empty()).then(|| auf.clone()),
            stages: stages.iter().cloned().map(stage).collect(),
        }
    }
}

impl SolveReply {
    /// One reply for each solution.
    pub fn all(answer: &Answer) -> Vec<Self> {
        let stopped = answer.stopped.as_ref().map(|error| match error.kind() {
            ErrorKind::Interrupted => Stopped::Interrupted(error.to_string()),
            _ => Stopped::Limit(error.to_string()),
        });
        let reply = |solution: &Solution| Self {
            solution: solution.into(),
            lower_bound: answer.lower_bound,
            method: answer.method,
            seconds: answer.elapsed.as_secs_f64(),
            stopped: stopped.clone(),
        };
        answer.solutions.iter().map(reply).collect()
    }
}

impl CutShortReply {
    /// The reply for a `listing` that `error` has ended.
    pub fn new(error: &Error, listing: &Listing) -> Self {
        Self { error: error.into(), complete_to: listing.complete_to }
    }
}

impl From<&Commutator> for CommutatorReply {
    fn from(commutator: &Commutator) -> Self {
        let Commutator { alg, moves, length, reason } = commutator.clone();
        Self { commutator: alg, letters: moves.clone(), moves, length, reason }
    }
}

impl From<&Row> for CaseReply {
    fn from(row: &Row) -> Self {
        let mut algs = row.solutions.iter().flatten().map(AlgReply::from);
        let error = row.solutions.as_ref().err().map(ErrorReply::from);
        Self {
            case: row.number,
            state: row.text(),
            best: algs.next(),
            others: algs.collect(),
            error,
        }
    }
}
