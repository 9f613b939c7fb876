//! Lists of generators, which may use the lists that were defined before them.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;
use nom::Input as _;

use super::magma;
use super::opening::Opening;
use crate::notation::cycles::{PermReader, Scope};
use crate::notation::lists::{LEAST_POINTS, starts_cycle};
use crate::notation::spacing::blank;
use crate::notation::syntax::{
    Input, Parsed, Stop, after, between, closing, fail, identifier, skip,
};
use crate::{Perm, limits};

/// Generators, each with its name if it has one.
pub type Generators = Vec<(Option<String>, Perm)>;

/// The permutations and the lists that have names.
pub struct Variables {
    pub perms: PermReader,
    pub lists: AHashMap<String, Generators>,
}

impl Variables {
    /// The generators of a group or a list.
    pub fn generators<'a>(&mut self, opening: &Opening<'a>) -> Parsed<'a, Generators> {
        match opening.bracket {
            Some(open) => self.bracketed(open, opening.first, Scope::default()),
            None => self.one_a_line(opening.first),
        }
    }

    /// The permutations from `first` to the end of the bracket `open`, and in any lists there.
    fn bracketed<'a>(
        &mut self,
        open: Input<'a>,
        first: Input<'a>,
        scope: Scope,
    ) -> Parsed<'a, Generators> {
        let (inner, first) = (scope.inside(open)?, blank(first, true));
        let mut rest = blank(magma::after_universe(first).unwrap_or(first), true);
        let mut generators = Generators::new();
        while !rest.is_empty() && !rest.starts_with([')', ']', '}', '>']) {
            let item = ["*", "gens=", "gens ="].iter().find_map(|mark| after(mark, rest));
            let item = blank(item.unwrap_or(rest), true);
            let name = identifier(item).ok();
            let end =
                if let Some((end, list)) = name.and_then(|(e, n)| Some((e, self.lists.get(n)?))) {
                    let points = list.iter().map(|(_, perm)| perm.degree().max(LEAST_POINTS));
                    self.perms.lists.charge(points.sum(), between(item, end))?;
                    generators.extend(list.iter().cloned());
                    end
                } else if let Some(end) = name.and_then(|(rest, name)| after_option(name, rest)) {
                    end
                } else if scope.depth == 0 && is_argument_list(open, first, item) {
                    let (end, list) = self.bracketed(item, item.take_from(1), inner)?;
                    generators.extend(list);
                    end
                } else {
                    let (end, perm) = self.perms.expression(item, inner)?;
                    let whole = name.filter(|(after_name, _)| after_name.len() == end.len());
                    generators.push((whole.map(|(_, name)| name.to_owned()), perm));
                    end
                };
            within_limit(&generators, between(item, end))?;
            rest = blank(end, true);
            let Some(next) = after(",", rest) else { break };
            rest = blank(next, true);
        }
        // Magma may be told the order: `PermutationGroup< 3 | (1,2) : Order := 2 >`.
        if open.starts_with('<') && rest.starts_with(':') {
            rest = skip(rest, |c| c != '>' && c != ';');
        }
        Ok((closing(open, rest)?.0, generators))
    }

    /// Permutations on lines of their own. A line with a deeper indent continues the one above.
    fn one_a_line<'a>(&mut self, first: Input<'a>) -> Parsed<'a, Generators> {
        let (mut generators, mut rest, mut next) = (Generators::new(), first, first);
        let scope = Scope { one_line: true, never_continued: true, ..Scope::default() };
        let indent = first.get_column();
        while starts_cycle(next) || next.starts_with("Id(") {
            let (end, perm) = self.perms.expression(next, scope)?;
            match generators.last_mut().filter(|_| indent > 1 && next.get_column() > indent) {
                Some((_, above)) => {
                    self.perms.lists.charge(above.degree(), between(next, end))?;
                    *above = &*above * &perm;
                }
                None => generators.push((None, perm)),
            }
            within_limit(&generators, between(next, end))?;
            (rest, next) = (end, skip(end, char::is_whitespace));
        }
        Ok((rest, generators))
    }
}

pub fn within_limit(
    generators: &Generators,
    at: std::ops::Range<usize>,
) -> Result<(), nom::Err<Stop>> {
    limits::within(generators.len(), limits::GENERATORS, "generators")
        .map(drop)
        .map_err(|e| fail(at, e))
}

/// What follows an option of Sage or sympy that leaves the group as it is.
fn after_option<'a>(name: &str, rest: Input<'a>) -> Option<Input<'a>> {
    let value =
        after("=", blank(rest, false)).filter(|_| matches!(name, "canonicalize" | "dups"))?;
    Some(identifier(blank(value, false)).ok()?.0)
}

/// Whether the bracket at `input` holds permutations, and not the points of one.
pub fn lists_generators(input: Input<'_>) -> bool {
    input.starts_with(['[', '{'])
        && !blank(input.take_from(1), true).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `item` is the list in `Group([...])`, in Magma's `sub< G | [...] >` or in Mathematica's
/// `PermutationGroup[{...}]`.
fn is_argument_list(open: Input<'_>, first: Input<'_>, item: Input<'_>) -> bool {
    let follows_parent = open.starts_with('<') && open[..open.len() - first.len()].contains('|');
    lists_generators(item)
        && (open.starts_with('(')
            || follows_parent
            || open.starts_with('[') && item.starts_with('{'))
}

/// Whether two lists have the same permutations, as a system that sorts them prints them again.
pub fn are_same(one: &Generators, other: &Generators) -> bool {
    fn set(list: &Generators) -> AHashSet<&Perm> {
        list.iter().map(|(_, perm)| perm).filter(|perm| !perm.is_identity()).collect()
    }
    set(one) == set(other)
}

/// Whether two of the permutations move the same point.
pub fn overlap(generators: &Generators) -> bool {
    let moved = generators.iter().flat_map(|(_, p)| (0..p.degree()).filter(|&n| p.image(n) != n));
    !moved.into_iter().all_unique()
}

/// Calls the nameless generators g1, g2, ... by their places, avoiding names that are taken.
pub fn name_all(generators: Generators) -> Vec<(String, Perm)> {
    let mut taken: AHashSet<_> = generators.iter().filter_map(|(name, _)| name.clone()).collect();
    let mut fresh = |place: usize| {
        let mut name = format!("g{}", place + 1);
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    let generators = generators.into_iter().enumerate();
    generators.map(|(place, (name, perm))| (name.unwrap_or_else(|| fresh(place)), perm)).collect()
}
