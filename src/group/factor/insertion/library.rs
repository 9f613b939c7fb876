//! The relators, sorted so that those which cancel with a given run of steps lie together.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::action::{PieceAction, Place, Step};
use super::relators::Relator;

/// Relators that move more places than this share a shelf with those of about their size.
const EXACT: usize = 6;

/// The relators of one length that move about equally many places.
#[derive(Debug)]
pub struct Shelf {
    /// The inverses of the words, in the order of a dictionary: their first steps, their second, ...
    columns: Vec<Vec<Step>>,
    /// Where those with each first two steps begin.
    starts: Vec<u32>,
    steps: usize,
    /// The most places that one moves. The effects of the others are filled up to that.
    pub size: usize,
    effects: Vec<[Place; 2]>,
}

/// The shelves for these relators, with all their variants.
pub fn shelves(action: &PieceAction, relators: &[Relator]) -> Vec<Shelf> {
    let mut kinds = BTreeMap::<_, Vec<&Relator>>::new();
    for relator in relators {
        let size = relator.effect.len();
        let size = if size <= EXACT { size } else { 2 << (size.ilog2() | 1) };
        kinds.entry((relator.word.len(), size)).or_default().push(relator);
    }
    kinds.into_values().map(|relators| Shelf::new(action, &relators)).collect()
}

impl Shelf {
    fn new(action: &PieceAction, relators: &[&Relator]) -> Self {
        let (length, steps) = (relators[0].word.len(), action.steps().len());
        let size = relators.iter().map(|relator| relator.effect.len()).max().unwrap_or(0);
        let (mut words, mut effects) = (Vec::new(), Vec::new());
        for relator in relators {
            relator.for_each_variant(action, |word, effect| {
                words.extend(word.iter().rev().map(|&step| action.inverse(step)));
                effects.extend(effect.iter().copied().pad_using(size, |_| [effect[0][0]; 2]));
            });
        }
        let key = |word: &[Step]| {
            word.iter()
                .pad_using(6, |_| &0)
                .take(6)
                .fold(0, |key, &step| key << 10 | u64::from(step))
        };
        let word = |n: usize| &words[n * length..][..length];
        let mut sorted = words.chunks(length).map(key).zip(0..).collect_vec();
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| word(a.1).cmp(word(b.1))));
        sorted.dedup_by(|a, b| a.0 == b.0 && word(a.1) == word(b.1));
        let mut columns = vec![Vec::with_capacity(sorted.len()); length];
        let mut starts = vec![0; steps * steps + 1];
        for word in sorted.iter().map(|&(_, n)| word(n)) {
            columns.iter_mut().zip(word).for_each(|(column, &step)| column.push(step));
            starts
                [usize::from(word[0]) * steps + word.get(1).map_or(0, |&s| usize::from(s)) + 1] +=
                1;
        }
        (1..starts.len()).for_each(|n| starts[n] += starts[n - 1]);
        let effects = sorted.iter().flat_map(|&(_, n)| &effects[n * size..][..size]);
        Self { columns, starts, steps, size, effects: effects.copied().collect() }
    }

    pub fn length(&self) -> usize {
        self.columns.len()
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    /// The entries that cancel all of these steps, of which the last comes first.
    pub fn cancelling(&self, steps: &[Step]) -> Range<usize> {
        let between = |first: usize, count: usize| {
            self.starts[first] as usize..self.starts[first + count] as usize
        };
        let (entries, later) = match *steps {
            [] => return 0..self.len(),
            [a] => return between(usize::from(a) * self.steps, self.steps),
            [ref later @ .., b, a] => {
                (between(usize::from(a) * self.steps + usize::from(b), 1), later)
            }
        };
        later.iter().rev().zip(&self.columns[2..]).fold(entries, |entries, (&step, column)| {
            let column = &column[entries.clone()];
            let start = column.partition_point(|&other| other < step);
            let count = column[start..].iter().take_while(|&&other| other == step).count();
            entries.start + start..entries.start + start + count
        })
    }

    /// How many of these steps an entry cancels, if it is `known` to cancel so many.
    pub fn cancelled(&self, entry: usize, steps: &[Step], known: usize) -> usize {
        let pairs = steps.iter().rev().zip(&self.columns).skip(known);
        known + pairs.take_while(|&(&step, column)| column[entry] == step).count()
    }

    pub fn effects(&self, entries: Range<usize>) -> &[[Place; 2]] {
        &self.effects[entries.start * self.size..entries.end * self.size]
    }

    pub fn word(&self, entry: usize, action: &PieceAction) -> impl Iterator<Item = Step> {
        self.columns.iter().rev().map(move |column| action.inverse(column[entry]))
    }
}
