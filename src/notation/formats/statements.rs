//! Generator files made of statements: `Name = cycles`, bare cycles, and `Group(...)`.

use ahash::{AHashMap, AHashSet};
use nom::Input as _;

use super::definition::Definition;
use crate::notation::cycles::{PermReader, Scope};
use crate::notation::lists::{LEAST_POINTS, holds_points, starts_cycle};
use crate::notation::spacing::{blank, prompt};
use crate::notation::syntax::{
    Input, Parsed, after, between, closing, expected, fail, finish, identifier, skip,
};
use crate::notation::text::Folded;
use crate::{Error, Perm, Result, limits};

/// Functions that make a group of their arguments.
const GROUPS: [&str; 4] = ["Group", "PermutationGroup", "GroupWithGenerators", "group"];

/// Generators, each with its name if it has one.
type Generators = Vec<(Option<String>, Perm)>;

struct Statements {
    reader: PermReader,
    defined: Generators,
    lists: AHashMap<String, Generators>,
    /// The last list of generators, or `Group(...)`, which overrules all else.
    group: Option<Generators>,
    /// Whether a `Group(...)` has been read.
    settled: bool,
    /// The offset up to which GAP's statements have an end of their own, and may span lines.
    last_semicolon: usize,
}

pub fn read(source: &Folded<'_>, zero_based: bool) -> Result<Definition> {
    finish(source, parse(Input::new(&source.text), zero_based))
}

