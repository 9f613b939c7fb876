//! Comparisons, sums, products and powers, and the brackets that they are made of.

use ahash::AHashSet;
use itertools::Itertools;
use num_bigint::BigInt;

use super::{Parser, chain};
use crate::lang::lexer::{Kind, Token, is_in_name, unquote};
use crate::lang::syntax::{Expression, Form, Operator};
use crate::lang::value::point;
use crate::{Error, Result};

const COMPARISONS: [(&str, Operator); 7] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
    ("in", Operator::In),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Plus), ("-", Operator::Minus)];
const PRODUCTS: [(&str, Operator); 3] =
    [("*", Operator::Times), ("/", Operator::Over), ("%", Operator::Remainder)];

const LAST_CYCLE_ONLY: &str = "^ and ' bind tighter than a product, so they take only the nearest \
                               cycle; put brackets round several, as in ((1,2)(3,4))^2";

const ONE_POINT: &str = "a number alone in its brackets is one point, which stays put; the points \
                         of a cycle have commas or spaces between them";

impl Parser<'_> {
    pub(super) fn comparison(&mut self) -> Result<Expression> {
        let (start, left) = (self.token.span.start, self.range()?);
        let is_in = |token: Token| token.kind == Kind::Symbol("in");
        let is_negated =
            self.is_at("not") && self.ahead().next().is_some_and(is_in) && self.keyword("not");
        let Some(operator) = self.operator(&COMPARISONS) else { return Ok(left) };
        let comparison = chain(left, vec![(operator, self.range()?)]);
        Ok(if is_negated { self.since(start, Form::Not(Box::new(comparison))) } else { comparison })
    }

    fn range(&mut self) -> Result<Expression> {
        let first = self.sum()?;
        Ok(match self.operator(&[("..", Operator::Range)]) {
            Some(operator) => chain(first, vec![(operator, self.sum()?)]),
            None => first,
        })
    }

    fn sum(&mut self) -> Result<Expression> {
        let (first, mut rest) = (self.product()?, Vec::new());
        while let Some(operator) = self.operator(&SUMS) {
            rest.push((operator, self.product()?));
        }
        Ok(chain(first, rest))
    }

    fn product(&mut self) -> Result<Expression> {
        let (first, mut rest) = (self.signed()?, Vec::<(Operator, Expression)>::new());
        loop {
            let starts_operand = matches!(
                self.token.kind,
                Kind::Integer | Kind::Name | Kind::Text | Kind::Symbol("(" | "[")
            ) && !self.is_keyword();
            let touches = self.touches();
            let operator = self.operator(&PRODUCTS);
            let Some(operator) = operator.or(starts_operand.then_some(Operator::SideBySide)) else {
                return Ok(self.with_fixed_points(first, rest));
            };
            let next = self.signed()?;
            let last = rest.last().map_or(&first, |(_, last)| last);
            if starts_operand && touches && splits_cycles(last, &next) && self.notes.is_empty() {
                self.notes.push(LAST_CYCLE_ONLY);
            }
            rest.push((operator, next));
        }
    }

    /// A product in which `(4)` beside a cycle is a cycle too, as textbooks and sympy write a
    /// fixed point. `(12)(34)` could be two swaps, and stays two numbers.
    fn with_fixed_points(
        &mut self,
        first: Expression,
        rest: Vec<(Operator, Expression)>,
    ) -> Expression {
        let mut factors: Vec<_> = std::iter::once((Operator::Times, first)).chain(rest).collect();
        let is_cycle = |factor: &Expression| matches!(factor.form, Form::Cycle(_));
        let may_be_cycle = |factor: &Expression| is_cycle(factor) || lone_point(factor).is_some();
        let runs = factors.chunk_by_mut(|(_, left), (operator, right)| {
            *operator == Operator::SideBySide && may_be_cycle(left) && may_be_cycle(right)
        });
        for run in runs.filter(|run| run.len() > 1) {
            let has_digits = run.iter().any(|(_, factor)| lone_point(factor) >= Some(9));
            if has_digits && !run.iter().any(|(_, factor)| is_cycle(factor)) {
                continue;
            }
            self.notes
                .extend((has_digits && !self.notes.contains(&ONE_POINT)).then_some(ONE_POINT));
            for (_, factor) in run.iter_mut().filter(|(_, factor)| !is_cycle(factor)) {
                factor.form = Form::Cycle(vec![Vec::from_iter(lone_point(factor))]);
            }
        }
        let mut factors = factors.into_iter().coalesce(joined_cycles).collect_vec();
        chain(factors.remove(0).1, factors)
    }

    fn signed(&mut self) -> Result<Expression> {
        self.negated(|parser| {
            let (first, mut rest) = (parser.repeated()?, Vec::new());
            while let Some(operator) = parser.operator(&[("^", Operator::Power)]) {
                rest.push((operator, parser.negated(Self::repeated)?));
            }
            Ok(chain(first, rest))
        })
    }

    /// An operand after any number of minus signs.
    fn negated(&mut self, operand: fn(&mut Self) -> Result<Expression>) -> Result<Expression> {
        let (start, mut negative) = (self.token.span.start, false);
        while self.operator(&SUMS[1..]).is_some() {
            negative = !negative;
        }
        let operand = operand(self)?;
        Ok(if negative { self.since(start, Form::Negated(Box::new(operand))) } else { operand })
    }

    fn repeated(&mut self) -> Result<Expression> {
        let (first, mut rest) = (self.atom()?, Vec::new());
        loop {
            let (operator, count) = match self.token.kind {
                Kind::Symbol("'") => (Operator::Repeat, BigInt::from(-1)),
                Kind::Symbol("!") => (Operator::Factorial, BigInt::ZERO),
                Kind::Integer if self.touches() => (Operator::Repeat, self.integer()?),
                _ => return Ok(chain(first, rest)),
            };
            rest.push((operator, self.leaf(Form::Integer(count))));
        }
    }

    pub(super) fn atom(&mut self) -> Result<Expression> {
        let (start, text) = (self.token.span.start, self.text());
        let form = match self.token.kind {
            Kind::Integer => return Ok(self.leaf(Form::Integer(self.integer()?))),
            Kind::Text => return Ok(self.leaf(Form::Text(unquote(text)))),
            Kind::Name if self.is_call() => self.call()?,
            // In `help(if)` it is only a name.
            Kind::Name
                if self.is_keyword() && !self.source[self.token.span.end..].starts_with(')') =>
            {
                return Err(self.expected("a value"));
            }
            Kind::Name => return Ok(self.leaf(Form::Name(text.to_owned()))),
            Kind::Symbol("(") => {
                self.round_bracket().map_err(|error| self.miscalled(start, error))?
            }
            Kind::Symbol("[") => self.square_bracket()?,
            Kind::Symbol("<") => Form::Generated(self.items(">", Self::sum)?),
            Kind::Symbol("{") => Form::Set(self.items("}", Self::expression)?),
            _ => return Err(self.expected("a value")),
        };
        Ok(self.since(start, form))
    }

    fn round_bracket(&mut self) -> Result<Form> {
        let ahead = self.lexer.clone().tokens().map(|token| token.kind);
        let ahead = ahead.filter(|kind| !matches!(kind, Kind::LineEnd | Kind::Comment));
        let is_cycle = matches!(
            ahead.take(2).collect::<Vec<_>>()[..],
            [Kind::Symbol(")"), ..] | [Kind::Integer, Kind::Integer | Kind::Symbol(",")]
        );
        self.open_bracket()?;
        let form = if is_cycle {
            self.cycle()?
        } else {
            Form::Chain(Box::new(self.expression()?), Vec::new())
        };
        if self.token.kind == Kind::Symbol(",") {
            let help = "a cycle holds bare integers; see also list(a, b), tuple(a, b), cycle(a, b) and [a, b]";
            return Err(self.expected("`)`").help(help));
        }
        self.close_bracket(")")?;
        Ok(form)
    }

    /// A list of arguments after a name that is no function is a mistake in that name, rather than
    /// the `error` in the bracket at `open`.
    fn miscalled(&self, open: usize, error: Error) -> Error {
        let start = self.source[..open].trim_end_matches(is_in_name).len();
        let name = &self.source[start..open];
        let is_direct = self.open.last().is_some_and(|last| last.start == open);
        let is_argument = matches!(self.token.kind, Kind::Symbol(",") | Kind::Name);
        match is_direct && is_argument && name.starts_with(char::is_alphabetic) {
            true => self.library.no_function(name).at(self.source, start..open),
            false => error,
        }
    }

    fn cycle(&mut self) -> Result<Form> {
        let (mut points, mut seen) = (Vec::new(), AHashSet::new());
        while self.token.kind != Kind::Symbol(")") {
            if !points.is_empty() && self.token.kind == Kind::Symbol(",") {
                self.advance();
            }
            if self.token.kind != Kind::Integer {
                return Err(self.expected("a point of the cycle"));
            }
            let at = |error: Error| error.at(self.source, self.token.span.clone());
            let point = point(&self.integer()?).map_err(at)?;
            if !seen.insert(point) {
                return Err(at(Error::syntax(format!("{} is in this cycle twice", point + 1))));
            }
            points.push(point);
            self.advance();
        }
        Ok(Form::Cycle(vec![points]))
    }

    fn square_bracket(&mut self) -> Result<Form> {
        let help = "[a, b] is a commutator and [a: b] a conjugate; a list is list(a, b, c), with items at(xs, 1)";
        self.open_bracket()?;
        let first = self.sum()?;
        let operator = self.operator(&[(",", Operator::Commutator), (":", Operator::Setup)]);
        let operator = operator.ok_or_else(|| self.expected("`,` or `:`").help(help))?;
        let second = self.sum()?;
        self.close_bracket("]").map_err(|error| error.help(help))?;
        Ok(Form::Chain(Box::new(first), vec![(operator, second)]))
    }
}

