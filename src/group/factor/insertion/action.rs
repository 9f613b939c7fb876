//! The steps as they move pieces, in the small numbers that the inner loops want.

use std::ops::{Range, RangeInclusive};

use ahash::AHashMap;
use itertools::Itertools;

use crate::group::Letter;
use crate::group::factor::alphabet::Alphabet;
use crate::group::pieces::{Pieces, look};
use crate::{Control, Perm, Result, Word};

/// A piece that cannot turn in its slot, or one sticker of a piece that can.
pub type Place = u16;
/// The number of one of the alphabet's steps.
pub type Step = u16;
/// For each place that something moves: that place, and its image.
pub type Effect = Vec<[Place; 2]>;

/// The most steps, since every pair has an entry in a table.
const MOST_STEPS: usize = 1024;
/// The sizes of the orbits that can have a table of 3-cycles.
pub const FREE_SIZES: RangeInclusive<usize> = 5..=256;

#[derive(Debug)]
pub struct Orbit {
    pub places: Range<usize>,
    /// Whether each of its places is a whole piece.
    pub is_plain: bool,
    /// The steps that move some of them.
    pub steps: Vec<Step>,
}

impl Orbit {
    /// Whether its 3-cycles are worth seeking.
    pub fn may_be_free(&self) -> bool {
        self.is_plain && FREE_SIZES.contains(&self.places.len())
    }
}

/// What two steps in a row can be replaced by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    Clash,
    Commute,
    Cancel,
    Merge(Step),
}

#[derive(Debug)]
pub struct PieceAction {
    /// The points of each place, in the order in which the steps carry them.
    pub points: Vec<Vec<usize>>,
    pub orbits: Vec<Orbit>,
    pub orbit_of: Vec<u16>,
    /// For each step, the image of each place.
    pub images: Vec<Vec<Place>>,
    effects: Vec<Effect>,
    /// For each step and each length of its cycles: that length, and those cycles in a row.
    pub cycles: Vec<Vec<(usize, Vec<Place>)>>,
    letters: Vec<Letter>,
    inverses: Vec<Step>,
    pub orders: Vec<usize>,
    meetings: Vec<Meeting>,
}

impl PieceAction {
    /// `None` if there are too many places or steps.
    pub fn new(alphabet: &Alphabet, control: &Control) -> Result<Option<Self>> {
        let steps = alphabet.steps();
        if steps.len() > MOST_STEPS || alphabet.moved_points().len() > usize::from(Place::MAX) {
            return Ok(None);
        }
        let forward = steps.iter().filter(|step| step.letter.exponent > 0);
        let generators = forward.map(|step| step.perm.clone()).collect_vec();
        let (mut points, mut orbits, mut orbit_of) = (Vec::new(), Vec::new(), Vec::new());
        for orbit in Pieces::new(alphabet.degree(), &generators, control)?.orbits {
            let (first, is_plain) = (points.len(), orbit.twists.len() == 1);
            match is_plain {
                true => points.extend(orbit.slots),
                false => points.extend(orbit.slots.concat().into_iter().map(|point| vec![point])),
            }
            orbit_of.resize(points.len(), orbits.len() as u16);
            orbits.push(Orbit { places: first..points.len(), is_plain, steps: Vec::new() });
        }
        let mut place_of = vec![0; alphabet.degree()];
        points.iter().zip(0..).for_each(|(own, place)| place_of[own[0]] = place);
        let image = |perm: &Perm| points.iter().map(|own| place_of[perm.image(own[0])]).collect();
        let images: Vec<Vec<Place>> = steps.iter().map(|step| image(&step.perm)).collect();
        let moved = |images: &Vec<Place>| -> Effect {
            (0..).zip(images).filter(|(from, to)| from != *to).map(|(f, &t)| [f, t]).collect()
        };
        let effects = images.iter().map(moved).collect_vec();
        for (effect, step) in effects.iter().zip(0..) {
            for orbit in effect.iter().map(|&[place, _]| orbit_of[usize::from(place)]).dedup() {
                orbits[usize::from(orbit)].steps.push(step);
            }
        }
        let order = |perm: &Perm| usize::try_from(perm.order()).unwrap_or(usize::MAX);
        let mut action = Self {
            letters: steps.iter().map(|step| step.letter).collect(),
            inverses: steps.iter().map(|step| step.inverse as Step).collect(),
            orders: steps.iter().map(|step| order(&step.perm)).collect(),
            meetings: Vec::new(),
            cycles: images.iter().map(|images| cycles_by_length(images)).collect(),
            points,
            orbits,
            orbit_of,
            images,
            effects,
        };
        action.meetings = action.all_meetings();
        control.check().map(|()| Some(action))
    }

