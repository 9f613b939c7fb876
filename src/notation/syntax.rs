//! What the nom parsers share: located input, errors that keep their place, and small tokens.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while};
use nom::character::complete::{digit1, one_of, satisfy, space0};
use nom::combinator::{opt, recognize};
use nom::error::{ErrorKind, ParseError};
use nom::{Input as _, Parser};
use nom_locate::LocatedSpan;

use super::text::{Folded, name_character};
use crate::{Error, Result, limits};

pub type Input<'a> = LocatedSpan<&'a str>;
pub type Parsed<'a, T> = nom::IResult<Input<'a>, T, Stop>;

/// Why a parser stopped: for want of a match, or at a mistake that it can explain.
#[derive(Debug)]
pub struct Stop {
    span: Range<usize>,
    error: Option<Error>,
}

impl Stop {
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub fn is_limit(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.kind() == crate::ErrorKind::Limit)
    }
}

impl ParseError<Input<'_>> for Stop {
    fn from_error_kind(input: Input<'_>, _: ErrorKind) -> Self {
        Self { span: first_character(input), error: None }
    }

    fn append(_: Input<'_>, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Ends the parse with `error` at `span`.
pub fn fail(span: Range<usize>, error: Error) -> nom::Err<Stop> {
    nom::Err::Failure(Stop { span, error: Some(error) })
}

/// Ends the parse with "expected `what`", naming what is there instead.
pub fn expected(what: &str, input: Input<'_>) -> nom::Err<Stop> {
    let found = peek(input).map_or("the end of the text".to_owned(), name_character);
    fail(first_character(input), Error::syntax(format!("expected {what}, found {found}")))
}

/// The parser's value, or its error placed in the text that the user wrote.
pub fn finish<T>(source: &Folded<'_>, parsed: Parsed<'_, T>) -> Result<T> {
    parsed.map(|(_, value)| value).map_err(|stop| match stop {
        nom::Err::Error(Stop { span, error }) | nom::Err::Failure(Stop { span, error }) => {
            source.place(error.unwrap_or_else(|| Error::syntax("this cannot be read")), span)
        }
        nom::Err::Incomplete(_) => Error::syntax("the text ends too soon"),
    })
}

pub fn peek(input: Input<'_>) -> Option<char> {
    input.chars().next()
}

pub fn between(start: Input<'_>, end: Input<'_>) -> Range<usize> {
    start.location_offset()..end.location_offset()
}

pub fn first_character(input: Input<'_>) -> Range<usize> {
    let start = input.location_offset();
    start..start + peek(input).map_or(0, char::len_utf8)
}

/// What follows `token`, if the input starts with it.
pub fn after<'a>(token: &str, input: Input<'a>) -> Option<Input<'a>> {
    input.starts_with(token).then(|| input.take_from(token.len()))
}

/// What follows the characters that `skipped` accepts.
pub fn skip(input: Input<'_>, skipped: impl Fn(char) -> bool) -> Input<'_> {
    input.take_from(input.len() - input.trim_start_matches(skipped).len())
}

/// A comment: from `#` or `//` to the end of the line, or between `/*` and `*/`.
pub fn comment(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let line = recognize((alt((tag("//"), tag("#"))), take_till(|c| c == '\n')));
    alt((line, recognize((tag("/*"), take_until("*/"), tag("*/"))))).parse(input)
}

/// A letter, then letters, digits and underscores.
pub fn identifier(input: Input<'_>) -> Parsed<'_, &str> {
    let first = satisfy(|c| c.is_alphabetic() || c == '_');
    let name = recognize((first, take_while(|c: char| c.is_alphanumeric() || c == '_')));
    name.map(|name: Input<'_>| *name.fragment()).parse(input)
}

/// An integer with an optional sign. One that overflows is refused, never wrapped.
pub fn integer(input: Input<'_>) -> Parsed<'_, i64> {
    let (rest, digits) = recognize((opt(one_of("+-")), digit1)).parse(input)?;
    let number = digits.parse().ok().filter(|&number| number != i64::MIN);
    Ok((rest, number.ok_or_else(|| fail(between(input, rest), too_large()))?))
}

pub fn too_large() -> Error {
    limits::exceeded(limits::AMOUNT, "for a repeat or an exponent")
}

/// The exponent after a caret: `-1`, `{-1}`, `(-1)` or `-(1)`.
pub fn exponent(input: Input<'_>) -> Parsed<'_, i64> {
    let padded =
        |open, close| (tag(open), space0, integer, space0, tag(close)).map(|parts| parts.2);
    let negated = (tag("-"), space0, alt((integer, padded("(", ")")))).map(|parts| -parts.2);
    alt((integer, padded("{", "}"), padded("(", ")"), negated)).parse(input)
}

/// The depth inside the bracket that `input` starts with.
pub fn deeper(depth: usize, input: Input<'_>) -> Result<usize, nom::Err<Stop>> {
    if depth < limits::NESTING {
        return Ok(depth + 1);
    }
    let message = format!("brackets nest deeper than the limit of {}", limits::NESTING);
    Err(fail(first_character(input), Error::limit(message)))
}

/// The closing bracket of the one that `open` starts with.
pub fn closing<'a>(open: Input<'a>, input: Input<'a>) -> Parsed<'a, ()> {
    let close = match peek(open) {
        Some('[') => "]",
        Some('{') => "}",
        Some('<') => ">",
        Some('\'') => "'",
        _ => ")",
    };
    match after(close, input) {
        Some(rest) => Ok((rest, ())),
        None if input.is_empty() => {
            let error = Error::syntax("this bracket is never closed");
            let help = format!("add `{close}`; if this was pasted, it may have been cut short");
            Err(fail(first_character(open), error.help(help)))
        }
        None => Err(expected(&format!("`{close}`"), input)),
    }
}
