//! The memory that a session holds on to between statements.

use std::sync::Arc;

use ahash::AHashSet;

use super::closure::Function;
use super::element::Element;
use super::session::Session;
use super::subgroup::Subgroup;
use super::value::{Data, Value};
use crate::tables::Size;
use crate::{Error, Group, Move, Puzzle, Result};

impl Session {
    /// Fails if giving the variable `name` this `value` would pass the session's limit.
    pub fn check_room(&self, name: &str, value: &Value) -> Result<()> {
        let Some(Size(most)) = self.options.memory else { return Ok(()) };
        let others = self.variables.iter().filter(|(other, _)| *other != name).map(|(_, v)| v);
        match Size(self.bytes_with(others.chain([value]))) {
            Size(bytes) if bytes <= most => Ok(()),
            size => {
                let message =
                    format!("this session would take {size}, over its limit of {}", Size(most));
                Err(Error::limit(message).help("forget(name) removes a variable"))
            }
        }
    }

    /// About the bytes that it takes.
    pub fn bytes(&self) -> u64 {
        self.bytes_with(self.variables.values())
    }

    fn bytes_with<'v>(&self, values: impl Iterator<Item = &'v Value>) -> u64 {
        let mut count = Count::default();
        values.for_each(|value| count.value(value));
        self.loaded.iter().chain([&self.home]).for_each(|puzzle| count.group(puzzle.group()));
        (count.bytes + self.history.iter().map(|line| 32 + line.len()).sum::<usize>()) as u64
    }
}

/// Bytes, in which what is shared counts once.
#[derive(Default)]
struct Count {
    bytes: usize,
    seen: AHashSet<usize>,
}

impl Count {
    fn is_new<T: ?Sized>(&mut self, shared: *const T) -> bool {
        self.seen.insert(shared.addr())
    }

    fn value(&mut self, value: &Value) {
        let before = self.bytes;
        self.bytes += size_of::<Value>();
        match &value.data {
            Data::Integer(integer) => self.bytes += integer.bits() as usize / 8,
            Data::Text(text) if self.is_new(Arc::as_ptr(text)) => self.bytes += text.len(),
            Data::Element(element) => self.element(element),
            Data::Number(number) => self.bytes += 128 * number.coefficients().count(),
            Data::Group(subgroup) if self.is_new(Arc::as_ptr(subgroup)) => self.subgroup(subgroup),
            Data::Coset(coset) if self.is_new(Arc::as_ptr(coset)) => {
                self.subgroup(&coset.group);
                self.element(&coset.element);
            }
            Data::Map(map) if self.is_new(Arc::as_ptr(map)) => {
                self.subgroup(&map.source);
                self.subgroup(&map.image);
            }
            Data::Function(Function::Closure(closure)) if self.is_new(Arc::as_ptr(closure)) => {
                self.value(&Data::Text(closure.source.clone()).into());
                closure.scope.iter().for_each(|(_, value)| self.value(value));
            }
            Data::List(list) if self.is_new(Arc::as_ptr(list)) => {
                list.items.iter().for_each(|item| self.value(item));
            }
            _ => {}
        }
        // A view keeps about as much again.
        self.bytes += value.view.as_ref().map_or(0, |_| self.bytes - before);
    }

    fn subgroup(&mut self, subgroup: &Subgroup) {
        subgroup.generators.iter().for_each(|generator| self.element(generator));
        subgroup.labels.iter().for_each(|labels| self.value(labels));
        self.group(&subgroup.group);
    }

    fn element(&mut self, Element { perm, word, home }: &Element) {
        self.bytes += perm.bytes();
        if let Some(word) = word.as_ref().filter(|word| self.is_new(Arc::as_ptr(word))) {
            self.bytes += word.len() as usize * size_of::<Move>();
        }
        home.iter().map(Puzzle::group).for_each(|group| self.group(group));
    }

    fn group(&mut self, group: &Group) {
        if self.is_new(group.generators().as_ptr()) {
            self.bytes += group.bytes();
        }
    }
}
