//! Short words that move few points, and the base that they suggest.
//!
//! The last levels of a table need elements that fix nearly everything, which sifting finds only
//! as very long words. Cubers find them as commutators of two sequences that barely overlap, and
//! carry them to where they are needed by conjugation. The same works in any group.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ahash::AHashSet;
use itertools::Itertools;
use num_integer::Integer;

use super::alphabet::{Alphabet, Numbering};
use super::minkwitz::Builder;
use super::slp::{PermWithWord, Slp};
use crate::{Control, Perm, Result, Word};

/// The sparse elements kept for each orbit.
const SEEDS: usize = 3;
/// Point images looked at in one search for commutators.
const COMMUTATOR_WORK: usize = 1 << 25;
/// A seed of more letters is of no use.
const SEED_LETTERS: usize = 5000;

/// An element as its moved points, in ascending order, each with its image.
type SparsePerm = Box<[(u32, u32)]>;

struct Conjugate {
    pairs: SparsePerm,
    word: Slp,
}

/// Short elements, and the conjugates of the sparsest ones found.
pub struct SparseElements {
    elements: Vec<Conjugate>,
    degree: usize,
}

impl SparseElements {
    /// Searches with an effort that suits a table of `entries` places.
    pub fn new(alphabet: &Alphabet, entries: usize, control: &Control) -> Result<Self> {
        let degree = alphabet.degree();
        let [short, seeds] = short_and_sparsest(alphabet, entries, control)?;
        let mut pool = Self { elements: short.iter().map(Conjugate::from).collect(), degree };
        for seed in &seeds {
            let cells = (entries * 600).min(1 << 23) / seeds.len();
            pool.add_conjugates(seed, cells, alphabet, control)?;
        }
        Ok(pool)
    }

