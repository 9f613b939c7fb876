//! The calls behind the functions of `cubesift.commands`, and the command itself.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use cubesift::api::{self, Command, Posed};
use cubesift::cube::Fault;
use cubesift::solve::Scramble;
use cubesift::{Control, Notation, Request, StateReader};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::Value;

use crate::calls::{OPTIONS, STACK_BYTES, cores, exception, long, receive, rng, threaded};
use crate::puzzle::{Alg, Puzzle};

/// Replies that may wait for the caller before the search pauses.
const AHEAD: usize = 1024;

/// A command with its options, which answers in the JSON of the command line.
#[pyclass(module = "cubesift._core", frozen)]
pub struct Question(Arc<Posed>);

fn json(replies: Vec<Value>) -> String {
    Value::from(replies).to_string()
}

#[pymethods]
impl Question {
    #[new]
    fn new(
        py: Python<'_>,
        command: &str,
        options: &str,
        puzzle: Option<&Puzzle>,
    ) -> PyResult<Self> {
        let posed = long(py, |control| {
            let question = api::Question::from_json(command.parse::<Command>()?, options)?;
            question.pose(puzzle.map(|puzzle| puzzle.puzzle.clone()), &OPTIONS, control)
        })?;
        Ok(Self(Arc::new(posed)))
    }

    /// The replies for one state.
    fn answer(&self, py: Python<'_>, state: &str) -> PyResult<String> {
        let answer = |control: &Control| self.0.answer(state, control);
        match self.0.command() {
            Command::Check | Command::Cross => long(py, answer).map(json),
            _ => threaded(py, answer).map(json),
        }
    }

    /// For each state its replies or its exception, found on all cores.
    fn answer_all<'py>(
        &self,
        py: Python<'py>,
        states: Vec<String>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let outcomes = threaded(py, |control| self.0.answer_all(&states, cores(), control))?;
        let object = |outcome: Result<Vec<Value>, Fault>| match outcome {
            Ok(replies) => Ok(json(replies).into_pyobject(py)?.into_any()),
            Err(fault) => Ok(exception(fault).into_value(py).into_bound(py).into_any()),
        };
        outcomes.into_iter().map(object).collect()
    }

    /// The replies for one state, each as soon as it is found.
    fn stream(&self, state: String) -> PyResult<Replies> {
        self.0.validate(&state).map_err(exception)?;
        let (posed, control) = (self.0.clone(), Control::new());
        let ((sender, replies), own) = (mpsc::sync_channel(AHEAD), control.clone());
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let ended = posed.stream(&state, &own, |reply| match sender.send(Ok(reply)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            let _ = ended.map_err(|fault| sender.send(Err(fault)));
        })?;
        Ok(Replies { replies: Mutex::new(replies), control })
    }
}

/// The replies of a search that runs for as long as this is kept.
#[pyclass(module = "cubesift._core", frozen)]
pub struct Replies {
    replies: Mutex<mpsc::Receiver<Result<Value, Fault>>>,
    control: Control,
}

#[pymethods]
impl Replies {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let next =
            py.detach(|| receive(&mut self.replies.lock().unwrap_or_else(PoisonError::into_inner)));
        let next = next.inspect_err(|_| self.control.cancel())?;
        next.map(|reply| reply.map(|reply| reply.to_string()).map_err(exception)).transpose()
    }
}

impl Drop for Replies {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// At most `max_length` moves from one sticker string to another, or to the solved cube.
#[pyfunction]
pub fn two_phase(
    py: Python<'_>,
    cube: &str,
    target: Option<&str>,
    max_length: usize,
) -> PyResult<String> {
    let answer = long(py, |control| {
        let reader =
            StateReader::new(Some(cubesift::Puzzle::rubik())).notation(Some(Notation::Stickers));
        let mut request = Request::new(reader.read(cube)?);
        request.target = target.map(|target| reader.read(target)).transpose()?;
        (request.max_length, request.batch) = (Some(max_length), true);
        Ok::<_, Fault>(OPTIONS.engine.solve(&request, control)?)
    })?;
    match answer.best() {
        best if best.length <= max_length => Ok(best.alg.to_string()),
        _ => Err(PyValueError::new_err(format!(
            "no solution of at most {max_length} moves was found"
        ))),
    }
}

/// Moves that make a uniformly random state of a puzzle, or `length` random moves.
///
/// >>> len(scramble("pocket")) <= 11, scramble(seed=1) == scramble(seed=1)
/// (True, True)
#[pyfunction]
#[pyo3(signature = (group = None, *, length = None, seed = None))]
pub fn scramble(
    py: Python<'_>,
    group: Option<&Bound<'_, PyAny>>,
    length: Option<usize>,
    seed: Option<u64>,
) -> PyResult<Alg> {
    let (puzzle, kind) = (Puzzle::given(group)?, length.map_or(Scramble::Uniform, Scramble::Moves));
    let alg = long(py, |control| {
        cubesift::solve::scramble(&puzzle.puzzle, kind, &mut rng(seed), control)
    })?;
    Ok(Alg { alg, puzzle })
}

/// The vector instructions that this processor gets, such as `AVX2`.
#[pyfunction]
pub fn vector_path() -> &'static str {
    cubesift::vector_path()
}

/// Runs the command with these `arguments`, and gives its exit status. `program` would start it again.
#[pyfunction]
pub fn main(py: Python<'_>, program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cubesift::cli::run(Some(program), arguments))
}
