//! Short elements of each stage's group.
//!
//! Two short elements that agree on the first base points have a quotient that fixes those. So the
//! short elements of one stage's group yield generators for all later stages, much as Schreier's
//! lemma does, and the products of a stage's generators are its short elements.

use ahash::AHashMap;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::cutoff::Cutoff;
use super::elements::{
    Element, ElementBuffer, ElementList, ElementSet, Reducer, cancelled, step_set,
};
use super::plan::LevelRun;
use crate::{Control, Result};

/// The longest word that is of use in a stage.
pub const LONGEST: usize = 1500;
/// How many of a coset's shortest elements are divided into its others.
const DIVISORS: usize = 3;

/// The shortest elements known whose first moved point lies in one stage.
struct StageGenerators {
    found: ElementSet,
    cutoff: Cutoff,
    /// The conjugates of those before this place have been offered.
    conjugated: usize,
}

/// Short generators of the groups of all stages.
pub struct ShortGenerators<'a> {
    runs: &'a [LevelRun],
    reducer: &'a Reducer<'a>,
    control: &'a Control,
    generators: Vec<StageGenerators>,
    /// The stage of each point.
    stage_of: Vec<usize>,
    steps: ElementList,
    spare: ElementBuffer,
}

impl<'a> ShortGenerators<'a> {
    /// Keeps about `wanted` generators for each stage.
    pub fn new(
        runs: &'a [LevelRun],
        wanted: usize,
        reducer: &'a Reducer,
        control: &'a Control,
    ) -> Self {
        let degree = reducer.alphabet.degree();
        let generators = |_| {
            let mut cutoff = Cutoff::default();
            cutoff.reset(wanted, LONGEST);
            StageGenerators { found: ElementSet::new(degree), cutoff, conjugated: 0 }
        };
        let stages = runs.iter().enumerate();
        let stage_of = stages.flat_map(|(stage, run)| run.points.clone().map(move |_| stage));
        let mut short_generators = Self {
            runs,
            reducer,
            control,
            generators: runs.iter().map(generators).collect(),
            stage_of: stage_of.collect(),
            steps: ElementList::new(degree),
            spare: ElementBuffer::default(),
        };
        let mut buffer = ElementBuffer::default();
        for (index, step) in reducer.alphabet.steps().iter().enumerate() {
            buffer.perm = (0..degree).map(|point| step.perm.image(point) as u8).collect();
            buffer.word = vec![index as u8];
            short_generators.steps.push(buffer.element(reducer));
            short_generators.offer(buffer.element(reducer));
        }
        short_generators
    }

    /// Keeps `element` and its inverse if they are short for their stage.
    pub fn offer(&mut self, element: Element) {
        let moved = element.perm.iter().enumerate().position(|(p, &image)| p != usize::from(image));
        let Some(generators) = moved.map(|point| &mut self.generators[self.stage_of[point]]) else {
            return;
        };
        let length = element.word.len();
        if length < generators.cutoff.limit && generators.found.offer(element).is_some() {
            generators.cutoff.admit(length);
            generators.found.offer(self.spare.inverse(element, self.reducer));
        }
    }

    /// About the `wanted` shortest elements of the group of `stage`, then its other generators and
    /// `spanning`; and the places of those that did not come about as products, shortest first.
    pub fn short_elements(
        &self,
        stage: usize,
        wanted: usize,
        spanning: &ElementList,
    ) -> Result<(ElementSet, Vec<usize>)> {
        let generators = self.generators[stage..].iter().flat_map(|generators| {
            let places = generators.found.by_length().into_iter();
            places
                .map(|place| generators.found.list.get(place))
                .filter(|e| e.word.len() <= generators.cutoff.limit)
        });
        let generators = generators.sorted_by_key(|generator| generator.word.len()).take(wanted);
        let generators = generators.chain((0..spanning.len()).map(|place| spanning.get(place)));
        let mut generators = generators.sorted_by_key(|generator| generator.word.len()).peekable();

        let mut buffer = ElementBuffer::default();
        buffer.perm = (0..spanning.width).map(|point| point as u8).collect();
        let mut elements = ElementSet::new(spanning.width);
        let mut layers = vec![Vec::from_iter(elements.offer(buffer.element(self.reducer)))];
        let (mut factors, mut tries) = (Vec::new(), 3 * wanted);
        for length in 1..=LONGEST {
            layers.push(Vec::new());
            for &factor in &factors {
                self.control.check()?;
                let rest = length - elements.list.length(factor);
                for at in 0..layers[rest].len() {
                    if tries == 0 || elements.list.len() >= wanted {
                        break;
                    }
                    let (a, b) = (elements.list.get(layers[rest][at]), elements.list.get(factor));
                    if a.ends[1] & b.ends[0] != 0 && a.word.len().min(b.word.len()) == 1 {
                        continue;
                    }
                    tries -= 1;
                    buffer.multiply(a, b);
                    if elements.wants(&buffer.perm, a.length_with(&b))
                        && let Some(place) = elements.offer(buffer.join(a, b, self.reducer))
                    {
                        layers[buffer.word.len()].push(place);
                    }
                }
            }
            while let Some(generator) =
                generators.next_if(|generator| generator.word.len() == length)
            {
                let place = elements.offer(generator);
                layers[length].extend(place);
                factors.extend(place);
            }
            if tries == 0 || elements.list.len() >= wanted {
                break;
            }
        }
        factors.extend(generators.filter_map(|generator| elements.offer(generator)));
        Ok((elements, factors))
    }

