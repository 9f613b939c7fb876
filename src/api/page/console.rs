//! The REPL's language, with the cube shown as the variable `cube`.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::api::error::ErrorReply;
use crate::cube::paint::Painted;
use crate::lang::{self, Interpreter};
use crate::render::Styling;
use crate::tables::Size;
use crate::{Control, Error, Result};

/// Sessions that are kept. The one that was used longest ago gives way.
const SESSIONS: usize = 16;
/// The most that the variables of one session may take, and those of all that are kept.
const SESSION_MEMORY: Size = Size(128 << 20);
const MEMORY: Size = Size(512 << 20);
/// Bytes that one program may print.
const OUTPUT_BYTES: usize = 2 << 20;
const VARIABLE: &str = "cube";

/// A console that is not running.
#[derive(Debug)]
struct Session {
    /// The page chose it.
    name: String,
    interpreter: Interpreter,
    /// Of the cube that was shown last.
    size: usize,
    bytes: u64,
}

/// Runs a `program` beside a `cube`, with the variables of a `session`.
#[derive(Clone, Debug, Deserialize)]
pub struct ConsoleRequest {
    cube: String,
    program: String,
    #[serde(default)]
    session: String,
}

/// What a program printed, the error that ended it, and the cube if it assigned a new one.
#[derive(Clone, Debug, Serialize)]
pub struct Printed {
    html: String,
    failure: Option<ErrorReply>,
    view: Option<View>,
}

/// The sessions of the pages that are open.
#[derive(Debug)]
pub struct Consoles {
    options: lang::Options,
    /// A session is taken out while it runs.
    idle: Mutex<VecDeque<Session>>,
}

impl Consoles {
    /// Sessions with these options, except that they can reach no files and have little memory.
    pub fn new(options: lang::Options) -> Self {
        Self {
            options: lang::Options { files: false, memory: Some(SESSION_MEMORY), ..options },
            idle: Mutex::default(),
        }
    }

    /// Runs the program.
    pub fn run(&self, request: ConsoleRequest, control: &Control) -> Result<Printed> {
        let ConsoleRequest { cube, ref program, session } = request;
        let cube: &Painted = &cube.parse()?;
        let mut interpreter = match self.take(&session) {
            Some(Session { mut interpreter, size, .. }) => {
                if size != cube.size() {
                    interpreter.use_puzzle(cube.puzzle());
                }
                interpreter
            }
            None => Interpreter::new(cube.puzzle().clone(), self.options.clone()),
        };
        let before = cube.state().ok().map(|state| state.held);
        match &before {
            Some(held) => interpreter.set(VARIABLE, held.clone()),
            None => interpreter.unset(VARIABLE),
        }
        let mut html = String::new();
        let ran = interpreter.run(program, control, |value| {
            let shown = value.markup(control)?.to_html(Styling::Classes);
            if html.len() + shown.len() > OUTPUT_BYTES {
                return Err(Error::limit("this is more output than the page can show"));
            }
            html += &shown;
            Ok(())
        });
        let ran = ran.map_err(|error| match before.is_none() && mentions_variable(&error) {
            true => error.help("`cube` has a value only while the cube shown can be solved"),
            false => error,
        });
        let is_new = |value: &&lang::Value| before.is_none() || value.as_perm() != before.as_ref();
        let after = interpreter.get(VARIABLE).filter(is_new);
        let changed = after.map(|value| assigned(cube, value, control)).transpose();
        self.put(Session {
            name: session,
            size: cube.size(),
            bytes: interpreter.bytes(),
            interpreter,
        });
        Ok(Printed {
            html,
            failure: ran.as_ref().err().or(changed.as_ref().err()).map(ErrorReply::with_text),
            view: changed.ok().flatten().as_ref().map(View::new),
        })
    }

    fn take(&self, name: &str) -> Option<Session> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let place = idle.iter().position(|session| session.name == name)?;
        idle.remove(place)
    }

    fn put(&self, session: Session) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push_front(session);
        idle.truncate(SESSIONS);
        let mut total = 0;
        idle.retain(|&Session { bytes, .. }| {
            let fits = total + bytes <= MEMORY.0;
            total += if fits { bytes } else { 0 };
            fits
        });
    }
}

fn mentions_variable(error: &Error) -> bool {
    error.place().is_some_and(|place| place.source[place.span.clone()] == *VARIABLE)
}

/// The cube that shows the variable's new value, in the colours of `cube` if they make a scheme.
fn assigned(cube: &Painted, value: &lang::Value, control: &Control) -> Result<Painted> {
    let perm = value.as_perm().ok_or_else(|| {
        Error::syntax("`cube` is the cube shown, so it can only be a permutation or a word")
    })?;
    let shown = cube.showing(perm).or_else(|_| Painted::solved(cube.size())?.after(perm))?;
    cube.check_whole_pieces(perm, control).map(|()| shown)
}
