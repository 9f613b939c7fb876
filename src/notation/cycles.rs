//! Permutations as GAP, textbooks, Sage, sympy and Mathematica print them.

use ahash::{AHashMap, AHashSet};
use nom::Input as _;

use super::lists::{ListReader, starts_cycle};
use super::spacing::{blank, prompt};
use super::syntax::{
    Input, Parsed, Stop, after, between, closing, deeper, expected, exponent, fail, finish,
    first_character, identifier, peek, skip,
};
use super::text::Folded;
use crate::diagnostic::closest;
use crate::{Error, Perm, Result};

/// A permutation, and what was assumed in reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PermReading {
    /// The permutation.
    pub perm: Perm,
    /// One sentence for each convention that decided the result.
    pub notes: Vec<String>,
}

/// Reads one permutation: cycles, a list of images, or products and powers of them.
/// Points count from 1, or from 0 if `zero_based` is set.
///
/// ```
/// let reading = cubesift::notation::read_perm("Cycles[{{1, 2}, {3, 4}}]", false)?;
/// assert_eq!(reading.perm.to_string(), "(1,2)(3,4)");
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn read_perm(text: &str, zero_based: bool) -> Result<PermReading> {
    let source = Folded::new(text);
    let mut reader = PermReader::new(zero_based);
    let perm = finish(&source, reader.only(Input::new(&source.text)))?;
    Ok(PermReading { perm, notes: reader.lists.notes })
}

impl std::str::FromStr for Perm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(read_perm(text, false)?.perm)
    }
}

/// Names of the identity.
const IDENTITY: [&str; 8] = ["e", "id", "Id", "ID", "I", "identity", "ε", "ι"];
/// Functions that only say that their argument is a permutation.
const WRAPPERS: [&str; 8] = [
    "Permutation",
    "PermutationGroupElement",
    "PermutationCycles",
    "PermList",
    "Perm",
    "Cycles",
    "Cycle",
    "perm",
];

/// Where an expression stands, which decides what ends it.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub depth: usize,
    /// A line end ends the expression, unless the next line is indented and starts a cycle.
    pub one_line: bool,
    /// Even an indented line is another expression.
    pub never_continued: bool,
    /// A prime closes a string.
    pub quoted: bool,
}

impl Scope {
    /// The scope inside the bracket that `input` starts with.
    pub fn inside(self, input: Input<'_>) -> Result<Self, nom::Err<Stop>> {
        Ok(Self { depth: deeper(self.depth, input)?, quoted: self.quoted, ..Self::default() })
    }

    fn gap(self, input: Input<'_>) -> Input<'_> {
        let (here, below) = (blank(input, false), blank(input, true));
        let continued = || {
            let last_line = input[..input.len() - below.len()].rsplit('\n').next();
            !self.never_continued
                && below.starts_with(['(', '*'])
                && last_line.is_some_and(|line| line.starts_with([' ', '\t', '>']))
        };
        if !self.one_line || continued() { below } else { here }
    }
}

/// Reads permutation expressions, which may use the names that were defined before them.
pub struct PermReader {
    pub lists: ListReader,
    pub names: AHashMap<String, Perm>,
    /// Names of groups that make their argument an element, as Sage's `S("(1,2)")` does.
    pub parents: AHashSet<String>,
    /// Whether `(a, b)` is a commutator, as in Magma, and not a product.
    pub has_commutators: bool,
}

impl PermReader {
    pub fn new(zero_based: bool) -> Self {
        let (names, parents) = Default::default();
        Self { lists: ListReader::new(zero_based), names, parents, has_commutators: false }
    }

    /// A text that holds one permutation, perhaps with a prompt, a name and a semicolon.
    pub fn only<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Perm> {
        let input = prompt(blank(input, true));
        let name = identifier(after("\\", input).unwrap_or(input));
        let assigned = name.ok().and_then(|(rest, _)| {
            [":=", "="].iter().find_map(|sign| after(sign, blank(rest, false)))
        });
        let (rest, perm) = self.expression(assigned.unwrap_or(input), Scope::default())?;
        let rest = blank(skip(blank(rest, true), |c| ";,. ".contains(c)), true);
        match peek(rest) {
            None => Ok((rest, perm)),
            Some('(') => {
                let error = Error::syntax("expected one permutation, found a second")
                    .help("write cycles side by side, as in (1,2)(3,4)");
                Err(fail(first_character(rest), error))
            }
            Some(_) => Err(expected("a cycle or the end of the permutation", rest)),
        }
    }

