//! Move sequences: WCA and SiGN notation, commutators and conjugates, and what people paste.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{digit1, one_of, space0};
use nom::combinator::{eof, opt, recognize};
use nom::multi::separated_list1;
use nom::{Input as _, Parser};

use super::labels::{is_case, label};
use super::syntax::{
    Input, Parsed, Stop, after, between, closing, comment, deeper, expected, exponent, fail,
    finish, first_character, integer, peek, skip, too_large,
};
use super::text::Folded;
use super::vocabulary::{Base, Vocabulary};
use crate::{Error, Result, limits};

/// The labels that a note lists.
const LABELS_TOLD: usize = 12;

/// A part of a sequence, repeated `amount` times; inverted if that is negative.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub part: Part,
    pub amount: i64,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Move(Base),
    Group(Vec<Term>),
    /// `[A, B]` is A B A' B'.
    Commutator(Vec<Term>, Vec<Term>),
    /// `[A: B]` is A B A'.
    Conjugate(Vec<Term>, Vec<Term>),
}

/// A sequence as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub terms: Vec<Term>,
    /// The moves in the text, without repeats.
    pub written: usize,
    /// Those of them that are one character, outside any bracket.
    pub bare: usize,
    pub notes: Vec<String>,
}

impl Sequence {
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        Self::read(text, vocabulary, false)
    }

    /// Reads a text that is known to be in SiGN notation, where a small letter is a wide turn.
    pub fn parse_sign(text: &str, vocabulary: &Vocabulary) -> Result<Self> {
        Self::read(text, vocabulary, true)
    }

    fn read(text: &str, vocabulary: &Vocabulary, is_sign: bool) -> Result<Self> {
        let source = Folded::new(text);
        let has_colon = source.text.contains(':');
        let read = |small_is_slice| {
            let mut reader =
                Reader { vocabulary, small_is_slice, has_colon, seen: Seen::default() };
            let terms = finish(&source, reader.whole(unquoted(Input::new(&source.text))));
            terms.map(|terms| (terms, reader.seen))
        };
        let (mut terms, Seen { written, bare, small, has_wide, labels, mut notes, .. }) =
            read(false)?;
        let note = match vocabulary.cube {
            _ if is_sign => "",
            // Whoever writes `Uw` or `Uu` for two layers has an older notation, where `u` is one.
            Some(4..) if small > 0 && has_wide => {
                terms = read(true)?.0;
                "beside a move such as Uw or Uu, a lower-case letter is the inner slice alone"
            }
            Some(_) if written > 1 && small == written => {
                "lower-case letters are wide turns; face turns take capitals"
            }
            Some(4..) if small > 0 => "`r` is the wide turn Rw; the inner slice alone is 2R",
            _ => "",
        };
        notes.extend((!note.is_empty()).then(|| note.to_owned()));
        let first = source.text.split_whitespace().next().filter(|_| vocabulary.cube.is_some());
        let name = first.filter(|&word| is_case(word) || matches!(word, "T" | "Y" | "Z"));
        notes.extend(name.map(|name| {
            format!("`{name}` is read as turning the cube; the name of a case goes after //")
        }));
        if !labels.is_empty() {
            let more = if labels.len() > LABELS_TOLD { ", ..." } else { "" };
            let labels = labels[..labels.len().min(LABELS_TOLD)].join(", ");
            notes.push(format!(
                "these are labels, and all the moves are made in turn: {labels}{more}"
            ));
        }
        notes.dedup();
        Ok(Self { terms, written, bare, notes })
    }

    /// The first of the puzzle's own moves here whose place is `wanted`.
    pub fn find_named(&self, wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
        fn find(terms: &[Term], wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
            terms.iter().find_map(|term| match &term.part {
                &Part::Move(Base::Named(place)) => wanted(place).then_some(place),
                Part::Move(_) => None,
                Part::Group(inner) => find(inner, wanted),
                Part::Commutator(a, b) | Part::Conjugate(a, b) => {
                    find(a, wanted).or_else(|| find(b, wanted))
                }
            })
        }
        find(&self.terms, wanted)
    }
}

/// The inside of a text that is wholly in double quotes.
fn unquoted(input: Input<'_>) -> Input<'_> {
    let inside = after("\"", skip(input, char::is_whitespace));
    let cut =
        inside.and_then(|inside| Some(inside.take(inside.trim_end().strip_suffix('"')?.len())));
    cut.unwrap_or(input)
}

struct Reader<'v> {
    vocabulary: &'v Vocabulary,
    /// Whether `r` is the second layer alone, and not two layers.
    small_is_slice: bool,
    /// Without one there are no labels to look for.
    has_colon: bool,
    seen: Seen,
}