    /// Adds conjugates of `seed` breadth first, until they hold `cells` moved points in all.
    fn add_conjugates(
        &mut self,
        seed: &PermWithWord,
        cells: usize,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<()> {
        let steps = alphabet.steps().iter().map(PermWithWord::from).collect_vec();
        let mut next = self.elements.len();
        self.elements.push(seed.into());
        // A conjugate's word takes about as much room as a dozen points.
        let end = next + cells / self.elements[next].pairs.len().max(12);
        let mut seen = AHashSet::from([self.elements[next].pairs.clone()]);
        let mut pairs = Vec::new();
        while next < self.elements.len() && self.elements.len() < end {
            control.check()?;
            for step in &steps {
                let Conjugate { pairs: old, word } = &self.elements[next];
                let renamed = |point: u32| step.perm.image(point as usize) as u32;
                if old.iter().all(|&(point, _)| renamed(point) == point) {
                    continue;
                }
                pairs.clear();
                pairs.extend(old.iter().map(|&(point, image)| (renamed(point), renamed(image))));
                pairs.sort_unstable();
                if !seen.contains(&pairs[..]) {
                    seen.insert(pairs[..].into());
                    let word = step.word.inverse().then(word, alphabet);
                    let word = word.then(&step.word, alphabet);
                    self.elements.push(Conjugate { pairs: pairs[..].into(), word });
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// All points in the order of a greedy base: next comes the point that the shortest elements
    /// still in play fix, so that short words stay usable for as many levels as possible.
    pub fn base(&self) -> Numbering {
        let weight = |element: &Conjugate| {
            let length = element.word.length();
            1u128 << (100 - (2 * length.min(25) + u64::from(length.max(1).ilog2()).min(50)))
        };
        let mut movers = vec![Vec::new(); self.degree];
        let mut loss = vec![0u128; self.degree];
        for (index, element) in self.elements.iter().enumerate() {
            for &(point, _) in &element.pairs {
                movers[point as usize].push(index as u32);
                loss[point as usize] += weight(element);
            }
        }
        let mut in_play = vec![true; self.elements.len()];
        let mut open = (0..self.degree).rev().collect_vec();
        let mut base = Vec::with_capacity(self.degree);
        while let Some(place) = (0..open.len()).min_by_key(|&i| (loss[open[i]], open[i])) {
            let point = open.remove(place);
            base.push(point);
            for &index in &movers[point] {
                if std::mem::take(&mut in_play[index as usize]) {
                    let element = &self.elements[index as usize];
                    element.pairs.iter().for_each(|&(p, _)| loss[p as usize] -= weight(element));
                }
            }
        }
        Numbering::new(base)
    }

    /// Gives `table`, whose points are numbered by `base`, the elements that it has a use for.
    pub fn offer_to(&self, table: &mut Builder, base: &Numbering) -> Result<()> {
        let place = |point: u32| base.place(point as usize).expect("the base lists every point");
        let places = |&(point, image): &(u32, u32)| (place(point), place(image));
        let sparsest_first = |e: &&Conjugate| (e.pairs.len(), e.word.length());
        for Conjugate { pairs, word } in self.elements.iter().sorted_by_key(sparsest_first) {
            let Some((first, image)) = pairs.iter().map(places).min() else { continue };
            if table.wants(first, image, word.length()) {
                let mut images = (0..self.degree).collect_vec();
                pairs.iter().map(places).for_each(|(point, image)| images[point] = image);
                let perm = Perm::from_fn(self.degree, |point| images[point]);
                table.offer(PermWithWord { perm, word: word.clone() })?;
            }
        }
        Ok(())
    }
}

impl From<&PermWithWord> for Conjugate {
    fn from(PermWithWord { perm, word }: &PermWithWord) -> Self {
        let pairs = perm.support().map(|point| (point as u32, perm.image(point) as u32)).collect();
        Self { pairs, word: word.clone() }
    }
}

/// Short elements, and for each orbit a few of the smallest supports, found with an effort that
/// suits a table of `entries` places.
pub fn short_and_sparsest(
    alphabet: &Alphabet,
    entries: usize,
    control: &Control,
) -> Result<[Vec<PermWithWord>; 2]> {
    let count = (4 * entries).min((1 << 21) / alphabet.degree().max(1)).min(2000);
    let (short, mut seeds) = (short_elements(alphabet, count), SmallestSupports::new(alphabet));
    for element in &short {
        control.check()?;
        seeds.offer_powers(element);
    }
    for _ in 0..3 {
        seeds.offer_commutators(&short, (entries * 2000).min(COMMUTATOR_WORK), control)?;
    }
    Ok([short, seeds.best()])
}

/// The identity, every step, and further elements breadth first up to about `count`.
fn short_elements(alphabet: &Alphabet, count: usize) -> Vec<PermWithWord> {
    let mut elements = vec![PermWithWord::identity()];
    let mut seen = AHashSet::from([Perm::identity()]);
    let mut next = 0;
    while next < elements.len() && (next == 0 || elements.len() < count) {
        for step in alphabet.steps() {
            let perm = &elements[next].perm * &step.perm;
            if seen.insert(perm.clone()) {
                let letter = Word::from_iter([step.letter]).into();
                let word = elements[next].word.then(&letter, alphabet);
                elements.push(PermWithWord { perm, word });
            }
        }
        next += 1;
    }
    elements
}

/// For each orbit, the shortest known elements of the few smallest supports that touch it.
struct SmallestSupports<'a> {
    alphabet: &'a Alphabet,
    /// The least point of each point's orbit.
    orbit: Vec<usize>,
    by_orbit: BTreeMap<usize, BTreeMap<usize, PermWithWord>>,
}

impl<'a> SmallestSupports<'a> {
    fn new(alphabet: &'a Alphabet) -> Self {
        let perms = alphabet.steps().iter().map(|step| &step.perm);
        let orbit =
            crate::group::points::leaders(alphabet.degree(), perms.map(|p| |point| p.image(point)));
        Self { alphabet, orbit, by_orbit: BTreeMap::new() }
    }

    fn best(&self) -> Vec<PermWithWord> {
        let all = self.by_orbit.values().flat_map(BTreeMap::values);
        all.unique_by(|seed| &seed.perm).cloned().collect()
    }

    fn wanted(&self, orbit: usize, support: usize, length: u64) -> bool {
        self.by_orbit.get(&orbit).is_none_or(|seeds| match seeds.get(&support) {
            Some(seed) => length < seed.length(),
            None => seeds.range(..support).count() < SEEDS,
        })
    }

    fn offer(&mut self, element: &PermWithWord) {
        let support = element.perm.support().collect_vec();
        for orbit in support.iter().map(|&point| self.orbit[point]).dedup().collect_vec() {
            if element.word.letters() <= SEED_LETTERS
                && self.wanted(orbit, support.len(), element.length())
            {
                let seeds = self.by_orbit.entry(orbit).or_default();
                seeds.insert(support.len(), element.clone());
                if seeds.len() > SEEDS {
                    seeds.pop_last();
                }
            }
        }
    }

    /// Offers `element`, and the powers at which one or two of its cycle lengths vanish.
    fn offer_powers(&mut self, element: &PermWithWord) {
        self.offer(element);
        let cycles = element.perm.cycles();
        let lengths =
            cycles.iter().map(Vec::len).sorted_by_key(|&n| Reverse(n)).dedup().collect_vec();
        for exponent in lengths.iter().flat_map(|a| [*a, a.lcm(&lengths[0])]).unique() {
            let left = cycles.iter().filter(|cycle| exponent % cycle.len() != 0);
            let support = left.clone().map(Vec::len).sum();
            let length = element.length() * exponent as u64;
            if length <= SEED_LETTERS as u64
                && left.into_iter().any(|cycle| self.wanted(self.orbit[cycle[0]], support, length))
            {
                self.offer(&element.pow(exponent as u64, self.alphabet));
            }
        }
    }

    /// Offers the commutators `[a, c⁻¹bc]` in which the two supports overlap least, for seeds or
    /// steps `a` and `b` and short `c`.
    fn offer_commutators(
        &mut self,
        short: &[PermWithWord],
        work: usize,
        control: &Control,
    ) -> Result<()> {
        let steps = self.alphabet.steps().iter().filter(|step| step.letter.exponent > 0);
        let factors =
            steps.take(64).map(PermWithWord::from).chain(self.best().into_iter().take(64));
        let factors = factors.unique_by(|factor| factor.perm.clone()).collect_vec();
        let supports = factors.iter().map(|f| f.perm.support().collect_vec()).collect_vec();
        let cells = supports.iter().map(Vec::len).sum::<usize>() * factors.len();
        let mut best = BTreeMap::new();
        for (c, by) in short.iter().enumerate().take(work / cells.max(1) + 1) {
            control.check()?;
            for (b, support) in supports.iter().enumerate() {
                let support = support.iter().map(|&point| by.perm.image(point)).collect_vec();
                for (a, factor) in factors.iter().enumerate() {
                    let mut shared = support.iter().filter(|&&p| factor.perm.image(p) != p);
                    let Some(&first) = shared.next() else { continue };
                    let length = factor.length() + factors[b].length() + 2 * by.length();
                    let rivals = best.entry((self.orbit[first], shared.count()));
                    let rivals: &mut Vec<_> = rivals.or_default();
                    let place = rivals.partition_point(|&(known, _, _, _)| known <= length);
                    if place < 4 {
                        rivals.insert(place, (length, a, b, c));
                        rivals.truncate(4);
                    }
                }
            }
        }
        for (_, overlaps) in &best.into_iter().chunk_by(|&((orbit, _), _)| orbit) {
            for (_, a, b, c) in overlaps.take(2 * SEEDS).flat_map(|(_, rivals)| rivals) {
                let other = factors[b].conjugate(&short[c], self.alphabet);
                let moved = factors[a].conjugate(&other, self.alphabet);
                self.offer_powers(&factors[a].inverse().then(&moved, self.alphabet));
            }
        }
        Ok(())
    }
}
