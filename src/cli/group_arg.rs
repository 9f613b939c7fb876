//! A GROUP argument: a built-in name, a file or an expression.

use std::path::Path;

use itertools::Itertools;

use super::context::Context;
use crate::diagnostic::closest;
use crate::puzzle::catalogue;
use crate::{Error, ErrorKind, Progress, Puzzle, Result, lang, limits};

/// The most points in all of a list of generators that is shown.
const LEGEND: usize = 200;

/// The puzzle that `text` names; `rubik` if there is none.
pub fn resolve(text: Option<&str>, context: &Context) -> Result<Puzzle> {
    let text = text.unwrap_or("rubik");
    if let Some(puzzle) = catalogue::find(text.trim())? {
        return Ok(puzzle);
    }
    let is_expression = text.contains(['(', '<']);
    let path = Path::new(text);
    let tell = |puzzle: &Puzzle| {
        puzzle.notes().iter().for_each(|note| context.control.report(Progress::Note(note)));
    };
    if path.exists() || (!is_expression && text.contains(['.', '/', '\\'])) {
        return Puzzle::load(context.outputs.spare(path), context.zero_based).inspect(tell);
    }
    if is_expression {
        // What GAP or sympy print is no expression of the language, but is read like a file.
        let pasted = || Puzzle::parse("group", text, context.zero_based).inspect(tell);
        return match text.contains("Group") || text.contains('=') {
            true => pasted(),
            false => lang::puzzle(text, context.language(), &context.control).or_else(|error| {
                if error.kind() == ErrorKind::Syntax { pasted().or(Err(error)) } else { Err(error) }
            }),
        };
    }
    Err(unknown(text))
}

/// The puzzle that `text` names, for a command that otherwise goes by the state.
pub fn chosen(text: Option<&str>, context: &Context) -> Result<Option<Puzzle>> {
    let Some(text) = text else { return Ok(None) };
    let puzzle = resolve(Some(text), context)?;
    // An expression such as `sym(4)` makes up its generators' names, and words will use them.
    let (group, is_expression) = (puzzle.group(), text.contains(['(', '<']));
    if is_expression && puzzle.layout().is_none() && group.degree() * group.names().len() <= LEGEND
    {
        let named = group.names().iter().zip(group.generators());
        let legend = named.map(|(name, perm)| format!("{name} = {perm}")).join(", ");
        context.control.report(Progress::Note(&format!("the generators are {legend}")));
    }
    Ok(Some(puzzle))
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
