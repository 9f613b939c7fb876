//! Words by insertion: for large puzzles, and for pieces that look alike.
//!
//! Most orbits of a large puzzle are free: a short word cycles any three of their pieces and moves
//! nothing else. The rest is the core, such as a cube's corners.
//!
//! 1. `tables` finds the free orbits, and the relators: short words that leave the core alone.
//! 2. `skeleton` solves the core, and sets the signs that 3-cycles cannot change.
//! 3. `anneal` inserts relators into that word wherever they bring pieces home and cancel most.
//!    `population` leads it from the cheap insertions to the dear ones.
//!
//! Where the steps are few, 3-cycles are long. If the colours are few too, `beam` does better.

mod action;
mod anneal;
mod beam;
mod collisions;
mod draft;
mod library;
mod members;
mod population;
mod potential;
mod relators;
mod score;
mod skeleton;
mod sources;
mod tables;
mod three_cycles;
mod widening;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::budget::Allowance;
use super::lazy::Lazy;
use crate::group::{Effort, points};
use crate::tables::Cache;
use crate::{Control, Progress, Result, Word};
use action::{FREE_SIZES, PieceAction, Step};
use anneal::Annealer;
use beam::{Beam, Reach};
use draft::{Draft, Task};
use skeleton::Skeleton;
use tables::Tables;

/// The work for each place if no time is named, and the least that it gets.
const PLACE_WORK: [Duration; 2] = [Duration::from_micros(400), Duration::from_micros(30)];
/// A beam is tried where the steps are no more than these, and each colour is on so many places.
const FEW_STEPS: usize = 8;
const MANY_ALIKE: usize = 4;
/// The most steps that are sought by a narrow beam, on any puzzle.
const NEAR: usize = 20;
/// The share of the time in which the core is solved.
const CORE_SHARE: f64 = 0.05;
/// A group with no orbit that could be free is of interest to a beam on up to so many points.
const BEAM_POINTS: usize = 2000;

/// The colours at the start and at the goal, and the number of points that may stay wrong.
#[derive(Clone, Copy)]
pub struct Recolouring<'a> {
    pub have: &'a [u32],
    pub want: &'a [u32],
    pub wildcards: usize,
}

/// How the words of insertion are likely to compare with those of sifting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    /// It does not apply.
    None,
    Longer,
    Even,
    Shorter,
}

/// The two ways to a word, in the order in which they are tried.
#[derive(Clone, Copy)]
pub enum Way {
    /// It is quick to give up, unless the puzzle has few steps and few colours.
    Beam,
    Annealing,
}

#[derive(Debug)]
pub struct Insertion {
    action: Arc<PieceAction>,
    effort: Effort,
    cache: Option<Cache>,
    tables: Lazy<Option<Tables>>,
    /// One for each set of strict orbits that has been met.
    skeletons: Mutex<Vec<Arc<Skeleton>>>,
}

impl Insertion {
    /// `None` if the group is of a size or shape that insertion cannot serve.
    pub fn new(
        alphabet: &Alphabet,
        effort: Effort,
        cache: Option<Cache>,
        control: &Control,
    ) -> Result<Option<Self>> {
        let (tables, skeletons) = Default::default();
        let perms = alphabet.steps().iter().map(|step| step.perm.clone()).collect_vec();
        let sizes =
            points::orbits(&perms, &alphabet.moved_points()).iter().map(Vec::len).collect_vec();
        if sizes.iter().sum::<usize>() > BEAM_POINTS
            && !sizes.iter().any(|n| FREE_SIZES.contains(n))
        {
            return Ok(None);
        }
        let action = PieceAction::new(alphabet, control)?.map(Arc::new);
        Ok(action.map(|action| Self { action, effort, cache, tables, skeletons }))
    }

    /// The places in the orbits that may be free.
    pub fn free_places(&self) -> usize {
        let orbits = self.action.orbits.iter().filter(|orbit| orbit.may_be_free());
        orbits.map(|orbit| orbit.places.len()).sum()
    }

    /// For a goal with these `colours`. Insertion gains from like colours, which sifting cannot use,
    /// and from several free orbits, since their 3-cycles cancel with each other.
    pub fn prospect(&self, colours: &[u32]) -> Prospect {
        let Some([colours, _]) = self.action.colours([colours; 2]) else { return Prospect::None };
        let free = self.action.orbits.iter().filter(|orbit| orbit.may_be_free());
        let has_alike =
            free.clone().any(|orbit| !colours[orbit.places.clone()].iter().all_unique());
        match (free.count(), has_alike) {
            (0, _) => Prospect::None,
            (1, false) => Prospect::Longer,
            (1, true) | (_, false) => Prospect::Even,
            (_, true) => Prospect::Shorter,
        }
    }

