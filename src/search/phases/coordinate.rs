//! Coordinates: the places that a few marked points can reach, numbered, with a table of moves.

use std::sync::Arc;

use ahash::AHashMap;
use itertools::Itertools;

use super::subsets::SetMoves;
use crate::{Error, Perm, Result};

/// A pattern on up to 32 points, four bits for each.
pub type Code = u128;

/// The most values that are listed one by one.
const LISTED: usize = 1 << 16;
/// The place of a point that the marks never reach.
const OUTSIDE: u8 = u8::MAX;
/// The last two points hold the sign, as a mark on one of them.
const POINTS: usize = 30;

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

pub enum Values {
    /// Each pattern has a number, and a row of what the moves make of it.
    Listed { codes: Vec<Code>, numbers: AHashMap<Code, u16>, rows: Vec<u16>, moves: usize },
    /// A value is the set of marked points.
    Sets(SetMoves),
}

/// What a permutation does to patterns.
pub struct Action {
    /// Where each of the points goes, and where it comes from.
    images: Vec<u8>,
    sources: Vec<u8>,
    is_odd: bool,
    is_partition: bool,
}

impl Action {
    pub fn apply(&self, code: Code) -> Code {
        let (bytes, mut halves) = (code.to_le_bytes(), [0u64; 2]);
        let (mut names, mut count) = ([0; 16], 0);
        for (half, sources) in halves.iter_mut().zip(self.sources.chunks(16)) {
            for (place, &source) in sources.iter().enumerate() {
                let mut colour = bytes[usize::from(source / 2) % 16] >> (source % 2 * 4) & 15;
                if self.is_partition {
                    let name = &mut names[usize::from(colour)];
                    let is_new = u8::from(*name == 0) & u8::from(colour != 0);
                    count += is_new;
                    *name += is_new * count;
                    colour = *name;
                }
                *half |= u64::from(colour) << (4 * place);
            }
        }
        let sign = if self.is_odd { bytes[15].rotate_left(4) } else { bytes[15] };
        Code::from(halves[0]) | Code::from(halves[1]) << 64 | Code::from(sign) << (4 * POINTS)
    }
}

/// New names for the colours of `code`, by the order in which they appear.
pub fn first_seen(mut code: Code) -> [u8; 16] {
    let (mut names, mut count) = ([0; 16], 0);
    code &= (1 << (4 * POINTS)) - 1;
    while code != 0 {
        let colour = code as usize & 15;
        if colour != 0 && names[colour] == 0 {
            count += 1;
            names[colour] = count;
        }
        code >>= 4;
    }
    names
}

pub fn renamed(code: Code, names: &[u8; 16]) -> Code {
    let sign = code >> (4 * POINTS) << (4 * POINTS);
    let places = 0..(Code::BITS - (code ^ sign).leading_zeros()).div_ceil(4);
    places.fold(sign, |new, p| new | Code::from(names[(code >> (4 * p)) as usize & 15]) << (4 * p))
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
        if !self.marks.bits.is_empty() {
            let images = actions.iter().map(|action| &action.images[..]);
            return SetMoves::new(&images.collect_vec()).map(Values::Sets).ok_or_else(too_many);
        }
        let (mut codes, mut rows) = (vec![self.home()], Vec::new());
        let mut numbers = AHashMap::from_iter([(self.home(), 0)]);
        while let Some(&code) = codes.get(rows.len() / moves.len()) {
            for moved in actions.iter().map(|action| action.apply(code)) {
                rows.push(*numbers.entry(moved).or_insert_with(|| {
                    codes.push(moved);
                    (codes.len() - 1) as u16
                }));
            }
            if codes.len() > LISTED {
                return Err(too_many());
            }
        }
        Ok(Values::Listed { codes, numbers, rows, moves: moves.len() })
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
        let sources = (0..images.len() as u8).sorted_by_key(|&p| images[usize::from(p)]).collect();
        let is_odd = self.is_odd(|point| perm.image(point))?;
        Some(Action { images, sources, is_odd, is_partition: self.marks.is_partition })
    }

    /// The value of a pattern, if the moves reach it.
    #[inline]
    pub fn number(&self, code: Code) -> Option<u32> {
        match &*self.values {
            Values::Listed { numbers, .. } => numbers.get(&code).map(|&number| number.into()),
            Values::Sets(_) => {
                Some((0..24).fold(0, |set, p| set | ((code >> (4 * p)) as u32 & 1) << p))
            }
        }
    }

    /// The value of the state that takes each point to its `image`.
    #[inline]
    pub fn value(&self, image: impl Fn(usize) -> usize) -> Option<u32> {
        let Values::Sets(_) = &*self.values else { return self.number(self.code(image)?) };
        let bit = |point| 1u32.checked_shl(self.places[image(point)].into());
        self.marks.points.iter().try_fold(0, |set, &(point, _)| Some(set | bit(point)?))
    }
}

impl Values {
    /// The pattern of each value, if they are listed.
    pub fn codes(&self) -> &[Code] {
        match self {
            Self::Listed { codes, .. } => codes,
            Self::Sets(_) => &[],
        }
    }

    /// Writes what each move makes of `value`.
    #[inline]
    pub fn row(&self, value: u32, row: &mut [u32]) {
        match self {
            Self::Listed { rows, moves, .. } => {
                let listed = &rows[value as usize * moves..][..*moves];
                row.iter_mut().zip(listed).for_each(|(next, &listed)| *next = listed.into());
            }
            Self::Sets(sets) => sets.row(value, row),
        }
    }

    /// What one move makes of `value`.
    #[inline]
    pub fn after(&self, value: u32, one: usize) -> u32 {
        match self {
            Self::Listed { rows, moves, .. } => rows[value as usize * moves + one].into(),
            Self::Sets(sets) => sets.after(value, one),
        }
    }

    /// Bytes that tell all that the moves do to the values.
    pub fn fingerprint(&self) -> &[u8] {
        match self {
            Self::Listed { rows, .. } => bytemuck::cast_slice(rows),
            Self::Sets(sets) => sets.fingerprint(),
        }
    }
}
