//! Functions, conditions and the clauses of loops.

use std::sync::Arc;

use itertools::Itertools;

use super::Parser;
use crate::lang::lexer::{Kind, Token};
use crate::lang::syntax::{Clause, Definition, Expression, Form, Names};
use crate::{Error, Result};

/// The token after names with commas between them.
pub(super) fn after_names(tokens: &mut impl Iterator<Item = Token>) -> Option<Kind> {
    tokens.map(|token| token.kind).find(|kind| !matches!(kind, Kind::Name | Kind::Symbol(",")))
}

/// The token after names and the bracket that closes round them.
pub(super) fn after_parameters(mut tokens: impl Iterator<Item = Token>) -> Option<Kind> {
    after_names(&mut tokens).filter(|&kind| kind == Kind::Symbol(")"))?;
    tokens.next().map(|token| token.kind)
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expression> {
        let (start, arrow) = (self.token.span.start, Some(Kind::Symbol("->")));
        let kind = self.token.kind;
        match kind {
            Kind::Name if self.ahead().next().map(|token| token.kind) == arrow => {
                self.definition(None)
            }
            Kind::Symbol("(") if after_parameters(self.ahead()) == arrow => self.definition(None),
            _ if self.starts_with("if") => {
                let condition = self.either()?;
                self.choice(start, condition)
            }
            _ => self.either(),
        }
    }

    /// Takes `keyword`, unless nothing follows it in its bracket.
    fn starts_with(&mut self, keyword: &str) -> bool {
        !self.source[self.token.span.end..].starts_with(')') && self.keyword(keyword)
    }

    /// Parameters, `->` or `=`, and the body.
    pub(super) fn definition(&mut self, name: Option<Arc<str>>) -> Result<Expression> {
        let (start, mut parameters) = (self.token.span.start, Vec::new());
        if self.token.kind == Kind::Name {
            parameters = self.names()?.names;
        } else {
            self.open_bracket()?;
            if self.token.kind == Kind::Name {
                parameters = self.names()?.names;
            }
            self.close_bracket(")")?;
        }
        self.advance_over_lines();
        let body = self.nested(Self::expression)?;
        Ok(self.since(start, Form::Function(Arc::new(Definition { name, parameters, body }))))
    }

    /// Names with commas between them, which have values from here on.
    pub(super) fn names(&mut self) -> Result<Names> {
        let (start, mut names) = (self.token.span.start, Vec::new());
        loop {
            if self.token.kind != Kind::Name {
                return Err(self.expected("a name"));
            }
            let name = self.text();
            if matches!(name, "true" | "false") || name.starts_with(|c: char| c.is_ascii_digit()) {
                let error = Error::syntax(format!("`{name}` cannot be the name of a variable"));
                return Err(error.at(self.source, self.token.span.clone()));
            }
            names.push(name);
            self.advance();
            if self.token.kind != Kind::Symbol(",") {
                break;
            }
            self.advance();
        }
        if let Some(name) = names.iter().filter(|&&name| name != "_").duplicates().next() {
            return Err(
                Error::syntax(format!("`{name}` is named twice")).at(self.source, start..self.end)
            );
        }
        // What is assigned has its old meaning up to the end of the statement.
        if !matches!(self.token.kind, Kind::Symbol("=" | ":=")) {
            self.bound.extend(&names);
        }
        Ok(Names { names: names.into_iter().map(Arc::from).collect(), span: start..self.end })
    }

    /// What follows `if` and its first condition.
    pub(super) fn choice(&mut self, start: usize, mut condition: Expression) -> Result<Expression> {
        let mut cases = Vec::new();
        loop {
            self.require("then")?;
            cases.push([condition, self.nested(Self::expression)?]);
            self.require("else")?;
            if !self.keyword("if") {
                let otherwise = self.nested(Self::expression)?;
                return Ok(self.since(start, Form::Choice(cases, Box::new(otherwise))));
            }
            condition = self.either()?;
        }
    }

    /// Takes `keyword`, which may be on a later line.
    pub(super) fn require(&mut self, keyword: &str) -> Result<()> {
        while self.token.kind == Kind::LineEnd {
            self.advance();
        }
        if self.keyword(keyword) {
            return Ok(());
        }
        Err(self.expected(&format!("`{keyword}`")).help(match keyword {
            "do" | "end" => "each `do` has its own `end`: for n in 3..5 do order(sym(n)) end",
            _ => "a choice looks like this: if n > 1 then \"many\" else \"one\"\nfor statements, write if n > 1 do ... end",
        }))
    }

    pub(super) fn either(&mut self) -> Result<Expression> {
        self.joined("or", |parser| parser.joined("and", Self::negation))
    }

    fn joined(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        let (start, first) = (self.token.span.start, operand(self)?);
        if !self.is_at(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.keyword(word) {
            operands.push(operand(self)?);
        }
        Ok(self.since(start, Form::Logic(word == "or", operands)))
    }

    fn negation(&mut self) -> Result<Expression> {
        let start = self.token.span.start;
        if !self.starts_with("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.since(start, Form::Not(Box::new(operand))))
    }

    /// The clauses from here on.
    pub(super) fn clauses(&mut self) -> Result<Vec<Clause>> {
        let clause = if self.keyword("for") {
            let names = self.names()?;
            if self.token.kind != Kind::Symbol("in") {
                return Err(self.expected("`in`"));
            }
            self.advance();
            Clause::For(names, self.either()?)
        } else if self.keyword("if") {
            Clause::If(self.either()?)
        } else {
            return Ok(Vec::new());
        };
        Ok(std::iter::once(clause).chain(self.nested(Self::clauses)?).collect())
    }
}
