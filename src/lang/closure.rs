//! Functions as values, and calling them.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::function::{Arguments, Builtin, Call, LEVEL_BYTES, Run, Scope};
use super::lexer::Span;
use super::syntax::Definition;
use super::value::{Data, Value};
use crate::diagnostic::{clipped, counted};
use crate::{Error, ErrorKind, Result, limits};

/// Expressions within expressions that fit in the caller's stack, and in each further one.
const FIRST_LEVELS: usize = 200;
const FURTHER_LEVELS: usize = 2000;
const STACK_BYTES: usize = FURTHER_LEVELS * LEVEL_BYTES;
/// An error names calls until it has so many hints.
const HINTS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum Function {
    Builtin(&'static Builtin),
    Closure(Arc<Closure>),
}

/// A user's function. It keeps the scope in which it was made, and looks up variables when it is called.
pub(crate) struct Closure {
    definition: Arc<Definition>,
    pub source: Arc<str>,
    pub scope: Scope,
    pub depth: usize,
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source[self.definition.body.span.clone()])
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(builtin) => f.write_str(builtin.name()),
            Self::Closure(closure) => match &closure.definition.parameters[..] {
                [only] => write!(f, "{only} -> {closure:?}"),
                several => write!(f, "({}) -> {closure:?}", several.iter().format(", ")),
            },
        }
    }
}

impl Run<'_> {
    pub fn local(&self, name: &str) -> Option<&Value> {
        self.scope.iter().rev().find(|(own, _)| **own == *name).map(|(_, value)| value)
    }

    pub fn closure(&self, definition: &Arc<Definition>) -> Result<Value> {
        let depth = 1 + self.scope.iter().map(|(_, value)| value.depth()).max().unwrap_or(0);
        limits::within(depth, limits::NESTING, "functions and lists within each other")?;
        let (definition, source, scope) =
            (definition.clone(), self.source.clone(), self.scope.clone());
        Ok(Function::Closure(Arc::new(Closure { definition, source, scope, depth })).into())
    }

    /// What `function` gives for `arguments`, in the call at `span`.
    pub fn apply(&mut self, function: &Value, arguments: Arguments, span: &Span) -> Result<Value> {
        match (&function.data, &arguments[..]) {
            (Data::Function(Function::Builtin(builtin)), _) => {
                Call::new(self, builtin, arguments).run()
            }
            (Data::Function(Function::Closure(closure)), _) => self.enter(closure, arguments, span),
            (Data::Map(map), [(only, place)]) => {
                map.apply(only, self.control).map_err(|error| self.placed(error, place))
            }
            (Data::Map(_), _) => {
                Err(Error::syntax(format!("a map takes 1 argument, not {}", arguments.len()))
                    .help("a cycle has brackets of its own: h((1,2,3))"))
            }
            (Data::Element(_), _) => Err(Error::syntax("a permutation cannot be called").help(
                "for a product, put a space or `*` before the bracket; the image of point 1 is 1^g",
            )),
            (Data::List(_), _) => {
                Err(Error::syntax("a list cannot be called").help("its first item is at(xs, 1)"))
            }
            _ => Err(Error::syntax(format!("{} cannot be called", function.described()))
                .help("multiply with `*`")),
        }
    }

    fn enter(&mut self, closure: &Closure, arguments: Arguments, span: &Span) -> Result<Value> {
        let Definition { name, parameters, body } = &*closure.definition;
        let title = name.as_deref().unwrap_or("this function");
        if arguments.len() != parameters.len() {
            let wanted = counted(parameters.len(), "argument");
            let error = Error::syntax(format!("{title} takes {wanted}, not {}", arguments.len()));
            let is_cycle = parameters.len() == 1
                && arguments.len() > 1
                && arguments.iter().all(|(value, _)| value.is_number());
            return Err(if is_cycle {
                error.help("a cycle has brackets of its own: f((1,2,3))")
            } else {
                error
            });
        }
        let too_deep = |limit: usize| {
            limits::exceeded(limit, "expressions within calls within each other")
                .help("a function that calls itself needs a case in which it does not")
        };
        if self.levels > limits::RECURSION {
            return Err(too_deep(limits::RECURSION));
        }
        let mut scope = closure.scope.clone();
        scope.extend(parameters.iter().cloned().zip(arguments.into_iter().map(|(value, _)| value)));
        let Self { session, library, control, operands, levels, room, .. } = self;
        let fitting = *room + FIRST_LEVELS;
        let is_cramped = *levels > fitting;
        let room = if is_cramped { *levels + FURTHER_LEVELS } else { *room };
        let mut work = || {
            let mut emit =
                |_: &Value, _| Err(Error::syntax("a function cannot show what a script prints"));
            let mut run = Run::new(session, library, &closure.source, control, &mut emit);
            (run.scope, run.operands) = (std::mem::take(&mut scope), std::mem::take(operands));
            (run.levels, run.room, run.depth) = (*levels, room, limits::SCRIPT_DEPTH);
            let value = run.evaluate(body);
            (scope, *operands) = (run.scope, run.operands);
            value
        };
        // Deep recursion goes on in the stack of a new thread, while this one waits.
        let value = match is_cramped {
            false => work(),
            true => std::thread::scope(|threads| {
                let thread =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(threads, work);
                thread
                    .map_err(|_| too_deep(fitting))?
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }),
        };
        value.map_err(|mut error| {
            if error.kind() == ErrorKind::Interrupted || error.hints().len() >= HINTS {
                return error;
            }
            if !Arc::ptr_eq(self.source, &closure.source) {
                error = error.in_file(
                    format!("the definition of {}", name.as_deref().unwrap_or("a function")),
                    1,
                );
            }
            let call = clipped(&self.source[span.clone()].split_whitespace().format(" "), 60);
            let mut values = scope[closure.scope.len()..]
                .iter()
                .map(|(name, value)| format!("{name} = {}", clipped(value, 40)));
            let with = if parameters.is_empty() {
                String::new()
            } else {
                format!(", with {}", values.join(", "))
            };
            error.help(format!("in the call `{call}`{with}"))
        })
    }
}
