//! The language of the REPL, `eval` and `run`.
//!
//! A text goes through `lexer` and `parser` to `evaluate`. One table, in `builtins`, gives the
//! functions their calls, their help, their completion and their reference page.
//!
//! ```
//! use cubesift::lang::Interpreter;
//! let mut interpreter = Interpreter::default();
//! let values = interpreter.eval("a = R U R' U'; order(a)", &cubesift::Control::new())?;
//! assert_eq!(values[0].to_string(), "6");
//! # Ok::<(), cubesift::Error>(())
//! ```

mod assist;
mod builtins;
mod display;
mod element;
mod evaluate;
mod integers;
mod lexer;
mod manual;
mod names;
mod operators;
mod parser;
mod subgroup;
mod syntax;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

pub(crate) use assist::highlight;
#[cfg(feature = "jupyter")]
pub(crate) use assist::parses;
pub use assist::{Completions, is_incomplete};
pub use builtins::{Builtin, Topic, topics};
pub use value::Value;

use crate::{Control, Error, Puzzle, Result};
use subgroup::Subgroup;

/// The settings of an [`Interpreter`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Lets programs read and write files. Off by default, for programs that are not trusted.
    pub files: bool,
    /// Makes `random` repeat.
    pub seed: Option<u64>,
    /// The time that `factor` and `solve` may spend on a shorter answer. Without it they repeat.
    pub time: Option<Duration>,
    /// Makes `perm` and `load` read points as counted from 0.
    pub zero_based: bool,
}

/// A session: variables, and the puzzle whose moves have names.
///
/// Notes for the user, such as how a text was read, go to the observer of the [`Control`].
#[derive(Debug)]
pub struct Interpreter {
    options: Options,
    variables: BTreeMap<String, Value>,
    /// The puzzle in use, and its group.
    home: Arc<Puzzle>,
    whole: Subgroup,
    /// The puzzles named so far, kept for their chains and tables.
    puzzles: Vec<Subgroup>,
    /// The puzzles read from files, whose generators can be named too.
    loaded: Vec<Arc<Puzzle>>,
    /// The statements that succeeded, for `save`.
    history: Vec<String>,
    /// The number of steps of the tutorial that have been shown.
    lesson: usize,
    has_quit: bool,
    has_noted_clash: bool,
    rng: ChaCha8Rng,
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new(Puzzle::rubik().clone(), Options::default())
    }
}

impl Interpreter {
    /// A session with no variables, in which names such as `R` are the moves of `puzzle`.
    pub fn new(puzzle: Puzzle, options: Options) -> Self {
        let home = Arc::new(puzzle);
        let whole = Subgroup::whole(&home);
        Self {
            rng: ChaCha8Rng::seed_from_u64(options.seed.unwrap_or_else(rand::random)),
            options,
            variables: BTreeMap::new(),
            puzzles: vec![whole.clone()],
            home,
            whole,
            loaded: Vec::new(),
            history: Vec::new(),
            lesson: 0,
            has_quit: false,
            has_noted_clash: false,
        }
    }

    /// Runs the statements of `source` up to the first that fails. `emit` is given the value of
    /// each that is no assignment, as soon as it is known.
    pub fn run(
        &mut self,
        source: &str,
        control: &Control,
        mut emit: impl FnMut(&Value) -> Result<()>,
    ) -> Result<()> {
        self.run_marking_last(source, control, |value, _| emit(value))
    }

    /// As [`run`](Self::run), and `emit` is also told whether no statement follows.
    pub(crate) fn run_marking_last(
        &mut self,
        source: &str,
        control: &Control,
        mut emit: impl FnMut(&Value, bool) -> Result<()>,
    ) -> Result<()> {
        self.has_quit = false;
        let result =
            evaluate::Run { session: self, source, control, emit: &mut emit, depth: 0 }.all();
        self.has_quit &= result.is_ok();
        result
    }

    /// As [`run`](Self::run), with the values collected.
    pub fn eval(&mut self, source: &str, control: &Control) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        self.run(source, control, |value| {
            values.push(value.clone());
            Ok(())
        })?;
        Ok(values)
    }

    /// Sets a variable.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.variables.insert(name.to_owned(), value.into());
    }

    /// Removes a variable, if there is one of this name.
    pub(crate) fn unset(&mut self, name: &str) {
        self.variables.remove(name);
    }

    /// The value of a variable.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.variables.get(name)
    }

    /// The puzzle in use.
    pub fn puzzle(&self) -> &Puzzle {
        &self.home
    }

    /// Whether the last run ended at `quit`.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// The puzzle that an expression such as `sym(8)` or `<R, U>` stands for. Its generators keep
/// their names, and a subgroup of a puzzle keeps that puzzle's moves and picture.
pub(crate) fn puzzle(expression: &str, options: Options, control: &Control) -> Result<Puzzle> {
    let values = Interpreter::new(Puzzle::rubik().clone(), options).eval(expression, control)?;
    let found = match values.last() {
        Some(Value { data: value::Data::Group(group), .. }) => return Ok(group.puzzle()),
        Some(other) => other.described(),
        None => "no value".to_owned(),
    };
    Err(Error::syntax(format!("expected a group, found {found}"))
        .at(expression, 0..expression.len())
        .help("the group that a and b generate is <a, b>"))
}
