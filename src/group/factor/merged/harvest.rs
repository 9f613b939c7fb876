//! Short elements of each stage's group.
//!
//! Two short elements that agree on the first base points have a quotient that fixes those. So the
//! short elements of one stage's group yield seeds for all later stages, and the products of a
//! stage's seeds are its short elements.

use ahash::AHashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::cutoff::Cutoff;
use super::elements::{Distinct, Draft, Element, Elements, Speller, cancelled, step_set};
use super::plan::Span;
use crate::{Control, Result};

/// The longest word that is of use in a stage.
pub const LONGEST: usize = 1500;
/// How many of a coset's shortest elements are divided into its others.
const DIVISORS: usize = 3;

/// The shortest elements known whose first moved point lies in one stage.
struct Seeds {
    found: Distinct,
    cutoff: Cutoff,
    /// The conjugates of those before this place have been offered.
    conjugated: usize,
}

/// The seeds of all stages.
pub struct Harvest<'a> {
    spans: &'a [Span],
    speller: &'a Speller<'a>,
    control: &'a Control,
    seeds: Vec<Seeds>,
    /// The stage of each point.
    stage_of: Vec<usize>,
    steps: Elements,
    spare: Draft,
}

impl<'a> Harvest<'a> {
    /// Keeps about `wanted` seeds for each stage.
    pub fn new(
        spans: &'a [Span],
        wanted: usize,
        speller: &'a Speller,
        control: &'a Control,
    ) -> Self {
        let degree = speller.alphabet.degree();
        let seeds = |_| {
            let mut cutoff = Cutoff::default();
            cutoff.reset(wanted, LONGEST);
            Seeds { found: Distinct::new(degree), cutoff, conjugated: 0 }
        };
        let stages = spans.iter().enumerate();
        let stage_of = stages.flat_map(|(stage, span)| span.points.clone().map(move |_| stage));
        let mut harvest = Self {
            spans,
            speller,
            control,
            seeds: spans.iter().map(seeds).collect(),
            stage_of: stage_of.collect(),
            steps: Elements::new(degree),
            spare: Draft::default(),
        };
        let mut draft = Draft::default();
        for (index, step) in speller.alphabet.steps().iter().enumerate() {
            draft.perm = (0..degree).map(|point| step.perm.image(point) as u8).collect();
            draft.word = vec![index as u8];
            harvest.steps.push(draft.element(speller));
            harvest.offer(draft.element(speller));
        }
        harvest
    }

    /// Keeps `element` and its inverse if they are short for their stage.
    pub fn offer(&mut self, element: Element) {
        let moved = element.perm.iter().enumerate().position(|(p, &image)| p != usize::from(image));
        let Some(seeds) = moved.map(|point| &mut self.seeds[self.stage_of[point]]) else { return };
        let length = element.word.len();
        if length < seeds.cutoff.limit && seeds.found.offer(element).is_some() {
            seeds.cutoff.admit(length);
            seeds.found.offer(self.spare.inverse(element, self.speller));
        }
    }

    /// About the `wanted` shortest elements of the group of `stage`, then its other seeds and
    /// `needed`; and the places of those that did not come about as products, shortest first.
    pub fn grow(
        &self,
        stage: usize,
        wanted: usize,
        needed: &Elements,
    ) -> Result<(Distinct, Vec<usize>)> {
        let seeds = self.seeds[stage..].iter().flat_map(|seeds| {
            let places = seeds.found.by_length().into_iter();
            places
                .map(|place| seeds.found.list.get(place))
                .filter(|e| e.word.len() <= seeds.cutoff.limit)
        });
        let seeds = seeds.sorted_by_key(|seed| seed.word.len()).take(wanted);
        let seeds = seeds.chain((0..needed.len()).map(|place| needed.get(place)));
        let mut seeds = seeds.sorted_by_key(|seed| seed.word.len()).peekable();

        let mut draft = Draft::default();
        draft.perm = (0..needed.width).map(|point| point as u8).collect();
        let mut ball = Distinct::new(needed.width);
        let mut layers = vec![Vec::from_iter(ball.offer(draft.element(self.speller)))];
        let (mut primes, mut tries) = (Vec::new(), 3 * wanted);
        for length in 1..=LONGEST {
            layers.push(Vec::new());
            for &prime in &primes {
                self.control.check()?;
                let rest = length - ball.list.length(prime);
                for at in 0..layers[rest].len() {
                    if tries == 0 || ball.list.len() >= wanted {
                        break;
                    }
                    let (a, b) = (ball.list.get(layers[rest][at]), ball.list.get(prime));
                    if a.ends[1] & b.ends[0] != 0 && a.word.len().min(b.word.len()) == 1 {
                        continue;
                    }
                    tries -= 1;
                    draft.multiply(a, b);
                    if ball.wants(&draft.perm, a.length_with(&b))
                        && let Some(place) = ball.offer(draft.join(a, b, self.speller))
                    {
                        layers[draft.word.len()].push(place);
                    }
                }
            }
            while let Some(seed) = seeds.next_if(|seed| seed.word.len() == length) {
                let place = ball.offer(seed);
                layers[length].extend(place);
                primes.extend(place);
            }
            if tries == 0 || ball.list.len() >= wanted {
                break;
            }
        }
        primes.extend(seeds.filter_map(|seed| ball.offer(seed)));
        Ok((ball, primes))
    }

