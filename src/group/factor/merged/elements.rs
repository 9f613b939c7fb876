//! Lists of elements with their words, packed as bytes.

use ahash::AHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::group::Letter;
use crate::group::factor::alphabet::Alphabet;

/// A set of steps, each as the bit of its place modulo 64.
pub type StepSet = u64;

/// The steps that a word can be made to start with, and likewise for its inverse.
pub type Ends = [StepSet; 2];

/// About how many steps cancel in `a⁻¹ · b`, from the steps that `a` and `b` can start with.
#[inline]
pub fn cancelled(a: StepSet, b: StepSet) -> usize {
    let shared = a & b;
    2 * (usize::from(shared != 0) + usize::from(shared & shared.wrapping_sub(1) != 0))
}

pub fn step_set(step: u8) -> StepSet {
    1 << (step % 64)
}

/// Words as strings of steps.
pub struct Reducer<'a> {
    pub alphabet: &'a Alphabet,
    /// For each step, those that commute with it.
    commuting: Vec<StepSet>,
    /// For each step, whether its square is its own inverse.
    quarter: Vec<bool>,
    /// For each generator, its forward step.
    forward: Vec<u8>,
}

impl<'a> Reducer<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        let steps = alphabet.steps();
        let generator = |step: usize| steps[step].letter.generator;
        let commuting = |a| {
            let friends =
                (0..steps.len()).filter(|&b| alphabet.commute(generator(a), generator(b)));
            friends.fold(0, |set, b| set | step_set(b as u8))
        };
        let mut forward = vec![0; steps.last().map_or(0, |step| step.letter.generator + 1)];
        (0..steps.len()).rev().for_each(|step| forward[generator(step)] = step as u8);
        let quarter = steps.iter().map(|step| step.perm.order() == 4u8.into()).collect();
        Self { alphabet, commuting: (0..steps.len()).map(commuting).collect(), quarter, forward }
    }

    pub fn inverse(&self, step: u8) -> u8 {
        self.alphabet.steps()[usize::from(step)].inverse as u8
    }

    /// Appends the steps of `letters`.
    pub fn spell(&self, letters: &[Letter], word: &mut Vec<u8>) {
        for letter in letters {
            let step = self.forward[letter.generator];
            let step = if letter.exponent < 0 { self.inverse(step) } else { step };
            word.extend(std::iter::repeat_n(step, letter.exponent.unsigned_abs() as usize));
        }
    }

    /// Cancels what can be cancelled.
    fn reduce(&self, word: &mut Vec<u8>, letters: &mut Vec<Letter>) {
        letters.clear();
        for step in word.drain(..) {
            self.alphabet.push(letters, self.alphabet.steps()[usize::from(step)].letter);
        }
        self.spell(letters, word);
    }

    fn ends(&self, word: &[u8]) -> Ends {
        [
            self.starts(word.iter().copied()),
            self.starts(word.iter().rev().map(|&s| self.inverse(s))),
        ]
    }

    fn starts(&self, word: impl Iterator<Item = u8>) -> StepSet {
        let (mut starts, mut free) = (0, StepSet::MAX);
        for step in word {
            let set = step_set(step) & free;
            if starts & set != 0 && self.quarter[usize::from(step)] {
                starts |= step_set(self.inverse(step));
            }
            starts |= set;
            free &= self.commuting[usize::from(step)];
            if free == 0 {
                break;
            }
        }
        starts
    }
}

/// An element in a list or in a [`ElementBuffer`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub perm: &'a [u8],
    pub word: &'a [u8],
    pub ends: Ends,
}

impl Element<'_> {
    /// About the length of `self · other`.
    pub fn length_with(&self, other: &Self) -> usize {
        (self.word.len() + other.word.len()).saturating_sub(cancelled(self.ends[1], other.ends[0]))
    }
}

/// Room in which to make one element.
#[derive(Default)]
pub struct ElementBuffer {
    pub perm: Vec<u8>,
    pub word: Vec<u8>,
    letters: Vec<Letter>,
}

