//! The part of a solution that 3-cycles cannot make: the core, and the signs of the other orbits.
//!
//! If every even permutation of each free orbit can be made, an element is known up to those by
//! what it does to the core and by its signs. Some signs are set by steps that leave the core alone.
//! Each of the others joins the core, as a pair of points that an odd permutation exchanges.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::{Rng, RngExt};

use super::action::{PieceAction, Place, Step};
use crate::group::Effort;
use crate::group::factor::budget::Allowance;
use crate::group::factor::sifter::Sifter;
use crate::tables::Cache;
use crate::{Control, Group, Perm, Result};

/// A set of signs, as the sum of some basis vectors.
pub type Signs = u128;

/// A basis of the steps' signs. Each vector is reduced by the earlier ones, and has with it the
/// steps' own vectors that it is the sum of.
#[derive(Debug, Default)]
struct Basis(Vec<(BigUint, Signs)>);

impl Basis {
    /// What is left of `vector`, and the coordinates of the rest.
    fn reduce(&self, vector: BigUint) -> (BigUint, Signs) {
        self.0.iter().fold((vector, 0), |(rest, signs), (known, own)| match &rest ^ known {
            less if less < rest => (less, signs ^ own),
            _ => (rest, signs),
        })
    }
}

#[derive(Debug)]
pub struct Skeleton {
    /// For each orbit, whether it is free and all its colours differ, so that its sign matters.
    pub is_strict: Vec<bool>,
    basis: Basis,
    /// The steps that leave the core alone and have the first coordinates, one each.
    setters: Vec<Step>,
    /// The coordinates of each step.
    signs: Vec<Signs>,
    core: Vec<Place>,
    /// For the action on the core and on the other coordinates.
    sifter: Sifter,
    /// The step that each of its generators stands for.
    steps: Vec<Step>,
}

impl Skeleton {
    /// `None` if there are too many independent signs.
    pub fn new(
        action: &PieceAction,
        is_free: &[bool],
        is_strict: Vec<bool>,
        (effort, cache): (Effort, Option<Cache>),
    ) -> Option<Self> {
        let core = action.places().filter(|&place| !is_free[action.orbit(place)]).collect_vec();
        let is_setter = |&step: &Step| core.iter().all(|&place| action.image(step, place) == place);
        let vectors =
            action.images.iter().map(|images| odd_orbits(action, &is_strict, images)).collect_vec();
        let (mut basis, mut setters) = (Basis::default(), Vec::new());
        for step in action.steps().sorted_by_key(|step| !is_setter(step)) {
            let (rest, signs) = basis.reduce(vectors[usize::from(step)].clone());
            if rest != BigUint::ZERO {
                basis.0.push((rest, signs | Signs::checked_shl(1, basis.0.len() as u32)?));
                setters.extend(is_setter(&step).then_some(step));
            }
        }
        let signs = vectors.into_iter().map(|vector| basis.reduce(vector).1).collect_vec();
        let on_core = |step: Step| {
            let bits = signs[usize::from(step)].unbounded_shr(setters.len() as u32);
            Perm::from_fn(core.len() + 2 * (basis.0.len() - setters.len()), |point| {
                match point.checked_sub(core.len()) {
                    None => core.partition_point(|&p| p < action.image(step, core[point])),
                    Some(n) => core.len() + (n ^ (bits >> (n / 2) & 1) as usize),
                }
            })
        };
        let generators = action.forward_steps().map(|step| (on_core(step), step));
        let generators = generators.filter(|(perm, _)| !perm.is_identity());
        let (perms, steps): (Vec<_>, _) = generators.unique_by(|(perm, _)| perm.clone()).unzip();
        let sifter = Sifter::new(&Group::new(perms), effort.min(Effort::Full), cache);
        Some(Self { sifter, is_strict, basis, setters, signs, core, steps })
    }

