//! Statements that cannot be read, and whether the group can do without them.

use super::label::Labelled;
use super::variables::Variables;
use super::{asides, systems};
use crate::notation::lists::holds_points;
use crate::notation::spacing::{blank, prompt};
use crate::notation::syntax::{Input, Stop};

/// The most statements that are set aside.
const MOST: usize = 1000;

pub struct Unread<'a> {
    /// Each with the reason why it was not read.
    statements: Vec<(&'a str, Stop)>,
    /// Whether the text has prompts, and so answers too.
    is_session: bool,
}

impl<'a> Unread<'a> {
    pub fn of(text: &str) -> Self {
        let has_prompt = |line: Input<'_>| prompt(line).len() < blank(line, false).len();
        let is_session = text.lines().map(str::trim_start).map(Input::new).any(has_prompt);
        Self { statements: Vec::new(), is_session }
    }

    /// Goes past the statement at `input`, which failed with `stop`, unless the group may depend on
    /// it. The group is `settled` if a `Group(...)` has been read.
    pub fn set_aside(
        &mut self,
        input: Input<'a>,
        stop: Stop,
        variables: &Variables,
        settled: bool,
    ) -> Result<Input<'a>, nom::Err<Stop>> {
        let end = asides::statement_end(input).filter(|end| end.len() < input.len());
        let Some(end) = end.filter(|_| !stop.is_limit() && self.statements.len() < MOST) else {
            return Err(nom::Err::Failure(stop));
        };
        let statement = input.fragment()[..input.len() - end.len()].trim_end();
        let Variables { perms, lists } = variables;
        let value = Labelled::of(input, perms).value;
        let is_group = [input, value].into_iter().any(|start| systems::opening(start).is_some());
        let is_change = match asides::target(statement) {
            Some(name) => lists.contains_key(name) || perms.names.contains_key(name),
            None if settled || asides::is_harmless(statement) => false,
            None => asides::names(statement).any(|name| lists.contains_key(name)),
        };
        let is_stray = !self.is_session && !settled && !statement.starts_with(char::is_alphabetic);
        let runs_on = stop.span().start > blank(end, true).location_offset();
        if is_group || is_change || is_stray || runs_on {
            return Err(nom::Err::Failure(self.first_cause(input, stop)));
        }
        self.statements.push((statement, stop));
        Ok(end)
    }

    /// Why the name at which `stop` points was never defined, or else `stop` itself.
    fn first_cause(&mut self, input: Input<'_>, stop: Stop) -> Stop {
        let within = |offset: usize| offset.saturating_sub(input.location_offset());
        let name = input.get(within(stop.span().start)..within(stop.span().end));
        let defines =
            |(statement, _): &(&str, _)| name.is_some() && asides::target(statement) == name;
        let place = self.statements.iter().position(defines);
        place.map_or(stop, |place| self.statements.swap_remove(place).1)
    }

    /// A note for each statement, or the error of the first that may have been meant as a generator.
    pub fn notes(self, is_listed: bool, settled: bool) -> Result<Vec<String>, nom::Err<Stop>> {
        let note = |(statement, stop): (&str, Stop)| {
            let is_aside =
                (is_listed || asides::is_harmless(statement)) && !holds_points(statement);
            let line = statement.lines().next().unwrap_or_default();
            match settled || is_aside {
                true => Ok(format!("passed over `{line:.60}`, which gives no generator")),
                false => Err(nom::Err::Failure(stop)),
            }
        };
        self.statements.into_iter().map(note).collect()
    }
}