impl ElementBuffer {
    /// The element now in `perm` and `word`.
    pub fn element(&self, reducer: &Reducer) -> Element<'_> {
        Element { perm: &self.perm, word: &self.word, ends: reducer.ends(&self.word) }
    }

    /// Sets the permutation alone to `a · b`.
    pub fn multiply(&mut self, a: Element, b: Element) {
        self.perm.clear();
        self.perm.extend(a.perm.iter().map(|&point| b.perm[usize::from(point)]));
    }

    /// Sets the word alone to `a · b`.
    pub fn join(&mut self, a: Element, b: Element, reducer: &Reducer) -> Element<'_> {
        self.word.clear();
        self.word.extend_from_slice(a.word);
        self.word.extend_from_slice(b.word);
        if a.ends[1] & b.ends[0] != 0 || a.word.last() == b.word.first() {
            reducer.reduce(&mut self.word, &mut self.letters);
        }
        self.element(reducer)
    }

    pub fn product(&mut self, a: Element, b: Element, reducer: &Reducer) -> Element<'_> {
        self.multiply(a, b);
        self.join(a, b, reducer)
    }

    pub fn inverse(&mut self, a: Element, reducer: &Reducer) -> Element<'_> {
        self.perm.resize(a.perm.len(), 0);
        for (point, &image) in a.perm.iter().enumerate() {
            self.perm[usize::from(image)] = point as u8;
        }
        self.word.clear();
        self.word.extend(a.word.iter().rev().map(|&step| reducer.inverse(step)));
        Element { perm: &self.perm, word: &self.word, ends: [a.ends[1], a.ends[0]] }
    }
}

/// A list of elements on `width` points.
#[derive(Debug)]
pub struct ElementList {
    pub width: usize,
    pub perms: Vec<u8>,
    pub steps: Vec<u8>,
    /// Where each word starts in `steps`, and where the last ends.
    pub starts: Vec<u32>,
    pub ends: Vec<Ends>,
}

impl ElementList {
    pub fn new(width: usize) -> Self {
        Self { width, perms: Vec::new(), steps: Vec::new(), starts: vec![0], ends: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn length(&self, index: usize) -> usize {
        (self.starts[index + 1] - self.starts[index]) as usize
    }

    #[inline]
    pub fn get(&self, index: usize) -> Element<'_> {
        Element {
            perm: &self.perms[index * self.width..][..self.width],
            word: &self.steps[self.starts[index] as usize..self.starts[index + 1] as usize],
            ends: self.ends[index],
        }
    }

    /// Appends `element` as it acts on its last `width` points, and gives its place.
    pub fn push(&mut self, element: Element) -> usize {
        let first = element.perm.len() - self.width;
        self.perms.extend(element.perm[first..].iter().map(|&image| image - first as u8));
        self.steps.extend_from_slice(element.word);
        self.starts.push(self.steps.len() as u32);
        self.ends.push(element.ends);
        self.len() - 1
    }
}

/// Different elements, each with the shortest word offered for it.
pub struct ElementSet {
    /// Those that a shorter word has replaced are still listed.
    pub list: ElementList,
    replaced: Vec<bool>,
    /// By hash. A collision only loses an element.
    places: AHashMap<u64, u32>,
}

impl ElementSet {
    pub fn new(width: usize) -> Self {
        Self { list: ElementList::new(width), replaced: Vec::new(), places: AHashMap::new() }
    }

    /// Whether a word of this length for `perm` would be kept.
    pub fn wants(&self, perm: &[u8], length: usize) -> bool {
        self.place(perm).is_none_or(|known| length < self.list.length(known))
    }

    pub fn place(&self, perm: &[u8]) -> Option<usize> {
        self.places.get(&xxh3_64(perm)).map(|&place| place as usize)
    }

    /// Adds `element` and gives its place, unless it is known by a word as short.
    pub fn offer(&mut self, element: Element) -> Option<usize> {
        let new = self.list.len() as u32;
        let place = self.places.entry(xxh3_64(element.perm)).or_insert(new);
        if *place != new {
            if self.list.length(*place as usize) <= element.word.len() {
                return None;
            }
            self.replaced[std::mem::replace(place, new) as usize] = true;
        }
        self.replaced.push(false);
        Some(self.list.push(element))
    }

    /// The places of the elements, shortest first.
    pub fn by_length(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.list.len()).filter(|&i| !self.replaced[i]).collect();
        places.sort_by_key(|&place| self.list.length(place));
        places
    }
}
