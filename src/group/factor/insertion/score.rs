//! How far a state of the beam seems to be from the goal, and how a step changes that.
//!
//! It counts the wrong places. Where two moves cross in two places, as rings do, pieces change from
//! the one to the other in pairs. A wrong piece whose partner is right is then the harder to bring
//! home, so the partners that look different count too. Where the goal has its colours in arcs
//! instead, a piece's partners are its neighbours along a move.

use ahash::AHashSet;
use itertools::Itertools;

use super::action::{PieceAction, Place, Step};

/// What a wrong place and a pair of unlike partners count.
pub const WRONG: u16 = 8;
const UNLIKE: u16 = 10;

#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub wrong: u16,
    unlike: u16,
}

/// All that one step can change. Places are given by where a state has them.
struct Change {
    /// The places that it takes across a border of the goal's colours, with those two colours.
    crossing: Vec<(Place, [u8; 2])>,
    /// The pairs that it makes partners, and those that it parts.
    joined: Vec<[Place; 2]>,
    parted: Vec<[Place; 2]>,
}

pub struct Scorer {
    changes: Vec<Change>,
    /// Of the start.
    pub first: Faults,
    unlike_at_goal: u16,
}

impl Scorer {
    /// For states that hold the low byte of each colour, and have each place at its `index`.
    pub fn new(action: &PieceAction, colours: [&[u16]; 2], index: &[Place]) -> Self {
        let [have, want] =
            colours.map(|colours| move |place: Place| colours[usize::from(place)] as u8);
        let (at, partners) =
            (|place: Place| index[usize::from(place)], partners(action, colours[1]));
        let change = |step| {
            let colours = |&[from, to]: &[Place; 2]| (at(from), [want(from), want(to)]);
            let after =
                |step, pair: &[Place; 2]| sorted(pair.map(|place| action.image(step, place)));
            let sources = partners.iter().map(|pair| after(action.inverse(step), pair));
            let parted = partners.iter().filter(|pair| !partners.contains(&after(step, pair)));
            Change {
                crossing: action
                    .effect(step)
                    .iter()
                    .map(colours)
                    .filter(|(_, [a, b])| a != b)
                    .collect(),
                joined: sources
                    .filter(|pair| !partners.contains(pair))
                    .map(|pair| pair.map(at))
                    .collect(),
                parted: parted.map(|pair| pair.map(at)).collect(),
            }
        };
        let [unlike, unlike_at_goal] = [have, want]
            .map(|colour| partners.iter().filter(|&&[a, b]| colour(a) != colour(b)).count() as u16);
        let wrong = action.places().filter(|&place| have(place) != want(place)).count() as u16;
        let changes = action.steps().map(change).collect();
        Self { changes, first: Faults { wrong, unlike }, unlike_at_goal }
    }

    /// The faults if `step` follows `state`, which has these.
    #[inline]
    pub fn after(&self, state: &[u8], faults: Faults, step: Step) -> Faults {
        let (change, colour) =
            (&self.changes[usize::from(step)], |at: Place| state[usize::from(at)]);
        let cross = |wrong: u16, &(at, [before, after]): &(Place, [u8; 2])| {
            wrong + u16::from(colour(at) == before) - u16::from(colour(at) == after)
        };
        let unlike = |pairs: &[[Place; 2]]| {
            pairs.iter().map(|&[a, b]| u16::from(colour(a) != colour(b))).sum::<u16>()
        };
        Faults {
            wrong: change.crossing.iter().fold(faults.wrong, cross),
            unlike: faults.unlike + unlike(&change.joined) - unlike(&change.parted),
        }
    }

    pub fn score(&self, faults: Faults) -> u16 {
        let unlike = faults.unlike.abs_diff(self.unlike_at_goal).saturating_mul(UNLIKE);
        faults.wrong.saturating_mul(WRONG).saturating_add(unlike)
    }

    /// The colours that are read for one state's children.
    pub fn reads(&self) -> usize {
        let reads = |one: &Change| one.crossing.len() + 2 * (one.joined.len() + one.parted.len());
        self.changes.iter().map(reads).sum()
    }
}

/// The pairs that are more often alike in the colours that we `want`, if they mostly are.
fn partners(action: &PieceAction, want: &[u16]) -> AHashSet<[Place; 2]> {
    if action.steps().len() > super::FEW_STEPS {
        return AHashSet::new();
    }
    let turns = action.forward_steps().filter(|&step| action.orders[usize::from(step)] > 4);
    let neighbours = turns.flat_map(|step| action.effect(step)).map(|&pair| sorted(pair)).collect();
    let percent_unlike = |pairs: &AHashSet<[Place; 2]>| {
        let unlike = pairs.iter().filter(|&&[a, b]| want[usize::from(a)] != want[usize::from(b)]);
        (100 * unlike.count()).checked_div(pairs.len()).unwrap_or(100)
    };
    let kinds = [crossing_together(action), neighbours].into_iter();
    kinds.filter(|pairs| percent_unlike(pairs) < 40).min_by_key(percent_unlike).unwrap_or_default()
}

/// The pairs of places that some power of a step brings to both its crossings with another.
fn crossing_together(action: &PieceAction) -> AHashSet<[Place; 2]> {
    let mut partners = AHashSet::new();
    let steps = action.forward_steps();
    for (own, other) in steps.clone().cartesian_product(steps).filter(|(a, b)| a != b) {
        let moved = action.effect(own).iter().map(|pair| pair[0]);
        let mut pair = moved.filter(|&place| action.image(other, place) != place).collect_array();
        let mut orbit = AHashSet::new();
        while let Some(last) =
            pair.filter(|&pair| orbit.len() < action.size(own) && orbit.insert(sorted(pair)))
        {
            pair = Some(last.map(|place| action.image(own, place)));
        }
        partners.extend(orbit);
    }
    partners
}

fn sorted([a, b]: [Place; 2]) -> [Place; 2] {
    [a.min(b), a.max(b)]
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Control;
    use crate::group::factor::alphabet::Alphabet;
    use crate::puzzle::catalogue;

    #[test]
    fn faults_that_are_followed_step_by_step_equal_those_counted_afresh() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (name, pairs) in [("wreath12", 23), ("hungarian-rings", 39), ("globe1x4", 8)] {
            let puzzle = catalogue::find(name).unwrap().unwrap();
            let alphabet = Alphabet::new(puzzle.group().generators());
            let action = PieceAction::new(&alphabet, &Control::new()).unwrap().unwrap();
            assert_eq!(crossing_together(&action).len(), pairs, "{name}");
            let index = action.places().collect_vec();
            let want = index.iter().map(|_| u16::from(rng.random_ratio(1, 5))).collect_vec();
            let (mut have, scorer) = (want.clone(), Scorer::new(&action, [&want, &want], &index));
            let mut faults = scorer.first;
            for _ in 0..200 {
                let step = rng.random_range(action.steps());
                faults = scorer.after(&have.iter().map(|&c| c as u8).collect_vec(), faults, step);
                let source = |place| usize::from(action.image(action.inverse(step), place));
                have = action.places().map(|place| have[source(place)]).collect();
                let fresh = Scorer::new(&action, [&have, &want], &index).first;
                assert_eq!((faults.wrong, faults.unlike), (fresh.wrong, fresh.unlike));
            }
        }
    }
}