type Factor = (Operator, Expression);

/// Cycles side by side as one factor, so that a long row of them is multiplied out at once.
#[expect(clippy::result_large_err, reason = "`coalesce` asks for this type")]
fn joined_cycles(
    mut left: Factor,
    mut right: Factor,
) -> std::result::Result<Factor, (Factor, Factor)> {
    match (left.0, &mut left.1.form, right.0, &mut right.1.form) {
        (
            Operator::Times | Operator::SideBySide,
            Form::Cycle(cycles),
            Operator::SideBySide,
            Form::Cycle(more),
        ) => {
            cycles.append(more);
            left.1.span.end = right.1.span.end;
            Ok(left)
        }
        _ => Err((left, right)),
    }
}

/// The point, if `expression` is only a number in brackets that could be one.
fn lone_point(expression: &Expression) -> Option<usize> {
    match &expression.form {
        Form::Chain(inner, rest) if rest.is_empty() => match &inner.form {
            Form::Integer(number) => point(number).ok(),
            _ => None,
        },
        _ => None,
    }
}

/// Whether two touching factors look like one permutation, though a power takes only one of them.
fn splits_cycles(left: &Expression, right: &Expression) -> bool {
    let is_cycle = |expression: &Expression| matches!(expression.form, Form::Cycle(_));
    let is_power = |operator: &Operator| matches!(operator, Operator::Power | Operator::Repeat);
    match (&left.form, &right.form) {
        (Form::Cycle(_), Form::Chain(first, rest)) => {
            is_cycle(first) && rest.first().is_some_and(|(operator, _)| is_power(operator))
        }
        (Form::Chain(_, rest), Form::Cycle(_)) => {
            rest.last().is_some_and(|(operator, last)| is_power(operator) && is_cycle(last))
        }
        _ => false,
    }
}
