//! The puzzle that a text names: a built-in name, a file or an expression.

use std::path::Path;

use crate::diagnostic::closest;
use crate::lang::{self, Options};
use crate::puzzle::catalogue;
use crate::{Control, Error, ErrorKind, Progress, Puzzle, Result, limits};

/// The puzzle that `text` names, as after `-g`. It may be a file only if the `options` allow files.
///
/// ```
/// let puzzle = cubesift::api::puzzle("sym(5)", &Default::default(), &Default::default())?;
/// assert_eq!(puzzle.group().degree(), 5);
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn puzzle(text: &str, options: &Options, control: &Control) -> Result<Puzzle> {
    if let Some(puzzle) = catalogue::find(text.trim())? {
        return Ok(puzzle);
    }
    let is_expression = text.contains(['(', '<']);
    let path = Path::new(text);
    let tell = |puzzle: &Puzzle| {
        puzzle.notes().iter().for_each(|note| control.report(Progress::Note(note)));
    };
    if options.files && (path.exists() || (!is_expression && text.contains(['.', '/', '\\']))) {
        return Puzzle::load(options.outputs.spare(path), options.zero_based).inspect(tell);
    }
    if is_expression {
        // What GAP or sympy print is no expression of the language, but is read like a file.
        let pasted = || Puzzle::parse("group", text, options.zero_based).inspect(tell);
        return match text.contains("Group") || text.contains('=') {
            true => pasted(),
            false => lang::puzzle(text, options.clone(), control).or_else(|error| {
                if error.kind() == ErrorKind::Syntax { pasted().or(Err(error)) } else { Err(error) }
            }),
        };
    }
    Err(unknown(text))
}

fn unknown(text: &str) -> Error {
    let error = Error::syntax(format!("there is no group or file called `{text}`"));
    let names = catalogue::names();
    if let Some(name) = closest(text, names.iter().map(String::as_str)) {
        return error.help(format!("did you mean `{name}`?"));
    }
    let named: Vec<_> = names.into_iter().filter(|name| !name.starts_with("cube")).collect();
    let (named, largest) = (named.join(", "), limits::CUBE_SIZE);
    error
        .help(format!("the built-in groups are {named}, other sizes of the last three, and cube2 to cube{largest}"))
        .help("an expression such as \"sym(8)\" or \"<R, U>\", or a generator file, works too")
}
