//! The REPL's language, with the cube shown as the variable `cube`.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::reply::describe;
use super::{Settings, view};
use crate::cube::paint::Painted;
use crate::lang::{self, Interpreter};
use crate::render::Styling;
use crate::{Control, Error, Result};

/// The longest that one program may run.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Sessions that are kept. The one that was used longest ago gives way.
const SESSIONS: usize = 16;
/// Bytes that one program may print.
const OUTPUT_BYTES: usize = 2 << 20;
const VARIABLE: &str = "cube";

/// The name that a page chose, and the size of its cube.
type Key = (String, usize);

pub struct Consoles {
    options: lang::Options,
    /// A session is taken out while it runs.
    idle: Mutex<VecDeque<(Key, Interpreter)>>,
}

impl Consoles {
    pub fn new(Settings { seed, time, .. }: Settings) -> Self {
        let options = lang::Options { files: false, seed, time, zero_based: false };
        Self { options, idle: Mutex::default() }
    }

    /// What `program` printed, the error that ended it, and the cube if it assigned a new one.
    pub fn run(&self, session: String, cube: &Painted, program: &str, control: &Control) -> Value {
        let key = (session, cube.size());
        let mut interpreter = self
            .take(&key)
            .unwrap_or_else(|| Interpreter::new(cube.puzzle().clone(), self.options.clone()));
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
        let changed = after.map(|value| assigned(cube, value)).transpose();
        self.put(key, interpreter);
        json!({
            "html": html,
            "failure": ran.as_ref().err().or(changed.as_ref().err()).map(describe),
            "view": changed.ok().flatten().as_ref().map(view::view),
        })
    }

    fn take(&self, key: &Key) -> Option<Interpreter> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let place = idle.iter().position(|(known, _)| known == key)?;
        idle.remove(place).map(|(_, interpreter)| interpreter)
    }

    fn put(&self, key: Key, interpreter: Interpreter) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push_front((key, interpreter));
        idle.truncate(SESSIONS);
    }
}

fn mentions_variable(error: &Error) -> bool {
    error.place().is_some_and(|place| place.source[place.span.clone()] == *VARIABLE)
}

/// The cube that shows the variable's new value, in the colours of `cube` if they make a scheme.
fn assigned(cube: &Painted, value: &lang::Value) -> Result<Painted> {
    let perm = value.as_perm().ok_or_else(|| {
        Error::syntax("`cube` is the cube shown, so it can only be a permutation or a word")
    })?;
    cube.showing(perm).or_else(|_| Painted::solved(cube.size())?.after(perm))
}
