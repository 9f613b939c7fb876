//! The arguments of a call, each read as the kind that is needed.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::closure::Function;
use super::element::Element;
use super::function::{Arguments, Builtin, Call, Run};
use super::items::Items;
use super::lexer::Span;
use super::loops::Visit;
use super::map::Map;
use super::session::Session;
use super::subgroup::Subgroup;
use super::value::{Data, Value, point};
use crate::{Alg, Error, ErrorKind, Group, Progress, Result};

impl<'c, 'r> Call<'c, 'r> {
    pub fn new(run: &'c mut Run<'r>, builtin: &'static Builtin, arguments: Arguments) -> Self {
        Self { control: run.control, run, builtin, arguments, pending: &[] }
    }

    pub fn run(mut self) -> Result<Value> {
        self.builtin.check_count(self.arguments.len())?;
        (self.builtin.run)(&mut self)
    }

    pub fn session(&mut self) -> &mut Session {
        self.run.session
    }

    pub fn note(&self, note: &str) {
        self.control.report(Progress::Note(note));
    }

    pub fn count(&self) -> usize {
        self.arguments.len()
    }

    pub fn value(&self, place: usize) -> &Value {
        &self.arguments[place].0
    }

    pub fn span(&self, place: usize) -> Span {
        self.arguments[place].1.clone()
    }

