//! A group's Minkwitz table on a greedy base, and the sifting that a student can follow.

use super::alphabet::{Alphabet, Numbering};
use super::budget::Budget;
use super::minkwitz::{Builder, Table};
use super::shortest::ShortestWords;
use super::sparse::SparseElements;
use crate::diagnostic::grouped;
use crate::group::StabChain;
use crate::{Control, Error, Perm, Result, Word, limits};

/// About the nanoseconds that a sifting takes for each point of a product, and for each letter.
const POINT_COST: f64 = 1.0;
const LETTER_COST: f64 = 50.0;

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
pub struct PlainTable {
    pub base: Numbering,
    pub alphabet: Alphabet,
    pub table: Table,
    /// About the nanoseconds that it takes to sift a random member and write out its word.
    cost: f64,
}

impl PlainTable {
    /// The number of entries that the table of a group has, if that is within the limit.
    pub fn size(alphabet: &Alphabet, chain: &StabChain) -> Result<usize> {
        let points = alphabet.moved_points().len();
        let entries: usize = (0..chain.depth()).map(|level| chain.orbit_len(level)).sum();
        match entries.saturating_mul(points) <= limits::TOTAL_POINTS {
            true => Ok(entries),
            false => Err(Error::limit(format!(
                "a table of words for this group would hold {} permutations of {} points, and the \
                 limit is {} points in all",
                grouped(entries),
                grouped(points),
                grouped(limits::TOTAL_POINTS)
            ))),
        }
    }

    pub fn new(alphabet: &Alphabet, chain: &StabChain, control: &Control) -> Result<Self> {
        let entries = Self::size(alphabet, chain)?;
        let moved = Numbering::new(alphabet.moved_points());
        let pool = SparseElements::new(&alphabet.on(&moved), entries, control)?;
        let greedy = pool.base();
        let base = Numbering::new(greedy.points().iter().map(|&p| moved.points()[p]).collect());
        let alphabet = alphabet.on(&base);
        let mut builder = Builder::new(&alphabet, control);
        pool.offer_to(&mut builder, &greedy)?;
        drop(pool);
        let table = builder.fill(&chain.order())?;
        Ok(Self { cost: mean_cost(&table, alphabet.degree()), base, alphabet, table })
    }

    /// The shortest of the words for the member `perm` that are found within `budget`, by sifting
    /// it and its inverse after each element of `ball` in turn.
    pub fn short_word(
        &self,
        perm: &Perm,
        ball: &ShortestWords,
        budget: Budget,
        control: &Control,
    ) -> Result<Word> {
        let element = self.base.renumber(perm).unwrap_or_default();
        let sides = [element.inverse(), element];
        let mut best = self.undo(&sides[0])?;
        let in_time = |&n: &usize| n == 1 || budget.spent(n as f64 * self.cost) < budget.total;
        for attempt in (1..2 * ball.len()).take_while(in_time) {
            control.check()?;
            let before = ball.word(attempt / 2, &self.alphabet);
            let product = self.alphabet.evaluate(&before, control)? * &sides[attempt % 2];
            let Ok(after) = self.undo(&product) else { continue };
            // If m·g·u is 1, then u·m undoes g.
            let word = self.alphabet.quotient(&after.inverse(), &before);
            if word.length() < best.length() {
                best = if attempt % 2 == 0 { word } else { word.inverse() };
            }
        }
        Ok(best)
    }

    /// The word that undoes a renumbered member.
    fn undo(&self, perm: &Perm) -> Result<Word> {
        let mut letters = Vec::new();
        for (_, entry) in self.table.sift(perm) {
            let word = entry.word.expand(&self.alphabet);
            word.letters().iter().for_each(|&letter| self.alphabet.push(&mut letters, letter));
            limits::within(letters.len(), limits::WORD_LETTERS, "letters in a word")?;
        }
        Ok(Word::from_reduced(letters))
    }

    /// The sifting of a member.
    pub fn sifting(&self, element: &Perm) -> Result<Sifting> {
        let points = self.base.points();
        let mut residue = self.base.renumber(element).unwrap_or_default();
        let word = self.alphabet.quotient(&self.undo(&residue)?, &Word::default());
        let mut steps: Vec<SiftingStep> = Vec::new();
        // A point is home for good after the last level that has an entry which moves it.
        let mut last_level = vec![0; points.len()];
        for (base, _) in self.table.orbit_sizes().enumerate() {
            let moved = self.table.level(base).flat_map(|entry| entry.perm.support());
            moved.for_each(|point| last_level[point] = base);
        }
        for (base, orbit) in self.table.orbit_sizes().enumerate().filter(|&(_, orbit)| orbit > 1) {
            let settled = (base..points.len()).filter(|&point| last_level[point] == base);
            let image = residue.image(base);
            let entry = self.table.entry(base, image);
            entry.inspect(|entry| residue *= &entry.perm);
            steps.push(SiftingStep {
                point: points[base],
                image: points[image],
                orbit,
                word: entry.map(|entry| entry.word.expand(&self.alphabet)).unwrap_or_default(),
                settled: settled.map(|point| points[point]).collect(),
                residue: self.base.restore(&residue),
            });
        }
        Ok(Sifting { element: element.clone(), steps, word })
    }
}

/// The cost of a sifting, which meets each point of a level's orbit equally often.
fn mean_cost(table: &Table, degree: usize) -> f64 {
    let level = |(base, orbit): (usize, usize)| {
        let letters = table.level(base).map(|entry| entry.word.letters() as f64);
        letters.map(|n| LETTER_COST * n + POINT_COST * degree as f64).sum::<f64>() / orbit as f64
    };
    table.orbit_sizes().enumerate().map(level).sum()
}
