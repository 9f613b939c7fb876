//! The value of an expression.

use super::closure::Function;
use super::function::{Arguments, Builtin, Call, Run};
use super::lexer::Span;
use super::mixing::Operand;
use super::syntax::{Expression, Form, Operator};
use super::value::{Data, Value};
use super::{arithmetic, operators};
use crate::{Error, ErrorKind, Perm, Result};

impl Run<'_> {
    pub fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        self.control.check()?;
        if let Form::Name(name) = &expression.form
            && let Some(value) = self.local(name)
        {
            return Ok(value.clone());
        }
        let uses = self.operands.uses;
        self.levels += 1;
        let value = self.value_of(expression);
        self.levels -= 1;
        let value = value.map_err(|error| self.placed(error, &expression.span))?;
        let operand = match &expression.form {
            // In functions and loops only a small letter is likely to be a variable that was never set.
            Form::Name(name)
                if name.starts_with(char::is_lowercase)
                    && !self.session.variables.contains_key(name) =>
            {
                Operand::Name(name)
            }
            _ if !self.scope.is_empty() => return Ok(value),
            Form::Name(name) => Operand::Name(name),
            Form::Cycle(_) => Operand::Cycle,
            Form::Call(..) => Operand::Call(uses),
            _ => return Ok(value),
        };
        self.operands.add(operand, &value, self.session);
        Ok(value)
    }

    fn value_of(&mut self, expression: &Expression) -> Result<Value> {
        let builtin = |name| self.library.find(name).expect("it is a built-in");
        match &expression.form {
            Form::Integer(integer) => Ok(integer.clone().into()),
            Form::Text(text) => Ok(text.clone().into()),
            Form::Cycle(cycles) => Ok(Perm::product_of_cycles(cycles).into()),
            Form::Name(name) => match self.session.bare_command(name, self.library) {
                Some(command) => self.call_builtin(command, &[]),
                None => {
                    let is_called = self.source[expression.span.end..].starts_with('(');
                    self.session.look_up(name, is_called, self.library, self.control)
                }
            },
            Form::Call(callee, arguments) => self.call(callee, arguments, &expression.span),
            Form::Function(definition) => self.closure(definition),
            Form::Comprehension(..) => {
                let mut items = Vec::new();
                self.collect(expression, &mut items)?;
                Value::list(items)
            }
            Form::Set(items) => {
                let mut values = Vec::new();
                items.iter().try_for_each(|item| self.collect(item, &mut values))?;
                Value::set(values, self.control)
            }
            Form::Generated(generators) => self.call_builtin(builtin("group"), generators),
            Form::Choice(cases, otherwise) => {
                for [condition, value] in cases {
                    if self.truth(condition)? {
                        return self.evaluate(value);
                    }
                }
                self.evaluate(otherwise)
            }
            Form::Logic(decisive, operands) => {
                for operand in operands {
                    if self.truth(operand)? == *decisive {
                        return Ok((*decisive).into());
                    }
                }
                Ok((!decisive).into())
            }
            Form::Not(operand) => Ok((!self.truth(operand)?).into()),
            Form::Negated(operand) => arithmetic::negated(&self.evaluate(operand)?),
            Form::Chain(first, rest) => self.chain(first, rest, &expression.span),
        }
    }

    pub fn truth(&mut self, condition: &Expression) -> Result<bool> {
        self.evaluate(condition)?.truth().map_err(|error| self.placed(error, &condition.span))
    }

    fn chain(
        &mut self,
        first: &Expression,
        rest: &[(Operator, Expression)],
        whole: &Span,
    ) -> Result<Value> {
        let mut value = self.evaluate(first)?;
        let mut number_powers = 0;
        for (operator, operand) in rest {
            let right = self.evaluate(operand)?;
            number_powers +=
                usize::from(*operator == Operator::Power && value.is_number() && right.is_number());
            if number_powers > 1 {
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

    /// The built-in that `callee` names, unless a function of the user's has that name.
    pub fn builtin_called(&self, callee: &Expression) -> Option<&'static Builtin> {
        let Form::Name(name) = &callee.form else { return None };
        let is_own = self.local(name).map_or_else(|| self.session.calls(name), Value::is_callable);
        self.library.find(name).filter(|_| !is_own)
    }

    fn call(
        &mut self,
        callee: &Expression,
        arguments: &[Expression],
        span: &Span,
    ) -> Result<Value> {
        if let Some(builtin) = self.builtin_called(callee) {
            return self.call_builtin(builtin, arguments);
        }
        let function = self.evaluate(callee)?;
        if let Data::Function(Function::Builtin(builtin)) = function.data {
            return self.call_builtin(builtin, arguments);
        }
        let arguments = self.arguments(None, arguments)?;
        self.apply(&function, arguments, span)
    }

    fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        expressions: &[Expression],
    ) -> Result<Value> {
        builtin.check_count(expressions.len())?;
        let is_sequence = matches!(expressions, [only] if only.is_sequence());
        if builtin.takes_expressions() || is_sequence && builtin.takes_items() {
            return (builtin.run)(&mut Call {
                pending: expressions,
                ..Call::new(self, builtin, Vec::new())
            });
        }
        let arguments = self.arguments(Some(builtin), expressions)?;
        Call::new(self, builtin, arguments).run()
    }

    pub fn arguments(
        &mut self,
        of: Option<&Builtin>,
        expressions: &[Expression],
    ) -> Result<Arguments> {
        let (mut values, mut weight) = (Vec::new(), 0);
        for (place, argument) in expressions.iter().enumerate() {
            let named = of
                .filter(|of| of.takes_function(place))
                .and_then(|_| self.builtin_called(argument));
            let value = match (&argument.form, named) {
                (Form::Name(name), _) if of.is_some_and(|of| of.takes_name(place)) => {
                    name.clone().into()
                }
                (_, Some(builtin)) => Function::Builtin(builtin).into(),
                _ => self.evaluate(argument)?.weighed(&mut weight)?,
            };
            values.push((value, argument.span.clone()));
        }
        Ok(values)
    }

    /// Points `error` at `span`, unless it has a more exact place already.
    pub fn placed(&self, error: Error, span: &Span) -> Error {
        match error.place().is_some() || error.kind() == ErrorKind::Interrupted {
            true => error,
            false => error.at(self.source, span.clone()),
        }
    }
}
