//! A group's Minkwitz table on a greedy base, and the sifting that a student can follow.

use num_bigint::BigUint;

use super::alphabet::{Alphabet, Numbering};
use super::minkwitz::{Builder, Table};
use super::sparse::Pool;
use crate::group::StabChain;
use crate::{Control, Error, Perm, Result, Word, limits};

/// The most point images that the entries of a table may hold together.
const CELLS: usize = 1 << 27;

/// One level of a [`Sifting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SiftingStep {
    /// The base point that this step brings home.
    pub point: usize,
    /// Where it was.
    pub image: usize,
    /// The number of places that it can be in while the earlier base points are home.
    pub orbit: usize,
    /// The table's word that takes `image` to `point`; empty if they are equal.
    pub word: Word,
    /// The points that are now home for good: `point`, and those that it pins down with it.
    pub settled: Vec<usize>,
    /// The element, multiplied by all words so far.
    pub residue: Perm,
}

/// How Minkwitz's table reduces an element to the identity, one base point at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sifting {
    /// The element.
    pub element: Perm,
    /// The levels, in order.
    pub steps: Vec<SiftingStep>,
    /// The inverse of the steps' words together, which equals the element.
    pub word: Word,
}

/// A full table, in the numbering in which its base is 0, 1, 2, ...
#[derive(Debug)]
pub struct Plain {
    pub base: Numbering,
    pub alphabet: Alphabet,
    pub table: Table,
}

impl Plain {
    pub fn new(alphabet: &Alphabet, chain: &StabChain, control: &Control) -> Result<Self> {
        let moved = Numbering::new(alphabet.moved_points());
        let entries: usize = (0..chain.depth()).map(|level| chain.orbit(level).len()).sum();
        if entries.saturating_mul(moved.points().len()) > CELLS {
            return Err(Error::limit(format!(
                "a table of words for this group would hold {entries} permutations of {} points, \
                 and the limit is {CELLS} points in all",
                moved.points().len()
            )));
        }
        Self::fill(alphabet, &moved, entries, &chain.order(), control)
    }

    fn fill(
        alphabet: &Alphabet,
        moved: &Numbering,
        entries: usize,
        order: &BigUint,
        control: &Control,
    ) -> Result<Self> {
        let pool = Pool::new(&alphabet.on(moved), entries, control)?;
        let greedy = pool.base();
        let base = Numbering::new(greedy.points().iter().map(|&p| moved.points()[p]).collect());
        let alphabet = alphabet.on(&base);
        let mut builder = Builder::new(&alphabet, control);
        pool.offer_to(&mut builder, &greedy)?;
        drop(pool);
        let table = builder.fill(order)?;
        Ok(Self { base, alphabet, table })
    }

    /// A word for `perm`, if that is a member.
    pub fn word(&self, perm: &Perm) -> Result<Word> {
        // The entries that undo the inverse spell the element itself.
        let inverse = self.base.renumber(&perm.inverse()).unwrap_or_default();
        let mut letters = Vec::new();
        for (_, entry) in self.table.sift(&inverse) {
            let word = entry.spelling.word(&self.alphabet);
            word.letters().iter().for_each(|&letter| self.alphabet.push(&mut letters, letter));
            if letters.len() > limits::WORD_LETTERS {
                let limit = limits::WORD_LETTERS;
                return Err(Error::limit(format!("the word found has over {limit} letters")));
            }
        }
        Ok(Word::from_reduced(letters))
    }

    /// The sifting of a member.
    pub fn sifting(&self, element: &Perm) -> Result<Sifting> {
        let word = self.word(&element.inverse())?.inverse();
        let points = self.base.points();
        let mut residue = self.base.renumber(element).unwrap_or_default();
        let mut steps: Vec<SiftingStep> = Vec::new();
        for (base, orbit) in self.table.orbit_sizes().enumerate() {
            if orbit == 1 {
                steps.last_mut().into_iter().for_each(|step| step.settled.push(points[base]));
                continue;
            }
            let image = residue.image(base);
            let entry = self.table.entry(base, image);
            entry.inspect(|entry| residue = &residue * &entry.perm);
            steps.push(SiftingStep {
                point: points[base],
                image: points[image],
                orbit,
                word: entry.map(|entry| entry.spelling.word(&self.alphabet)).unwrap_or_default(),
                settled: vec![points[base]],
                residue: self.base.restore(&residue),
            });
        }
        Ok(Sifting { element: element.clone(), steps, word })
    }
}