    /// Seeds the stages after `stage` from its short elements, whose `places` go by length.
    pub fn reap(&mut self, stage: usize, short: &Elements, places: &[usize]) -> Result<()> {
        self.seeds[stage].found = Distinct::new(short.width);
        let (mut inverse, mut draft) = (Draft::default(), Draft::default());
        let mut places = places.to_vec();
        for later in stage + 1..self.spans.len() {
            let pairs;
            (pairs, places) = self.pairs(stage, later, short, &places);
            for (done, (length, a, b)) in pairs.into_iter().enumerate() {
                if length >= self.seeds[later].cutoff.limit {
                    break;
                }
                if done % 1024 == 0 {
                    self.control.check()?;
                }
                let (a, b) = (short.get(a), inverse.inverse(short.get(b), self.speller));
                draft.multiply(a, b);
                if self.seeds[later].found.wants(&draft.perm, length) {
                    self.offer(draft.join(a, b, self.speller));
                }
            }
        }
        Ok(())
    }

    /// The pairs among `places` that first differ in the stage `later`, with their quotients'
    /// lengths, shortest first; and the places that agree with another until that stage.
    fn pairs(
        &self,
        stage: usize,
        later: usize,
        short: &Elements,
        places: &[usize],
    ) -> (Vec<(usize, usize, usize)>, Vec<usize>) {
        let own = self.spans[later].points.clone();
        let agreed = self.spans[stage].points.start..own.start;
        let fixes =
            |&step: &usize| (0..own.start).all(|p| p == usize::from(self.steps.get(step).perm[p]));
        let free = (0..self.steps.len()).filter(fixes).fold(0, |set, s| set | step_set(s as u8));
        let mut cosets = AHashMap::<u64, ([u32; DIVISORS], usize)>::with_capacity(places.len() / 2);
        let (mut pairs, mut shared) = (Vec::new(), vec![false; short.len()]);
        for &place in places {
            let a = short.get(place);
            let (divisors, count) = cosets.entry(xxh3_64(&a.perm[agreed.clone()])).or_default();
            if *count > 0 {
                (shared[place], shared[divisors[0] as usize]) = (true, true);
            }
            // If it starts with a step of the later group, its quotients are products there.
            if a.ends[0] & free != 0 && *count > 0 {
                continue;
            }
            for &other in &divisors[..*count] {
                let b = short.get(other as usize);
                let length = a.word.len() + b.word.len();
                if length < self.seeds[later].cutoff.limit
                    && a.ends[1] & b.ends[1] == 0
                    && a.perm[own.clone()] != b.perm[own.clone()]
                {
                    pairs.push((length, place, other as usize));
                }
            }
            if *count < DIVISORS {
                divisors[*count] = place as u32;
                *count += 1;
            }
        }
        pairs.sort_by_key(|&(length, ..)| length);
        (pairs, places.iter().copied().filter(|&place| shared[place]).collect())
    }

    /// Offers the conjugates by one step of the shortest new seeds from `stage` on, `count` of them
    /// a stage. A conjugate may move an earlier point than its seed, or only later ones.
    pub fn conjugate(&mut self, stage: usize, count: usize) -> Result<()> {
        let [mut seed, mut left, mut both] = [(); 3].map(|()| Draft::default());
        let first = self.spans[stage].points.start;
        for from in stage..self.spans.len() {
            let Seeds { found, conjugated, .. } = &mut self.seeds[from];
            let new = std::mem::replace(conjugated, found.list.len())..found.list.len();
            for place in found.by_length().into_iter().take(count).filter(|p| new.contains(p)) {
                self.control.check()?;
                let seed = seed.inverse(self.seeds[from].found.list.get(place), self.speller);
                for step in 0..self.steps.len() {
                    let by = self.steps.get(step);
                    let undo = self.steps.get(self.speller.inverse(step as u8).into());
                    let moves = |&source: &u8| seed.perm[usize::from(source)] != source;
                    let Some(point) = undo.perm.iter().position(moves) else { continue };
                    let length = undo.length_with(&seed) + 1;
                    let length = length.saturating_sub(cancelled(seed.ends[1], by.ends[0]));
                    let target = &self.seeds[self.stage_of[point]];
                    if point >= first && length < target.cutoff.limit {
                        let left = left.product(undo, seed, self.speller);
                        both.multiply(left, by);
                        if target.found.wants(&both.perm, length) {
                            let conjugate = both.join(left, by, self.speller);
                            self.offer(conjugate);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
