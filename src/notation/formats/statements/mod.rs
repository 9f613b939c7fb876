//! Generator files made of statements: `Name = cycles`, bare cycles, and the scripts and sessions
//! of GAP, Magma, Sage, sympy and Mathematica.
//!
//! If a text lists its generators, as in `Group(a, b)`, that list decides. Statements that cannot
//! be read are then passed over with a note, unless they may have changed the group. Otherwise
//! every permutation is a generator, and a statement that cannot be read is an error.

mod asides;
mod gap;
mod label;
mod magma;
mod opening;
mod sage;
mod systems;
mod unread;
mod variables;
mod wrapping;

use ahash::AHashMap;
use label::Labelled;
use nom::Input as _;
use opening::Opening;
use unread::Unread;
use variables::{
    Generators, Variables, are_same, lists_generators, name_all, overlap, within_limit,
};
use wrapping::Wrapping;

use super::definition::Definition;
use super::rows::title_note;
use crate::notation::cycles::{PermReader, Scope};
use crate::notation::lists::starts_cycle;
use crate::notation::spacing::{blank, prompt};
use crate::notation::syntax::{Input, Parsed, Stop, after, between, expected, fail, finish, skip};
use crate::notation::text::Folded;
use crate::{Error, Result, limits};

struct Statements<'a> {
    variables: Variables,
    defined: Generators,
    /// The last list of generators, or `Group(...)`, which overrules all else.
    group: Option<Generators>,
    degree: usize,
    /// Whether a `Group(...)` has been read.
    settled: bool,
    unread: Unread<'a>,
    /// A generator or a list after the first list, which is an error unless a `Group(...)` decides.
    misplaced: Option<nom::Err<Stop>>,
    wrapping: Wrapping<'a>,
    /// The offset up to which GAP's statements have an end of their own, and may span lines.
    last_semicolon: usize,
}

pub fn read(source: &Folded<'_>, zero_based: bool) -> Result<Definition> {
    finish(source, parse(Input::new(&source.text), zero_based))
}

