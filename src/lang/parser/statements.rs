//! Statements, and blocks of them.

use super::logic::{after_names, after_parameters};
use super::{NO_LIST, Parser, is_commutator};
use crate::Result;
use crate::lang::lexer::Kind;
use crate::lang::syntax::{Expression, Form, Names, Statement, Step};

impl Parser<'_> {
    /// The next statement, unless the text or the block ends here.
    pub fn statement(&mut self) -> Result<Option<Statement>> {
        while matches!(self.token.kind, Kind::LineEnd | Kind::Symbol(";")) {
            self.advance();
        }
        if self.token.kind == Kind::End || self.ends_block() {
            return Ok(None);
        }
        if self.depth > 0
            && matches!(self.text(), "od" | "fi")
            && self.session.is_none_or(|s| !s.knows(self.text()))
        {
            return Err(self.expected("`end`"));
        }
        let start = self.token.span.start;
        let step = self.step()?;
        if !matches!(self.token.kind, Kind::LineEnd | Kind::End | Kind::Symbol(";"))
            && !self.ends_block()
        {
            return Err(self.expected("the end of the statement"));
        }
        if let Step::Assign(Names { span, .. }, _) = &step {
            self.bound.extend(self.source[span.clone()].split(',').map(str::trim));
        }
        Ok(Some(Statement { step, span: start..self.end, notes: std::mem::take(&mut self.notes) }))
    }

    fn ends_block(&self) -> bool {
        self.depth > 0 && (self.is_at("end") || self.is_at("else"))
    }

    fn step(&mut self) -> Result<Step> {
        let (start, mut ahead) = (self.token.span.start, self.ahead());
        let is_equals = |kind| matches!(kind, Some(Kind::Symbol("=" | ":=")));
        let (is_name, second) =
            (self.token.kind == Kind::Name, ahead.next().map(|token| token.kind));
        if is_name
            && (is_equals(second)
                || second == Some(Kind::Symbol(",")) && is_equals(after_names(&mut ahead)))
        {
            let names = self.names()?;
            self.advance_over_lines();
            let expression = self.command()?;
            self.notes.extend(
                (names.names[0].starts_with("gen") && is_commutator(&expression))
                    .then_some(NO_LIST),
            );
            return Ok(Step::Assign(names, expression));
        }
        if is_name && second == Some(Kind::Symbol("(")) && is_equals(after_parameters(ahead)) {
            let names = self.names()?;
            let function = self.definition(Some(names.names[0].clone()))?;
            return Ok(Step::Assign(names, function));
        }
        if self.is_at("for") {
            return Ok(Step::For(self.clauses()?, self.block()?));
        }
        if self.keyword("while") {
            return Ok(Step::While(self.either()?, self.block()?));
        }
        if !self.keyword("if") {
            return self.command().map(Step::Show);
        }
        let condition = self.either()?;
        if !self.keyword("do") {
            return self.choice(start, condition).map(Step::Show);
        }
        let chosen = self.statements()?;
        let otherwise = if self.keyword("else") { self.statements()? } else { Vec::new() };
        self.end_block().map(|()| Step::If(condition, chosen, otherwise))
    }

    /// An expression, or `help` or `tutorial` without brackets.
    fn command(&mut self) -> Result<Expression> {
        let start = self.token.span.start;
        let name = match (self.text(), self.ahead().next().map(|token| token.kind)) {
            ("?", _) | ("help", Some(Kind::Name)) => "help",
            ("tutorial", Some(Kind::Integer)) => "tutorial",
            _ => return self.expression(),
        };
        let callee = Box::new(self.leaf(Form::Name(name.to_owned())));
        let argument = match self.token.kind {
            Kind::Name => Some(self.leaf(Form::Text(self.text().to_owned()))),
            Kind::Integer if name == "tutorial" => Some(self.atom()?),
            _ => None,
        };
        Ok(self.since(start, Form::Call(callee, Vec::from_iter(argument))))
    }

    fn statements(&mut self) -> Result<Vec<Statement>> {
        self.nested(|parser| std::iter::from_fn(|| parser.statement().transpose()).collect())
    }

    fn block(&mut self) -> Result<Vec<Statement>> {
        self.require("do")?;
        let statements = self.statements()?;
        self.end_block().map(|()| statements)
    }

    fn end_block(&mut self) -> Result<()> {
        if !self.is_at("end") {
            return self.require("end");
        }
        self.advance();
        Ok(())
    }
}
