//! Straight-line programs, and permutations that carry one as their word.

use std::sync::Arc;

use super::alphabet::{Alphabet, Step};
use crate::group::Letter;
use crate::{Perm, Word};

/// Products of at most this many letters are written out, which lets their letters cancel.
const WRITTEN_OUT: usize = 96;
/// Products nest no deeper than this, so that dropping one cannot overflow the stack.
const NESTING: u32 = 400;

/// A word as a straight-line program. A long one shares its factors with other words, and so takes
/// constant memory.
#[derive(Clone, Debug)]
pub struct Slp {
    shape: Arc<Shape>,
    inverted: bool,
    nesting: u32,
    letters: usize,
    length: u64,
}

#[derive(Debug)]
enum Shape {
    Written(Word),
    Product(Slp, Slp),
}

impl From<Word> for Slp {
    fn from(word: Word) -> Self {
        let (letters, length) = (word.letters().len(), word.length());
        Self { shape: Arc::new(Shape::Written(word)), inverted: false, nesting: 0, letters, length }
    }
}

impl Slp {
    /// Generator steps. Cancellation between the factors of a long word is not counted.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Powers of generators, counted likewise.
    pub fn letters(&self) -> usize {
        self.letters
    }

    pub fn inverse(&self) -> Self {
        Self { inverted: !self.inverted, ..self.clone() }
    }

    pub fn then(&self, other: &Self, alphabet: &Alphabet) -> Self {
        let product = Self {
            shape: Arc::new(Shape::Product(self.clone(), other.clone())),
            inverted: false,
            nesting: self.nesting.max(other.nesting) + 1,
            letters: self.letters.saturating_add(other.letters),
            length: self.length.saturating_add(other.length),
        };
        // Commuting generators cancel down to one letter each, but only if they are written out.
        let short = product.letters <= WRITTEN_OUT.max(2 * alphabet.steps().len()).min(1024);
        if short || product.nesting > NESTING { product.expand(alphabet).into() } else { product }
    }

    /// The word, written out.
    pub fn expand(&self, alphabet: &Alphabet) -> Word {
        let mut letters = Vec::with_capacity(self.letters);
        self.write(false, alphabet, &mut letters);
        Word::from_reduced(letters)
    }

    fn write(&self, inverted: bool, alphabet: &Alphabet, letters: &mut Vec<Letter>) {
        let inverted = inverted != self.inverted;
        match &*self.shape {
            Shape::Written(word) if inverted => {
                word.letters().iter().rev().for_each(|l| alphabet.push(letters, l.inverse()));
            }
            Shape::Written(word) if letters.is_empty() => letters.extend(word.letters()),
            Shape::Written(word) => word.letters().iter().for_each(|&l| alphabet.push(letters, l)),
            Shape::Product(first, second) => {
                let factors = if inverted { [second, first] } else { [first, second] };
                factors.iter().for_each(|factor| factor.write(inverted, alphabet, letters));
            }
        }
    }
}

/// A permutation with a word that equals it.
#[derive(Clone, Debug)]
pub struct PermWithWord {
    pub perm: Perm,
    pub word: Slp,
}

impl From<&Step> for PermWithWord {
    fn from(step: &Step) -> Self {
        Self { perm: step.perm.clone(), word: Word::from_iter([step.letter]).into() }
    }
}

impl PermWithWord {
    pub fn identity() -> Self {
        Self { perm: Perm::identity(), word: Word::default().into() }
    }

    pub fn length(&self) -> u64 {
        self.word.length
    }

    pub fn inverse(&self) -> Self {
        Self { perm: self.perm.inverse(), word: self.word.inverse() }
    }

    pub fn then(&self, other: &Self, alphabet: &Alphabet) -> Self {
        Self { perm: &self.perm * &other.perm, word: self.word.then(&other.word, alphabet) }
    }

    /// `by⁻¹ · self · by`.
    pub fn conjugate(&self, by: &Self, alphabet: &Alphabet) -> Self {
        by.inverse().then(self, alphabet).then(by, alphabet)
    }

    /// By repeated squaring.
    pub fn pow(&self, exponent: u64, alphabet: &Alphabet) -> Self {
        if exponent == 0 {
            return Self::identity();
        }
        let half = self.pow(exponent / 2, alphabet);
        let even = half.then(&half, alphabet);
        if exponent % 2 == 1 { even.then(self, alphabet) } else { even }
    }
}
