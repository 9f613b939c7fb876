//! Groups as GAP has them. Sage, sympy and Mathematica call their functions in the same way.

use nom::Input as _;

use super::opening::Opening;
use crate::notation::spacing::blank;
use crate::notation::syntax::{Input, after, identifier, skip};

/// Functions that make a group of their arguments.
const GROUPS: [&str; 5] =
    ["Group", "PermutationGroup", "GroupWithGenerators", "GroupByGenerators", "group"];
/// Groups in which generators are taken, but which say nothing of them.
const PARENTS: [&str; 4] = ["SymmetricGroup", "AlternatingGroup", "Sym", "Alt"];

/// `Group(...)`, or `Subgroup(G, ...)`.
pub fn opening(input: Input<'_>) -> Option<Opening<'_>> {
    let (rest, function) = identifier(input).ok()?;
    let bracket = Some(blank(rest, false)).filter(|open| open.starts_with(['(', '[']))?;
    if !matches!(function, "Subgroup" | "SubgroupNC") {
        return GROUPS.contains(&function).then(|| Opening::at(bracket));
    }
    let parent = blank(bracket.take_from(1), true);
    let rest = after_parent(parent).or_else(|| Some(identifier(parent).ok()?.0))?;
    let first = after(",", blank(rest, true))?;
    Some(Opening { first, ..Opening::at(bracket) })
}

/// What follows `SymmetricGroup(5)`, `Sym([1..5])` or the like.
pub fn after_parent(input: Input<'_>) -> Option<Input<'_>> {
    let (rest, _) = identifier(input).ok().filter(|(_, name)| PARENTS.contains(name))?;
    let size = after("(", blank(rest, false))?;
    after(")", skip(size, |c| c.is_alphanumeric() || " .[]{}".contains(c)))
}