    fn suits_beam(&self, colours: &[u16]) -> bool {
        let kinds = self
            .action
            .orbits
            .iter()
            .map(|orbit| colours[orbit.places.clone()].iter().unique().count());
        self.action.steps().len() <= FEW_STEPS && kinds.sum::<usize>() * MANY_ALIKE <= colours.len()
    }

    /// A word that makes the `recolouring`, and the time that went on tables; `None` if this `way`
    /// finds none. Annealing needs an element that gives exactly the wanted colours.
    pub fn word(
        &self,
        way: Way,
        recolouring: Recolouring,
        allowance: Allowance,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<(Word, Duration)>> {
        let (action, Recolouring { have, want, wildcards }) = (&*self.action, recolouring);
        let wildcards = wildcards.checked_sub(action.fixed_differences([have, want]));
        let Some((wildcards, [have, want])) = wildcards.zip(action.colours([have, want])) else {
            return Ok(None);
        };
        let task = Task { action, colours: [&have, &want], wildcards };
        let steps = match way {
            _ if task.is_solved_by(&[]) => Ok(Some(Default::default())),
            Way::Beam => {
                Ok(self.by_beam(task, allowance, control)?.map(|word| (word, Duration::ZERO)))
            }
            Way::Annealing => self.by_annealing(task, allowance, alphabet, control),
        };
        control.report(Progress::Finished);
        Ok(steps?.map(|(steps, set_up)| (action.word(&steps, alphabet), set_up)))
    }

    fn by_beam(
        &self,
        task: Task,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<Vec<Step>>> {
        let beam = Beam::new(task);
        if self.suits_beam(task.colours[1]) {
            let [usual, least] = PLACE_WORK.map(|work| 10 * work * beam.places() as u32);
            let budget = allowance.budget(usual, least, control);
            return widening::search(&beam, budget, allowance.threads, control);
        }
        // A state that is a few steps from its goal mostly shows the way.
        let near = Reach { width: 4, longest: NEAR, patience: 3, crowding: 0.0 };
        Ok(beam.search(near, || true).0)
    }

    fn by_annealing(
        &self,
        Task { action, colours, wildcards }: Task,
        allowance: Allowance,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<(Vec<Step>, Duration)>> {
        let for_tables = allowance.for_set_up(control).map(|time| time / 4);
        let (effort, began) = (self.effort.within(for_tables, tables::time), control.now());
        let Some((tables, skeleton)) = self.prepared(colours[1], effort, alphabet, control)? else {
            return Ok(None);
        };
        let Some((element, signs)) = skeleton.element(action, colours, control)? else {
            return Ok(None);
        };
        let for_core = allowance.share(CORE_SHARE, control);
        let (word, took) = skeleton.word(action, &element, for_core, control)?;
        let set_up = control.since(began).saturating_sub(took);
        let signs = signs ^ skeleton.signs_of(word.iter().copied());
        let draft = Draft::new(action, &word, colours);
        let seed = Annealer::new((tables, &skeleton), draft, signs, wildcards);
        let [usual, least] = PLACE_WORK.map(|work| work * colours[0].len() as u32);
        let budget = allowance.less(took).budget(usual, least, control);
        Ok(population::anneal(seed, budget, allowance.threads, control)?.map(|word| (word, set_up)))
    }

    /// The tables, and the skeleton for a goal with these colours.
    fn prepared(
        &self,
        colours: &[u16],
        effort: Effort,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<(&Tables, Arc<Skeleton>)>> {
        let build = || Tables::new(self.action.clone(), alphabet, effort, control);
        let Some(tables) = self.tables.get(control, build)? else { return Ok(None) };
        let is_free = tables.three_cycles.iter().map(Option::is_some).collect_vec();
        let orbits = self.action.orbits.iter().zip(&is_free);
        let is_strict = orbits
            .map(|(orbit, &is_free)| is_free && colours[orbit.places.clone()].iter().all_unique());
        let is_strict = is_strict.collect_vec();
        let mut kept = self.skeletons.lock().unwrap_or_else(PoisonError::into_inner);
        if !kept.iter().any(|skeleton| skeleton.is_strict == is_strict) {
            let means = (effort, self.cache.clone());
            kept.extend(
                Skeleton::new(&self.action, &is_free, is_strict.clone(), means).map(Arc::new),
            );
        }
        let skeleton = kept.iter().find(|skeleton| skeleton.is_strict == is_strict);
        Ok(skeleton.map(|skeleton| (tables, skeleton.clone())))
    }
}