    fn all_meetings(&self) -> Vec<Meeting> {
        let by_first = self.steps().into_group_map_by(|&step| self.effect(step).last());
        let by_first: AHashMap<_, _> = by_first.into_iter().collect();
        let meeting = |(a, b): (Step, Step)| {
            let [small, large] = if self.size(a) <= self.size(b) { [a, b] } else { [b, a] };
            let commutes = |&[from, to]: &[Place; 2]| {
                self.image(small, self.image(large, from)) == self.image(large, to)
            };
            if self.inverse(a) == b {
                return Meeting::Cancel;
            } else if !self.effect(small).iter().all(commutes) {
                return Meeting::Clash;
            }
            // Only powers of one move are merged, and they have the same last place.
            let both = |place| self.image(b, self.image(a, place));
            let last = self.effect(large).last().map(|&[first, _]| [first, both(first)]);
            let is_product =
                |&&step: &&Step| self.places().all(|place| self.image(step, place) == both(place));
            let mut candidates = by_first.get(&last.as_ref()).into_iter().flatten();
            candidates.find(is_product).map_or(Meeting::Commute, |&step| Meeting::Merge(step))
        };
        self.steps().cartesian_product(self.steps()).map(meeting).collect()
    }

    /// The colours of the places, from those of the points at a start and at a goal. They count from
    /// 0 in each orbit. `None` if an orbit has other pieces in the one than in the other.
    pub fn colours(&self, both: [&[u32]; 2]) -> Option<[Vec<u16>; 2]> {
        let mut numbered = [Vec::new(), Vec::new()];
        for orbit in &self.orbits {
            let pieces = &self.points[orbit.places.clone()];
            let looks =
                both.map(|colours| pieces.iter().map(|own| look(own, colours)).collect_vec());
            let [mut known, wanted] = looks.each_ref().map(|own| own.iter().sorted().collect_vec());
            (known == wanted).then_some(())?;
            known.dedup();
            for (numbers, looks) in numbered.iter_mut().zip(&looks) {
                numbers.extend(looks.iter().map(|own| known.partition_point(|&k| k < own) as u16));
            }
        }
        Some(numbered)
    }

    /// The points that nothing moves, and whose colours differ.
    pub fn fixed_differences(&self, [have, want]: [&[u32]; 2]) -> usize {
        let differ = |&point: &usize| have[point] != want[point];
        let moved = self.points.iter().flatten().copied().filter(differ);
        (0..have.len()).filter(differ).count() - moved.count()
    }

    pub fn steps(&self) -> Range<Step> {
        0..self.images.len() as Step
    }

