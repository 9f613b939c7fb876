//! A GROUP argument: a built-in name, a file or an expression.

use super::context::Context;
use crate::puzzle::catalogue;
use crate::{Error, Puzzle, Result};

/// The puzzle that `text` names; `rubik` if there is none.
pub fn resolve(text: Option<&str>, _context: &Context) -> Result<Puzzle> {
    let text = text.unwrap_or("rubik");
    catalogue::find(text)?.ok_or_else(|| Error::syntax(format!("there is no group `{text}`")))
}
