//! The names of single moves: a puzzle's own, and on a cube those of WCA and SiGN.

use ahash::AHashMap;
use nom::Input as _;

use super::syntax::{Input, Parsed, Stop, after, between, fail, first_character, peek, skip};
use super::text::name_character;
use crate::Error;
use crate::diagnostic::closest;

/// What a move's name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    /// The puzzle's move at this place in its list.
    Named(usize),
    /// The layers `first..=last` of a cube, counted from 1 at `face`, turned as that face turns.
    Layers { face: char, first: usize, last: usize },
}

impl Base {
    /// The usual name of these layers on a cube of this size.
    pub fn layers_name(face: char, first: usize, last: usize, size: usize) -> String {
        let renamed = |faces: &str, names: &str| Some(names[faces.find(face)?..][..1].to_owned());
        let special = match (first, last) {
            (1, _) if last == size => renamed("RUF", "xyz"),
            _ if first == last && 2 * first == size + 1 => renamed("LDF", "MES"),
            _ => None,
        };
        special.unwrap_or_else(|| match (first, last) {
            (1, 1) => face.to_string(),
            (1, 2) => format!("{face}w"),
            (1, _) => format!("{last}{face}w"),
            _ if first == last => format!("{first}{face}"),
            _ => format!("{first}-{last}{face}w"),
        })
    }
}

/// The moves that one puzzle has.
#[derive(Clone, Debug)]
pub(crate) struct Vocabulary {
    places: AHashMap<String, usize>,
    /// Names such as `U2` that usually mean a power of another move, and so count only before `^`.
    ambiguous: Vec<(String, usize)>,
    longest: usize,
    /// The size of the cube, if the puzzle is one.
    pub cube: Option<usize>,
}

impl Vocabulary {
    /// `names` pairs each name or alias with the place of its move.
    pub fn new<'a>(names: impl IntoIterator<Item = (&'a str, usize)>, cube: Option<usize>) -> Self {
        let mut places = AHashMap::new();
        for (name, place) in names {
            places.entry(name.to_owned()).or_insert(place);
        }
        let longest = places.keys().map(String::len).max().unwrap_or(0);
        Self { places, ambiguous: Vec::new(), longest, cube }
    }

    pub fn with_ambiguous(self, names: Vec<(&str, usize)>) -> Self {
        let ambiguous = names.into_iter().map(|(name, place)| (name.to_owned(), place)).collect();
        Self { ambiguous, ..self }
    }

    pub fn is_ambiguous(&self, name: &str) -> bool {
        self.ambiguous.iter().any(|(known, _)| known == name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    /// The longest name at `input`. The puzzle's own win over cube notation.
    pub(super) fn base<'a>(&self, input: Input<'a>) -> Parsed<'a, Base> {
        let raised = |(name, place): &(String, usize)| {
            input.strip_prefix(name)?.starts_with('^').then_some((name.len(), *place))
        };
        let own = self.ambiguous.iter().find_map(raised).or_else(|| self.own(&input));
        let reach = own.map_or(0, |(length, _)| length);
        match (own, self.cube.and_then(|size| cube_move(input, size))) {
            (_, Some((length, base))) if length > reach => {
                let rest = input.take_from(length);
                Ok((rest, base.map_err(|error| fail(between(input, rest), error))?))
            }
            (Some((length, place)), _) => Ok((input.take_from(length), Base::Named(place))),
            _ => Err(self.unknown(input)),
        }
    }

    /// Fails if `input` starts with a word such as `Full` or `did`, whose letters may all be moves.
    pub(super) fn refuse_prose(&self, input: Input<'_>) -> Result<(), nom::Err<Stop>> {
        let rest = input.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let word = &input[..input.len() - rest.len()];
        let is_prose = self.cube.is_some()
            && word.len() >= 3
            && word.bytes().skip(1).all(|letter| letter.is_ascii_lowercase())
            && &word[1..] != "wi"
            && !rest.starts_with(['\'', '2', '^'])
            && self.own(&input).is_none_or(|(length, _)| length < word.len());
        if !is_prose {
            return Ok(());
        }
        let error = Error::syntax(format!("`{word}` is a word, not a move")).help(
            "remove it, or put // before it to make a comment; if it is moves, space them out",
        );
        Err(fail(between(input, input.take_from(word.len())), error))
    }

    fn own(&self, text: &str) -> Option<(usize, usize)> {
        let bytes = text.as_bytes();
        let most = bytes.iter().take(self.longest).take_while(|b| !b.is_ascii_whitespace()).count();
        // `g12` is never `g1` twice.
        let splits_number = |length: usize| {
            bytes[length - 1].is_ascii_digit() && bytes.get(length).is_some_and(u8::is_ascii_digit)
        };
        let mut lengths = (1..=most).rev().filter(|&length| !splits_number(length));
        lengths.find_map(|length| Some((length, *self.places.get(text.get(..length)?)?)))
    }

    /// Why no move starts at `input`.
    fn unknown(&self, input: Input<'_>) -> nom::Err<Stop> {
        let character = peek(input).unwrap_or(' ');
        let not_a_move = || Error::syntax(format!("{} is not a move", name_character(character)));
        let error = match character {
            '0'..='9' => {
                let error = Error::syntax("this amount has no move")
                    .help("an amount touches the move or the bracket before it: R2, (R U)3");
                return fail(between(input, skip(input, |c| c.is_ascii_digit())), error);
            }
            '\'' => Error::syntax("this prime has no move").help("a prime touches its move: R'"),
            '"' => not_a_move().help("write ' for the inverse, or 2 for a half turn"),
            '+' | '-' => not_a_move()
                .help("write ' for the inverse; for a Megaminx scramble, add -g megaminx"),
            '/' => not_a_move().help("a comment starts with //; Square-1 scrambles cannot be read"),
            '{' | '}' | '<' | '>' => not_a_move().help("group moves with round brackets"),
            _ if self.cube.is_none() && character.is_alphabetic() => {
                let end = skip(input, |c| c.is_alphanumeric() || c == '_');
                let name = &input[..input.len() - end.len()];
                let error = Error::syntax(format!("`{name}` is not a move of this puzzle"));
                return fail(between(input, end), error.help(self.suggestion(name)));
            }
            _ => not_a_move().help(match "ВвМмЕеХхУуΒΜΕΖΧΥ".chars().position(|c| c == character)
            {
                Some(at) => {
                    format!("it only looks like the Latin `{}`", &"BBMMEExxyyBMEzxy"[at..=at])
                }
                None if self.cube.is_none() => self.suggestion(""),
                None => "the moves are U R F D L B, wide turns such as Rw, M E S and x y z".into(),
            }),
        };
        fail(first_character(input), error)
    }

    fn suggestion(&self, name: &str) -> String {
        let mut names: Vec<_> = self.places.iter().map(|(name, place)| (place, &**name)).collect();
        names.sort_unstable();
        let listed: Vec<_> = names.iter().take(12).map(|&(_, name)| name).collect();
        let more = if names.len() > listed.len() { ", ..." } else { "" };
        let list = format!("the moves are {}{more}", listed.join(", "));
        match closest(name, names.iter().map(|&(_, name)| name)) {
            Some(near) => format!("did you mean `{near}`? {list}"),
            None => list,
        }
    }
}

