//! Words in a large symmetric group, from one transposition and its conjugates.
//!
//! A permutation is a product of transpositions, each of which splits one of its cycles in two. The
//! pairs of points are found breadth first from the first transposition, so the cheap splits come
//! first. That needs a byte or two for each pair, where Minkwitz's table needs a permutation.

use itertools::Itertools;

use super::alphabet::{Alphabet, Numbering};
use super::sparse::short_and_sparsest;
use crate::group::points::orbits;
use crate::{Control, Perm, Result, Word, limits};

/// The most pairs of points, and the most of these times steps.
const PAIRS: usize = 1 << 24;
const PAIR_STEPS: usize = 1 << 31;
/// The longest word of the first transposition.
const LONGEST: u64 = 10_000;

const UNREACHED: u16 = u16::MAX;
const FIRST: u16 = u16::MAX - 1;

#[derive(Debug)]
pub struct Transpositions {
    points: Numbering,
    alphabet: Alphabet,
    first: Word,
    /// Each pair with its greater point first, by the rising length of its word.
    pairs: Vec<[u16; 2]>,
    /// For each pair, the step that makes it from an earlier one.
    steps: Vec<u16>,
}

impl Transpositions {
    /// `None` unless a transposition is found, and the group is all that its conjugates make.
    pub fn new(alphabet: &Alphabet, control: &Control) -> Result<Option<Self>> {
        let points = Numbering::new(alphabet.moved_points());
        let (alphabet, degree) = (alphabet.on(&points), points.points().len());
        let (count, pairs) = (alphabet.steps().len(), degree * degree.saturating_sub(1) / 2);
        let perms = alphabet.steps().iter().map(|step| step.perm.clone()).collect_vec();
        let is_small = (1..=PAIRS).contains(&pairs) && pairs.saturating_mul(count) <= PAIR_STEPS;
        if !is_small || count >= FIRST.into() || orbits(&perms, &[0])[0].len() < degree {
            return Ok(None);
        }
        let sparse = short_and_sparsest(&alphabet, degree, control)?.concat().into_iter();
        let swaps = sparse.filter(|one| one.perm.support().count() == 2 && one.length() <= LONGEST);
        let Some(first) = swaps.min_by_key(|one| one.length()) else { return Ok(None) };
        let [a, b] = first.perm.support().next_array().unwrap_or_default();
        let first = first.word.expand(&alphabet);
        let mut table =
            Self { points, alphabet, first, pairs: Vec::new(), steps: vec![UNREACHED; pairs] };
        table.add([a, b], FIRST);
        let mut next = 0;
        while let Some(pair) = table.pairs.get(next).map(|pair| pair.map(usize::from)) {
            if next % 1024 == 0 {
                control.check()?;
            }
            for (perm, step) in perms.iter().zip(0..) {
                table.add(pair.map(|point| perm.image(point)), step);
            }
            next += 1;
        }
        Ok((table.pairs.len() == pairs).then_some(table))
    }

    fn add(&mut self, [a, b]: [usize; 2], step: u16) {
        if self.steps[index([a, b])] == UNREACHED {
            self.steps[index([a, b])] = step;
            self.pairs.push([a.max(b) as u16, a.min(b) as u16]);
        }
    }

    /// A word for `perm`; `None` if that moves other points.
    pub fn word(&self, perm: &Perm, control: &Control) -> Result<Option<Word>> {
        if perm.support().any(|point| self.points.place(point).is_none()) {
            return Ok(None);
        }
        let (perm, degree) =
            (self.points.renumber(perm).unwrap_or_default(), self.alphabet.degree());
        let mut rest = (0..degree).map(|point| perm.image(point)).collect_vec();
        // Each point is marked by some point of its cycle.
        let mut marks = (0..degree).collect_vec();
        let mark = |marks: &mut [usize], rest: &[usize], first: usize| {
            let next = |&point: &usize| Some(rest[point]).filter(|&next| next != first);
            std::iter::successors(Some(first), next).for_each(|point| marks[point] = first);
        };
        perm.cycles().iter().for_each(|cycle| mark(&mut marks, &rest, cycle[0]));
        let mut letters = Vec::new();
        for [a, b] in self.pairs.iter().map(|pair| pair.map(usize::from)) {
            if marks[a] == marks[b] {
                rest.swap(a, b);
                [a, b].into_iter().for_each(|point| mark(&mut marks, &rest, point));
                let setup = self.setup([a, b]);
                for word in [&setup, &self.first, &setup.inverse()] {
                    word.letters().iter().for_each(|&one| self.alphabet.push(&mut letters, one));
                }
                limits::within(letters.len(), limits::WORD_LETTERS, "letters in a word")?;
                control.check()?;
            }
        }
        Ok(Some(Word::from_reduced(letters)))
    }

    /// A word that takes `pair` to that of the first transposition.
    fn setup(&self, mut pair: [usize; 2]) -> Word {
        let steps = self.alphabet.steps();
        self.alphabet.word(std::iter::from_fn(|| {
            let back = &steps[steps.get(usize::from(self.steps[index(pair)]))?.inverse];
            pair = pair.map(|point| back.perm.image(point));
            Some(back.letter)
        }))
    }
}

fn index([a, b]: [usize; 2]) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}
