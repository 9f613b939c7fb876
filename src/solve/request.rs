//! What to solve, and how.

use std::borrow::Cow;
use std::time::Duration;

use super::options::{Method, Model};
use crate::tables::Size;
use crate::{Error, Metric, Result, State};

/// A state to solve, with the choices that `cubesift solve` has as options. Start from
/// [`new`](Self::new) and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Where to start.
    pub state: State,
    /// Where to end, in place of the solved state.
    pub target: Option<State>,
    /// The moves to use, as a list such as `R U`; by default the puzzle's generators.
    pub moves: Option<String>,
    /// How to search. By default it is two-phase on the 3x3x3, optimal on the 2x2x2, and
    /// Minkwitz's method on other puzzles and with `moves`.
    pub method: Option<Method>,
    /// How a classic search stores the cube.
    pub model: Model,
    /// How lengths are counted.
    pub metric: Metric,
    /// Where two-phase may stop, and where the other searches give up.
    pub max_length: Option<usize>,
    /// The time to spend. Without a `max_length`, two-phase and Minkwitz's method use all of it.
    pub time: Option<Duration>,
    /// The number of different solutions wanted; 1 by default.
    pub count: usize,
    /// The most that tables may take.
    pub memory: Option<Size>,
    /// Whether this is one of many, which the caller shares out among its own threads. Then larger
    /// tables pay, and each search keeps to one thread.
    pub batch: bool,
}

impl Request {
    /// A request for one short solution of `state`.
    pub fn new(state: State) -> Self {
        Self {
            state,
            target: None,
            moves: None,
            method: None,
            model: Model::default(),
            metric: Metric::default(),
            max_length: None,
            time: None,
            count: 1,
            memory: None,
            batch: false,
        }
    }

    /// The state whose solutions lead from the start to the target.
    pub(super) fn relative(&self) -> Result<Cow<'_, State>> {
        let (state, Some(target)) = (&self.state, &self.target) else {
            return Ok(Cow::Borrowed(&self.state));
        };
        if state.puzzle.group().generators() != target.puzzle.group().generators() {
            let (own, other) = (state.puzzle.name(), target.puzzle.name());
            return Err(Error::syntax(format!("the state is of {own}, but the target of {other}")));
        }
        let algs = target.alg.as_ref().zip(state.alg.as_ref());
        Ok(Cow::Owned(State {
            perm: &target.perm.inverse() * &state.perm,
            held: &target.held.inverse() * &state.held,
            alg: algs.map(|(target, state)| target.inverse().then(state)),
            ..state.clone()
        }))
    }
}
