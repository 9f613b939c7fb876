//! Tables that tell how far a pair of coordinates is from its goal.
//!
//! An exhaustive search needs distances (`distances.rs`). But a beam adds up many tables, and one
//! way home is worth little if it spoils the others. So there an entry is the logarithm of the
//! chance that a random walk finds the goal, where the walk may be given up at each step:
//!
//! ```text
//! chance = 1 at the goal, 0 elsewhere
//! until every value that can reach the goal has a chance:
//!     for each value outside the goal:
//!         chance[value] = survival · mean of chance[value·move]
//! entry = -log(chance)
//! ```
//!
//! Two sets that should be equal are too many pairs for that. Their entry is the logarithm of the
//! number of ways to differ by so many points.

use std::sync::Arc;

use ahash::AHashSet;
use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::code::Code;
use super::coordinate::Coordinate;
use super::distances::{REACHED, UNREACHABLE, distances};
use super::layout::Layout;
use super::subsets::sets;
use super::values::Values;
use crate::tables::Table;
use crate::{Control, Error, Perm, Result};

/// The units of an entry that halve the chance.
const PER_BIT: f32 = 4.0;
/// Each further difference between two sets makes them at least so many times less alike.
const LEAST_GROWTH: f32 = 8.0;

/// All that a table is made from.
pub struct Estimate {
    pub layout: Layout,
    /// A hash of all that the entries depend on.
    pub fingerprint: u128,
    values: [Arc<Values>; 2],
    /// The entries that are 0.
    goal: Vec<usize>,
    moves: usize,
    /// Without it, the entries are distances.
    survival: Option<f32>,
}

impl Estimate {
    /// The goal is all that the moves in `goal` make of the solved state. The walks choose among so
    /// many `moves`.
    pub fn new(
        pair: [&Coordinate; 2],
        goal: &[Perm],
        moves: usize,
        survival: Option<f32>,
    ) -> Result<Self> {
        let layout = Layout::new(pair);
        let mut codes = vec![pair.map(Coordinate::home)];
        let mut seen: AHashSet<_> = codes.iter().copied().collect();
        let actions = goal.iter().map(|one| pair[0].action(one).zip(pair[1].action(one)));
        let actions: Vec<_> = (actions.collect::<Option<_>>())
            .ok_or_else(|| Error::internal("the moves of a goal leave its coordinate"))?;
        let mut next = 0;
        while let Some(&[a, b]) = codes.get(next) {
            let moved = actions.iter().map(|(first, second)| [first.apply(a), second.apply(b)]);
            codes.extend(moved.filter(|&both| seen.insert(both)));
            next += 1;
        }
        let index =
            |&[a, b]: &[Code; 2]| Some(layout.index(pair[0].number(a)?, pair[1].number(b)?));
        let goal = codes.iter().filter_map(index).sorted().dedup().collect();
        let values = pair.map(|one| one.values.clone());
        let new = Self { layout, fingerprint: 0, values, goal, moves, survival };
        Ok(Self { fingerprint: new.hash(), ..new })
    }

    fn hash(&self) -> u128 {
        let mut hash = Xxh3::new();
        let sizes = [self.layout.entries(), self.work(), self.moves, self.goal.len()].into_iter();
        sizes.chain(self.goal.iter().copied()).for_each(|n| hash.update(&(n as u64).to_le_bytes()));
        [self.survival.unwrap_or(0.0), PER_BIT]
            .iter()
            .for_each(|factor| hash.update(&factor.to_le_bytes()));
        self.values.iter().flat_map(|values| values.fingerprint()).for_each(|b| hash.update(b));
        hash.digest128()
    }

    /// The entries that must be worked out one by one.
    pub fn work(&self) -> usize {
        let most = if self.survival.is_some() { usize::MAX } else { REACHED };
        self.layout.entries().min(most)
    }

    /// The bytes that a build needs besides the table.
    pub fn scratch(&self) -> usize {
        self.work()
            * if self.survival.is_some() { size_of::<f32>() } else { 2 * size_of::<usize>() }
    }

    pub fn entries(&self, control: &Control) -> Result<Table<u8>> {
        let Some(survival) = self.survival else { return self.distances(control) };
        let mut chances = Table::<f32>::zeroed(self.layout.entries())?;
        self.goal.iter().for_each(|&index| chances[index] = 1.0);
        let mut reached = 0;
        loop {
            self.sweep(&mut chances, survival / self.moves as f32, control)?;
            let now = chances.iter().filter(|&&chance| chance > 0.0).count();
            if std::mem::replace(&mut reached, now) == now {
                break;
            }
        }
        let mut entries = Table::zeroed(chances.len())?;
        entries.iter_mut().zip(chances.iter()).for_each(|(own, &chance)| *own = entry(chance));
        Ok(entries)
    }

