//! A short word for every 3-cycle of an orbit: the conjugates of a few, found breadth first.

use std::collections::BTreeMap;

use super::action::{Orbit, PieceAction, Place, Step};
use super::relators::Relator;
use crate::{Control, Result};

/// How one 3-cycle is made.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// Of its word; 0 if there is none.
    length: u16,
    /// Below the number of steps, the step by which a shorter one is conjugated; from there on,
    /// the number of a seed.
    source: u16,
}

#[derive(Debug)]
pub struct ThreeCycles {
    first: usize,
    seeds: Vec<Vec<Step>>,
    entries: Vec<Entry>,
}

impl ThreeCycles {
    /// `None` unless the conjugates of the `seeds` are all 3-cycles of the orbit.
    pub fn new(
        action: &PieceAction,
        orbit: &Orbit,
        seeds: &[&Relator],
        control: &Control,
    ) -> Result<Option<Self>> {
        let (first, size, steps) = (orbit.places.start, orbit.places.len(), action.steps().end);
        let entries = vec![Entry::default(); size.pow(3) / 3 + size * size];
        let mut table = Self { first, seeds: Vec::new(), entries };
        let mut open = BTreeMap::<u16, Vec<[Place; 3]>>::new();
        let mut seeds = seeds.to_vec();
        seeds.sort_by_key(|seed| std::cmp::Reverse(seed.word.len()));
        let mut missing = size * (size - 1) * (size - 2) / 3;
        let seed_length = |seed: &Relator| seed.word.len() as u16;
        while missing > 0 {
            let lengths =
                [seeds.last().map(|seed| seed_length(seed)), open.keys().next().map(|n| n + 2)];
            let Some(length) = lengths.into_iter().flatten().min().filter(|&n| n < 1 << 15) else {
                return Ok(None);
            };
            let mut found = Vec::new();
            while let Some(seed) = seeds.pop_if(|seed| seed_length(seed) == length) {
                seed.for_each_variant(action, |word, effect| {
                    let [a, b] = effect[0];
                    let cycle = [a, b, action.trace(word, b)];
                    let source = u16::try_from(usize::from(steps) + table.seeds.len());
                    if source.is_ok_and(|source| table.add(cycle, Entry { length, source })) {
                        table.seeds.push(word.to_vec());
                        found.push(cycle);
                    }
                });
            }
            let shorter = open.remove(&length.saturating_sub(2)).unwrap_or_default();
            for &source in &orbit.steps {
                control.check()?;
                let images = &action.images[usize::from(source)];
                let conjugates = shorter.iter().map(|cycle| cycle.map(|p| images[usize::from(p)]));
                found
                    .extend(conjugates.filter(|&cycle| table.add(cycle, Entry { length, source })));
                if found.len() == missing {
                    break;
                }
            }
            missing -= found.len();
            open.extend((!found.is_empty()).then_some((length, found)));
        }
        Ok(Some(table))
    }

    /// The cycles with their greatest place at `a` make a square of side `a`.
    fn index(&self, [a, b, c]: [Place; 3]) -> usize {
        let cycle = if a > b.max(c) {
            [a, b, c]
        } else if b > c {
            [b, c, a]
        } else {
            [c, a, b]
        };
        let [a, b, c] = cycle.map(|place| usize::from(place) - self.first);
        (a - 1) * a * (2 * a - 1) / 6 + b * a + c
    }

    fn add(&mut self, cycle: [Place; 3], entry: Entry) -> bool {
        let index = self.index(cycle);
        let is_new = self.entries[index].length == 0;
        if is_new {
            self.entries[index] = entry;
        }
        is_new
    }

    /// The length of the word that takes `a` to `b`, `b` to `c` and `c` to `a`.
    pub fn length(&self, cycle: [Place; 3]) -> usize {
        self.entries[self.index(cycle)].length.into()
    }

    /// Puts that word in `word`.
    pub fn spell(&self, mut cycle: [Place; 3], action: &PieceAction, word: &mut Vec<Step>) {
        word.clear();
        loop {
            let source = self.entries[self.index(cycle)].source;
            if let Some(seed) = source.checked_sub(action.steps().end) {
                let setup = word.len();
                word.extend(&self.seeds[usize::from(seed)]);
                return (0..setup).rev().for_each(|at| word.push(action.inverse(word[at])));
            }
            word.push(action.inverse(source));
            cycle = cycle.map(|place| action.image(action.inverse(source), place));
        }
    }
}