    /// Gives the later stages the quotients of the short elements of `stage`, whose `places` go by
    /// length.
    pub fn add_quotients(
        &mut self,
        stage: usize,
        short: &ElementList,
        places: &[usize],
    ) -> Result<()> {
        self.generators[stage].found = ElementSet::new(short.width);
        let (mut inverse, mut buffer) = (ElementBuffer::default(), ElementBuffer::default());
        let mut places = places.to_vec();
        for later in stage + 1..self.runs.len() {
            let pairs;
            (pairs, places) = self.collisions(stage, later, short, &places);
            for (done, (length, a, b)) in pairs.into_iter().enumerate() {
                if length >= self.generators[later].cutoff.limit {
                    break;
                }
                if done % 1024 == 0 {
                    self.control.check()?;
                }
                let (a, b) = (short.get(a), inverse.inverse(short.get(b), self.reducer));
                buffer.multiply(a, b);
                if self.generators[later].found.wants(&buffer.perm, length) {
                    self.offer(buffer.join(a, b, self.reducer));
                }
            }
        }
        Ok(())
    }

    /// The pairs among `places` that first differ in the stage `later`, with their quotients'
    /// lengths, shortest first; and the places that agree with another until that stage.
    fn collisions(
        &self,
        stage: usize,
        later: usize,
        short: &ElementList,
        places: &[usize],
    ) -> (Vec<(usize, usize, usize)>, Vec<usize>) {
        let own = self.runs[later].points.clone();
        let agreed = self.runs[stage].points.start..own.start;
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
                if length < self.generators[later].cutoff.limit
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

    /// Offers the conjugates by one step of the shortest new generators from `stage` on, `count` of
    /// them a stage. A conjugate may move an earlier point than the original, or only later ones.
    pub fn add_conjugates(&mut self, stage: usize, count: usize) -> Result<()> {
        let [mut generator, mut left, mut both] = [(); 3].map(|()| ElementBuffer::default());
        let first = self.runs[stage].points.start;
        for from in stage..self.runs.len() {
            let StageGenerators { found, conjugated, .. } = &mut self.generators[from];
            let new = std::mem::replace(conjugated, found.list.len())..found.list.len();
            for place in found.by_length().into_iter().take(count).filter(|p| new.contains(p)) {
                self.control.check()?;
                let generator =
                    generator.inverse(self.generators[from].found.list.get(place), self.reducer);
                for step in 0..self.steps.len() {
                    let by = self.steps.get(step);
                    let undo = self.steps.get(self.reducer.inverse(step as u8).into());
                    let moves = |&source: &u8| generator.perm[usize::from(source)] != source;
                    let Some(point) = undo.perm.iter().position(moves) else { continue };
                    let length = undo.length_with(&generator) + 1;
                    let length = length.saturating_sub(cancelled(generator.ends[1], by.ends[0]));
                    let target = &self.generators[self.stage_of[point]];
                    if point >= first && length < target.cutoff.limit {
                        let left = left.product(undo, generator, self.reducer);
                        both.multiply(left, by);
                        if target.found.wants(&both.perm, length) {
                            let conjugate = both.join(left, by, self.reducer);
                            self.offer(conjugate);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
