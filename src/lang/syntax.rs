//! The syntax tree. Chains of operators are flat, so that only brackets make it deep.

use std::sync::Arc;

use num_bigint::BigInt;

use super::lexer::Span;

pub struct Statement {
    pub step: Step,
    pub span: Span,
    /// Spellings that are valid but easily misread.
    pub notes: Vec<&'static str>,
}

pub enum Step {
    Show(Expression),
    Assign(Names, Expression),
    For(Vec<Clause>, Vec<Statement>),
    While(Expression, Vec<Statement>),
    If(Expression, Vec<Statement>, Vec<Statement>),
}

/// One name for a value, or several for its items.
pub struct Names {
    pub names: Vec<Arc<str>>,
    pub span: Span,
}

/// A part of a loop or a comprehension.
pub enum Clause {
    For(Names, Expression),
    If(Expression),
}

/// `x -> body`, or `name(x) = body`.
pub struct Definition {
    pub name: Option<Arc<str>>,
    pub parameters: Vec<Arc<str>>,
    pub body: Expression,
}

pub struct Expression {
    pub form: Form,
    pub span: Span,
}

impl Expression {
    /// Whether it is more than names, numbers, cycles and operators.
    pub fn has_call(&self) -> bool {
        match &self.form {
            Form::Integer(_) | Form::Name(_) | Form::Cycle(_) => false,
            Form::Negated(operand) => operand.has_call(),
            Form::Chain(first, rest) => {
                first.has_call() || rest.iter().any(|(_, next)| next.has_call())
            }
            _ => true,
        }
    }
}

pub enum Form {
    Integer(BigInt),
    Text(String),
    Name(String),
    /// A product of cycles, each of distinct points counted from 0.
    Cycle(Vec<Vec<usize>>),
    Call(Box<Expression>, Vec<Expression>),
    Function(Arc<Definition>),
    /// Only as all that is in a call's or a set's brackets.
    Comprehension(Box<Expression>, Vec<Clause>),
    /// Conditions, each with its value, and the value if none holds.
    Choice(Vec<[Expression; 2]>, Box<Expression>),
    /// `a or b` if the flag is set, and else `a and b`. The flag is the value that ends the list.
    Logic(bool, Vec<Expression>),
    Not(Box<Expression>),
    /// `{a, b}`.
    Set(Vec<Expression>),
    /// `<a, b>`.
    Generated(Vec<Expression>),
    Negated(Box<Expression>),
    /// An operand and what is done to it, from left to right.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Range,
    Plus,
    Minus,
    Times,
    SideBySide,
    Over,
    Remainder,
    Power,
    /// A count after a bracket. A prime is a repeat of -1.
    Repeat,
    /// `n!`. Its right operand is not used.
    Factorial,
    /// `[a, b]`.
    Commutator,
    /// `[a: b]`.
    Setup,
}