/// What a reader has met so far.
#[derive(Default)]
struct Seen {
    /// Moves and brackets.
    terms: usize,
    written: usize,
    bare: usize,
    /// Moves that are the small letter of a face.
    small: usize,
    /// Whether two layers are turned as `Uw` or as `Uu`.
    has_wide: bool,
    labels: Vec<String>,
    /// The line of the last label.
    labelled_line: u32,
    notes: Vec<String>,
}

impl Reader<'_> {
    fn whole<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Vec<Term>> {
        let (mut rest, mut terms) = self.terms(numbering(input), 0, false)?;
        // Blindfold sheets write `A: [B, C]` without the outer brackets.
        if let Some(body) =
            after(":", rest).filter(|body| !terms.is_empty() && body.trim_start().starts_with('['))
        {
            let setup = input[..input.len() - rest.len()].trim();
            if setup.bytes().all(|letter| letter.is_ascii_uppercase()) {
                self.seen.notes.push(format!("`{setup}` is taken for setup moves, not for a name"));
            }
            let (end, body) = self.terms(body, 0, false)?;
            (rest, terms) = (end, vec![Term { part: Part::Conjugate(terms, body), amount: 1 }]);
        }
        let error = match peek(rest) {
            None => return Ok((rest, terms)),
            Some(':') => Error::syntax("a colon belongs in square brackets")
                .help("the conjugate A B A' is written [A: B]"),
            Some(_) => Error::syntax("this bracket was never opened"),
        };
        Err(fail(first_character(rest), error))
    }

    /// Terms up to a closing bracket, a colon, or in square brackets a comma.
    fn terms<'a>(&mut self, input: Input<'a>, depth: usize, square: bool) -> Parsed<'a, Vec<Term>> {
        let (mut terms, mut end) = (Vec::new(), input);
        loop {
            let start = gap(end, depth == 0, square);
            if let Some(rest) =
                (self.has_colon && depth == 0).then(|| self.past_label(start, end, input)).flatten()
            {
                end = rest;
                continue;
            }
            let (rest, part) = match peek(start) {
                None | Some(')' | ']' | ':' | ',') => return Ok((start, terms)),
                Some('(') => {
                    refuse_numbers(start)?;
                    let (rest, inner) =
                        self.terms(start.take_from(1), deeper(depth, start)?, false)?;
                    (closing(start, rest)?.0, Part::Group(inner))
                }
                Some('[') => {
                    let depth = deeper(depth, start)?;
                    let (sign, left) = self.terms(start.take_from(1), depth, true)?;
                    self.square(start, left, sign, depth)?
                }
                Some(_) => {
                    if terms.is_empty() || start.len() < end.len() {
                        self.vocabulary.refuse_prose(start)?;
                    }
                    let (rest, base) = self.base(start)?;
                    (rest, Part::Move(base))
                }
            };
            let (rest, amount) = self.amount(rest, !matches!(part, Part::Move(_)))?;
            self.seen.bare += usize::from(depth == 0 && start.len() - rest.len() == 1);
            self.seen.terms += 1;
            limits::within(self.seen.terms, limits::WORD_LETTERS, "moves and brackets in one text")
                .map_err(|error| fail(between(start, rest), error))?;
            terms.push(Term { part, amount });
            end = rest;
        }
    }

    /// What follows the label at `input`, if there is one. The last move ended at `end`, unless that
    /// is the `first` place of all.
    fn past_label<'a>(
        &mut self,
        input: Input<'a>,
        end: Input<'a>,
        first: Input<'a>,
    ) -> Option<Input<'a>> {
        let starts_line = end.len() == first.len() || end.location_line() < input.location_line();
        let may_follow =
            self.seen.labelled_line == input.location_line() && input.len() < end.len();
        let moves_in = |word: &str| Some(Sequence::parse(word, self.vocabulary).ok()?.written);
        let label = label(&input, starts_line, moves_in).filter(|_| starts_line || may_follow)?;
        self.seen.labelled_line = input.location_line();
        self.seen
            .labels
            .extend((self.seen.labels.len() <= LABELS_TOLD).then(|| label.trim().to_owned()));
        let rest = input.take_from(label.len() + 1);
        // As in `Time: 12.34`.
        let past_number = skip(rest, |c| c.is_ascii_digit() || " \t.:".contains(c));
        Some(if matches!(peek(past_number), None | Some('\n')) { past_number } else { rest })
    }

    /// The move at `input`, without its amount.
    fn base<'a>(&mut self, input: Input<'a>) -> Parsed<'a, Base> {
        let (rest, base) = self.vocabulary.base(input)?;
        let name = &input.as_bytes()[..input.len() - rest.len()];
        let is_small = matches!(name, [b'u' | b'r' | b'f' | b'd' | b'l' | b'b']);
        self.seen.written += 1;
        self.seen.small += usize::from(is_small);
        let is_pair =
            matches!(name, &[face @ b'A'..=b'Z'] if rest.starts_with(char::from(face + 32)));
        self.seen.has_wide |= is_pair || name.ends_with(b"w");
        Ok(match base {
            Base::Layers { face, .. } if is_small && self.small_is_slice => {
                (rest, Base::Layers { face, first: 2, last: 2 })
            }
            _ => (rest, base),
        })
    }

    /// The rest of the square bracket at `open`, from the `sign` after its `left` part.
    fn square<'a>(
        &mut self,
        open: Input<'a>,
        left: Vec<Term>,
        sign: Input<'a>,
        depth: usize,
    ) -> Parsed<'a, Part> {
        if !sign.starts_with([',', ':']) {
            let (end, ()) = closing(open, sign)?;
            return Err(fail(
                between(open, end),
                plain_brackets(&open[1..open.len() - sign.len()]),
            ));
        }
        let (rest, right) = self.terms(sign.take_from(1), depth, true)?;
        if left.is_empty() || right.is_empty() {
            return Err(expected("moves", if left.is_empty() { sign } else { rest }));
        }
        match (sign.starts_with(':'), rest.starts_with([',', ':'])) {
            (true, false) => Ok((closing(open, rest)?.0, Part::Conjugate(left, right))),
            (false, false) => Ok((closing(open, rest)?.0, Part::Commutator(left, right))),
            // `[A: B, C]` is `[A: [B, C]]`.
            (true, true) => {
                let (end, part) = self.square(open, right, rest, deeper(depth, open)?)?;
                Ok((end, Part::Conjugate(left, vec![Term { part, amount: 1 }])))
            }
            (false, true) => {
                let error = Error::syntax("a commutator has two parts")
                    .help("nest the brackets, as in [[R, U], F]");
                Err(fail(first_character(rest), error))
            }
        }
    }

    /// The count, prime and repeats after a move or a bracket, as one number.
    fn amount<'a>(&mut self, input: Input<'a>, bracket: bool) -> Parsed<'a, i64> {
        let is_cube = self.vocabulary.cube.is_some();
        let (mut rest, mut amount) = (input, 1i64);
        let (mut primed, mut counted) = (false, false);
        loop {
            let spaced = skip(rest, |c| c == ' ');
            let operand = |length| skip(spaced.take_from(length), |c| c == ' ');
            let is_number = |at: Input<'_>| at.starts_with(|c: char| c.is_ascii_digit());
            let (end, factor) = match (peek(rest), peek(spaced)) {
                (Some('\''), _) if primed => {
                    let error = Error::syntax("this move has two primes")
                        .help("write one prime for the inverse, or 2 for a half turn");
                    return Err(fail(first_character(rest), error));
                }
                (Some(mark @ ('\'' | 'i')), _) if !primed && (mark == '\'' || is_cube) => {
                    primed = true;
                    (rest.take_from(1), -1)
                }
                (Some('0'..='9'), _) if !counted => integer(rest)?,
                (Some('-'), _) if !counted && is_number(rest.take_from(1)) => integer(rest)?,
                (Some('@'), _) if is_number(rest.take_from(1)) => {
                    (skip(rest.take_from(1), |c| c.is_ascii_digit()), 1)
                }
                (_, Some('^')) => exponent(operand(1)).map_err(|stop| match stop {
                    nom::Err::Error(_) => expected("an exponent", operand(1)),
                    failure => failure,
                })?,
                (_, Some('*')) if is_number(operand(1)) && !starts_layer(operand(1)) => {
                    integer(operand(1))?
                }
                (_, Some('x' | 'X')) if bracket && is_number(operand(1)) => {
                    match self.times(rest, spaced, operand(1))? {
                        Some(repeat) => repeat,
                        None => return Ok((rest, amount)),
                    }
                }
                _ => return Ok((rest, amount)),
            };
            counted |= !rest.starts_with(['\'', 'i']);
            let product = amount.checked_mul(factor).filter(|&product| product != i64::MIN);
            (rest, amount) = (end, product.ok_or_else(|| fail(between(input, end), too_large()))?);
        }
    }

    /// The repeat that an `x` and a number after a bracket stand for, unless they are a move.
    fn times<'a>(
        &mut self,
        bracket_end: Input<'a>,
        x: Input<'a>,
        number: Input<'a>,
    ) -> Result<Option<(Input<'a>, i64)>, nom::Err<Stop>> {
        let (end, times) = integer(number)?;
        if self.vocabulary.cube.is_none() {
            let is_name = self.vocabulary.base(x).is_ok();
            return Ok((!is_name).then_some((end, times)));
        }
        let (touches, spaced_out) = (bracket_end.len() == x.len(), x.len() - number.len() > 1);
        if end.starts_with('\'') || starts_layer(number) && spaced_out {
            return Ok(None);
        }
        match times {
            2 if touches && !spaced_out => {
                let error = Error::syntax("`x2` may be a repeat or a rotation")
                    .help("write (...)2 to repeat the bracket, or put a space before x2 to rotate");
                Err(fail(between(x, end), error))
            }
            ..=2 if !spaced_out => {
                if times == 2 && matches!(peek(skip(end, |c| c == ' ')), None | Some('\n')) {
                    self.seen.notes.push("`x2` is the rotation; a repeat is (...)2".to_owned());
                }
                Ok(None)
            }
            _ => {
                if !touches {
                    self.seen.notes.push(format!("`x{times}` after a bracket is read as a repeat"));
                }
                Ok(Some((end, times)))
            }
        }
    }
}

