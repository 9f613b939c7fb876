//! Running statements.

use super::element::Element;
use super::function::{Builtin, Call, Run};
use super::lexer::{Kind, Lexer, Span};
use super::mixing::Operand;
use super::operators;
use super::parser::Parser;
use super::syntax::{Expression, Form, Operator, Statement};
use super::value::{Data, Value};
use crate::{Error, ErrorKind, Perm, Progress, Result};

impl Run<'_> {
    /// Runs each statement, up to the first that fails.
    pub fn all(&mut self) -> Result<()> {
        let mut parser = Parser::new(self.source, self.library);
        while let Some(statement) = parser.statement()? {
            self.statement(&statement)?;
            if self.session.has_quit {
                break;
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        statement.notes.iter().for_each(|note| self.control.report(Progress::Note(note)));
        let expression = &statement.expression;
        let value = self.evaluate(expression);
        std::mem::take(&mut self.operands).note(self.session, self.control);
        let (value, target) = (value?, statement.target.as_ref().map_or("_", |(name, _)| name));
        let fits = self.session.check_room(target, &value);
        fits.map_err(|error| self.placed(error, &statement.span))?;
        let is_command = self.builtin_of(expression).is_some_and(Builtin::is_command);
        match &statement.target {
            Some((name, span)) => {
                let assigned = self.session.assign(name, value, self.control);
                assigned.map_err(|error| self.placed(error, span))?;
            }
            None if self.session.has_quit => {}
            None => {
                let mut rest = Lexer::new(&self.source[statement.span.end..]).tokens();
                let is_blank =
                    |kind| matches!(kind, Kind::LineEnd | Kind::Comment | Kind::Symbol(";"));
                (self.emit)(&value, self.depth == 0 && rest.all(|token| is_blank(token.kind)))?;
                if !is_command {
                    self.session.variables.insert("_".to_owned(), value);
                }
            }
        }
        // Commands change no variable, and what a script did is recorded by its own statements.
        if !is_command {
            self.session.history.push(self.source[statement.span.clone()].to_owned());
        }
        Ok(())
    }

    /// The function that `expression` calls, if that is all it does.
    fn builtin_of(&self, expression: &Expression) -> Option<&'static Builtin> {
        match &expression.form {
            Form::Call(builtin, _) => Some(builtin),
            Form::Name(name) => self.session.bare_command(name, self.library),
            _ => None,
        }
    }

    fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        self.control.check()?;
        let (span, uses) = (&expression.span, self.operands.uses);
        let value = match &expression.form {
            Form::Integer(integer) => Ok(integer.clone().into()),
            Form::Text(text) => Ok(text.clone().into()),
            Form::Cycle(points) => Ok(Element::plain(Perm::from_cycle(points), None).into()),
            Form::Name(name) => match self.session.bare_command(name, self.library) {
                Some(command) => self.call(command, &[]),
                None => self.session.look_up(
                    name,
                    self.source[span.end..].starts_with('('),
                    self.library,
                    self.control,
                ),
            },
            Form::Call(builtin, arguments) => self.call(builtin, arguments),
            Form::Generated(generators) => {
                self.call(self.library.find("group").expect("it is a built-in"), generators)
            }
            Form::Negated(operand) => match self.evaluate(operand)?.data {
                Data::Integer(integer) => Ok((-integer).into()),
                _ => Err(Error::syntax("only an integer has a negative")
                    .help("the inverse of a is a' or a^-1")),
            },
            Form::Chain(first, rest) => self.chain(first, rest, span),
        };
        let value = value.map_err(|error| self.placed(error, span))?;
        let operand = match &expression.form {
            Form::Name(name) => Operand::Name(name),
            Form::Cycle(_) => Operand::Cycle,
            Form::Call(..) => Operand::Call(uses),
            _ => return Ok(value),
        };
        self.operands.add(operand, &value, self.session);
        Ok(value)
    }

    fn chain(
        &mut self,
        first: &Expression,
        rest: &[(Operator, Expression)],
        whole: &Span,
    ) -> Result<Value> {
        let mut value = self.evaluate(first)?;
        let mut integer_powers = 0;
        for (operator, operand) in rest {
            let right = self.evaluate(operand)?;
            let integers =
                matches!((&value.data, &right.data), (Data::Integer(_), Data::Integer(_)));
            integer_powers += usize::from(integers && *operator == Operator::Power);
            if integer_powers > 1 {
                return Err(Error::syntax("a tower of powers needs brackets")
                    .help("write (a^b)^c or a^(b^c)"));
            }
            let span = match operator {
                Operator::SideBySide => operand.span.clone(),
                Operator::Commutator | Operator::Setup => whole.clone(),
                _ => first.span.start..operand.span.end,
            };
            value = operators::apply(value, *operator, &right, self.control)
                .map_err(|error| self.placed(error, &span))?;
        }
        Ok(value)
    }

    fn call(&mut self, builtin: &'static Builtin, arguments: &[Expression]) -> Result<Value> {
        let (arguments, about_word) = match builtin.name() {
            "explain" => question(arguments),
            _ => (arguments.iter().collect(), false),
        };
        let (mut values, mut weight) = (Vec::new(), 0);
        for (place, argument) in arguments.iter().enumerate() {
            let value = match &argument.form {
                Form::Name(name) if builtin.takes_name(place) => name.clone().into(),
                _ => self.evaluate(argument)?.weighed(&mut weight)?,
            };
            values.push((value, argument.span.clone()));
        }
        if let ([(value, span)], true) = (&values[..], about_word)
            && let Data::Element(element) = &value.data
        {
            values.push((self.session.group_of(element).into(), span.clone()));
        }
        Call::new(self, builtin, values).run()
    }

    /// Points `error` at `span`, unless it has a more exact place already.
    fn placed(&self, error: Error, span: &Span) -> Error {
        match error.place().is_some() || error.kind() == ErrorKind::Interrupted {
            true => error,
            false => error.at(self.source, span.clone()),
        }
    }
}

/// `explain(order(G))`, `explain(factor(g, G))` and `explain(g in G)` ask about the operands.
/// Also tells whether the question is about a word.
fn question(arguments: &[Expression]) -> (Vec<&Expression>, bool) {
    if let [only] = arguments {
        match &only.form {
            Form::Call(inner, operands) if matches!(inner.name(), "order" | "factor") => {
                return (operands.iter().collect(), inner.name() == "factor");
            }
            Form::Chain(element, rest) if matches!(rest[..], [(Operator::In, _)]) => {
                return (vec![element, &rest[0].1], true);
            }
            _ => {}
        }
    }
    (arguments.iter().collect(), false)
}
