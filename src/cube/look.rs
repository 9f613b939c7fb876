//! Telling stickers, moves and cycles apart by their look.

use itertools::Itertools;

use super::scan::Typed;
use crate::notation::holds_points;

/// Whether `text`, whose stickers would be `typed`, is a sticker string, even a mistyped one.
/// `is_moves` tells whether it can be read as moves.
pub fn like_stickers(text: &str, typed: &Typed, is_moves: impl Fn() -> bool) -> bool {
    let (count, symbols) = (typed.colours.len(), typed.symbols.len());
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    if digits * 2 > count {
        // Unlike the points of a permutation, six digits come again and again.
        let cycles = text.matches('(').count() > 1 && typed.runs.len() != 6;
        return count >= 18 && symbols <= 8 && !cycles && !lists_two_digit_numbers(typed);
    }
    if typed.is_labelled() && count >= 18 && !is_moves() {
        return true;
    }
    let repeats = typed.colours.iter().tuple_windows().filter(|(a, b)| a == b).count();
    // Primes, amounts and brackets are common among moves, and only slips among stickers.
    let listed = text.contains("',") && text.trim_start().starts_with(['[', '{', '(']);
    let marks = digits + text.chars().filter(|&c| "'’‘′`´ʼ＇^²(".contains(c)).count();
    if marks * 16 >= count {
        let whole = matches!(count, 24 | 54) && symbols == 6;
        return (listed && count >= 18 || whole && !text.contains(['\'', '’'])) && !is_moves();
    }
    if typed.runs.len() * 2 <= count && !text.contains(['w', 'i']) {
        let few_symbols = symbols <= 9 || count >= 24 && typed.runs.len() <= 6;
        let commented = text.contains("//") && !matches!(count, 24 | 54) && is_moves();
        return few_symbols && !commented && (count >= 12 || count >= 9 && repeats * 2 > count);
    }
    if !is_moves() {
        return count >= 18 && symbols <= 9;
    }
    // Face letters, each by itself: turns seldom repeat, or use all faces equally.
    let balanced = typed.colours.iter().counts().values().all(|&uses| uses * 6 == count);
    let plain = typed.symbols.iter().all(|symbol| !matches!(&**symbol, "w" | "i"));
    let sized = matches!(count, 22..=26 | 46..=58) || balanced && matches!(count, 96 | 150);
    sized && plain && (5..=7).contains(&symbols) && (balanced || repeats > 0)
}

fn lists_two_digit_numbers(typed: &Typed) -> bool {
    typed.runs.contains(&1) && typed.runs.iter().filter(|&&run| run == 2).count() > 2
}

/// Whether `text` looks more like a permutation than like moves.
pub fn like_cycles(text: &str) -> bool {
    holds_points(text)
        || matches!(text.trim(), "e" | "id")
        || !text.contains(char::is_alphabetic) && text.contains(['(', '[', '{', '（'])
}
