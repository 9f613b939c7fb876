//! A permutation that remembers the word that made it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::puzzle::Powers;
use crate::{Alg, Move, Perm, Puzzle, limits};

/// The most moves in a word.
pub const LONGEST: u64 = limits::WORD_LETTERS as u64;

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub perm: Perm,
    /// The moves as they were written, with no brackets and nothing cancelled. Forgotten past the
    /// limit.
    pub word: Option<Arc<Alg>>,
    /// The puzzle that it belongs to, which says how it is drawn and solved.
    pub home: Option<Puzzle>,
}

impl Element {
    pub fn plain(perm: Perm, home: Option<Puzzle>) -> Self {
        Self { perm, word: None, home }
    }

    /// `perm`, which must be the product of `word`.
    pub fn spelled(perm: Perm, word: Alg, home: Option<Puzzle>) -> Self {
        Self { perm, word: Some(Arc::new(word)), home }
    }

    /// The move of `puzzle` that has this name.
    pub fn of_move(puzzle: &Puzzle, name: &str, perm: Perm) -> Self {
        let is_longer = |other: &str| {
            other.strip_prefix(name).is_some_and(|count| count.parse::<u64>().is_ok())
        };
        let clashes = name.ends_with(|c: char| c.is_ascii_digit())
            || puzzle.moves().any(|(other, _)| is_longer(other));
        let powers = if clashes { Powers::Raised } else { Powers::Counted(None) };
        let word = Alg::from_iter([Move::new(name, perm.clone(), powers)]);
        Self::spelled(perm, word, Some(puzzle.clone()))
    }

    /// This element, then `other`.
    pub fn then(self, other: &Self) -> Self {
        let word = match (self.word, &other.word) {
            (Some(mut word), Some(more)) if word.len() + more.len() <= LONGEST => {
                Arc::make_mut(&mut word).append(more);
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
        let word = self.word.as_ref().map(|word| Arc::new(word.inverse()));
        Self { perm: self.perm.inverse(), word, home: self.home.clone() }
    }

    pub fn pow(&self, exponent: &BigInt) -> Self {
        if exponent.is_negative() {
            return self.inverse().pow(&-exponent);
        }
        let perm = self.perm.big_pow(exponent.magnitude());
        let word = self.word.as_ref().zip(exponent.to_usize()).and_then(|(word, count)| {
            let length = word.len().checked_mul(count as u64)?;
            match word.moves().exactly_one() {
                Ok(one) if count > 0 => {
                    let amount = one.amount().checked_mul(count.try_into().ok()?)?;
                    let fits = amount.unsigned_abs() <= LONGEST;
                    fits.then(|| Alg::from_iter([one.with_amount(amount)]))
                }
                _ if length > LONGEST => None,
                _ => Some((0..count.min(length as usize)).flat_map(|_| word.moves()).collect()),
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
            Some(word) => word.fmt(f),
            None => write!(f, "{}", self.perm),
        }
    }
}
