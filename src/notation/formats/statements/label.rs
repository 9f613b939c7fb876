//! The name with which a statement starts.

use crate::notation::cycles::PermReader;
use crate::notation::spacing::blank;
use crate::notation::syntax::{Input, after, identifier, skip};

/// A statement, split at its `=`.
pub struct Labelled<'a> {
    pub name: Option<&'a str>,
    /// The names of a group's generators: Magma's `G<a, b> :=`, or Sage's `G.<a, b> =`.
    pub letters: Vec<&'a str>,
    /// What stands between the name and the value. A spreadsheet's separator serves as well as `=`.
    pub sign: &'a str,
    pub value: Input<'a>,
}

impl<'a> Labelled<'a> {
    pub fn bare(value: Input<'a>) -> Self {
        Self { name: None, letters: Vec::new(), sign: "", value }
    }

    pub fn of(input: Input<'a>, reader: &PermReader) -> Self {
        let Ok((rest, name)) = identifier(input) else { return Self::bare(input) };
        let (rest, letters) = letters(rest).unwrap_or((rest, Vec::new()));
        let sign = blank(rest, false);
        let value = match [":=", "=", ":"].iter().find_map(|mark| after(mark, sign)) {
            Some(value) => {
                let below = blank(value, true);
                let is_below = below.starts_with(['(', '[', 'G'])
                    || ["Permutation", "sub<"].iter().any(|start| below.starts_with(start));
                if is_below { below } else { blank(value, false) }
            }
            None => {
                let value = blank(skip(sign, |c| ",;|".contains(c)), false);
                let is_call = after("(", rest).is_some_and(|inside| identifier(inside).is_ok());
                if !value.starts_with(['(', '[']) || is_call || reader.is_known(name) {
                    return Self::bare(input);
                }
                value
            }
        };
        Self {
            name: Some(name),
            letters,
            sign: &rest.fragment()[..rest.len() - value.len()],
            value,
        }
    }
}

fn letters(input: Input<'_>) -> Option<(Input<'_>, Vec<&str>)> {
    let inside = after("<", blank(after(".", input).unwrap_or(input), false))?;
    let end = skip(inside, |c| c.is_alphanumeric() || "_, ".contains(c));
    let names: Vec<_> =
        inside.fragment()[..inside.len() - end.len()].split(',').map(str::trim).collect();
    let are_names = names
        .iter()
        .all(|name| identifier(Input::new(name)).is_ok_and(|(rest, _)| rest.is_empty()));
    Some((after(">", end)?, names)).filter(|_| are_names)
}
