//! Short words that move few places, and none but plain ones: relators of the puzzle's core.
//!
//! A word stands for all its rotations and their inverses, which are conjugates of it or undo one.

use std::collections::HashMap;

use ahash::AHashSet;
use itertools::Itertools;

use super::action::{Effect, Meeting, PieceAction, Place, Step};
use crate::group::factor::alphabet::Alphabet;
use crate::group::factor::sparse::short_and_sparsest;
use crate::{Control, Result};

/// A word that moves up to so many places is always worth having.
pub const SPARSE: usize = 6;
/// The most moved places in all the words of one kind that move many.
const DENSE_CELLS: usize = 1 << 19;
/// A longer word is of no use.
const LONGEST: u64 = 600;

#[derive(Debug)]
pub struct Relator {
    pub word: Vec<Step>,
    pub effect: Effect,
}

/// The relators that have been found.
pub struct Relators<'a> {
    pub action: &'a PieceAction,
    /// Whether each place may be moved.
    pub is_free: Vec<bool>,
    seen: AHashSet<Vec<Step>>,
    pub all: Vec<Relator>,
}

impl<'a> Relators<'a> {
    pub fn new(action: &'a PieceAction, is_free: Vec<bool>) -> Self {
        Self { action, is_free, seen: AHashSet::new(), all: Vec::new() }
    }

    /// Adds `word`, which moves no places but `candidates`, unless it is known, can be shortened
    /// or moves the core. Tells whether it was added.
    pub fn offer(&mut self, word: Vec<Step>, candidates: impl Iterator<Item = Place>) -> bool {
        let action = self.action;
        let mut effect = Effect::new();
        for pair @ [from, to] in candidates.map(|place| [place, action.trace(&word, place)]) {
            match from == to {
                true => {}
                false if self.is_free[usize::from(from)] => effect.push(pair),
                false => return false,
            }
        }
        let rotations =
            |word: Vec<Step>| (0..word.len()).map(move |n| [&word[n..], &word[..n]].concat());
        let least = rotations(word.clone()).chain(rotations(action.undone(&word))).min();
        let is_short = |word: Vec<Step>| action.reduced(word.iter().copied()).len() == word.len();
        let is_new = !effect.is_empty()
            && least.is_some_and(|least| self.seen.insert(least))
            && rotations(word.clone()).all(is_short);
        effect.sort_unstable();
        effect.dedup();
        self.all.extend(is_new.then_some(Relator { word, effect }));
        is_new
    }

    /// Adds as many of `words` as there is room for.
    fn offer_dense(&mut self, words: impl Iterator<Item = Vec<Step>>) {
        let (action, mut cells) = (self.action, 0);
        for word in words {
            if self.offer(word, action.places()) {
                cells += self.all[self.all.len() - 1].effect.len();
            }
            if cells > DENSE_CELLS {
                break;
            }
        }
    }

    /// Adds single steps, the change of one step for another of its kind, and the powers of steps
    /// that do nothing.
    pub fn add_steps(&mut self) {
        let action = self.action;
        let orbits = |step: Step| action.effect(step).iter().map(|p| action.orbit(p[0])).dedup();
        let is_alike = |&(a, b): &(Step, Step)| a <= b && orbits(a).eq(orbits(b));
        self.offer_dense(action.forward_steps().map(|step| vec![step]));
        let pairs = action.steps().cartesian_product(action.steps()).filter(is_alike);
        self.offer_dense(pairs.filter(|&(a, b)| a != b).map(|(a, b)| vec![a, b]));
        for step in action.forward_steps().filter(|&step| action.orders[usize::from(step)] == 4) {
            if action.meeting(step, step) == Meeting::Commute {
                self.all.push(Relator { word: vec![step; 4], effect: Effect::new() });
            }
        }
    }

