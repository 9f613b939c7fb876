//! Cycles of pieces as text: `(UF UR UB)`, `UFR -> UBL -> RDF`, and the phrases of
//! [`describe_pieces`](super::describe_pieces).
//!
//! A name's first letter picks a sticker, which goes where the next name's is. The rest of the
//! piece follows.

use std::ops::Range;

use itertools::Itertools;

use super::pieces::piece_points;
use super::shape::{Shape, kind_of};
use crate::notation::labels::label;
use crate::notation::text::Folded;
use crate::{Error, Perm, Result};

/// A longer text is no list of 26 pieces.
const LONGEST: usize = 4096;
const ARROWS: [&str; 8] = ["<->", "-->", "->", "=>", "→", "↔", "⇒", ">"];
const KINDS: [&str; 4] = ["edge", "corner", "centre", "center"];

pub const NOTE: &str =
    "these are pieces, each going to the next one's place; for moves, add --input moves";

pub const DOUBT: &str = "these are taken for moves; for pieces in a cycle, add --input cycles";

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Name,
    Arrow,
    Open,
    Close,
    /// `edges`, `corner`, `centres`.
    Kind,
    /// The stickers by which a cycle comes back turned clockwise.
    Turned(isize),
    /// A prime or an exponent after a bracket.
    Power(i64),
    /// A line end or a semicolon.
    End,
}

#[derive(Default)]
struct Cycle {
    names: Vec<Range<usize>>,
    turned: isize,
    power: Option<i64>,
    /// Whether a bracket, an arrow or a word shows that it is a cycle.
    is_marked: bool,
    /// Whether a word or a sign is there that moves never have.
    is_plain: bool,
}

/// The tokens of `text`, unless it has anything that cycles of pieces do not.
fn tokens(text: &str) -> Option<Vec<(Token, Range<usize>)>> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let last = tokens.last().map_or(Token::End, |(token, _)| *token);
        let word = &rest[..rest.len() - rest.trim_start_matches(char::is_alphabetic).len()];
        let (lower, arrow) = (word.to_ascii_lowercase(), arrow(rest, last));
        let stem = lower.trim_end_matches('s');
        let power = power(rest).filter(|_| last == Token::Close);
        let aside = aside(rest, last == Token::End && !KINDS.contains(&stem));
        let length = arrow.or(power.map(|(length, _)| length)).or(aside);
        let length = length.unwrap_or(word.len().max(first.len_utf8()));
        let token = match (first, stem) {
            _ if arrow.is_some() => Some(Token::Arrow),
            _ if power.is_some() => power.map(|(_, exponent)| Token::Power(exponent)),
            _ if aside.is_some() => None,
            _ if (1..=3).contains(&word.len())
                && word.chars().all(|c| "URFDLBurfdlb".contains(c)) =>
            {
                Some(Token::Name)
            }
            (' ' | '\t' | ',' | '"' | '.' | '*', _) => None,
            (_, "and" | "back" | "twisted" | "piece") => None,
            (':', _) if last == Token::Kind => None,
            ('(', _) => Some(Token::Open),
            (')', _) => Some(Token::Close),
            ('\n' | ';', _) => Some(Token::End),
            _ if KINDS.contains(&stem) => Some(Token::Kind),
            ('+', _) | (_, "flipped" | "clockwise") => Some(Token::Turned(1)),
            ('-', _) | (_, "anticlockwise" | "counterclockwise") => Some(Token::Turned(-1)),
            _ => return None,
        };
        let start = text.len() - rest.len();
        tokens.extend(token.map(|token| (token, start..start + length)));
        rest = &rest[length..];
    }
    Some(tokens)
}

/// The length of the arrow that `text` starts with. A hyphen between two names is one.
fn arrow(text: &str, last: Token) -> Option<usize> {
    let is_hyphen = last == Token::Name
        && text.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let arrow = ARROWS.iter().find(|arrow| text.starts_with(*arrow));
    arrow.map(|arrow| arrow.len()).or(is_hyphen.then_some(1))
}

