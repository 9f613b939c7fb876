//! What may lie between the tokens of permutations: spaces, comments and prompts.

use nom::Input as _;

use super::syntax::{Input, after, comment, skip};

/// What follows spaces, comments, quotation marks, continuation prompts and LaTeX's spacing.
pub fn blank(mut input: Input<'_>, lines: bool) -> Input<'_> {
    const LATEX: [&str; 11] =
        ["\\,", "\\;", "\\:", "\\!", "\\ ", "\\quad", "\\qquad", "\\left", "\\right", "\\(", "\\)"];
    loop {
        let next = match input.as_bytes().first() {
            Some(b' ' | b'\t' | b'\x0c' | b'"' | b'$') => Some(input.take_from(1)),
            // Before a name, it may be Python's inverse.
            Some(b'~') if !input[1..].starts_with(char::is_alphabetic) => Some(input.take_from(1)),
            Some(b'\n') if lines => Some(continuation(input.take_from(1))),
            Some(b'#' | b'/') => comment(input).ok().map(|(rest, _)| rest),
            Some(b'\\') => LATEX.iter().find_map(|command| after(command, input)),
            _ => None,
        };
        let Some(next) = next else { return input };
        input = next;
    }
}

/// What follows the prompt with which GAP, Magma, Sage or Python asks for the rest of a statement.
fn continuation(line: Input<'_>) -> Input<'_> {
    let start = skip(line, |c| c == ' ' || c == '\t');
    let followed = |prompt, is_content: fn(char) -> bool| {
        after(prompt, start).filter(|rest| rest.trim_start_matches(' ').starts_with(is_content))
    };
    // The same signs may close Magma's bracket, or stand for points that are left out.
    followed("> ", |c| c != ';' && c != '\n')
        .or_else(|| followed("... ", |c| !c.is_ascii_digit() && c != ','))
        .or_else(|| ["....:", "...:"].iter().find_map(|prompt| after(prompt, start)))
        .unwrap_or(start)
}

/// What follows a prompt of GAP, Python, Sage or Mathematica.
pub fn prompt(input: Input<'_>) -> Input<'_> {
    let numbered = |start| {
        let rest = skip(after(start, input)?, |c| c.is_ascii_digit());
        ["]:=", "]=", "]:"].iter().find_map(|end| after(end, rest))
    };
    let plain = ["gap>", ">>>", "sage:", "> "].iter().find_map(|prompt| after(prompt, input));
    blank(
        plain.or_else(|| ["In[", "In [", "Out["].into_iter().find_map(numbered)).unwrap_or(input),
        false,
    )
}
