//! The language's public face.

use super::builtins::library;
use super::execute::noting_once;
use super::function::Run;
use super::session::{Options, Session};
use super::subgroup::Subgroup;
use super::value::{Data, Value};
use crate::{Control, Error, Puzzle, Result};

/// A session: variables, and the puzzle whose moves have names.
///
/// Notes for the user, such as how a text was read, go to the observer of the [`Control`].
#[derive(Debug)]
pub struct Interpreter(pub(super) Session);

impl Default for Interpreter {
    fn default() -> Self {
        Self::new(Puzzle::rubik().clone(), Options::default())
    }
}

impl Interpreter {
    /// A session with no variables, in which names such as `R` are the moves of `puzzle`.
    pub fn new(puzzle: Puzzle, options: Options) -> Self {
        Self(Session::new(puzzle, options))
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
    pub fn run_marking_last(
        &mut self,
        source: &str,
        control: &Control,
        mut emit: impl FnMut(&Value, bool) -> Result<()>,
    ) -> Result<()> {
        self.0.has_quit = false;
        let control = noting_once(control, self.0.noted.clone());
        let result = Run::new(&mut self.0, library(), &source.into(), &control, &mut emit).all();
        self.0.has_quit &= result.is_ok();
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
        self.0.variables.insert(name.to_owned(), value.into());
    }

    /// Removes a variable, if there is one of this name.
    pub fn unset(&mut self, name: &str) {
        self.0.variables.remove(name);
    }

    /// The value of a variable.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.variables.get(name)
    }

    /// The puzzle in use.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.home
    }

    /// Makes names such as `R` the moves of `puzzle`, as `use` does. The variables stay.
    pub(crate) fn use_puzzle(&mut self, puzzle: &Puzzle) {
        (self.0.home, self.0.whole) = (puzzle.clone(), Subgroup::whole(puzzle));
    }

    /// About the memory that its variables take.
    pub(crate) fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    /// Whether the last run ended at `quit`.
    pub fn has_quit(&self) -> bool {
        self.0.has_quit
    }
}

/// The puzzle that an expression such as `sym(8)` or `<R, U>` stands for. Its generators keep
/// their names, and a subgroup of a puzzle keeps that puzzle's moves and picture.
pub fn puzzle(expression: &str, options: Options, control: &Control) -> Result<Puzzle> {
    let values = Interpreter::new(Puzzle::rubik().clone(), options).eval(expression, control)?;
    let found = match values.last() {
        Some(Value { data: Data::Group(group), .. }) => return Ok(group.puzzle().clone()),
        Some(other) => other.described(),
        None => "no value".to_owned(),
    };
    Err(Error::syntax(format!("expected a group, found {found}"))
        .at(expression, 0..expression.len())
        .help("the group that a and b generate is <a, b>"))
}
