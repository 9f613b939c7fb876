//! Tokens to statements, by recursive descent.
//!
//! ```text
//! statement  = [name "="] comparison
//! comparison = sum [("==" | "!=" | "<" | "<=" | ">" | ">=" | "in") sum]
//! sum        = product {("+" | "-") product}
//! product    = signed {["*" | "/" | "%"] signed}
//! signed     = "-" signed | repeated {"^" ["-"] repeated}
//! repeated   = atom {"'" | count | "!"}
//! atom       = integer | text | name | call | cycle | "(" comparison ")"
//!            | "[" sum ("," | ":") sum "]" | "<" sum {"," sum} ">"
//! ```

use ahash::AHashSet;
use num_bigint::BigInt;

use super::function::{Builtin, Library};
use super::lexer::{Kind, Lexer, Span, Token, is_in_name, unquote};
use super::syntax::{Expression, Form, Operator, Statement};
use crate::{Error, Result, limits};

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

const NO_LIST: &str = "[a, b] is a commutator, not a list, so this is one generator; a and b \
                       generate group(a, b)";

fn is_commutator(expression: &Expression) -> bool {
    matches!(&expression.form, Form::Chain(_, rest) if matches!(rest[..], [(Operator::Commutator, _)]))
}

/// Reads one statement at a time, so that those before a mistake can run.
pub struct Parser<'a> {
    source: &'a str,
    library: &'static Library,
    lexer: Lexer<'a>,
    token: Token,
    /// Where the token before ended.
    end: usize,
    /// The brackets that are open. Inside them a line end is a space.
    open: Vec<Span>,
    notes: Vec<&'static str>,
    /// Whether the text ended where more was needed.
    pub wants_more: bool,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, library: &'static Library) -> Self {
        let token = Token { kind: Kind::LineEnd, span: 0..0 };
        let (lexer, open, notes) = (Lexer::new(source), Vec::new(), Vec::new());
        Self { source, library, lexer, token, end: 0, open, notes, wants_more: false }
    }

    pub fn statement(&mut self) -> Result<Option<Statement>> {
        while matches!(self.token.kind, Kind::LineEnd | Kind::Symbol(";")) {
            self.advance();
        }
        if self.token.kind == Kind::End {
            return Ok(None);
        }
        let (start, second) = (self.token.span.start, self.lexer.clone().token());
        let mut target = None;
        if self.token.kind == Kind::Name && matches!(second.kind, Kind::Symbol("=" | ":=")) {
            target = Some((self.text().to_owned(), self.advance().span));
            self.advance_over_lines();
        }
        let asks = matches!(self.text(), "help" | "?") && second.kind == Kind::Name;
        let expression = match self.library.find("help").filter(|_| asks || self.text() == "?") {
            Some(help) => {
                self.advance();
                let topic = asks.then(|| self.leaf(Form::Text(self.text().to_owned())));
                self.since(start, Form::Call(help, Vec::from_iter(topic)))
            }
            None if self.text() == "tutorial" && second.kind == Kind::Integer => {
                let tutorial = self.library.find(self.text()).expect("it is a built-in");
                self.advance();
                let step = self.atom()?;
                self.since(start, Form::Call(tutorial, vec![step]))
            }
            None => self.comparison()?,
        };
        if !matches!(self.token.kind, Kind::LineEnd | Kind::End | Kind::Symbol(";")) {
            return Err(self.expected("the end of the statement"));
        }
        if target.as_ref().is_some_and(|(name, _)| name.starts_with("gen")) {
            self.notes.extend(is_commutator(&expression).then_some(NO_LIST));
        }
        let notes = std::mem::take(&mut self.notes);
        Ok(Some(Statement { target, expression, span: start..self.end, notes }))
    }

    fn comparison(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        Ok(match self.operator(&COMPARISONS) {
            Some(operator) => chain(left, vec![(operator, self.sum()?)]),
            None => left,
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
            );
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
                factor.form = Form::Cycle(Vec::from_iter(lone_point(factor)));
            }
        }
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

    fn atom(&mut self) -> Result<Expression> {
        let (start, text) = (self.token.span.start, self.text());
        let form = match self.token.kind {
            Kind::Integer => return Ok(self.leaf(Form::Integer(self.integer()?))),
            Kind::Text => return Ok(self.leaf(Form::Text(unquote(text)))),
            Kind::Name => match self.library.find(text) {
                Some(builtin) if self.source[self.token.span.end..].starts_with('(') => {
                    self.advance();
                    self.call(builtin, start)?
                }
                _ => return Ok(self.leaf(Form::Name(text.to_owned()))),
            },
            Kind::Symbol("(") => {
                self.round_bracket().map_err(|error| self.miscalled(start, error))?
            }
            Kind::Symbol("[") => self.square_bracket()?,
            Kind::Symbol("<") => Form::Generated(self.items(">", Self::sum)?),
            _ => return Err(self.expected("a value")),
        };
        Ok(self.since(start, form))
    }

    fn call(&mut self, builtin: &'static Builtin, start: usize) -> Result<Form> {
        let arguments = self.items(")", Self::comparison)?;
        builtin.check_count(arguments.len()).map_err(|e| e.at(self.source, start..self.end))?;
        if let ("group", [only]) = (builtin.name(), &arguments[..]) {
            self.notes.extend(is_commutator(only).then_some(NO_LIST));
        }
        Ok(Form::Call(builtin, arguments))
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
            Form::Chain(Box::new(self.comparison()?), Vec::new())
        };
        if self.token.kind == Kind::Symbol(",") {
            let help = "a cycle holds bare integers; a list is list(a, b), a commutator [a, b]";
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
            let point = super::value::point(&self.integer()?).map_err(at)?;
            if !seen.insert(point) {
                return Err(at(Error::syntax(format!("{} is in this cycle twice", point + 1))));
            }
            points.push(point);
            self.advance();
        }
        Ok(Form::Cycle(points))
    }

    fn square_bracket(&mut self) -> Result<Form> {
        let help = "[a, b] is a commutator and [a: b] a conjugate; a list is list(a, b, c)";
        self.open_bracket()?;
        let first = self.sum()?;
        let operator = self.operator(&[(",", Operator::Commutator), (":", Operator::Setup)]);
        let operator = operator.ok_or_else(|| self.expected("`,` or `:`").help(help))?;
        let second = self.sum()?;
        self.close_bracket("]").map_err(|error| error.help(help))?;
        Ok(Form::Chain(Box::new(first), vec![(operator, second)]))
    }

    /// The items, separated by commas, of the bracket that opens here.
    fn items(
        &mut self,
        close: &'static str,
        item: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Vec<Expression>> {
        self.open_bracket()?;
        let mut items = Vec::new();
        if self.token.kind != Kind::Symbol(close) {
            items.push(item(self)?);
            while self.token.kind == Kind::Symbol(",") {
                self.advance();
                items.push(item(self)?);
            }
        }
        self.close_bracket(close)?;
        Ok(items)
    }

    fn open_bracket(&mut self) -> Result<()> {
        if self.open.len() >= limits::NESTING {
            let message = format!("the limit is {} brackets within brackets", limits::NESTING);
            return Err(Error::limit(message).at(self.source, self.token.span.clone()));
        }
        self.open.push(self.token.span.clone());
        self.advance();
        Ok(())
    }

    fn close_bracket(&mut self, close: &'static str) -> Result<()> {
        if self.token.kind != Kind::Symbol(close) {
            return Err(self.expected(&format!("`{close}`")));
        }
        self.open.pop();
        self.advance();
        Ok(())
    }

    fn integer(&self) -> Result<BigInt> {
        // A decimal digit holds more than three bits.
        let fits = self.text().len() as u64 * 3 <= limits::INTEGER_BITS;
        let integer = fits.then(|| self.text().parse().ok()).flatten();
        let integer =
            integer.ok_or_else(super::integers::too_large).and_then(super::integers::checked);
        integer.map_err(|error| error.at(self.source, self.token.span.clone()))
    }

    /// Takes the token if it is one of `operators`. The operand may follow on the next line.
    fn operator(&mut self, operators: &[(&'static str, Operator)]) -> Option<Operator> {
        let found = operators.iter().find(|(symbol, _)| self.token.kind == Kind::Symbol(symbol))?;
        self.advance_over_lines();
        Some(found.1)
    }

    fn advance(&mut self) -> Token {
        let mut next = self.lexer.token();
        while next.kind == Kind::Comment || (next.kind == Kind::LineEnd && !self.open.is_empty()) {
            next = self.lexer.token();
        }
        if self.token.kind != Kind::LineEnd {
            self.end = self.token.span.end;
        }
        std::mem::replace(&mut self.token, next)
    }

    fn advance_over_lines(&mut self) {
        self.advance();
        while self.token.kind == Kind::LineEnd {
            self.advance();
        }
    }

    fn text(&self) -> &'a str {
        &self.source[self.token.span.clone()]
    }

    fn touches(&self) -> bool {
        self.token.span.start == self.end
    }

    /// Takes the token, which means `form`.
    fn leaf(&mut self, form: Form) -> Expression {
        Expression { form, span: self.advance().span }
    }

    fn since(&self, start: usize, form: Form) -> Expression {
        Expression { form, span: start..self.end }
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = match self.token.kind {
            Kind::End => {
                self.wants_more = true;
                return match self.open.last() {
                    Some(open) => {
                        Error::syntax("this bracket is not closed").at(self.source, open.clone())
                    }
                    None => Error::syntax(format!("expected {what}"))
                        .at(self.source, self.end..self.end),
                };
            }
            Kind::LineEnd => "the end of the line".to_owned(),
            Kind::UnclosedText => "text with no closing `\"`".to_owned(),
            _ => format!("`{}`", self.text().chars().take(20).collect::<String>()),
        };
        let error = Error::syntax(format!("expected {what}, found {found}"));
        let error = error.at(self.source, self.token.span.clone());
        match (self.token.kind, self.text()) {
            (Kind::Unknown, ".")
                if self.source[self.token.span.end..].starts_with(char::is_alphabetic) =>
            {
                error.help("a function stands before its arguments: order(G)")
            }
            (Kind::Unknown, ".") => error.help("numbers are integers"),
            (Kind::Unknown, "|") => error.help("the order of G is order(G)"),
            (Kind::Unknown, "∘" | "◦") => {
                error.help("compose(f, g) is f after g, and f g is f first")
            }
            (Kind::Unknown, _) => error.help(
                "moves(\"...\"), perm(\"...\") and state(\"...\") read pasted text in any notation",
            ),
            (_, "=") => error.help("compare with `==`; only a name can stand before `=`"),
            (_, "'") => error.help("text goes between double quotation marks"),
            (_, "*") => error.help("a power is written with `^`"),
            _ => error,
        }
    }
}

fn chain(first: Expression, rest: Vec<(Operator, Expression)>) -> Expression {
    let Some(end) = rest.last().map(|(_, last)| last.span.end) else { return first };
    Expression { span: first.span.start..end, form: Form::Chain(Box::new(first), rest) }
}

/// The point, if `expression` is only a number in brackets that could be one.
fn lone_point(expression: &Expression) -> Option<usize> {
    match &expression.form {
        Form::Chain(inner, rest) if rest.is_empty() => match &inner.form {
            Form::Integer(number) => super::value::point(number).ok(),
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