    /// Adds the commutators of two steps, and those of `a` and `c b c⁻¹` that are 3-cycles since
    /// the two share one place. Here `a`, `b` and `c` are steps.
    pub fn add_commutators(&mut self, control: &Control) -> Result<()> {
        let action = self.action;
        let mut movers = vec![Vec::new(); action.points.len()];
        for step in action.forward_steps() {
            action.effect(step).iter().for_each(|p| movers[usize::from(p[0])].push(step));
        }
        let commutator =
            |a: &[Step], b: &[Step]| [a, b, &action.undone(a), &action.undone(b)].concat();
        // A commutator moves only what the two share, and what either brings there.
        let near = |shared: &[Place], [a, b]: [&[Step]; 2]| {
            let [a, b] = [a, b].map(|word| action.undone(word));
            let around = |&place: &Place| [place, action.trace(&a, place), action.trace(&b, place)];
            shared.iter().flat_map(around).collect_vec().into_iter()
        };
        let clash = |a: Step, b: Step| action.meeting(a, b) == Meeting::Clash;
        let (mut cells, mut shared) = (0, vec![(0, 0); action.images.len()]);
        for b in action.forward_steps() {
            control.check()?;
            for a in action.forward_steps().filter(|&a| a < b && clash(a, b)) {
                let places = action.effect(b).iter().map(|pair| pair[0]);
                let places = places.filter(|&place| action.image(a, place) != place).collect_vec();
                if places.len() <= SPARSE || cells < DENSE_CELLS {
                    cells += 8 * places.len();
                    self.offer(commutator(&[a], &[b]), near(&places, [&[a], &[b]]));
                }
            }
            for c in action.steps().filter(|&c| clash(b, c)) {
                shared.fill((0, 0));
                for place in action.effect(b).iter().map(|p| action.image(action.inverse(c), p[0]))
                {
                    for &a in &movers[usize::from(place)] {
                        shared[usize::from(a)] = (shared[usize::from(a)].0 + 1, place);
                    }
                }
                for (a, &(_, place)) in (0..=b).zip(&shared).filter(|(_, (count, _))| *count == 1) {
                    let b = [c, b, action.inverse(c)];
                    self.offer(commutator(&[a], &b), near(&[place], [&[a], &b]));
                }
            }
        }
        Ok(())
    }

    /// Adds the sparsest elements that repeated powers and commutators give.
    pub fn add_sparsest(&mut self, alphabet: &Alphabet, control: &Control) -> Result<()> {
        let action = self.action;
        let [_, sparsest] = short_and_sparsest(alphabet, 4000, control)?;
        for element in sparsest.iter().filter(|element| element.length() <= LONGEST) {
            let mut word = action.steps_of(&element.word.expand(alphabet), |g| action.step_of(g));
            // What a conjugate has at both ends cancels when they meet in the middle.
            for _ in 0..2 {
                let middle = word.len() / 2;
                word = action.reduced([&word[middle..], &word[..middle]].concat());
            }
            self.offer(word, action.places());
        }
        Ok(())
    }

    /// Those that are 3-cycles, by their orbits.
    pub fn three_cycles(&self) -> HashMap<usize, Vec<&Relator>> {
        let cycles = self.all.iter().filter(|relator| relator.effect.len() == 3);
        cycles.into_group_map_by(|relator| self.action.orbit(relator.effect[0][0]))
    }
}

impl Relator {
    /// Gives `found` each rotation of the word and of its inverse, with its effect.
    pub fn for_each_variant(
        &self,
        action: &PieceAction,
        mut found: impl FnMut(&[Step], &[[Place; 2]]),
    ) {
        let undoing = self.effect.iter().map(|&[from, to]| [to, from]).collect();
        let both = [(self.word.clone(), self.effect.clone()), (action.undone(&self.word), undoing)];
        for (mut word, mut effect) in both {
            for _ in 0..word.len() {
                found(&word, &effect);
                effect.as_flattened_mut().iter_mut().for_each(|p| *p = action.image(word[0], *p));
                word.rotate_left(1);
            }
        }
    }
}
