//! The values of a coordinate, and what the moves do to them.
//!
//! A table is read at a value's key. That is the value itself, or a matching's number.

use ahash::AHashMap;

use super::code::{Action, Code};
use super::matchings::Matchings;
use super::subsets::SetMoves;
use crate::tables::prefetch;

/// The most values that are listed one by one.
const LISTED: usize = 1 << 16;

/// One move from a node of a search.
#[derive(Clone, Copy)]
pub struct Step {
    pub parent: u32,
    pub last: u8,
    /// Whether a table has shown that it does not reach the goal.
    pub is_astray: bool,
}

pub enum Values {
    /// Each pattern has a number, and a row of what the moves make of it.
    Listed { codes: Vec<Code>, numbers: AHashMap<Code, u16>, rows: Vec<u16>, moves: usize },
    /// A value is the set of marked points.
    Sets(SetMoves),
    /// A value is a matching.
    Matchings(Matchings),
}

impl Values {
    /// All that the `actions` make of `home`, unless they are too many. A move that is one of the
    /// `products` of two earlier ones is not applied, but read from their columns.
    pub fn listed(home: Code, actions: &[Action], products: &[Option<[usize; 2]>]) -> Option<Self> {
        let (mut codes, mut rows, moves) = (vec![home], Vec::new(), actions.len());
        let mut numbers = AHashMap::from_iter([(home, 0)]);
        while let Some(&code) = codes.get(rows.len() / moves) {
            let number = |(action, product): (&Action, &Option<_>)| match product {
                Some(_) => 0,
                None => *numbers.entry(action.apply(code)).or_insert_with_key(|&moved| {
                    codes.push(moved);
                    (codes.len() - 1) as u16
                }),
            };
            rows.extend(actions.iter().zip(products).map(number));
            if codes.len() > LISTED {
                return None;
            }
        }
        for (one, [a, b]) in (0..moves).filter_map(|one| Some((one, products[one]?))) {
            for row in (0..rows.len()).step_by(moves) {
                rows[row + one] = rows[usize::from(rows[row + a]) * moves + b];
            }
        }
        Some(Self::Listed { codes, numbers, rows, moves })
    }

    /// The pattern of each value, if they are listed.
    pub fn codes(&self) -> &[Code] {
        match self {
            Self::Listed { codes, .. } => codes,
            _ => &[],
        }
    }

    #[inline]
    pub fn key(&self, value: u64) -> u32 {
        match self {
            Self::Matchings(matchings) => matchings.number(value),
            _ => value as u32,
        }
    }

    /// Writes the key of what each move makes of `value`.
    #[inline]
    pub fn row(&self, value: u64, row: &mut [u32]) {
        match self {
            Self::Listed { rows, moves, .. } => {
                let listed = &rows[value as usize * moves..][..*moves];
                row.iter_mut().zip(listed).for_each(|(next, &listed)| *next = listed.into());
            }
            Self::Sets(sets) => sets.row(value as u32, row),
            Self::Matchings(matchings) => {
                let number = |one| matchings.number(matchings.after(value, one));
                row.iter_mut().enumerate().for_each(|(one, key)| *key = number(one));
            }
        }
    }

    /// Writes what each of the `steps` makes of its parent's value: the part that `pick` takes of
    /// the new value and its key.
    #[inline(always)]
    pub fn follow<T>(
        &self,
        parents: &[u64],
        steps: &[Step],
        out: &mut [T],
        pick: impl Fn(u64, u32) -> T,
    ) {
        let steps =
            steps.iter().map(|step| (parents[step.parent as usize], usize::from(step.last)));
        let (all, plain) = (out.iter_mut().zip(steps), |value: u32| pick(value.into(), value));
        match self {
            // A table of one coordinate has an empty second one.
            Self::Listed { codes, .. } if codes.len() == 1 => out.fill_with(|| plain(0)),
            Self::Listed { rows, moves, .. } => {
                all.for_each(|(out, (v, one))| *out = plain(rows[v as usize * moves + one].into()));
            }
            Self::Sets(sets) => {
                all.for_each(|(out, (v, one))| *out = plain(sets.after(v as u32, one)))
            }
            Self::Matchings(matchings) => all.for_each(|(out, (value, one))| {
                let value = matchings.after(value, one);
                *out = pick(value, matchings.number(value));
            }),
        }
    }

    /// Starts to fetch what [`row`](Self::row) will read.
    #[inline]
    pub fn request(&self, value: u64) {
        if let Self::Listed { rows, moves, .. } = self {
            prefetch(rows, value as usize * moves);
            prefetch(rows, value as usize * moves + moves - 1);
        }
    }

    /// What one move makes of `value`.
    #[inline]
    pub fn after(&self, value: u64, one: usize) -> u64 {
        match self {
            Self::Listed { rows, moves, .. } => rows[value as usize * moves + one].into(),
            Self::Sets(sets) => sets.after(value as u32, one).into(),
            Self::Matchings(matchings) => matchings.after(value, one),
        }
    }

    /// Bytes that tell all that the moves do to the keys.
    pub fn fingerprint(&self) -> [&[u8]; 2] {
        match self {
            Self::Listed { rows, .. } => [bytemuck::cast_slice(rows), &[]],
            Self::Sets(sets) => [sets.fingerprint(), &[]],
            Self::Matchings(matchings) => matchings.fingerprint(),
        }
    }
}
