//! Stickers as people type them: any six symbols, in a row, by labelled faces or as a net.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use super::Face;
use super::stickers::{face_name, first_point, points_in};
use crate::notation::text::Folded;
use crate::{Error, ErrorKind, Pattern, Result};

/// What may stand between stickers, unless it is clearly one of the six symbols.
fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '/' | '|' | '\\' | '-' | '_' | '+' | '=' | ':' | '.')
        || matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | '"' | '\'' | '─'..='╿')
}

/// The stickers of a text, in the order in which they stand.
pub struct Typed {
    /// Each sticker as an index into `symbols`.
    pub colours: Vec<u8>,
    /// The symbols, commonest first if there are too many.
    pub symbols: Vec<String>,
    /// The number of stickers in each run of text, and on each line that has any.
    pub runs: Vec<usize>,
    lines: Vec<usize>,
    /// Each label, with the number of stickers before it.
    labels: Vec<(Face, usize)>,
}

/// The face with this letter or name.
pub fn face_called(word: &str) -> Option<Face> {
    let mut letter = [0; 4];
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    let others = [(Face::U, "top"), (Face::U, "T"), (Face::U, "upper"), (Face::D, "bottom")];
    let usual = |face: &Face| is(face.letter().encode_utf8(&mut letter)) || is(face_name(*face));
    Face::ALL.into_iter().find(usual).or_else(|| Some(others.iter().find(|o| is(o.1))?.0))
}

/// A face's letter or name, in either case: `U`, `top`, `front`.
impl FromStr for Face {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        face_called(word).ok_or_else(|| Error::syntax("the faces are U, R, F, D, L and B"))
    }
}

/// The runs of `text` between spaces and separators.
fn runs(text: &str, kept: &[char]) -> Vec<Range<usize>> {
    let parts = text.split(|c: char| c.is_whitespace() || is_separator(c) && !kept.contains(&c));
    let range = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    parts.filter(|part| !part.is_empty()).map(range).collect()
}

/// `text` without its comments. A `#` that is frequent is a sticker.
fn uncommented(text: &str) -> String {
    let hash_is_sticker = text.matches('#').count() > 3 && !text.contains("# ");
    let code = |line: &str| {
        let hash = line.find('#').filter(|_| !hash_is_sticker);
        let slashes = line.find("//").filter(|&at| at == 0 || line[..at].ends_with(' '));
        line[..hash.into_iter().chain(slashes).min().unwrap_or(line.len())].to_owned()
    };
    text.lines().map(code).join("\n")
}

impl Typed {
    pub fn new(text: &str) -> Self {
        let folded = Folded::new(text);
        let text = &*folded.text;
        let plain = Self::split(text, &[]);
        if plain.is_whole() || text.chars().all(char::is_alphanumeric) {
            return plain;
        }
        let bare = Self::split(&uncommented(text), &[]);
        if bare.is_whole() {
            return bare;
        }
        // Punctuation that covers a face's worth of stickers may be a symbol.
        let counts = text.chars().filter(|&c| is_separator(c)).counts();
        let with_marks = [9, 4].into_iter().map(|area| {
            let marks = counts.iter().filter(|&(_, &count)| count == area).map(|(&mark, _)| mark);
            Self::split(text, &marks.collect_vec())
        });
        with_marks.into_iter().find(Self::is_whole).unwrap_or(bare)
    }

    /// The colours of `pattern`, each written as it prints.
    pub fn of_pattern<Colour: Display>(pattern: &Pattern<Colour>) -> Self {
        let texts = pattern.colours().iter().map(Colour::to_string).collect_vec();
        let (colours, symbols) = number(&texts.iter().map(|t| &**t).collect_vec(), |a, b| a == b);
        Self { colours, symbols, runs: Vec::new(), lines: Vec::new(), labels: Vec::new() }
    }

    fn is_whole(&self) -> bool {
        matches!(self.colours.len(), 24 | 54) && self.symbols.len() == 6
    }

    fn split(text: &str, kept: &[char]) -> Self {
        let ranges = runs(text, kept);
        let words = || ranges.iter().map(|range| &text[range.clone()]);
        let area = |word: &str| matches!(word.chars().count(), 4 | 9);
        let lettered = ranges.len() == 12
            && words().tuples().all(|(label, face)| label.len() == 1 && area(face));
        let is_label = |range: &Range<usize>| {
            let signed = text[range.end..].trim_start_matches(['"', '\'', ' ']);
            let signed = signed.starts_with([':', '=']) && !signed.starts_with(kept);
            let word = &text[range.clone()];
            signed || (lettered || word.len() > 1) && face_called(word).is_some()
        };
        // Colours may be spelt out: many words, few of them different, and some of them long.
        let spelt = ranges.len() >= 20
            && words().map(str::to_lowercase).unique().take(16).count() < 16
            && words().filter(|word| word.len() >= 3 && word.is_ascii()).count() * 2 > ranges.len()
            && words().filter(|word| word.len() > 4).count() * 8 > ranges.len();
        let spelt = spelt || {
            let unlabelled = ranges.iter().zip(words()).filter(|(range, _)| !is_label(range));
            are_abbreviations(&unlabelled.map(|(_, word)| word).collect_vec())
        };
        let mut stickers: Vec<&str> = Vec::with_capacity(54);
        let (mut runs, mut lines, mut labels) = (Vec::new(), vec![0], Vec::new());
        let mut end = 0;
        for (range, word) in ranges.iter().zip(words()) {
            if text[std::mem::replace(&mut end, range.end)..range.start].contains('\n') {
                lines.push(0);
            }
            if is_label(range) || word.eq_ignore_ascii_case("face") && !labels.is_empty() {
                labels.extend(face_called(word).map(|face| (face, stickers.len())));
                continue;
            }
            let before = stickers.len();
            match spelt {
                true => stickers.push(word),
                false => stickers.extend(word.split_inclusive(|_| true)),
            }
            runs.push(stickers.len() - before);
            *lines.last_mut().expect("there is a first line") += stickers.len() - before;
        }
        lines.retain(|&count| count > 0);
        let (mut colours, mut symbols) = number(&stickers, |a, b| a.bytes().eq(b.bytes()));
        if symbols.len() > 6 {
            (colours, symbols) = number(&stickers, |a, b| a.eq_ignore_ascii_case(b));
        }
        Self { colours, symbols, runs, lines, labels }
    }

