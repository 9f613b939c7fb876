//! A GROUP argument: a built-in name, a file or an expression.

use itertools::Itertools;

use super::context::Context;
use crate::{Progress, Puzzle, Result, api};

/// The most points in all of a list of generators that is shown.
const LEGEND: usize = 200;

/// The puzzle that `text` names; `rubik` if there is none.
pub fn resolve(text: Option<&str>, context: &Context) -> Result<Puzzle> {
    api::puzzle(text.unwrap_or("rubik"), &context.language(), &context.control)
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