/// The length and the value of the prime or the exponent that `text` starts with.
fn power(text: &str) -> Option<(usize, i64)> {
    let number = text.strip_prefix('^').unwrap_or(text);
    let rest = number.strip_prefix('-').unwrap_or(number).trim_start_matches(char::is_numeric);
    let exponent = number[..number.len() - rest.len()].parse().ok();
    let power = exponent.map(|exponent| (text.len() - rest.len(), exponent));
    power.or(text.starts_with('\'').then_some((1, -1)))
}

/// The length of the comment that `text` starts with, or of a line's list number or label.
fn aside(text: &str, starts_line: bool) -> Option<usize> {
    if text.starts_with("//") || text.starts_with('#') {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let digits = text.find(|c: char| !c.is_ascii_digit()).filter(|&digits| digits > 0);
    let number = digits.filter(|&digits| text[digits..].starts_with(['.', ')', ':']));
    let named = || label(text, true, |_| None).map(str::len);
    starts_line.then(|| number.or_else(named))?.map(|length| length + 1)
}

fn cycles(text: &str) -> Option<Vec<Cycle>> {
    let (mut cycles, mut is_open, mut before) = (vec![Cycle::default()], false, Token::End);
    for (token, span) in tokens(text)? {
        let last = cycles.last()?;
        let starts_another = match token {
            Token::Name => {
                !is_open && before != Token::Arrow && (last.is_marked || before == Token::End)
            }
            Token::Open | Token::Kind => true,
            _ => false,
        };
        if starts_another && !last.names.is_empty() {
            cycles.push(Cycle::default());
        }
        let cycle = cycles.last_mut()?;
        match token {
            Token::Name => cycle.names.push(span),
            Token::Arrow if before == Token::Name => cycle.is_marked = true,
            Token::Open if !is_open => (is_open, cycle.is_marked) = (true, true),
            Token::Close if is_open => is_open = false,
            Token::Kind => cycle.is_plain = true,
            Token::Turned(turned) if cycle.turned == 0 && !cycle.names.is_empty() => {
                (cycle.turned, cycle.is_marked, cycle.is_plain) = (turned, true, true);
            }
            Token::Power(exponent) => cycle.power = Some(exponent),
            Token::End => {}
            _ => return None,
        }
        before = token;
    }
    (!is_open && before != Token::Arrow && !cycles.last()?.names.is_empty()).then_some(cycles)
}

/// Whether the cycles are likelier to be pieces than moves that are run together, as in `RU RU`.
fn are_pieces(cycles: &[Cycle], text: &str) -> bool {
    let piece = |name: &Range<usize>| {
        let points = piece_points(&text[name.clone()], 3).ok().filter(|points| points.len() > 1);
        points.map(|points| points.into_iter().sorted().collect_vec())
    };
    let is_likely = |cycle: &Cycle| {
        let pieces = cycle.names.iter().filter_map(piece).unique().collect_vec();
        let are_long = cycle.names.iter().all(|name| name.len() > 1);
        let names = cycle.names.iter().map(|name| &text[name.clone()]);
        let are_different = names.len() > 1 && names.clone().all_unique();
        match cycle.is_marked {
            _ if cycle.is_plain => true,
            // `(RU FD)3` is a repeat.
            true if cycle.power.is_some() => are_long && pieces.len() > 2,
            // `(UF FU)` is one piece, turned in place.
            true => are_long && (pieces.len() > 1 || pieces.len() == 1 && are_different),
            false => {
                pieces.len() == cycle.names.len().max(3) && pieces.iter().map(Vec::len).all_equal()
            }
        }
    };
    let is_alone =
        |cycle: &Cycle| cycle.is_marked && cycle.names.iter().all(|n| piece(n).is_some());
    cycles.iter().any(is_likely) && cycles.iter().all(|cycle| is_likely(cycle) || is_alone(cycle))
}

/// Whether `text`, though it was taken for moves, also names several different pieces.
pub fn may_be_pieces(text: &str) -> bool {
    let cycles = has_no_amounts(text).then(|| cycles(text)).flatten().unwrap_or_default();
    let names = cycles.iter().flat_map(|cycle| &cycle.names).map(|name| &text[name.clone()]);
    let is_piece = |name: &str| name.len() > 1 && piece_points(name, 3).is_ok();
    let is_repeat = cycles.iter().any(|cycle| cycle.power.is_some());
    !is_repeat && names.clone().count() > 1 && names.clone().all_unique() && { names }.all(is_piece)
}

/// Moves nearly always have a prime or a digit, and batches are made of them.
fn has_no_amounts(text: &str) -> bool {
    let code = text.as_bytes().split(|byte| matches!(byte, b'/' | b'#')).next().unwrap_or_default();
    let code = code.rsplit(|&byte| byte == b':').next().unwrap_or_default();
    let is_amount = |pair: &[u8]| pair[0].is_ascii_alphabetic() && b"'2".contains(&pair[1]);
    text.len() <= LONGEST && !code.windows(2).any(is_amount)
}

/// The permutation of a cube of this `size` that `text` describes, if it is cycles of pieces. If it
/// `must` be cycles, no doubt is settled in favour of moves.
pub fn read(text: &str, size: usize, must: bool) -> Option<Result<Perm>> {
    let source = has_no_amounts(text).then(|| Folded::new(text))?;
    let cycles = cycles(&source.text).filter(|cycles| must || are_pieces(cycles, &source.text))?;
    let perms = cycles.iter().map(|cycle| permutation(cycle, &source, size));
    let product = { perms }.try_fold(Perm::identity(), |product, perm| Ok(product * perm?));
    Some(product.map_err(|error: Error| error.help("if these are moves, add --input moves")))
}

fn permutation(cycle: &Cycle, source: &Folded<'_>, size: usize) -> Result<Perm> {
    // Each piece's facelets clockwise, from the one that its name starts with.
    let mut places: Vec<Vec<usize>> = Vec::new();
    let mut turned = cycle.turned;
    for (number, span) in (1..).zip(&cycle.names) {
        let (name, at) = (&source.text[span.clone()], |error| source.place(error, span.clone()));
        let sticker = piece_points(name, size).map_err(at)?[0];
        let mut piece =
            Shape::of(size).and_then(|s| s.piece_at(sticker)).unwrap_or_default().to_vec();
        let first = piece.iter().position(|&point| point == sticker).unwrap_or(0);
        piece.rotate_left(first);
        let home = places.first().and_then(|home| home.iter().position(|&point| point == sticker));
        let fault = match (places.first(), home) {
            // The cycle may be closed by naming its first piece again.
            (_, Some(shift)) if number == cycle.names.len() && turned == 0 => {
                turned = shift as isize;
                break;
            }
            _ if places.iter().any(|earlier| earlier.contains(&sticker)) => {
                format!("the piece {name} is in this cycle twice")
            }
            (Some(home), _) if home.len() != piece.len() => {
                format!("{name} is no {}, as the first piece of its cycle is", kind_of(home))
            }
            _ => {
                places.push(piece);
                continue;
            }
        };
        return Err(at(Error::syntax(fault)));
    }
    let mut end = places[0].clone();
    end.rotate_left(turned.rem_euclid(places[0].len() as isize) as usize);
    let mut images = (0..6 * size * size).collect_vec();
    for (from, to) in places.iter().zip(places[1..].iter().chain([&end])) {
        from.iter().zip(to).for_each(|(&from, &to)| images[from] = to);
    }
    Ok(Perm::from_images(images)?.pow(cycle.power.unwrap_or(1)))
}
