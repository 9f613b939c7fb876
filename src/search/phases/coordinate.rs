//! Coordinates: the places that a few marked points can reach, numbered, with a table of moves.

use std::sync::Arc;

use itertools::Itertools;

use super::code::{Action, Code, POINTS, first_seen, renamed};
use super::matchings::{self, Matchings, SIDE, Sides};
use super::subsets::SetMoves;
use super::values::Values;
use crate::{Error, Perm, Result};

/// The place of a point that the marks never reach.
const OUTSIDE: u8 = u8::MAX;

/// What a coordinate sees of a state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Points of the solved puzzle, each with a colour from 1 to 15.
    pub points: Vec<(usize, u8)>,
    /// Whether it matters only which points have the same colour, and not which colour that is.
    pub is_partition: bool,
    /// It also sees the state's sign on these points, which the moves must keep among themselves.
    pub signed: Vec<usize>,
    /// If the marks are all alike: up to 24 points that the moves keep among themselves. The value
    /// then has a bit for each, and is not looked up in a list.
    pub bits: Vec<usize>,
    /// In place of all those: twelve pairs of points, of which it sees only which places hold a
    /// pair. The moves must keep the first points among themselves, and likewise the second.
    pub matched: Vec<[usize; 2]>,
    /// A group of symmetries of the moves. Those that suit the matching make its table smaller.
    pub symmetries: Vec<Perm>,
}

/// Some marks, and the values that they take under the moves of a phase.
pub struct Coordinate {
    pub marks: Marks,
    /// The points that the marks can reach.
    points: Vec<usize>,
    /// For each point of the puzzle, its place among those.
    places: Vec<u8>,
    pub values: Arc<Values>,
}

impl Coordinate {
    /// The coordinate of `marks` under `moves`. It shares the values of one of the `others`, which
    /// have the same moves, if it can.
    pub fn new(marks: Marks, moves: &[&Perm], degree: usize, others: &[Self]) -> Result<Self> {
        let mut points = marks.points.iter().map(|&(point, _)| point).collect_vec();
        let mut next = 0;
        while let Some(&point) = points.get(next) {
            for image in moves.iter().map(|one| one.image(point)) {
                if !points.contains(&image) {
                    points.push(image);
                }
            }
            next += 1;
        }
        if points.len() > POINTS {
            return Err(Error::internal("the marks of a coordinate reach too many points"));
        }
        points.sort_unstable();
        if !marks.bits.is_empty() {
            points.clone_from(&marks.bits);
        }
        points.extend([0, 1].iter().flat_map(|&side| marks.matched.iter().map(move |p| p[side])));
        let mut places = vec![OUTSIDE; degree];
        points.iter().zip(0..).for_each(|(&point, place)| places[point] = place);
        let (codes, numbers, rows) = Default::default();
        let values = Arc::new(Values::Listed { codes, numbers, rows, moves: 0 });
        let new = Self { marks, points, places, values };
        let is_alike = |other: &&Self| {
            (&other.points, &other.marks.signed) == (&new.points, &new.marks.signed)
                && (other.marks.is_partition, &other.marks.bits)
                    == (new.marks.is_partition, &new.marks.bits)
                && other.number(new.home()).is_some()
        };
        let values = match others.iter().find(is_alike) {
            Some(other) => other.values.clone(),
            None => new.enumerate(moves)?.into(),
        };
        Ok(Self { values, ..new })
    }

    fn enumerate(&self, moves: &[&Perm]) -> Result<Values> {
        let actions = moves.iter().flat_map(|one| self.action(one)).collect_vec();
        if actions.len() < moves.len() {
            return Err(Error::internal("a move leaves the points whose sign is taken"));
        }
        let too_many = || Error::internal("a coordinate has too many values");
        if !self.marks.matched.is_empty() {
            let symmetries = self.marks.symmetries.iter().flat_map(|one| self.action(one));
            let symmetries = symmetries.flat_map(|action| sides(&action)).collect_vec();
            let moves = actions.iter().map(sides).collect::<Option<Vec<_>>>();
            let matchings = moves.and_then(|moves| Matchings::new(&moves, &symmetries));
            return (matchings.map(Values::Matchings))
                .ok_or_else(|| Error::internal("the moves do not suit a matching"));
        }
        if !self.marks.bits.is_empty() {
            let images = actions.iter().map(|action| &action.images[..]);
            return SetMoves::new(&images.collect_vec()).map(Values::Sets).ok_or_else(too_many);
        }
        let square_or_cube = |one: usize| {
            let (before, root) = (one.checked_sub(1)?, one.saturating_sub(2)..one);
            root.map(|root| [before, root]).find(|&[a, b]| moves[a] * moves[b] == *moves[one])
        };
        let products = (0..moves.len()).map(square_or_cube).collect_vec();
        Values::listed(self.home(), &actions, &products).ok_or_else(too_many)
    }

