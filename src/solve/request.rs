//! What to solve, and how.

use std::borrow::Cow;
use std::time::Duration;

use super::options::{Method, Model};
use super::reduction::scope::usual_metric;
use crate::cube::masks;
use crate::puzzle::{Mark, Variant};
use crate::tables::Size;
use crate::{Error, Goal, Metric, Notation, Pattern, Puzzle, Result, State};

/// A state to solve, with the choices that `cubesift solve` has as options. Start from
/// [`new`](Self::new) and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Where to start.
    pub state: State,
    /// Where to end, in place of the solved state.
    pub target: Option<State>,
    /// Where a solution may stop. Several goals are reached one after another.
    pub goals: Vec<Goal>,
    /// What one sees at the start, if that is all that is known. `state` then only names the puzzle.
    pub colours: Option<Pattern>,
    /// So many stickers may stay wrong.
    pub wildcards: usize,
    /// Whether turns of U before and after are free.
    pub auf: bool,
    /// Whether a goal may be reached on the inverse of the state instead.
    pub inverse: bool,
    /// The moves to use, as a list such as `R U`; by default the puzzle's generators.
    pub moves: Option<String>,
    /// How to search. By default it is two-phase on the 3x3x3, optimal on the 2x2x2, reduction on a
    /// 4x4x4 to a 7x7x7 in the block metric, and Minkwitz's method or insertion on other puzzles and
    /// with `moves`. With a goal, like colours or a further metric, it is optimal for as long as that
    /// is quick.
    pub method: Option<Method>,
    /// How a classic search stores the cube.
    pub model: Model,
    /// How lengths are counted: in half turns by default, but in blocks on a 4x4x4 to a 7x7x7 that
    /// is given by its stickers or in WCA notation.
    pub metric: Metric,
    /// Where two-phase may stop, and where the other searches give up.
    pub max_length: Option<usize>,
    /// The time to spend. Without a `max_length`, two-phase and Minkwitz's method use all of it,
    /// and reduction most of it.
    pub time: Option<Duration>,
    /// The number of different solutions wanted; 1 by default.
    pub count: usize,
    /// The most that tables may take.
    pub memory: Option<Size>,
    /// Whether this is one of many, which the caller shares out among its own threads. Then larger
    /// tables pay, and each search keeps to one thread.
    pub batch: bool,
    /// The colours of the centres U R F D L B, by which the beginner's method names pieces. By default
    /// the solved cube had white on top and green in front.
    pub face_colours: Option<[&'static str; 6]>,
}

impl Request {
    /// A request for one short solution of `state`.
    pub fn new(state: State) -> Self {
        Self {
            metric: usual_metric(&state),
            state,
            target: None,
            goals: Vec::new(),
            colours: None,
            wildcards: 0,
            auf: false,
            inverse: false,
            moves: None,
            method: None,
            model: Model::default(),
            max_length: None,
            time: None,
            count: 1,
            memory: None,
            batch: false,
            face_colours: None,
        }
    }

    /// A request to solve `puzzle` from the `colours` that it shows, which may repeat. They are
    /// those of [`Puzzle::solved`], or else those of a [`Goal::pattern`] that you add. A sticker
    /// with [`Pattern::ANY`] may end anywhere.
    ///
    /// ```
    /// use cubesift::{Control, Engine, Goal, Puzzle, Request};
    /// let ring = Puzzle::parse("ring", "r = (1 2 3 4)\ns = (1 2)", false)?;
    /// let mut request = Request::from_colours(&ring, vec![0, 1, 0, 1].into());
    /// request.goals = vec![Goal::pattern(vec![0, 0, 1, 1].into())];
    /// assert_eq!(Engine::new().solve(&request, &Control::new())?.best().length, 2);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn from_colours(puzzle: &Puzzle, colours: Pattern) -> Self {
        let (perm, held, alg, notes) = Default::default();
        let state =
            State { puzzle: puzzle.clone(), perm, held, notation: Notation::Stickers, alg, notes };
        Self { colours: Some(colours), metric: Metric::default(), ..Self::new(state) }
    }

    /// A request to go from the colours at the `start` to those of the `target`, but for so many
    /// `wildcards`. Each has any symbol for each point. A `?` is any colour, unless both have
    /// equally many.
    pub fn from_symbols(
        puzzle: &Puzzle,
        start: &[String],
        target: &[String],
        wildcards: usize,
    ) -> Result<Self> {
        let [start, target] = masks::pair(start, target, wildcards)?;
        Ok(Self {
            goals: vec![Goal::pattern(target)],
            wildcards,
            ..Self::from_colours(puzzle, start)
        })
    }

    /// Whether less than the whole puzzle is to be solved.
    pub(super) fn has_partial_goal(&self) -> bool {
        let is_partial = |variant: &Variant| match &variant.mark {
            Mark::Solved => false,
            Mark::Pattern(pattern) => pattern.is_open() || self.colours.is_none(),
            Mark::Subgroup(_) => true,
        };
        self.goals.iter().flat_map(|goal| &goal.variants).any(is_partial)
            || self.colours.as_ref().is_some_and(Pattern::is_open)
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
