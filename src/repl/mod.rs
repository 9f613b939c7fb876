//! The prompt: line editing and history around an [`Interpreter`].

mod helper;

use std::io::Write;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use crate::lang::{Interpreter, is_incomplete};
use crate::{Error, ErrorKind, Result};
use helper::Helper;

const HISTORY_ENTRIES: usize = 2000;

type Prompt<'a> = Editor<Helper<'a>, DefaultHistory>;

/// Reads entries and gives each to `execute`, until `quit` or Ctrl-D.
pub fn run(
    interpreter: &mut Interpreter,
    colour: bool,
    mut execute: impl FnMut(&mut Interpreter, &str),
) -> Result<()> {
    let (version, puzzle) = (env!("CARGO_PKG_VERSION"), interpreter.puzzle().name());
    say(&format!("cubesift {version}, on {puzzle}. Type tutorial or help; quit or Ctrl-D leaves."));
    let mut prompt = prompt(interpreter, colour).map_err(terminal_error)?;
    // History is a convenience: the session goes on without it.
    let history = history_file();
    if let Some(path) = &history {
        let _ = prompt.load_history(path);
    }
    while let Some(entry) = read_entry(&mut prompt)? {
        if let (Ok(true), Some(path)) = (prompt.add_history_entry(entry.trim_end()), &history) {
            let _ = prompt.append_history(path);
        }
        let Some(Helper { interpreter, .. }) = prompt.helper_mut() else { break };
        execute(interpreter, &entry);
        if interpreter.has_quit() {
            break;
        }
    }
    Ok(())
}

fn prompt(interpreter: &mut Interpreter, colour: bool) -> rustyline::Result<Prompt<'_>> {
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(if colour { ColorMode::Enabled } else { ColorMode::Disabled });
    let mut prompt = Editor::with_config(config.build())?;
    prompt.set_helper(Some(Helper::new(interpreter)));
    Ok(prompt)
}

/// Lines until they are complete, or until an empty one. `None` at the end of the input.
fn read_entry(prompt: &mut Prompt) -> Result<Option<String>> {
    let mut entry = String::new();
    loop {
        match prompt.readline(if entry.is_empty() { "> " } else { "... " }) {
            Ok(line) => {
                entry += &line;
                if line.trim().is_empty() || !is_incomplete(&entry) {
                    return Ok(Some(entry));
                }
                entry.push('\n');
            }
            Err(ReadlineError::Eof) if entry.is_empty() => return Ok(None),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => entry.clear(),
            Err(ReadlineError::Io(cause)) if cause.kind() == std::io::ErrorKind::InvalidData => {
                say("error: that line was not UTF-8");
                entry.clear();
            }
            Err(cause) => return Err(terminal_error(cause)),
        }
    }
}

/// `CUBESIFT_HISTORY`, where empty means none, or else a file in the user's data folder.
fn history_file() -> Option<PathBuf> {
    if let Some(path) = std::env::var_os("CUBESIFT_HISTORY") {
        return (!path.is_empty()).then(|| path.into());
    }
    let folder = etcetera::choose_base_strategy().ok()?.data_dir().join("cubesift");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

fn say(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn terminal_error(cause: ReadlineError) -> Error {
    Error::new(ErrorKind::Io, format!("cannot read from the terminal: {cause}"))
}