    /// Whether most stickers touch others, as spaced-out moves do not.
    pub fn is_packed(&self) -> bool {
        5 * self.runs.len() <= 2 * self.colours.len()
    }

    /// Whether the text is too like a whole cube to be taken for moves even where moves are due.
    pub fn is_unlike_moves(&self) -> bool {
        let count = self.colours.len();
        count >= 20 && self.is_packed() || count == 54 && self.is_whole()
    }

    /// Whether the text names faces.
    pub fn is_labelled(&self) -> bool {
        self.labels.len() > 1
    }

    /// The colours on the net of a cube of this size, whose number they must have, and what was
    /// assumed about a drawn net.
    pub fn on_net(&self, size: usize) -> Result<(Vec<u8>, Option<&'static str>)> {
        let (order, note) = match net_order(&self.lines, size) {
            _ if self.is_labelled() => {
                (points_in(self.labelled_order(size * size)?, size).collect(), None)
            }
            Some((order, note)) => (order, Some(note)),
            None => (points_in(Face::ALL, size).collect(), None),
        };
        let mut colours = vec![0; order.len()];
        order.into_iter().zip(&self.colours).for_each(|(point, &colour)| colours[point] = colour);
        Ok((colours, note))
    }

    /// The faces in the order of their labels, if each has `area` stickers.
    pub fn labelled_order(&self, area: usize) -> Result<[Face; 6]> {
        let fault = |message| Err(Error::new(ErrorKind::Length, message));
        for face in Face::ALL {
            match self.labels.iter().filter(|label| label.0 == face).count() {
                0 => return fault(format!("the {} face is missing", face_name(face))),
                1 => {}
                _ => return fault(format!("the {} face is given twice", face_name(face))),
            }
        }
        let ends = self.labels.iter().skip(1).map(|label| label.1).chain([self.colours.len()]);
        for (&(face, start), end) in self.labels.iter().zip(ends) {
            let (name, count) = (face_name(face), end - start);
            if count != area {
                return fault(format!("the {name} face has {count} stickers, not {area}"));
            }
        }
        Ok(std::array::from_fn(|place| self.labels[place].0))
    }
}

/// Whether each of the `words` is one sticker, as in `Wh Wh Or`: few are different, and there are
/// about as many of them as a cube has stickers, but not of their characters.
fn are_abbreviations(words: &[&str]) -> bool {
    let is_near_a_cube =
        |count: usize| count >= 22 && count.abs_diff(6 * ((count + 2) / 6).isqrt().pow(2)) <= 2;
    is_near_a_cube(words.len())
        && !is_near_a_cube(words.iter().map(|word| word.chars().count()).sum())
        && words.iter().all(|word| word.chars().all(char::is_alphabetic))
        && (5..=8).contains(&words.iter().map(|word| word.to_lowercase()).unique().take(9).count())
}

/// Numbers the symbols. The six commonest come first, and any past 255 share a number.
fn number(stickers: &[&str], same: impl Fn(&str, &str) -> bool) -> (Vec<u8>, Vec<String>) {
    let mut symbols: Vec<&str> = Vec::with_capacity(6);
    let mut index = |sticker| {
        symbols.iter().position(|known| same(known, sticker)).unwrap_or_else(|| {
            symbols.truncate(255);
            symbols.push(sticker);
            symbols.len() - 1
        }) as u8
    };
    let mut colours: Vec<u8> = stickers.iter().map(|&sticker| index(sticker)).collect();
    if symbols.len() > 6 {
        let counts = colours.iter().map(|&colour| usize::from(colour)).counts();
        let rarity = |colour: &usize| std::cmp::Reverse(counts[colour]);
        let order = (0..symbols.len()).sorted_by_key(rarity).collect_vec();
        for colour in &mut colours {
            *colour = order.iter().position(|&old| old == usize::from(*colour)).unwrap_or(0) as u8;
        }
        symbols = order.into_iter().map(|old| symbols[old]).collect();
    }
    (colours, symbols.into_iter().map(str::to_owned).collect())
}

/// The facelets in reading order, if lines of these lengths draw a net.
fn net_order(lines: &[usize], size: usize) -> Option<(Vec<usize>, &'static str)> {
    use Face::*;
    let band = |faces: &'static [Face]| {
        itertools::iproduct!(0..size, faces, 0..size)
            .map(move |(row, &face, column)| first_point(face, size) + row * size + column)
    };
    let drawn = |widths: &[usize]| {
        let expected = widths.iter().flat_map(|width| std::iter::repeat_n(width * size, size));
        expected.eq(lines.iter().copied())
    };
    if drawn(&[1, 4, 1]) {
        let order = band(&[U]).chain(band(&[L, F, R, B])).chain(band(&[D]));
        return Some((order.collect(), "read as a net: U, then L F R B side by side, then D"));
    }
    drawn(&[1, 3, 1, 1]).then(|| {
        let order = band(&[U]).chain(band(&[L, F, R])).chain(band(&[D]));
        let back = band(&[B]).collect_vec().into_iter().rev();
        (order.chain(back).collect(), "read as a net: U, then L F R side by side, then D, then B")
    })
}