    /// What an element that takes the first colours to the second does to the sifter's points, and
    /// its signs; `None` if there is no such element.
    pub fn element(
        &self,
        action: &PieceAction,
        [have, want]: [&[u16]; 2],
        control: &Control,
    ) -> Result<Option<(Perm, Signs)>> {
        let Some(signs) = self.signs_between(action, [have, want]) else { return Ok(None) };
        let (start, goal) = (self.colours(action, have, signs), self.colours(action, want, 0));
        Ok(self.sifter.group.transporter(&start, &goal, control)?.map(|element| (element, signs)))
    }

    /// Steps that make such an `element`, and the time that they took without set-up.
    pub fn word(
        &self,
        action: &PieceAction,
        element: &Perm,
        allowance: Allowance,
        control: &Control,
    ) -> Result<(Vec<Step>, Duration)> {
        let found = self.sifter.factor(element, allowance, control)?;
        Ok((action.steps_of(&found.word, |generator| self.steps[generator]), found.elapsed))
    }

    /// Steps whose effect on the core and on the signs is uniformly random.
    pub fn random(
        &self,
        action: &PieceAction,
        rng: &mut impl Rng,
        control: &Control,
    ) -> Result<Vec<Step>> {
        let element = self.sifter.group.random(rng, control)?;
        let (word, _) = self.word(action, &element, Allowance::new(None), control)?;
        Ok(word.into_iter().chain(self.setters_of(rng.random())).collect())
    }

    pub fn has_signs(&self) -> bool {
        !self.basis.0.is_empty()
    }

    /// Whether the setters can change just these `signs`.
    pub fn can_set(&self, signs: Signs) -> bool {
        signs.unbounded_shr(self.setters.len() as u32) == 0
    }

    /// The setters that do so.
    pub fn setters_of(&self, signs: Signs) -> impl Iterator<Item = Step> {
        (0..)
            .zip(&self.setters)
            .filter(move |(bit, _)| signs >> bit & 1 == 1)
            .map(|(_, &step)| step)
    }

    /// The signs of whatever takes the colours `have` to `want`; `None` if no element has them.
    fn signs_between(&self, action: &PieceAction, [have, want]: [&[u16]; 2]) -> Option<Signs> {
        let mut images = action.places().collect_vec();
        for places in strict(action, &self.is_strict) {
            let by = |colours: &[u16]| places.clone().sorted_by_key(|&place| colours[place]);
            by(have).zip(by(want)).for_each(|(from, to)| images[from] = to as Place);
        }
        let (rest, signs) = self.basis.reduce(odd_orbits(action, &self.is_strict, &images));
        (rest == BigUint::ZERO).then_some(signs)
    }

    /// The colours of the sifter's points, if the pairs are exchanged by `signs`.
    fn colours(&self, action: &PieceAction, colours: &[u16], signs: Signs) -> Vec<u32> {
        let pair = |bit: usize| [0, 1].map(|end| end ^ (signs >> bit & 1) as u32);
        let pairs = (self.setters.len()..self.basis.0.len()).flat_map(pair);
        let colour = |&place: &Place| {
            (1 + action.orbit(place) as u32) << 16 | u32::from(colours[usize::from(place)])
        };
        self.core.iter().map(colour).chain(pairs).collect()
    }

    pub fn signs_of(&self, word: impl IntoIterator<Item = Step>) -> Signs {
        word.into_iter().fold(0, |signs, step| signs ^ self.signs[usize::from(step)])
    }
}

/// The places of each strict orbit.
fn strict<'a>(
    action: &'a PieceAction,
    is_strict: &'a [bool],
) -> impl Iterator<Item = &'a Range<usize>> {
    action.orbits.iter().zip(is_strict).filter(|(_, is)| **is).map(|(orbit, _)| &orbit.places)
}

/// A bit for each strict orbit on which `images` are an odd permutation.
fn odd_orbits(action: &PieceAction, is_strict: &[bool], images: &[Place]) -> BigUint {
    let (mut bits, mut seen) = (BigUint::ZERO, vec![false; images.len()]);
    for (places, bit) in strict(action, is_strict).zip(0..) {
        let mut is_odd = false;
        for first in places.clone() {
            let mut place = first;
            while !std::mem::replace(&mut seen[place], true) {
                is_odd ^= place != first;
                place = images[place].into();
            }
        }
        bits.set_bit(bit, is_odd);
    }
    bits
}