    /// Of each step and its inverse, the first.
    pub fn forward_steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.steps().filter(|&step| step <= self.inverse(step))
    }

    pub fn places(&self) -> Range<Place> {
        0..self.points.len() as Place
    }

    pub fn image(&self, step: Step, place: Place) -> Place {
        self.images[usize::from(step)][usize::from(place)]
    }

    /// Where `word` takes `place`.
    pub fn trace(&self, word: &[Step], place: Place) -> Place {
        word.iter().fold(place, |place, &step| self.image(step, place))
    }

    pub fn effect(&self, step: Step) -> &Effect {
        &self.effects[usize::from(step)]
    }

    /// The number of places that `step` moves.
    pub fn size(&self, step: Step) -> usize {
        self.effect(step).len()
    }

    pub fn orbit(&self, place: Place) -> usize {
        self.orbit_of[usize::from(place)].into()
    }

    pub fn inverse(&self, step: Step) -> Step {
        self.inverses[usize::from(step)]
    }

    pub fn undone(&self, word: &[Step]) -> Vec<Step> {
        word.iter().rev().map(|&step| self.inverse(step)).collect()
    }

    /// The step of a generator that does not only repeat another.
    pub fn step_of(&self, generator: usize) -> Step {
        self.letters.partition_point(|letter| letter.generator < generator) as Step
    }

    /// `word`, whose generators stand for these steps.
    pub fn steps_of(&self, word: &Word, step_of: impl Fn(usize) -> Step) -> Vec<Step> {
        let steps = |&Letter { generator, exponent }: &Letter| {
            let forward = step_of(generator);
            let step = if exponent < 0 { self.inverse(forward) } else { forward };
            std::iter::repeat_n(step, exponent.unsigned_abs() as usize)
        };
        word.letters().iter().flat_map(steps).collect()
    }

    pub fn word(&self, steps: &[Step], alphabet: &Alphabet) -> Word {
        alphabet.word(steps.iter().map(|&step| self.letters[usize::from(step)]))
    }

    pub fn meeting(&self, a: Step, b: Step) -> Meeting {
        self.meetings[usize::from(a) * self.images.len() + usize::from(b)]
    }

    /// Appends `step`. It cancels or merges with an earlier one if it commutes with those between.
    pub fn push(&self, word: &mut Vec<Step>, step: Step) {
        let mut repeats = 1;
        for at in (0..word.len()).rev() {
            match self.meeting(step, word[at]) {
                Meeting::Clash => break,
                Meeting::Commute => repeats += usize::from(word[at] == step),
                Meeting::Cancel => {
                    word.remove(at);
                    return;
                }
                // The earlier step need not commute with those between, so it stays in its place.
                Meeting::Merge(merged) => {
                    word[at] = merged;
                    return;
                }
            }
        }
        let order = self.orders[usize::from(step)];
        if 2 * repeats <= order {
            return word.push(step);
        }
        // More than half a revolution is shorter the other way round.
        for _ in 1..repeats {
            word.iter().rposition(|&other| other == step).map(|at| word.remove(at));
        }
        word.extend(std::iter::repeat_n(self.inverse(step), order - repeats));
    }

    pub fn reduced(&self, steps: impl IntoIterator<Item = Step>) -> Vec<Step> {
        let mut word = Vec::new();
        steps.into_iter().for_each(|step| self.push(&mut word, step));
        word
    }
}

fn cycles_by_length(images: &[Place]) -> Vec<(usize, Vec<Place>)> {
    let cycles = Perm::from_fn(images.len(), |place| images[place].into()).cycles();
    let by_length = cycles.into_iter().into_group_map_by(Vec::len).into_iter().sorted();
    by_length
        .map(|(length, all)| (length, all.concat().iter().map(|&p| p as Place).collect()))
        .collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::puzzle::catalogue;

    /// Half turns of two middle slices commute, and their quarter turns do not.
    #[test]
    fn a_reduced_word_does_the_same() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for name in ["cube5", "globe1x3", "wreath6"] {
            let puzzle = catalogue::find(name).unwrap().unwrap();
            let powers = puzzle.group().generators().iter().flat_map(|g| [g.clone(), g.pow(2)]);
            let alphabet = Alphabet::new(&powers.collect_vec());
            let action = PieceAction::new(&alphabet, &Control::new()).unwrap().unwrap();
            let word = (0..200_000).map(|_| rng.random_range(action.steps())).collect_vec();
            let reduced = action.reduced(word.iter().copied());
            let images = |word| action.places().map(|p| action.trace(word, p)).collect_vec();
            assert!(reduced.len() < word.len() && images(&reduced) == images(&word), "{name}");
        }
    }
}