    /// Factors side by side or joined by `*`.
    pub fn expression<'a>(&mut self, input: Input<'a>, scope: Scope) -> Parsed<'a, Perm> {
        let (mut rest, mut product) = self.factor(blank(input, true), scope)?;
        loop {
            // Between factors, a tilde is LaTeX's space.
            let next = skip(scope.gap(rest), |c| c == '~');
            if next.starts_with(['∘', '◦']) || next.starts_with("\\circ") {
                let error = Error::syntax("`∘` composes from right to left")
                    .help("products here read left to right: write f ∘ g as g * f");
                return Err(fail(first_character(next), error));
            }
            let named = || identifier(next).is_ok_and(|(_, name)| self.is_known(name));
            let start = match after("*", next).or_else(|| after("\\cdot", next)) {
                Some(operand) => blank(operand, true),
                None if next.starts_with('(') || named() => next,
                None => return Ok((rest, product)),
            };
            let (end, factor) = self.factor(start, scope)?;
            self.lists.charge(product.degree().max(factor.degree()), between(start, end))?;
            (rest, product) = (end, &product * &factor);
        }
    }

    /// Whether `name` has a meaning in an expression.
    pub fn is_known(&self, name: &str) -> bool {
        self.names.contains_key(name) || self.is_wrapper(name)
    }

    fn is_wrapper(&self, name: &str) -> bool {
        WRAPPERS.contains(&name) || self.parents.contains(name)
    }

    /// An atom with its primes, powers and conjugations.
    fn factor<'a>(&mut self, input: Input<'a>, scope: Scope) -> Parsed<'a, Perm> {
        let (mut rest, mut perm) = self.atom(input, scope)?;
        loop {
            let next = blank(rest, false);
            (rest, perm) = if let Some(end) = after("'", rest).filter(|_| !scope.quoted) {
                (end, perm.inverse())
            } else if let Some(raised) = after("^", next).or_else(|| after("**", next)) {
                let raised = blank(raised, true);
                match exponent(raised) {
                    Ok((end, exponent)) => (end, perm.pow(exponent)),
                    Err(nom::Err::Error(_)) => {
                        let (end, by) = self.atom(raised, scope)?;
                        (end, perm.conjugate(&by))
                    }
                    Err(failure) => return Err(failure),
                }
            } else {
                return Ok((rest, perm));
            };
            self.lists.charge(8 * perm.degree(), between(next, rest))?;
        }
    }

    fn atom<'a>(&mut self, input: Input<'a>, scope: Scope) -> Parsed<'a, Perm> {
        match peek(input) {
            Some('(') if starts_cycle(input) => {
                self.lists.cycles(input, |rest| scope.gap(rest), false)
            }
            Some('(') => self.bracketed(input, scope),
            Some('\'') if !scope.quoted => self.bracketed(input, Scope { quoted: true, ..scope }),
            Some('[' | '{') if blank(input.take_from(1), true).starts_with('(') => {
                self.bracketed(input, scope)
            }
            Some('[' | '{') => self.lists.list(input),
            Some('\\') if input.starts_with("\\begin") => self.lists.matrix(input),
            Some('\\') if input.starts_with("\\[") => self.lists.list(input.take_from(1)),
            Some('~') => {
                let (rest, perm) = self.named(input.take_from(1), scope)?;
                Ok((rest, perm.inverse()))
            }
            Some('0'..='9') => {
                let error = Error::syntax("points need brackets")
                    .help("(2 3 1) is a cycle, and [2, 3, 1] lists the images of 1, 2 and 3");
                let end = skip(input, |c| c.is_ascii_digit() || c == ' ' || c == ',');
                Err(fail(between(input, end), error))
            }
            _ => self.named(input, scope),
        }
    }

    /// The product of expressions in a bracket, which commas may separate.
    pub fn bracketed<'a>(&mut self, open: Input<'a>, scope: Scope) -> Parsed<'a, Perm> {
        let inner = scope.inside(open)?;
        let (mut rest, mut product) = (blank(open.take_from(1), true), Perm::identity());
        let first = rest;
        while !rest.is_empty() && !rest.starts_with([')', ']', '}']) {
            let (end, factor) = match after("size=", rest) {
                Some(size) => (skip(size, |c| c.is_ascii_digit()), Perm::identity()),
                None => self.expression(rest, inner)?,
            };
            self.lists.charge(product.degree().max(factor.degree()), between(rest, end))?;
            product =
                match self.has_commutators && open.starts_with('(') && rest.len() < first.len() {
                    true => &product.inverse() * &product.conjugate(&factor),
                    false => &product * &factor,
                };
            rest = blank(end, true);
            let Some(next) = after(",", rest) else { break };
            rest = blank(next, true);
        }
        Ok((closing(open, rest)?.0, product))
    }

    fn named<'a>(&mut self, input: Input<'a>, scope: Scope) -> Parsed<'a, Perm> {
        let (rest, name) = identifier(input).map_err(|_| expected("a permutation", input))?;
        // Magma names the group of a permutation: `Sym(4)!(1,2)`, `G!1` and `Id(G)`.
        let argument = after("(", rest)
            .map(|inside| skip(inside, |c| c.is_alphanumeric() || " _$".contains(c)));
        let called = argument.and_then(|end| after(")", end));
        if let Some(element) = after("!", blank(called.unwrap_or(rest), false)) {
            let element = blank(element, true);
            return match after("1", element) {
                Some(end) => Ok((end, Perm::identity())),
                None => self.atom(element, Scope { depth: deeper(scope.depth, input)?, ..scope }),
            };
        }
        if let Some(end) =
            called.filter(|_| matches!(name, "Id" | "Identity") && !self.is_known(name))
        {
            return Ok((end, Perm::identity()));
        }
        if let Some(perm) = self.names.get(name).cloned() {
            self.lists.charge(perm.degree(), between(input, rest))?;
            return Ok((rest, perm));
        }
        let open = blank(rest, false);
        if self.is_wrapper(name) && open.starts_with(['(', '[']) {
            return match starts_cycle(open) {
                true => self.lists.cycles(open, |rest| scope.gap(rest), true),
                false => self.bracketed(open, scope),
            };
        }
        if IDENTITY.contains(&name) {
            return Ok((rest, Perm::identity()));
        }
        let help = match closest(name, self.names.keys().map(String::as_str)) {
            Some(known) => format!("did you mean `{known}`?"),
            None if rest.starts_with('(') && name.len() > 3 => {
                "functions are not read here; use *, ^ and a^-1 for an inverse".to_owned()
            }
            None => "points are numbers, and a cycle is written (1,2,3) or (1 2 3)".to_owned(),
        };
        let error = Error::syntax(format!("`{name}` is not a permutation")).help(help);
        Err(fail(between(input, rest), error))
    }
}