/// Whether the number at `input` is the layer of a move, as in `2R` or `2-3Rw`.
fn starts_layer(input: Input<'_>) -> bool {
    let is_in_layers = |c: char| c.is_ascii_digit() || c == '-';
    input.trim_start_matches(is_in_layers).starts_with(char::is_alphabetic)
}

/// What follows spaces, comments, separators, list numbers and a solver's count of moves.
fn gap(mut input: Input<'_>, top: bool, square: bool) -> Input<'_> {
    loop {
        let next = match input.as_bytes().first() {
            Some(b'\n') if top => Some(numbering(input.take_from(1))),
            Some(b' ' | b'\t' | b'\n' | b'.' | b'*' | b';' | b'|') => Some(input.take_from(1)),
            Some(b',') if !square => Some(input.take_from(1)),
            Some(b'/' | b'#') => comment(input).ok().map(|(rest, _)| rest),
            Some(b'(') if top => move_count(input).ok().map(|(rest, _)| rest),
            Some(b'-' | 0xe2) => after("->", input).or_else(|| after("→", input)),
            _ => None,
        };
        let Some(next) = next else { return input };
        input = next;
    }
}

/// What follows the number of a list item or a spreadsheet's row.
fn numbering(input: Input<'_>) -> Input<'_> {
    let number: Parsed<'_, _> = (space0, digit1, one_of(".):\t")).parse(input);
    number.map_or(input, |(rest, _)| rest)
}

/// `(20f)`, `(18f*, 24q)`, `(4/9)` or `(21 moves)` at the end of a line.
fn move_count(input: Input<'_>) -> Parsed<'_, Input<'_>> {
    let metric = recognize((one_of("hqsefHQSEF"), tag_no_case("tm")));
    let unit = alt((tag_no_case("moves"), tag("move"), metric, recognize(one_of("fqhs"))));
    let count = (space0, digit1, space0, opt(unit), opt(tag("*")));
    let counts = recognize((tag("("), separated_list1(one_of(",/+-"), count), tag(")")));
    let line_end = nom::combinator::peek(alt((eof, tag("\n"), comment)));
    let (rest, (counts, _, _)) = (counts, space0, line_end).parse(input)?;
    match counts.contains(char::is_alphabetic)
        || !counts.contains(',') && input.location_offset() > 0
    {
        true => Ok((rest, counts)),
        false => Err(expected("moves", input)),
    }
}

/// Fails at a bracket of numbers, such as `(1,0)`.
fn refuse_numbers(open: Input<'_>) -> Result<(), nom::Err<Stop>> {
    let end = skip(open.take_from(1), |c| c.is_ascii_digit() || ", -".contains(c));
    match after(")", end).filter(|_| open[..open.len() - end.len()].contains(char::is_numeric)) {
        Some(end) => {
            let error = Error::syntax("these are numbers, not moves")
                .help("cycles cannot be mixed with moves, and Square-1 scrambles cannot be read");
            Err(fail(between(open, end), error))
        }
        None => Ok(()),
    }
}

/// The error for square brackets around `inside`, which has no comma or colon.
fn plain_brackets(inside: &str) -> Error {
    let error = Error::syntax("square brackets need a comma or a colon");
    let letter = inside.trim().trim_end_matches(['\'', '2']);
    match ["r", "u", "f", "l", "d", "b"].iter().position(|&old| old == letter) {
        Some(place) => {
            let rotation = ["x", "y", "z", "x'", "y'", "z'"][place];
            error.help(format!("[{letter}] is the old spelling of the rotation {rotation}"))
        }
        None => error
            .help("[A, B] is a commutator and [A: B] a conjugate; to group, use round brackets"),
    }
}