fn parse(input: Input<'_>, zero_based: bool) -> Parsed<'_, Definition> {
    let mut file = Statements {
        reader: PermReader::new(zero_based),
        defined: Vec::new(),
        lists: AHashMap::new(),
        group: None,
        settled: false,
        last_semicolon: input.rfind(';').unwrap_or(0),
    };
    let mut rest = separators(input);
    while !rest.is_empty() {
        let (end, ()) = file.statement(rest)?;
        if file.defined.len() > limits::GENERATORS {
            return Err(fail(
                between(rest, rest),
                limits::exceeded(limits::GENERATORS, "generators"),
            ));
        }
        let end = blank(end, false);
        if !end.is_empty() && !end.starts_with(['\n', ',', ';', '.']) {
            return Err(expected("a cycle or the end of the line", end));
        }
        rest = separators(after(".", end).unwrap_or(end));
    }
    if file.defined.is_empty() && file.group.is_none() {
        let error = Error::syntax("there are no generators here").help(
            match input.contains("Group(") || input.contains("Sym(") {
                true => {
                    "give a named group as an expression, such as sym(4), or else its generators"
                }
                false => "write one a line, such as `a = (1,2,3)(4,5)`",
            },
        );
        return Err(fail(0..0, error));
    }
    let generators = name_all(file.group.unwrap_or(file.defined));
    Ok((rest, Definition { generators, notes: file.reader.lists.notes, ..Default::default() }))
}

/// Calls the nameless generators g1, g2, ... by their places, avoiding names that are taken.
fn name_all(generators: Generators) -> Vec<(String, Perm)> {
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

fn separators(mut input: Input<'_>) -> Input<'_> {
    loop {
        let next = prompt(skip(blank(input, true), |c| c == ',' || c == ';'));
        if next.len() == input.len() {
            return input;
        }
        input = next;
    }
}

impl Statements {
    fn statement<'a>(&mut self, input: Input<'a>) -> Parsed<'a, ()> {
        let (value, name) = self.label(input);
        let sign = &input[name.map_or(0, str::len)..input.len() - value.len()];
        let call = identifier(value).ok().filter(|(_, function)| GROUPS.contains(function));
        let open = call.map(|(rest, _)| blank(rest, false)).filter(|o| o.starts_with(['(', '[']));
        let defines = sign.contains('=') || !sign.trim().is_empty() && starts_cycle(value);
        if !defines && self.passes_over(input, open.is_some()) {
            return Ok((skip(input, |c| c != '\n'), ()));
        }
        // GAP's `[(1,2), (3,4)]` is two generators, and Sage's `a = [(1,2), (3,4)]` one.
        let plural = name.is_none_or(|name| sign.contains(":=") || name.starts_with("gen"));
        let listed = value.starts_with('<') || plural && lists_generators(value);
        if let Some(list) = open.or(listed.then_some(value)) {
            let (rest, generators) = self.generators(list, Scope::default())?;
            self.lists.extend(name.map(|name| (name.to_owned(), generators.clone())));
            let perms = |list: &Generators| list.iter().map(|g| g.1.clone()).collect::<Vec<_>>();
            match &self.group {
                Some(known) if perms(known) == perms(&generators) => {}
                Some(_) if self.settled || open.is_none() => {
                    let error = Error::syntax("this is a second group").help("keep one a file");
                    return Err(fail(between(input, list.take_from(1)), error));
                }
                _ => self.group = Some(generators),
            }
            self.settled |= open.is_some();
            return Ok((rest, ()));
        }
        let one_line = !sign.contains(":=") || self.last_semicolon < value.location_offset();
        let scope = Scope { one_line, never_continued: name.is_none(), ..Scope::default() };
        let (rest, perm) = self.reader.expression(value, scope)?;
        let error = match (name, self.defined.last()) {
            // GAP repeats the value of an assignment.
            (None, Some((Some(_), last))) if *last == perm => return Ok((rest, ())),
            (None, Some((Some(above), _))) => Error::syntax("these cycles have no name")
                .help(format!("name them, or indent them if they continue `{above}`")),
            (Some(name), _) if self.reader.names.contains_key(name) => {
                Error::syntax(format!("`{name}` is defined twice"))
            }
            _ if self.group.is_some() && !self.settled => {
                Error::syntax("a generator follows the list of generators")
                    .help("add it to the list")
            }
            _ => {
                self.reader.names.extend(name.map(|name| (name.to_owned(), perm.clone())));
                self.defined.push((name.map(str::to_owned), perm));
                return Ok((rest, ()));
            }
        };
        Err(fail(between(input, rest), error))
    }

    /// Whether the line at `input` is a title, or what a GAP session did with its group.
    fn passes_over(&mut self, input: Input<'_>, is_group: bool) -> bool {
        let at_top = self.defined.is_empty() && self.group.is_none();
        if !(at_top || self.settled) {
            return input.starts_with('%');
        }
        let line = input.lines().next().unwrap_or_default().trim();
        let squeezed = || line.replace(' ', "");
        let opens = line.starts_with(['(', '[', '{']) || line.ends_with(['(', '[', '{']);
        let is_code = is_group
            && (opens || line.ends_with(';') || line.contains("((") || line.contains("(["));
        let is_code = is_code || line.rsplit("*/").next().is_some_and(|end| end.contains("/*"));
        let passed = line.starts_with('%')
            || !(holds_points(line) || opens || is_code || at_top && squeezed().ends_with("()"));
        if passed && at_top && !line.starts_with('%') {
            let title: String = line.chars().take(60).collect();
            self.reader.lists.note(&format!("passed over the title `{title}`"));
        }
        passed
    }

    /// The name that starts a statement, and the value after it. A spreadsheet's separator
    /// serves as well as `=`.
    fn label<'a>(&self, input: Input<'a>) -> (Input<'a>, Option<&'a str>) {
        let Ok((rest, name)) = identifier(input) else { return (input, None) };
        let rest = blank(rest, false);
        if let Some(value) = [":=", "=", ":"].iter().find_map(|sign| after(sign, rest)) {
            let here = blank(value, false);
            let below = blank(value, true);
            return (if below.starts_with(['(', '[', 'G']) { below } else { here }, Some(name));
        }
        let value = blank(skip(rest, |c| ",;|".contains(c)), false);
        match value.starts_with(['(', '['])
            && !self.reader.is_known(name)
            && !GROUPS.contains(&name)
        {
            true => (value, Some(name)),
            false => (input, None),
        }
    }

    /// The permutations in a bracket, and in any lists within it.
    fn generators<'a>(&mut self, open: Input<'a>, scope: Scope) -> Parsed<'a, Generators> {
        let inner = scope.inside(open)?;
        let (mut rest, mut generators) = (blank(open.take_from(1), true), Generators::new());
        while !rest.is_empty() && !rest.starts_with([')', ']', '}', '>']) {
            let name = identifier(rest).ok();
            let end =
                if let Some((end, list)) = name.and_then(|(e, n)| Some((e, self.lists.get(n)?))) {
                    let points = list.iter().map(|(_, perm)| perm.degree().max(LEAST_POINTS));
                    self.reader.lists.charge(points.sum(), between(rest, end))?;
                    generators.extend(list.iter().cloned());
                    end
                } else if scope.depth == 0
                    && open.starts_with(['(', '['])
                    && is_argument_list(open, rest)
                {
                    let (end, list) = self.generators(rest, inner)?;
                    generators.extend(list);
                    end
                } else {
                    let (end, perm) = self.reader.expression(rest, inner)?;
                    let whole = name.filter(|(after_name, _)| after_name.len() == end.len());
                    generators.push((whole.map(|(_, name)| name.to_owned()), perm));
                    end
                };
            if generators.len() > limits::GENERATORS {
                return Err(fail(
                    between(rest, end),
                    limits::exceeded(limits::GENERATORS, "generators"),
                ));
            }
            rest = blank(end, true);
            let Some(next) = after(",", rest) else { break };
            rest = blank(next, true);
        }
        Ok((closing(open, rest)?.0, generators))
    }
}

/// Whether the bracket at `input` holds permutations, and not the points of one.
fn lists_generators(input: Input<'_>) -> bool {
    input.starts_with(['[', '{'])
        && !blank(input.take_from(1), true).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `item` is the list in `Group([...])` or in Mathematica's `PermutationGroup[{...}]`.
fn is_argument_list(open: Input<'_>, item: Input<'_>) -> bool {
    lists_generators(item) && (open.starts_with('(') || item.starts_with('{'))
}
