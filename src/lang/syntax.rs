//! The syntax tree. Chains of operators are flat, so that only brackets make it deep.

use num_bigint::BigInt;

use super::function::Builtin;
use super::lexer::Span;

pub struct Statement {
    /// The variable that is assigned, if any.
    pub target: Option<(String, Span)>,
    pub expression: Expression,
    pub span: Span,
    /// Spellings that are valid but easily misread.
    pub notes: Vec<&'static str>,
}

pub struct Expression {
    pub form: Form,
    pub span: Span,
}

pub enum Form {
    Integer(BigInt),
    Text(String),
    Name(String),
    /// Distinct points, counted from 0.
    Cycle(Vec<usize>),
    Call(&'static Builtin, Vec<Expression>),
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
