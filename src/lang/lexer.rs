//! Text to tokens. It never fails: what it cannot read becomes a token that the parser refuses.

use std::ops::Range;

pub type Span = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Name,
    /// With its quotation marks.
    Text,
    UnclosedText,
    /// Punctuation, or the word `in`.
    Symbol(&'static str),
    LineEnd,
    Comment,
    Unknown,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// The longer of two that start alike comes first.
const SYMBOLS: [&str; 28] = [
    "==", "!=", "<=", ">=", ":=", "->", "..", "{", "}", "(", ")", "[", "]", "<", ">", ",", ";",
    ":", "=", "+", "-", "*", "/", "%", "^", "'", "!", "?",
];

/// What phones and word processors make of `'`.
const PRIMES: [char; 3] = ['’', '‘', '′'];

/// Names that are words of the language wherever no variable or move has them.
pub const KEYWORDS: [&str; 10] =
    ["if", "then", "else", "and", "or", "not", "for", "while", "do", "end"];

/// The tokens of a text, followed by [`Kind::End`] for ever.
#[derive(Clone)]
pub struct Lexer<'a> {
    source: &'a str,
    position: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self::at(source, 0)
    }

    pub fn at(source: &'a str, position: usize) -> Self {
        Self { source, position }
    }

    /// The tokens before the end.
    pub fn tokens(mut self) -> impl Iterator<Item = Token> {
        std::iter::repeat_with(move || self.token()).take_while(|token| token.kind != Kind::End)
    }

    pub fn token(&mut self) -> Token {
        let rest = self.source[self.position..]
            .trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        let start = self.source.len() - rest.len();
        let run = |accept: fn(char) -> bool| rest.find(|c| !accept(c)).unwrap_or(rest.len());
        let (kind, length) = match rest.chars().next() {
            None => (Kind::End, 0),
            Some('\n') => (Kind::LineEnd, 1),
            Some('#') => (Kind::Comment, run(|c| c != '\n')),
            Some('"') => text(rest),
            Some('0'..='9') => {
                let digits = run(|c| c.is_ascii_digit());
                // `3Rw` names a move, but in `(R U)3R` and `R^2U` the digits are a count.
                let counts =
                    self.source[..start].ends_with(|c| ")]'^-".contains(c) || PRIMES.contains(&c));
                match !counts && rest[digits..].starts_with(char::is_alphabetic) {
                    true => (Kind::Name, run(is_in_name)),
                    false => (Kind::Integer, digits),
                }
            }
            Some(c) if PRIMES.contains(&c) => (Kind::Symbol("'"), c.len_utf8()),
            Some(c) if c.is_alphabetic() || c == '_' => match &rest[..run(is_in_name)] {
                "in" => (Kind::Symbol("in"), 2),
                name => (Kind::Name, name.len()),
            },
            // `<R, U>==H` closes a bracket and then compares.
            Some('>') if rest.starts_with(">==") => (Kind::Symbol(">"), 1),
            Some('!') if rest.starts_with("!==") => (Kind::Symbol("!"), 1),
            Some(c) => match SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) {
                Some(symbol) => (Kind::Symbol(symbol), symbol.len()),
                None => (Kind::Unknown, c.len_utf8()),
            },
        };
        self.position = start + length;
        Token { kind, span: start..self.position }
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_'
}

/// The text token at the start of `rest`. It ends on its line.
fn text(rest: &str) -> (Kind, usize) {
    let mut escaped = false;
    for (place, c) in rest.char_indices().skip(1) {
        match c {
            '\n' => return (Kind::UnclosedText, place),
            '"' if !escaped => return (Kind::Text, place + 1),
            _ => escaped = c == '\\' && !escaped,
        }
    }
    (Kind::UnclosedText, rest.len())
}

/// What a text token says. A backslash escapes only `"` and itself, so most paths need no care.
pub fn unquote(token: &str) -> String {
    let mut text = String::new();
    let mut chars = token[1..token.len() - 1].chars().peekable();
    while let Some(c) = chars.next() {
        text.push(chars.next_if(|&next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    text
}
