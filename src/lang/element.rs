//! A permutation that remembers the word that made it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::group::spell_power;
use crate::{Perm, Puzzle, limits};

/// A move or a generator.
#[derive(Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub perm: Perm,
    /// The order of `perm`, if it fits.
    order: Option<i64>,
    /// Whether a count after the name reads back as a power, as in `R2`.
    takes_count: bool,
}

impl Symbol {
    pub fn new(name: &str, perm: Perm, takes_count: bool) -> Arc<Self> {
        let order = perm.order().to_i64();
        Arc::new(Self { name: name.to_owned(), perm, order, takes_count })
    }
}

#[derive(Clone, Debug)]
pub struct Letter {
    pub symbol: Arc<Symbol>,
    pub exponent: i64,
}

impl Letter {
    /// The same move with the exponent nearest to 0, which for a half turn is positive.
    pub fn reduced(&self) -> Self {
        let nearest = |order: i64| match self.exponent.rem_euclid(order) {
            rest if rest > order / 2 => rest - order,
            rest => rest,
        };
        Self { exponent: self.symbol.order.map_or(self.exponent, nearest), ..self.clone() }
    }

    /// A half turn is its own inverse, and is written so.
    pub fn inverse(&self) -> Self {
        let is_half = self.symbol.order == self.exponent.checked_mul(2);
        let exponent = if is_half { self.exponent } else { -self.exponent };
        Self { exponent, ..self.clone() }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Symbol { name, takes_count, .. } = &*self.symbol;
        f.write_str(&spell_power(name, self.exponent, |_| !takes_count))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub perm: Perm,
    /// The letters as they were written, with nothing cancelled. Forgotten past the limit.
    pub word: Option<Arc<Vec<Letter>>>,
    /// The puzzle that it belongs to, which says how it is drawn and solved.
    pub home: Option<Arc<Puzzle>>,
}

impl Element {
    pub fn plain(perm: Perm, home: Option<Arc<Puzzle>>) -> Self {
        Self { perm, word: None, home }
    }

    /// `perm`, which must be the product of `letters`.
    pub fn spelled(perm: Perm, letters: Vec<Letter>, home: Option<Arc<Puzzle>>) -> Self {
        Self { perm, word: Some(Arc::new(letters)), home }
    }

    pub fn of_symbol(symbol: Arc<Symbol>, home: Option<Arc<Puzzle>>) -> Self {
        Self::spelled(symbol.perm.clone(), vec![Letter { symbol, exponent: 1 }], home)
    }

    /// The move of `puzzle` that has this name.
    pub fn of_move(puzzle: &Arc<Puzzle>, name: &str, perm: Perm) -> Self {
        let is_longer = |other: &str| {
            other.strip_prefix(name).is_some_and(|count| count.parse::<u64>().is_ok())
        };
        let clashes = name.ends_with(|c: char| c.is_ascii_digit())
            || puzzle.moves().any(|(other, _)| is_longer(other));
        Self::of_symbol(Symbol::new(name, perm, !clashes), Some(puzzle.clone()))
    }

    /// This element, then `other`.
    pub fn then(self, other: &Self) -> Self {
        let word = match (self.word, &other.word) {
            (Some(mut word), Some(more)) if word.len() + more.len() <= limits::WORD_LETTERS => {
                Arc::make_mut(&mut word).extend_from_slice(more);
                Some(word)
            }
            _ => None,
        };
        Self {
            perm: &self.perm * &other.perm,
            word,
            home: self.home.or_else(|| other.home.clone()),
        }
    }

    pub fn inverse(&self) -> Self {
        let reverse = |word: &Arc<Vec<Letter>>| word.iter().rev().map(Letter::inverse).collect();
        let word = self.word.as_ref().map(reverse).map(Arc::new);
        Self { perm: self.perm.inverse(), word, home: self.home.clone() }
    }

    pub fn pow(&self, exponent: &BigInt) -> Self {
        if exponent.is_negative() {
            return self.inverse().pow(&-exponent);
        }
        let perm = self.perm.big_pow(exponent.magnitude());
        let word = self.word.as_ref().zip(exponent.to_usize()).and_then(|(word, count)| {
            let length = word.len().checked_mul(count)?;
            match &word[..] {
                [letter] if count > 0 => {
                    let exponent = letter.exponent.checked_mul(count.try_into().ok()?)?;
                    let fits = exponent.unsigned_abs() <= limits::WORD_LETTERS as u64;
                    fits.then(|| vec![Letter { exponent, ..letter.clone() }])
                }
                _ if length > limits::WORD_LETTERS => None,
                _ => Some(word.iter().cycle().take(length).cloned().collect()),
            }
        });
        Self { perm, word: word.map(Arc::new), home: self.home.clone() }
    }

    /// `by' self by`.
    pub fn conjugate(&self, by: &Self) -> Self {
        by.inverse().then(self).then(by)
    }

    /// `self other self' other'`.
    pub fn commutator(&self, other: &Self) -> Self {
        self.clone().then(other).then(&self.inverse()).then(&other.inverse())
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.word {
            Some(word) => write!(f, "{}", word.iter().format(" ")),
            None => write!(f, "{}", self.perm),
        }
    }
}