pub fn parse(input: Input<'_>, zero_based: bool) -> Parsed<'_, Definition> {
    let mut perms = PermReader::new(zero_based);
    perms.has_commutators = magma::is_program(&input);
    let mut file = Statements {
        variables: Variables { perms, lists: AHashMap::new() },
        defined: Vec::new(),
        group: None,
        degree: 0,
        settled: false,
        unread: Unread::of(&input),
        misplaced: None,
        wrapping: Wrapping::of(input.fragment()),
        last_semicolon: input.rfind(';').unwrap_or(0),
    };
    let mut rest = separators(input);
    while !rest.is_empty() {
        let end = match file.statement(rest) {
            Ok((end, ())) => blank(end, false),
            Err(nom::Err::Error(stop) | nom::Err::Failure(stop)) => {
                file.unread.set_aside(rest, stop, &file.variables, file.settled)?
            }
            Err(other) => return Err(other),
        };
        rest = separators(after(".", end).unwrap_or(end));
    }
    Ok((rest, file.into_definition(&input)?))
}

fn separators(mut input: Input<'_>) -> Input<'_> {
    loop {
        let next = prompt(skip(blank(input, true), |c| ",;~".contains(c)));
        if next.len() == input.len() {
            return input;
        }
        input = next;
    }
}

/// Fails unless a statement may end at `input`.
fn ended(input: Input<'_>) -> Result<(), nom::Err<Stop>> {
    let next = blank(input, false);
    let is_full_stop =
        after(".", next).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    match next.is_empty() || next.starts_with(['\n', ',', ';']) || is_full_stop {
        true => Ok(()),
        false => Err(expected("a cycle or the end of the line", next)),
    }
}

impl<'a> Statements<'a> {
    fn note(&mut self, note: &str) {
        self.variables.perms.lists.note(note);
    }

    fn statement(&mut self, input: Input<'a>) -> Parsed<'a, ()> {
        let asked = asides::queried(input);
        let is_asked = asked.len() < input.len();
        if let Some(opening) = systems::opening(asked).filter(|_| !self.settled || !is_asked) {
            if self.passes_over(input, true) {
                return Ok((skip(input, |c| c != '\n'), ()));
            }
            return self.group(input, &Labelled::bare(asked), &opening);
        }
        if is_asked
            && !asked.starts_with(|c: char| c.is_ascii_digit())
            && let Some(end) = asides::statement_end(input)
        {
            return Ok((end, ()));
        }
        let labelled = Labelled::of(input, &self.variables.perms);
        let Labelled { name, sign, value, .. } = labelled;
        let defines = sign.contains('=') || !sign.trim().is_empty() && starts_cycle(value);
        let opening = systems::opening(value);
        if !defines && self.passes_over(input, opening.is_some()) {
            return Ok((skip(input, |c| c != '\n'), ()));
        }
        if let Some(opening) = opening {
            return self.group(input, &labelled, &opening);
        }
        if let Some((name, rest)) = name.zip(gap::after_parent(value)).filter(|_| !self.settled)
            && ended(rest).is_ok()
        {
            self.variables.perms.parents.insert(name.to_owned());
            return Ok((rest, ()));
        }
        // What a session answers about its group.
        if self.settled && name.is_none() && input.starts_with(['(', '[', '{']) {
            return Ok((
                asides::statement_end(input).unwrap_or_else(|| input.take_from(input.len())),
                (),
            ));
        }
        // GAP's `[(1,2), (3,4)]` is two generators, and Sage's `a = [(1,2), (3,4)]` one.
        let plural = name.is_none_or(|name| sign.contains(":=") || name.starts_with("gen"));
        if value.starts_with('<') || plural && lists_generators(value) {
            let (rest, generators) = self.variables.generators(&Opening::at(value))?;
            return self.list(input, name, generators, rest);
        }
        // Sage prints its generators in round brackets, which may also hold the cycles of one.
        let is_tuple = after("(", value).is_some_and(starts_cycle) && !sign.contains(":=");
        if plural
            && is_tuple
            && self.defined.is_empty()
            && let Ok((rest, generators)) = self.variables.generators(&Opening::at(value))
            && generators.len() > 1
            && ended(rest).is_ok()
        {
            let is_all = separators(rest).is_empty();
            if overlap(&generators)
                || is_all && sage::is_printed_tuple(&value[..value.len() - rest.len()])
            {
                self.note("the commas in the outer bracket separate generators, as in Sage");
                return self.list(input, name, generators, rest);
            } else if is_all {
                self.note("these are the cycles of one generator; several go in square brackets");
            }
        }
        self.permutation(input, &labelled)
    }

    /// A statement that gives the group.
    fn group(
        &mut self,
        input: Input<'a>,
        labelled: &Labelled<'a>,
        opening: &Opening<'a>,
    ) -> Parsed<'a, ()> {
        let (mut rest, mut generators) = self.variables.generators(opening)?;
        let refuse = |error| Err(fail(between(input, opening.first), error));
        if opening.bracket.is_none() && generators.is_empty() {
            return refuse(Error::syntax("no generators follow this line"));
        }
        let degree = opening.degree.unwrap_or(0);
        let moved = generators.iter().map(|(_, perm)| perm.degree()).max().unwrap_or(0);
        if degree > limits::DEGREE {
            return refuse(limits::exceeded(limits::DEGREE, "points"));
        } else if opening.degree.is_some() && moved > degree {
            return refuse(Error::syntax(format!(
                "a generator moves point {moved}, but there are {degree}"
            )));
        }
        for ((name, perm), &letter) in generators.iter_mut().zip(&labelled.letters) {
            if self
                .variables
                .perms
                .names
                .insert(letter.into(), perm.clone())
                .is_some_and(|p| p != *perm)
            {
                return refuse(Error::syntax(format!("`{letter}` is defined twice")));
            }
            *name = Some(letter.to_owned());
        }
        // A query, a method or the name of the parent may follow.
        let is_queried = labelled.name.is_none() && labelled.value.len() < input.len();
        if is_queried {
            rest =
                asides::statement_end(input).filter(|end| end.len() < rest.len()).unwrap_or(rest);
        } else if sage::printed(labelled.value).is_some()
            || rest.starts_with('.') && ended(rest).is_err()
        {
            let end = skip(rest, |c| c != '\n' && c != ';');
            if rest.starts_with('.') {
                self.note(&format!("passed over `{:.60}`", &rest[..rest.len() - end.len()]));
            }
            rest = end;
        }
        ended(rest)?;
        self.variables
            .lists
            .extend(labelled.name.map(|name| (name.to_owned(), generators.clone())));
        match &self.group {
            Some(known) if are_same(known, &generators) => {}
            Some(_) if self.settled => return refuse(second_group()),
            _ => self.group = Some(generators),
        }
        (self.settled, self.degree) = (true, self.degree.max(degree));
        Ok((rest, ()))
    }

    /// A list of generators, which is the group unless a `Group(...)` says otherwise.
    fn list(
        &mut self,
        input: Input<'a>,
        name: Option<&str>,
        generators: Generators,
        rest: Input<'a>,
    ) -> Parsed<'a, ()> {
        ended(rest)?;
        let is_new = self.group.as_ref().is_none_or(|known| !are_same(known, &generators));
        let earlier =
            name.and_then(|name| self.variables.lists.insert(name.into(), generators.clone()));
        if is_new && earlier.is_some() {
            return Err(fail(between(input, rest), second_group()));
        }
        if is_new && self.group.is_some() {
            self.misplaced.get_or_insert_with(|| fail(between(input, rest), second_group()));
        }
        self.group.get_or_insert(generators);
        Ok((rest, ()))
    }

    fn permutation(&mut self, input: Input<'a>, labelled: &Labelled<'a>) -> Parsed<'a, ()> {
        let &Labelled { name, sign, value, .. } = labelled;
        let start = value.location_offset();
        let one_line = !sign.contains(":=") || self.last_semicolon < start;
        let verdict = if one_line { self.wrapping.judge(start) } else { None };
        let (rest, perm) = match verdict.as_ref().and_then(|verdict| verdict.end) {
            Some(end) => {
                let (_, perm) =
                    self.variables.perms.expression(value.take(end - start), Scope::default())?;
                (value.take_from(end - start), perm)
            }
            None => {
                let scope = Scope { one_line, never_continued: name.is_none(), ..Scope::default() };
                self.variables.perms.expression(value, scope)?
            }
        };
        ended(rest)?;
        let names = &mut self.variables.perms.names;
        let error = match (name, self.defined.last()) {
            // GAP repeats the value of an assignment.
            (None, Some((Some(_), last))) if *last == perm => return Ok((rest, ())),
            (None, Some((Some(above), _))) => Error::syntax("these cycles have no name")
                .help(format!("name them, or indent them if they continue `{above}`")),
            (Some(name), _) if names.contains_key(name) => {
                Error::syntax(format!("`{name}` is defined twice"))
            }
            _ => {
                names.extend(name.map(|name| (name.to_owned(), perm.clone())));
                self.defined.push((name.map(str::to_owned), perm));
                within_limit(&self.defined, between(input, rest))?;
                verdict.iter().for_each(|verdict| self.note(&verdict.note));
                if self.group.is_some() {
                    let error = Error::syntax("a generator follows the list of generators")
                        .help("add it to the list");
                    self.misplaced.get_or_insert_with(|| fail(between(input, rest), error));
                }
                return Ok((rest, ()));
            }
        };
        Err(fail(between(input, rest), error))
    }

    /// Whether the line at `input` is a title, or what a session did with its group.
    fn passes_over(&mut self, input: Input<'_>, is_group: bool) -> bool {
        let at_top = self.defined.is_empty() && self.group.is_none();
        if !(at_top || self.settled) {
            return input.starts_with('%');
        }
        let line = input.lines().next().unwrap_or_default().trim();
        let passed = asides::is_remark(line, is_group, at_top) && !systems::is_sentence(input);
        if passed && at_top && !line.starts_with('%') && !asides::is_harmless(line) {
            self.note(&title_note(line));
        }
        passed
    }

    fn into_definition(mut self, text: &str) -> Result<Definition, nom::Err<Stop>> {
        for note in self.unread.notes(self.group.is_some(), self.settled)? {
            self.variables.perms.lists.note(&note);
        }
        if let Some(error) = self.misplaced.filter(|_| !self.settled) {
            return Err(error);
        }
        if self.defined.is_empty() && self.group.is_none() {
            let is_named =
                ["Group(", "Sym(", "ing group", "ic group"].iter().any(|word| text.contains(word));
            let help = if text.contains("<permutation group") {
                "have GAP show them with Print(G);"
            } else if is_named {
                "give a named group as an expression, such as sym(4), or else its generators"
            } else {
                "write one a line, such as `a = (1,2,3)(4,5)`"
            };
            return Err(fail(0..0, Error::syntax("there are no generators here").help(help)));
        }
        let (generators, notes) =
            (name_all(self.group.unwrap_or(self.defined)), self.variables.perms.lists.notes);
        Ok(Definition { generators, degree: self.degree, notes, ..Default::default() })
    }
}

fn second_group() -> Error {
    Error::syntax("this is a second group").help("keep one a file")
}
