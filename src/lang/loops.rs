//! Loops and comprehensions.

use std::sync::Arc;

use itertools::Itertools;

use super::function::{Run, Scope};
use super::items::Items;
use super::syntax::{Clause, Expression, Form, Names, Operator};
use super::value::{Data, Value};
use crate::diagnostic::{clipped, counted};
use crate::{Error, ErrorKind, Result, limits};

/// Takes an item, and tells whether to go on.
pub type Visit<'v, 'r> = &'v mut dyn FnMut(&mut Run<'r>, Value) -> Result<bool>;

impl Expression {
    fn as_range(&self) -> Option<[&Self; 2]> {
        let Form::Chain(first, rest) = &self.form else { return None };
        let [(Operator::Range, last)] = &rest[..] else { return None };
        Some([first, last])
    }

    /// Whether it is a comprehension or a range, which stand for their items in `list(...)` and its like.
    pub fn is_sequence(&self) -> bool {
        matches!(self.form, Form::Comprehension(..)) || self.as_range().is_some()
    }
}

impl<'r> Run<'r> {
    pub fn count_round(&mut self) -> Result<()> {
        let rounds = limits::within(
            self.session.rounds + 1,
            limits::LOOP_ROUNDS,
            "rounds of loops in one statement",
        );
        self.session.rounds = rounds?;
        self.control.check()
    }

    /// Visits `items`, and tells whether it came to their end. Too many are refused at once, unless
    /// the visit `may_stop`.
    pub fn visit(&mut self, items: Items, may_stop: bool, visit: Visit<'_, 'r>) -> Result<bool> {
        let items = if may_stop { items } else { items.at_most(limits::LOOP_ROUNDS, "a loop")? };
        for item in items.values {
            self.count_round()?;
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The same for the items of an expression.
    pub fn each_item(
        &mut self,
        source: &Expression,
        may_stop: bool,
        visit: Visit<'_, 'r>,
    ) -> Result<bool> {
        if let Form::Comprehension(item, clauses) = &source.form {
            return self.each_round(clauses, may_stop, &mut |run| {
                let item = run.evaluate(item)?;
                visit(run, item)
            });
        }
        let items = match source.as_range() {
            Some([first, last]) => Items::range(&self.evaluate(first)?, &self.evaluate(last)?),
            None => Items::of(&self.evaluate(source)?, self.control),
        };
        let items = items.and_then(|items| {
            if may_stop { Ok(items) } else { items.at_most(limits::LOOP_ROUNDS, "a loop") }
        });
        self.visit(items.map_err(|error| self.placed(error, &source.span))?, true, visit)
    }

    /// Runs `body` with each choice of values that `clauses` make.
    pub fn each_round(
        &mut self,
        clauses: &[Clause],
        may_stop: bool,
        body: &mut dyn FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        match clauses {
            [] => body(self),
            [Clause::If(condition), rest @ ..] => {
                Ok(!self.truth(condition)? || self.each_round(rest, may_stop, body)?)
            }
            [Clause::For(names, source), rest @ ..] => {
                self.each_item(source, may_stop, &mut |run, item| {
                    let (outer, named) = (run.scope.len(), run.unpacked(names, item)?);
                    run.scope.extend(named);
                    run.levels += 1;
                    let goes_on = run.each_round(rest, may_stop, body);
                    run.levels -= 1;
                    let mut named = run
                        .scope
                        .drain(outer..)
                        .map(|(name, value)| format!("{name} = {}", clipped(&value, 40)));
                    goes_on.map_err(|error| {
                        match error.kind() == ErrorKind::Syntax && error.hints().len() < 4 {
                            true => error.help(format!("in the round with {}", named.join(", "))),
                            false => error,
                        }
                    })
                })
            }
        }
    }

    /// Adds the value of `expression` to `values`, or its items if it is a sequence.
    pub fn collect(&mut self, expression: &Expression, values: &mut Vec<Value>) -> Result<()> {
        if !expression.is_sequence() {
            values.push(self.evaluate(expression)?);
            return Ok(());
        }
        let mut weight = 0;
        let mut add = |_: &mut Self, item: Value| {
            values.push(item.weighed(&mut weight)?);
            limits::within(values.len(), limits::LISTED, "items in a list").map(|_| true)
        };
        self.each_item(expression, false, &mut add).map(drop)
    }

    /// `value` with its one name, or its items with theirs.
    pub fn unpacked(&self, names: &Names, value: Value) -> Result<Scope> {
        let found = match (&names.names[..], &value.data) {
            ([only], _) => return Ok(vec![(Arc::clone(only), value)]),
            (names, Data::List(list)) if list.items.len() == names.len() => {
                return Ok(names.iter().cloned().zip(list.items.iter().cloned()).collect());
            }
            (_, Data::List(list)) => counted(list.items.len(), "item"),
            _ => value.described(),
        };
        let error = Error::syntax(format!("there are {} names for {found}", names.names.len()));
        Err(self.placed(error, &names.span))
    }
}