    fn distances(&self, control: &Control) -> Result<Table<u8>> {
        let sizes = (self.layout.entries(), &self.goal[..], self.moves);
        match (&*self.values[0], &self.layout) {
            (Values::Matchings(matchings), _) => {
                let matching = matchings.unnumbering();
                distances(sizes, |index, row| self.values[0].row(matching(index), row), control)
            }
            (_, Layout::Product { columns, .. }) => {
                let mut keys = [vec![0; self.moves], vec![0; self.moves]];
                let neighbours = |index: usize, row: &mut [u32]| {
                    self.values[0].row((index / columns) as u64, &mut keys[0]);
                    self.values[1].row((index % columns) as u64, &mut keys[1]);
                    self.layout.indices(&keys[0], &keys[1], row);
                };
                distances(sizes, neighbours, control)
            }
            (_, &Layout::Sets { ref ranks, points, size }) => {
                let (sets, mut keys) = (sets(points, size).collect_vec(), vec![0; self.moves]);
                let neighbours = |index: usize, row: &mut [u32]| {
                    self.values[0].row(sets[index].into(), &mut keys);
                    row.iter_mut().zip(&keys).for_each(|(next, &set)| *next = ranks.of(set) as u32);
                };
                distances(sizes, neighbours, control)
            }
            _ => Err(Error::internal("these coordinates have no table of distances")),
        }
    }

    /// Renews each chance from its neighbours'.
    fn sweep(&self, chances: &mut [f32], share: f32, control: &Control) -> Result<()> {
        let mut firsts = vec![0; self.moves];
        match self.layout {
            Layout::Product { columns, .. } => self.sweep_rows(chances, columns, share, control)?,
            Layout::Renamed(ref renaming) => {
                self.sweep_rows(chances, renaming.columns, share, control)?
            }
            Layout::Sets { ref ranks, points, size } => {
                for (index, set) in sets(points, size).enumerate() {
                    if index % (1 << 16) == 0 {
                        control.check()?;
                    }
                    self.values[0].row(set.into(), &mut firsts);
                    let sum: f32 = firsts.iter().map(|&next| chances[ranks.of(next)]).sum();
                    chances[index] = chances[index].max(sum * share);
                }
            }
            Layout::Matchings { .. } => return Err(Error::internal("a matching has no chances")),
            Layout::Differences { points, size } => {
                for lacking in 1..=size {
                    let ways = (size + 1 - lacking) * (points - size + 1).saturating_sub(lacking);
                    let growth = ways as f32 / (lacking * lacking) as f32;
                    chances[lacking] = chances[lacking - 1] / growth.max(LEAST_GROWTH);
                }
            }
        }
        Ok(())
    }

    fn sweep_rows(
        &self,
        chances: &mut [f32],
        columns: usize,
        share: f32,
        control: &Control,
    ) -> Result<()> {
        let renaming =
            if let Layout::Renamed(renaming) = &self.layout { Some(renaming) } else { None };
        let column = |one| (0..columns as u64).map(move |b| self.values[1].after(b, one) as u16);
        let seconds = (0..self.moves).map(|one| column(one).collect_vec()).collect_vec();
        let (mut firsts, mut sums) = (vec![0; self.moves], vec![0.0; columns]);
        for row in 0..chances.len() / columns {
            if row % 64 == 0 {
                control.check()?;
            }
            self.values[0].row(renaming.map_or(row as u32, |r| r.firsts[row]).into(), &mut firsts);
            for (&first, seconds) in firsts.iter().zip(&seconds) {
                let pairs = sums.iter_mut().zip(seconds);
                if let Some(renaming) = renaming {
                    let [row, start] = renaming.classes[first as usize].map(|n| n as usize);
                    let (from, names) = (&chances[row * columns..], &renaming.seconds[start..]);
                    pairs.for_each(|(sum, &b)| *sum += from[usize::from(names[usize::from(b)])]);
                } else {
                    let from = &chances[first as usize * columns..];
                    pairs.for_each(|(sum, &b)| *sum += from[usize::from(b)]);
                }
            }
            for (chance, sum) in chances[row * columns..].iter_mut().zip(&mut sums) {
                *chance = chance.max(std::mem::take(sum) * share);
            }
        }
        Ok(())
    }
}

/// A float's bits are nearly its logarithm, and the same on every machine.
fn entry(chance: f32) -> u8 {
    let bits = 1f32.to_bits().saturating_sub(chance.to_bits()) as f32 / (1 << 23) as f32;
    match chance {
        0.0 => UNREACHABLE,
        1.0 => 0,
        _ => ((bits * PER_BIT + 0.5) as u8).clamp(1, UNREACHABLE - 1),
    }
}