/// The length of the cube move at `input`, with its layers or what is wrong with them.
fn cube_move(input: Input<'_>, size: usize) -> Option<(usize, Result<Base, Error>)> {
    let number = |input| {
        let rest = skip(input, |c| c.is_ascii_digit());
        let digits = &input[..input.len() - rest.len()];
        (rest, (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)))
    };
    let (rest, first) = number(input);
    let (rest, last) = first.and_then(|_| after("-", rest)).map_or((rest, None), number);
    let letter = peek(rest)?;
    let kind = "URFDLBXYZMES".find(letter.to_ascii_uppercase())?;
    let face = char::from(b"URFDLBRUFLDF"[kind]);
    let suffix = rest[1..].chars().next().filter(|c| "wWv".contains(*c));
    let length = input.len() - rest.len() + 1 + usize::from(suffix.is_some());
    let wide = suffix.is_some() || letter.is_lowercase();
    let refuse = |message: &str| Some((length, Err(Error::syntax(message))));
    let (first, last) = match (kind, first, last) {
        (..6, None, _) if suffix == Some('v') => (1, size),
        _ if suffix == Some('v') => return None,
        (..6, None, _) => (1, 1 + usize::from(wide)),
        (..6, Some(layer), None) => (if wide { 1 } else { layer }, layer),
        (..6, Some(first), Some(last)) => (first, last),
        _ if suffix.is_some() => return refuse("only a face turn can be wide"),
        (_, Some(_), _) => return refuse("only a face turn takes a layer number"),
        (..9, ..) => (1, size),
        _ if size < 3 => return refuse("this cube has no middle slice"),
        _ if wide => (2, size - 1),
        _ if size % 2 == 1 => (size / 2 + 1, size / 2 + 1),
        _ => return refuse("an even cube has no middle slice; m, e and s turn all inner layers"),
    };
    if first == 0 || first > last || last > size {
        return refuse(&format!("this cube has only the layers 1 to {size}"));
    }
    Some((length, Ok(Base::Layers { face, first, last })))
}
