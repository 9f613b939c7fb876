//! What a script or a session holds beside its generators.

use nom::Input as _;

use crate::notation::lists::holds_points;
use crate::notation::spacing::blank;
use crate::notation::syntax::{Input, after, comment, identifier, peek};

/// Functions that ask about their argument, and leave it as it is.
const QUERIES: [&str; 9] =
    ["print", "printf", "Print", "Display", "View", "Size", "Order", "order", "len"];
/// Statements that set up a session.
const SETUP: [&str; 5] = ["import", "from", "LoadPackage", "quit", "QUIT"];
/// What people call a number that describes their group.
const SIZES: [&str; 6] = ["n", "deg", "degree", "order", "size", "points"];

/// The argument of `print(...)`, `Size(...)` and their like, however many are nested, or of `return`.
pub fn queried(input: Input<'_>) -> Input<'_> {
    let returned = after("return ", input).map(|value| blank(value, false));
    let mut input = returned.filter(|value| identifier(*value).is_ok()).unwrap_or(input);
    while let Ok((rest, name)) = identifier(input)
        && QUERIES.contains(&name)
        && let Some(argument) = after("(", blank(rest, false))
    {
        input = blank(argument, true);
    }
    input
}

/// Whether `line` is a title, or a question about the group, without a permutation in it. It may
/// start like a group, as the title `Group (two faces)` does.
pub fn is_remark(line: &str, starts_group: bool, at_top: bool) -> bool {
    let squeezed = || line.replace(' ', "");
    let opens = line.starts_with(['(', '[', '{']) || line.ends_with(['(', '[', '{']);
    let is_code = starts_group
        && (line.ends_with(';') || squeezed().contains("((") || squeezed().contains("(["))
        || line.rsplit("*/").next().is_some_and(|end| end.contains("/*"));
    let is_identity = || squeezed().ends_with("()") && !line.ends_with(".gens()");
    line.starts_with('%') || !(holds_points(line) || opens || is_code || at_top && is_identity())
}

/// Whether `statement` cannot have been meant as a generator.
pub fn is_harmless(statement: &str) -> bool {
    let Ok((rest, name)) = identifier(Input::new(statement)) else { return false };
    let value = rest.trim_start().trim_start_matches(':');
    match value.strip_prefix('=') {
        Some(value) => {
            let is_number = |c: char| c.is_ascii_digit() || " *^!=".contains(c);
            SIZES.contains(&&*name.to_lowercase()) && value.chars().all(is_number)
        }
        None => QUERIES.contains(&name) || SETUP.contains(&name),
    }
}

/// The names in `statement`.
pub fn names(statement: &str) -> impl Iterator<Item = &str> {
    statement.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// The variable that `statement` assigns to, in whole or in part.
pub fn target(statement: &str) -> Option<&str> {
    let (rest, name) = identifier(Input::new(statement)).ok()?;
    let rest = rest.fragment().trim_start();
    let rest = if rest.starts_with('[') { rest.split_once(']')?.1.trim_start() } else { rest };
    let value = rest.trim_start_matches([':', '*', '+', '^']).strip_prefix('=')?;
    (!value.starts_with('=')).then_some(name)
}

/// The semicolon or line end, outside all brackets, that ends the statement at `input`. `None` if
/// a bracket is never closed.
pub fn statement_end(mut input: Input<'_>) -> Option<Input<'_>> {
    let mut depth = 0usize;
    while let Some(character) = peek(input) {
        let string = || input[1..].split_once(['"', '\n']).map(|(inside, _)| inside.len() + 1);
        let mut length = character.len_utf8();
        match character {
            ';' | '\n' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '#' => length = comment(input).map_or(length, |(_, comment)| comment.len()),
            '"' => {
                length =
                    string().filter(|&end| input[end..].starts_with('"')).map_or(1, |end| end + 1)
            }
            _ => {}
        }
        input = input.take_from(length);
    }
    (depth == 0).then_some(input)
}
