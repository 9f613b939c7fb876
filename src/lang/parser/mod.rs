//! Tokens to statements, by recursive descent.
//!
//! ```text
//! statement  = [names "="] expression | name "(" names ")" "=" expression
//!            | (clauses | "while" either | "if" either) "do" statements ["else" statements] "end"
//! clauses    = "for" names "in" either {"for" names "in" either | "if" either}
//! expression = (name | "(" names ")") "->" expression
//!            | "if" either "then" expression "else" expression | either
//! either     = both {"or" both}
//! both       = {"not"} comparison {"and" {"not"} comparison}
//! comparison = range [("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" "in") range]
//! range      = sum [".." sum]
//! sum        = product {("+" | "-") product}
//! product    = signed {["*" | "/" | "%"] signed}
//! signed     = "-" signed | repeated {"^" ["-"] repeated}
//! repeated   = atom {"'" | count | "!"}
//! atom       = integer | text | name | call | cycle | "(" expression ")" | "{" items "}"
//!            | "[" sum ("," | ":") sum "]" | "<" sum {"," sum} ">"
//! items      = expression {"," expression} | expression clauses
//! ```
//!
//! No word but `in` is reserved. A statement is read after the earlier ones have run, so the parser
//! can ask whether `for` is a variable, and whether `f(x)` is a call or a product.

mod calls;
mod logic;
mod operators;
mod statements;

use ahash::AHashSet;
use num_bigint::BigInt;

use super::function::Library;
use super::integers;
use super::lexer::{KEYWORDS, Kind, Lexer, Span, Token};
use super::session::Session;
use super::spelling::HABITS;
use super::syntax::{Expression, Form, Operator};
use crate::{Error, Result, limits};

const NO_LIST: &str = "[a, b] is a commutator, not a list, so this is one generator; a and b \
                       generate group(a, b)";

fn is_commutator(expression: &Expression) -> bool {
    matches!(&expression.form, Form::Chain(_, rest) if matches!(rest[..], [(Operator::Commutator, _)]))
}

/// Reads one statement at a time, so that those before a mistake can run.
pub struct Parser<'a> {
    source: &'a str,
    library: &'static Library,
    session: Option<&'a Session>,
    lexer: Lexer<'a>,
    token: Token,
    /// Where the token before ended.
    end: usize,
    /// The brackets that are open. Inside them a line end is a space.
    open: Vec<Span>,
    /// The functions, conditions, clauses and blocks that are open.
    depth: usize,
    /// The names that will have values when this text runs, such as a function's parameters.
    bound: AHashSet<&'a str>,
    notes: Vec<&'static str>,
    /// Whether the text ended where more was needed.
    pub wants_more: bool,
}

impl<'a> Parser<'a> {
    /// Reads `source` from byte `start`, with the names that `session` has.
    pub fn new(
        source: &'a str,
        start: usize,
        library: &'static Library,
        session: Option<&'a Session>,
    ) -> Self {
        let (token, lexer) =
            (Token { kind: Kind::LineEnd, span: start..start }, Lexer::at(source, start));
        let (open, bound, notes) = Default::default();
        Self {
            source,
            library,
            session,
            lexer,
            token,
            end: start,
            open,
            depth: 0,
            bound,
            notes,
            wants_more: false,
        }
    }

    /// Whether the token is one of the [`KEYWORDS`], and no variable or move has its name.
    fn is_keyword(&self) -> bool {
        let word = self.text();
        KEYWORDS.contains(&word)
            && !self.bound.contains(word)
            && self.session.is_none_or(|session| !session.knows(word))
    }

    fn is_at(&self, keyword: &str) -> bool {
        self.text() == keyword && self.is_keyword()
    }

    /// Takes the token if it is `keyword`. What follows may be on the next line.
    fn keyword(&mut self, keyword: &str) -> bool {
        let is_here = self.is_at(keyword);
        if is_here {
            self.advance_over_lines();
        }
        is_here
    }

    /// The tokens after this one.
    fn ahead(&self) -> impl Iterator<Item = Token> + use<'a> {
        self.lexer.clone().tokens()
    }

    /// Reads something that may hold its like without any bracket.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = limits::within(
            self.depth + 1,
            limits::NESTING,
            "functions, conditions and loops within each other",
        );
        self.depth = depth.map_err(|error| error.at(self.source, self.token.span.clone()))?;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn open_bracket(&mut self) -> Result<()> {
        if self.open.len() >= limits::NESTING {
            let message = format!("the limit is {} brackets within brackets", limits::NESTING);
            return Err(Error::limit(message).at(self.source, self.token.span.clone()));
        }
        if self.open.is_empty() {
            self.bind_loop_names();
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
        let integer = integer.ok_or_else(integers::too_large).and_then(integers::checked);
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
        let line = self.source[..self.token.span.end].rsplit('\n').next().unwrap_or_default();
        let is_habit = |word: &str| HABITS.iter().find(|(theirs, _)| theirs.contains(&word));
        if let Some((_, ours)) =
            Lexer::new(line).tokens().find_map(|token| is_habit(&line[token.span]))
        {
            return error.help(*ours);
        }
        match (self.token.kind, self.text()) {
            (Kind::Unknown, "×") => {
                error.help("multiply with `*`; for groups there is direct_product(G, H)")
            }
            (Kind::Unknown, ".")
                if self.source[self.token.span.end..].starts_with(char::is_alphabetic) =>
            {
                error.help("a function stands before its arguments: order(G)")
            }
            (Kind::Unknown, ".") => {
                error.help("numbers are exact: a half is 1/2, and a range is 1..5")
            }
            (Kind::Unknown, "&") => error.help("conditions are joined by `and` and `or`"),
            (Kind::Unknown, "|") => error.help(
                "the order of G is order(G); a presentation is presented(\"a, b | a^3, b^2\")",
            ),
            (Kind::Unknown, "∘" | "◦") => {
                error.help("compose(f, g) is f after g, and f g is f first")
            }
            (Kind::Unknown, _) => error.help(
                "moves(\"...\"), perm(\"...\") and state(\"...\") read pasted text in any notation",
            ),
            (_, "=") if self.source[..self.end].contains("then") => {
                error.help("compare with `==`; to set a variable, write if n > 1 do a = b end")
            }
            (_, "=") => error.help("compare with `==`; only a name or f(x) can stand before `=`"),
            (_, "for") => {
                error.help("a comprehension stands alone in a call: list(g^2 for g in G)")
            }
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
