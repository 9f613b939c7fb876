//! What may lie between the tokens of permutations: spaces, comments and prompts.

use nom::Input as _;

use super::syntax::{Input, after, comment, skip};

/// What follows spaces, comments, quotation marks, continuation prompts and LaTeX's spacing.
pub fn blank(mut input: Input<'_>, lines: bool) -> Input<'_> {
    const LATEX: [&str; 11] =
        ["\\,", "\\;", "\\:", "\\!", "\\ ", "\\quad", "\\qquad", "\\left", "\\right", "\\(", "\\)"];
    loop {
        let next = match input.as_bytes().first() {
            Some(b' ' | b'\t' | b'\x0c' | b'"' | b'$' | b'~') => Some(input.take_from(1)),
            Some(b'\n') if lines => after("\n> ", input).or(after("\n", input)),
            Some(b'#' | b'/') => comment(input).ok().map(|(rest, _)| rest),
            Some(b'\\') => LATEX.iter().find_map(|command| after(command, input)),
            _ => None,
        };
        let Some(next) = next else { return input };
        input = next;
    }
}

/// What follows a prompt of GAP, Python, Sage or Mathematica.
pub fn prompt(input: Input<'_>) -> Input<'_> {
    let numbered = |start| {
        let rest = skip(after(start, input)?, |c| c.is_ascii_digit());
        ["]:=", "]=", "]:"].iter().find_map(|end| after(end, rest))
    };
    let plain = ["gap>", ">>>", "sage:", "> "].iter().find_map(|prompt| after(prompt, input));
    blank(plain.or_else(|| numbered("In[")).or_else(|| numbered("Out[")).unwrap_or(input), false)
}