    /// The pattern of the solved state.
    pub fn home(&self) -> Code {
        self.code(|point| point).unwrap_or_default()
    }

    /// The pattern of the state that takes each point to its `image`.
    #[inline]
    pub fn code(&self, image: impl Fn(usize) -> usize) -> Option<Code> {
        let mut code = 0;
        for &(point, colour) in &self.marks.points {
            let place = Some(self.places[image(point)]).filter(|&place| place != OUTSIDE)?;
            code |= Code::from(colour) << (4 * place);
        }
        if self.marks.is_partition {
            code = renamed(code, &first_seen(code));
        }
        if !self.marks.signed.is_empty() {
            code |= 1 << (4 * (POINTS + usize::from(self.is_odd(image)?)));
        }
        Some(code)
    }

    fn is_odd(&self, image: impl Fn(usize) -> usize) -> Option<bool> {
        let (signed, mut seen, mut swaps) = (&self.marks.signed, 0u128, 0);
        for &point in signed {
            let place = signed.binary_search(&image(point)).ok()?;
            swaps += (seen >> place).count_ones();
            seen |= 1 << place;
        }
        Some(swaps % 2 == 1)
    }

    /// What `perm` does to patterns, unless it takes their points elsewhere.
    pub fn action(&self, perm: &Perm) -> Option<Action> {
        let place = |&point: &usize| Some(self.places[perm.image(point)]).filter(|&p| p != OUTSIDE);
        let images: Vec<_> = self.points.iter().map(place).collect::<Option<_>>()?;
        let is_odd = self.is_odd(|point| perm.image(point))?;
        Some(Action { images, is_odd, is_partition: self.marks.is_partition })
    }

    /// The key of a pattern, if the moves reach it. A matching has only the solved pattern.
    #[inline]
    pub fn number(&self, code: Code) -> Option<u32> {
        match &*self.values {
            Values::Listed { numbers, .. } => numbers.get(&code).map(|&number| number.into()),
            Values::Sets(_) => {
                Some((0..24).fold(0, |set, p| set | ((code >> (4 * p)) as u32 & 1) << p))
            }
            Values::Matchings(matchings) => Some(matchings.number(matchings::HOME)),
        }
    }

    /// The value of the state that takes each point to its `image`.
    #[inline]
    pub fn value(&self, image: impl Fn(usize) -> usize) -> Option<u64> {
        let place = |point| usize::from(self.places[image(point)]);
        match &*self.values {
            Values::Listed { .. } => self.number(self.code(image)?).map(u64::from),
            Values::Sets(_) => {
                self.marks.points.iter().try_fold(0, |set, &(point, _)| {
                    Some(set | 1u64.checked_shl(place(point) as u32)?)
                })
            }
            Values::Matchings(_) => {
                let add = |matching: u64, pair: &[usize; 2]| {
                    let [a, b] = pair.map(place);
                    let (first, second) = (a.min(b), a.max(b).wrapping_sub(SIDE));
                    (first < SIDE && second < SIDE)
                        .then(|| matching | (second as u64) << (4 * first))
                };
                self.marks.matched.iter().try_fold(0, add).filter(|&all| matchings::is_even(all))
            }
        }
    }
}

/// What `action` does to the two sides of a matching, if it keeps them apart.
fn sides(action: &Action) -> Option<Sides> {
    let (first, second) = action.images.split_at_checked(SIDE)?;
    let second = second.iter().flat_map(|place| place.checked_sub(SIDE as u8));
    Some([first.try_into().ok()?, second.collect_array()?])
}
