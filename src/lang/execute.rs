//! Running statements.

use std::sync::{Arc, Mutex};

use super::element::Element;
use super::function::{Builtin, Run};
use super::lexer::{KEYWORDS, Kind, Lexer};
use super::parser::Parser;
use super::syntax::{Expression, Form, Names, Operator, Statement, Step};
use super::value::{Data, Value};
use crate::{Control, Error, Progress, Result, limits};

/// `control`, but with each note only once until `noted` is cleared, however often a loop meets it.
pub fn noting_once(control: &Control, noted: Arc<Mutex<Vec<String>>>) -> Control {
    let inner = control.clone();
    control.with_observer(move |progress| {
        if let (Progress::Note(note), Ok(mut noted)) = (&progress, noted.lock()) {
            if noted.iter().any(|known| known == note) {
                return;
            }
            noted.push(note.to_string());
        }
        inner.report(progress);
    })
}

impl Run<'_> {
    /// Runs each statement, up to the first that fails.
    pub fn all(&mut self) -> Result<()> {
        let mut start = 0;
        while !self.session.has_quit
            && let Some(statement) =
                Parser::new(self.source, start, self.library, Some(self.session)).statement()?
        {
            start = statement.span.end;
            if let Ok(mut noted) = self.session.noted.lock() {
                noted.clear();
            }
            (self.session.rounds, self.session.shown) = (0, 0);
            let mut rest = Lexer::at(self.source, start).tokens();
            let is_blank = |kind| matches!(kind, Kind::LineEnd | Kind::Comment | Kind::Symbol(";"));
            // Commands change no variable, and what a script did is recorded by its own statements.
            let is_command = matches!(&statement.step, Step::Show(only) | Step::Assign(_, only) if self.is_command(only));
            self.statement(&statement, self.depth == 0 && rest.all(|token| is_blank(token.kind)))?;
            if !is_command {
                self.session.history.push(self.source[statement.span].to_owned());
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, is_last: bool) -> Result<()> {
        statement.notes.iter().for_each(|note| self.control.report(Progress::Note(note)));
        let done = self.step(&statement.step, is_last);
        std::mem::take(&mut self.operands).note(self.session, self.control);
        done.map_err(|error| self.placed(error, &statement.span))
    }

    fn step(&mut self, step: &Step, is_last: bool) -> Result<()> {
        match step {
            Step::Show(expression) => self.show(expression, is_last),
            Step::Assign(names, expression) => {
                if self.append(names, expression)? {
                    return Ok(());
                }
                let value = self.evaluate(expression)?;
                for (name, value) in self.unpacked(names, value)? {
                    self.assign(&name, value).map_err(|error| self.placed(error, &names.span))?;
                }
                Ok(())
            }
            Step::For(clauses, block) => {
                self.each_round(clauses, true, &mut |run| run.block(block)).map(drop)
            }
            Step::While(condition, block) => {
                while self.truth(condition)? && self.block(block)? {
                    self.count_round()?;
                }
                Ok(())
            }
            Step::If(condition, chosen, otherwise) => {
                let block = if self.truth(condition)? { chosen } else { otherwise };
                self.block(block).map(drop)
            }
        }
    }

    /// Runs `a = a U` without a copy of the word `a`, if the statement is of that kind.
    fn append(&mut self, names: &Names, expression: &Expression) -> Result<bool> {
        let ([name], Form::Chain(first, rest)) = (&names.names[..], &expression.form) else {
            return Ok(false);
        };
        let is_word =
            self.session.variables.get(&**name).is_some_and(|value| value.type_name() == "word");
        let is_plain = |(operator, factor): &(Operator, Expression)| {
            matches!(operator, Operator::Times | Operator::SideBySide) && !factor.has_call()
        };
        let is_own =
            matches!(&first.form, Form::Name(own) if **own == **name) && self.local(name).is_none();
        if !(is_word
            && is_own
            && rest.iter().all(is_plain)
            && self.session.options.memory.is_none())
        {
            return Ok(false);
        }
        let mut factors = Vec::new();
        for (_, factor) in rest {
            let Data::Element(element) = self.evaluate(factor)?.data else { return Ok(false) };
            factors.push(element);
        }
        if let Some(Value { data: Data::Element(word), .. }) =
            self.session.variables.remove(&**name)
        {
            self.session
                .variables
                .insert(name.to_string(), factors.iter().fold(word, Element::then).into());
        }
        Ok(true)
    }

    /// Tells whether to go on.
    fn block(&mut self, statements: &[Statement]) -> Result<bool> {
        for statement in statements {
            self.statement(statement, false)?;
            if self.session.has_quit {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn show(&mut self, expression: &Expression, is_last: bool) -> Result<()> {
        let value = self.evaluate(expression)?;
        std::mem::take(&mut self.operands).note(self.session, self.control);
        self.session.check_room("_", &value)?;
        self.session.shown = limits::within(
            self.session.shown + 1,
            limits::LOOP_VALUES,
            "values shown by one loop",
        )?;
        if !self.session.has_quit {
            (self.emit)(&value, is_last)?;
            if !self.is_command(expression) {
                self.session.variables.insert("_".to_owned(), value);
            }
        }
        Ok(())
    }

    fn assign(&mut self, name: &str, value: Value) -> Result<()> {
        if self.local(name).is_some() {
            return Err(
                Error::syntax(format!("`{name}` is set by its loop")).help("choose another name")
            );
        }
        self.session.check_room(name, &value)?;
        // Hiding a slice or a rotation is common and harmless; hiding a generator may surprise.
        let hidden = match &value.data {
            _ if self.session.variables.contains_key(name) => None,
            _ if self.session.home.group().names().iter().any(|generator| generator == name) => {
                Some("move")
            }
            _ if KEYWORDS.contains(&name) => Some("word of the language"),
            Data::Function(_) | Data::Map(_) => {
                self.library.find(name).map(|_| "built-in function")
            }
            _ => None,
        };
        if let Some(hidden) = hidden {
            let note = format!("the variable {name} hides the {hidden} until forget({name})");
            self.control.report(Progress::Note(&note));
        }
        self.session.variables.insert(name.to_owned(), value);
        Ok(())
    }

    /// Whether all that `expression` does is to call a command.
    fn is_command(&self, expression: &Expression) -> bool {
        match &expression.form {
            Form::Call(callee, _) => self.builtin_called(callee).is_some_and(Builtin::is_command),
            Form::Name(name) => self.session.bare_command(name, self.library).is_some(),
            _ => false,
        }
    }
}
