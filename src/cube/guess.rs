//! Telling stickers, moves and cycles apart by their look.

use itertools::Itertools;

use super::typed::Typed;
use crate::notation::holds_points;
use crate::puzzle::Reading;
use crate::{Error, ErrorKind, Puzzle};

/// No sticker string is longer than this.
const LONGEST: usize = 1 << 15;

/// What a text seems to be.
pub enum Guess {
    /// A sticker string, even a mistyped one.
    Stickers(Typed),
    Moves(Reading),
    /// Cycles or a mistake, with the reason why it is not moves.
    Other(Error),
}

impl Guess {
    pub fn of(text: &str, puzzle: &Puzzle) -> Self {
        let size = puzzle.cube_size().filter(|_| text.len() <= LONGEST);
        // `#` may be a colour, and start no comment.
        if let Some(size) = size.filter(|_| text.matches('#').count() >= 3) {
            let typed = Typed::new(text);
            let hashed = typed.symbols.iter().any(|symbol| symbol == "#");
            if hashed && is_sized(&typed, size) && (6..=7).contains(&typed.symbols.len()) {
                return Self::Stickers(typed);
            }
        }
        let moves = puzzle.reading(text);
        // Primes, amounts and brackets are common among moves, and only slips among stickers.
        let (written, bare) =
            moves.as_ref().map_or((usize::MAX, usize::MAX), |moves| (moves.written, moves.bare));
        let plain =
            written >= 9 && written == bare || written >= 20 && written - bare <= written / 10;
        if let Some(size) = size.filter(|_| plain) {
            let typed = Typed::new(text);
            let stickers = match moves {
                Ok(_) => outweighs_moves(&typed, size),
                // An amount too large to read, unless its digits are most of six colours.
                Err(ref error) if error.kind() == ErrorKind::Limit && typed.symbols.len() < 6 => {
                    false
                }
                Err(_) => outweighs_others(text, &typed, size),
            };
            if stickers {
                return Self::Stickers(typed);
            }
        }
        moves.map_or_else(Self::Other, Self::Moves)
    }
}

/// Whether six symbols are used equally often.
fn is_balanced(typed: &Typed) -> bool {
    let uses = |colour: u8| typed.colours.iter().filter(|&&other| other == colour).count();
    typed.symbols.len() == 6 && (0..6).all(|colour| 6 * uses(colour) == typed.colours.len())
}

/// Whether the number of stickers is near that of a cube.
fn is_sized(typed: &Typed, size: usize) -> bool {
    let count = typed.colours.len();
    matches!(count, 22..=26 | 46..=58 | 96 | 150) || count.abs_diff(6 * size * size) <= 2
}

/// Whether plain face letters, which could be turns, are stickers. Turns are spaced out, seldom
/// repeat, and do not use all the faces equally.
fn outweighs_moves(typed: &Typed, size: usize) -> bool {
    let count = typed.colours.len();
    let repeats = typed.colours.iter().tuple_windows().filter(|(a, b)| a == b).count();
    if typed.is_packed() {
        return count >= 12 || repeats * 2 > count;
    }
    let cycling = typed.colours.iter().zip(typed.colours.iter().skip(6)).all(|(a, b)| a == b);
    let coloured = (6..=7).contains(&typed.symbols.len());
    is_sized(typed, size) && coloured && !cycling && (is_balanced(typed) || repeats * 12 > count)
}

/// Whether a text that is not moves is stickers, and not cycles or moves with a mistake.
fn outweighs_others(text: &str, typed: &Typed, size: usize) -> bool {
    let (count, symbols) = (typed.colours.len(), typed.symbols.len());
    if text.as_bytes().windows(2).any(|pair| pair[0] == b')' && pair[1].is_ascii_digit()) {
        // A repeat, however many digits it has.
        return false;
    }
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    if digits >= count {
        // Unlike the points of a permutation, six digits come again and again.
        let cycles = text.matches('(').count() > 1 && !typed.runs.iter().all(|&run| run > 2);
        let two_digits =
            typed.runs.contains(&1) && typed.runs.iter().filter(|&&run| run == 2).count() > 2;
        let tuples = text.contains("), (") && is_balanced(typed) && is_sized(typed, size);
        return count >= 18 && symbols <= 8 && !two_digits && (!cycles || tuples);
    }
    let listed = text.contains("',") && text.trim_start().starts_with(['[', '{', '(']);
    if count >= 18 && (typed.is_labelled() || listed && symbols <= 9) {
        return true;
    }
    let primes = text.chars().filter(|&c| "'’‘′`´ʼ＇^²(".contains(c)).count();
    let amounts =
        text.as_bytes().windows(2).filter(|pair| b"URFDLB".contains(&pair[0]) && pair[1] == b'2');
    if (primes + amounts.count()) * 10 >= count {
        return is_balanced(typed) && is_sized(typed, size);
    }
    match typed.is_packed() {
        true => count >= 12 && (symbols <= 8 || is_sized(typed, size) && symbols <= 12),
        false => is_sized(typed, size) && symbols <= 9,
    }
}

/// Whether `text` looks more like a permutation than like moves.
pub fn like_cycles(text: &str) -> bool {
    holds_points(text)
        || !text.contains(char::is_alphabetic) && text.contains(['(', '[', '{', '（'])
}