    /// The variable that the argument is, if it is no more than that.
    pub fn variable(&self, place: usize) -> Option<&'r str> {
        let source: &'r str = self.run.source;
        let text = &source[self.span(place)];
        (text != "_"
            && self.run.local(text).is_none()
            && self.run.session.variables.contains_key(text))
        .then_some(text)
    }

    /// `error`, pointing at an argument.
    pub fn blame(&self, place: usize, error: Error) -> Error {
        error.at(self.run.source, self.span(place))
    }

    /// The argument is not what is `wanted`.
    pub fn wrong(&self, place: usize, wanted: &str) -> Error {
        self.wrong_value(place, self.value(place), wanted)
    }

    fn wrong_value(&self, place: usize, value: &Value, wanted: &str) -> Error {
        let (signature, found) = (self.builtin.signature, value.described());
        let error = Error::syntax(format!("{signature} needs {wanted} here, not {found}"));
        self.blame(place, error).help(match value.data {
            Data::Text(_) => {
                "moves(\"...\"), perm(\"...\") and state(\"...\") read a text".to_owned()
            }
            Data::List(_) if wanted == "a group" => {
                "group(S) is the group that a set S generates, and S is a subgroup if group(S) == S"
                    .to_owned()
            }
            Data::Coset(_) => "first(C) is one element of a coset".to_owned(),
            _ => format!("for example: {}", self.builtin.example),
        })
    }

    pub fn integer(&self, place: usize) -> Result<&BigInt> {
        match &self.value(place).data {
            Data::Integer(integer) => Ok(integer),
            _ => Err(self.wrong(place, "an integer")),
        }
    }

    /// An integer of 0 or more. A huge one is `usize::MAX`, which is past every limit.
    pub fn size(&self, place: usize) -> Result<usize> {
        match self.integer(place)? {
            n if n.is_negative() => {
                Err(self.blame(place, Error::syntax("this must not be negative")))
            }
            n => Ok(n.to_usize().unwrap_or(usize::MAX)),
        }
    }

    pub fn text(&self, place: usize) -> Result<Arc<str>> {
        match &self.value(place).data {
            Data::Text(text) => Ok(text.clone()),
            _ => Err(self.wrong(place, "a text in double quotation marks")),
        }
    }

    /// The place in `choices` of a text; 0 if the argument is left out.
    pub fn choice(&self, place: usize, choices: &[&str]) -> Result<usize> {
        if place >= self.count() {
            return Ok(0);
        }
        let text = self.text(place)?;
        choices.iter().position(|choice| choice.eq_ignore_ascii_case(&text)).ok_or_else(|| {
            self.blame(place, Error::syntax(format!("expected \"{}\"", choices.join("\" or \""))))
        })
    }

    /// The only way for a built-in to name a file.
    pub fn path(&self, place: usize) -> Result<PathBuf> {
        if !self.run.session.options.files {
            return Err(Error::new(ErrorKind::Io, "this session cannot read or write files"));
        }
        match &*self.text(place)? {
            "" | "-" => Err(self.blame(place, Error::syntax("expected the name of a file"))),
            name => Ok(name.into()),
        }
    }

    /// As [`path`](Self::path), for a file that will be read, and so must not be overwritten.
    pub fn input_path(&self, place: usize) -> Result<PathBuf> {
        Ok(self.run.session.options.outputs.spare(&self.path(place)?).to_owned())
    }

    pub fn list(&self, place: usize) -> Result<&[Value]> {
        match &self.value(place).data {
            Data::List(list) => Ok(&list.items),
            _ => Err(self.wrong(place, "a list")),
        }
    }

    /// The items of a list, a set, a group or a coset.
    pub fn items(&self, place: usize) -> Result<Vec<Value>> {
        let items =
            Items::of(self.value(place), self.control).and_then(|items| items.listed(self.control));
        items.map_err(|error| self.run.placed(error, &self.span(place)))
    }

    /// Visits the items of a comprehension, or those of the argument at `first` if it is the last and
    /// has any, or else the arguments from there on.
    pub fn each(&mut self, first: usize, may_stop: bool, visit: Visit<'_, 'r>) -> Result<bool> {
        let values = match (self.pending, &self.arguments[first.min(self.count())..]) {
            ([source], _) => return self.run.each_item(source, may_stop, visit),
            (_, [(only, _)])
                if matches!(only.data, Data::List(_) | Data::Group(_) | Data::Coset(_)) =>
            {
                only.clone()
            }
            (_, [_]) if first > 0 => return Err(self.wrong(first, "a list, a set or a group")),
            (_, several) => Value::list(several.iter().map(|(value, _)| value.clone()))?,
        };
        self.run.visit(Items::of(&values, self.control)?, may_stop, visit)
    }

    /// A function, a map, or the name of a built-in as a text.
    pub fn function(&self, place: usize) -> Result<Value> {
        let builtin = match &self.value(place).data {
            Data::Text(name) => self.run.library.find(name),
            Data::Function(Function::Builtin(builtin)) => Some(*builtin),
            Data::Function(_) | Data::Map(_) => return Ok(self.value(place).clone()),
            _ => return Err(self.wrong(place, "a function")),
        };
        let builtin = builtin.filter(|builtin| !builtin.is_command());
        let builtin = builtin
            .ok_or_else(|| self.blame(place, Error::syntax("expected the name of a function")))?;
        Ok(Function::Builtin(builtin).into())
    }

    pub fn map(&self, place: usize) -> Result<&Map> {
        match &self.value(place).data {
            Data::Map(map) => Ok(map),
            _ => Err(self.wrong(place, "a map")),
        }
    }

    /// A list of groups on the same points as the first argument.
    pub fn subgroups(&self, groups: Result<Vec<Group>>) -> Result<Value> {
        let whole = self.subgroup(0)?;
        Value::list(groups?.into_iter().map(|group| whole.beside(group)))
    }

    pub fn element(&self, place: usize) -> Result<&Element> {
        match &self.value(place).data {
            Data::Element(element) => Ok(element),
            _ => Err(self.wrong(place, "a permutation")),
        }
    }

    pub fn word(&self, place: usize) -> Result<&Alg> {
        match &self.value(place).data {
            Data::Element(Element { word: Some(word), .. }) => Ok(word),
            Data::Element(_) => {
                Err(self.wrong(place, "a word").help("factor(g) finds a word for g"))
            }
            _ => Err(self.wrong(place, "a word")),
        }
    }

    pub fn subgroup(&self, place: usize) -> Result<&Subgroup> {
        match &self.value(place).data {
            Data::Group(subgroup) => Ok(subgroup),
            _ => Err(self.wrong(place, "a group")),
        }
    }

    pub fn group(&self, place: usize) -> Result<&Group> {
        Ok(&self.subgroup(place)?.group)
    }

    /// A group on the same puzzle as the first argument.
    pub fn beside(&self, group: Result<Group>) -> Result<Value> {
        Ok(self.subgroup(0)?.beside(group?).into())
    }

    /// The arguments from `first` on, with lists opened, each with its place.
    pub fn flattened(&self, first: usize) -> Vec<(usize, &Value)> {
        let mut items = Vec::new();
        (first..self.count()).for_each(|place| open(place, self.value(place), &mut items));
        items
    }

    pub fn integers(&self, first: usize) -> Result<Vec<&BigInt>> {
        (first..self.count()).map(|place| self.integers_in(place)).flatten_ok().collect()
    }

    /// The integers, alone or in lists, of one argument.
    pub fn integers_in(&self, place: usize) -> Result<Vec<&BigInt>> {
        let mut items = Vec::new();
        open(place, self.value(place), &mut items);
        let integers = items.into_iter().map(|(_, value)| match &value.data {
            Data::Integer(integer) => Ok(integer),
            _ => Err(self.wrong_value(place, value, "integers")),
        });
        integers.collect()
    }

    /// The points, alone or in lists, from argument `first` on.
    pub fn points(&self, first: usize) -> Result<Vec<usize>> {
        self.flattened(first).into_iter().map(|(place, value)| self.point(place, value)).collect()
    }

    /// `value`, which is the argument at `place` or part of it, as a point.
    pub fn point(&self, place: usize, value: &Value) -> Result<usize> {
        match &value.data {
            Data::Integer(integer) => point(integer).map_err(|error| self.blame(place, error)),
            _ => Err(self.wrong_value(place, value, "a point")),
        }
    }

    /// The permutations from argument `first` on: alone, in lists, or as generators of groups.
    pub fn elements(&self, first: usize) -> Result<Vec<(Option<&'r str>, Element)>> {
        let mut elements = Vec::new();
        for (place, value) in self.flattened(first) {
            let variable = self.variable(place).filter(|_| self.element(place).is_ok());
            match &value.data {
                Data::Element(element) => elements.push((variable, element.clone())),
                Data::Group(group) => {
                    elements.extend(group.generators.iter().map(|g| (None, g.clone())))
                }
                _ => return Err(self.wrong_value(place, value, "a permutation")),
            }
        }
        Ok(elements)
    }
}

/// Adds `value` to `items`, or its items at any depth if it is a list.
fn open<'v>(place: usize, value: &'v Value, items: &mut Vec<(usize, &'v Value)>) {
    match &value.data {
        Data::List(list) => list.items.iter().for_each(|item| open(place, item, items)),
        _ => items.push((place, value)),
    }
}
