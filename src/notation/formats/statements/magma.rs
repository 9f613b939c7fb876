//! Groups as Magma reads and prints them.

use nom::Input as _;

use super::gap::after_parent;
use super::opening::Opening;
use crate::notation::spacing::blank;
use crate::notation::syntax::{Input, after, identifier, skip};

const CONSTRUCTORS: [&str; 2] = ["PermutationGroup", "sub"];

/// Whether `text` is a program for Magma, in which `(a, b)` is a commutator.
pub fn is_program(text: &str) -> bool {
    let follows = |name| text.split(name).skip(1).any(|rest| rest.trim_start().starts_with('<'));
    CONSTRUCTORS.into_iter().any(follows)
}

pub fn opening(input: Input<'_>) -> Option<Opening<'_>> {
    typed(input).or_else(|| printed(input))
}

/// `PermutationGroup< 8 | ... >` or `sub< Sym(8) | ... >`.
fn typed(input: Input<'_>) -> Option<Opening<'_>> {
    let (rest, _) = identifier(input).ok().filter(|(_, name)| CONSTRUCTORS.contains(name))?;
    let bracket = blank(rest, true);
    let parent = blank(after("<", bracket)?, true);
    let end = skip(parent, |c| c.is_alphanumeric() || " _.(){}[]*+^-".contains(c));
    let size = parent[..parent.len() - end.len()].trim_end();
    let size = size.strip_prefix("Sym(").and_then(|size| size.strip_suffix(')')).unwrap_or(size);
    let first = after("|", blank(end, true))?;
    Some(Opening { first, degree: size.trim().parse().ok(), ..Opening::at(bracket) })
}

/// `Permutation group G acting on a set of cardinality 8`, and the order if it is known.
fn printed(input: Input<'_>) -> Option<Opening<'_>> {
    let line = after("Permutation group ", input)?.lines().next()?;
    let (_, size) = line.split_once("acting on a set of cardinality")?;
    let mut first = blank(skip(input, |c| c != '\n'), true);
    if first.starts_with("Order") {
        // A large order goes on over several lines.
        first =
            skip(first.take_from("Order".len()), |c| c.is_ascii_digit() || " \t\n=*^".contains(c));
    }
    Some(Opening { bracket: None, first, degree: size.trim().parse().ok() })
}

/// What follows the `Sym(8) |` with which a list may start.
pub fn after_universe(input: Input<'_>) -> Option<Input<'_>> {
    let universe = after_parent(input).or_else(|| Some(identifier(input).ok()?.0))?;
    after("|", blank(universe, true))
}
