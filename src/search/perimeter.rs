//! The perimeter: every state within some distance of the ends, kept whole and once each
//! (Dillenburg and Nelson, 1994). It is a breadth-first search that can be taken further.

use std::ops::Range;

use super::canonical::Edge;
use super::hashed::Lanes;
use super::space::{Cells, Space};
use crate::tables::{Table, ensure_available, prefetch};
use crate::{Control, Pattern, Result};

/// The states whose children are requested from memory together.
const BATCH: usize = 32;
/// The part of an entry of the index that holds the top of a hash.
const TAG: u64 = !0 << 32;

pub struct Perimeter {
    /// The states, the nearest first.
    pub rows: Vec<Cells>,
    pub hashes: Vec<u64>,
    /// For each state, that of the automaton in which paths through it go on.
    pub onward: Vec<u16>,
    /// For each distance, the number of states within it.
    ends: Vec<usize>,
    /// Open addressing: a tag and the number of a state plus 1, or else 0.
    index: Table<u64>,
    /// The greatest cost of a step.
    pub stride: usize,
}

impl Perimeter {
    pub fn new(space: &Space, ends: &[Pattern]) -> Result<Self> {
        let stride = space.automaton.edges[0]
            .iter()
            .map(|edge| space.automaton.bundles[usize::from(edge.bundle)].cost)
            .max()
            .unwrap_or(1);
        let (rows, hashes, onward) = Default::default();
        let mut perimeter =
            Self { rows, hashes, onward, ends: Vec::new(), index: Table::zeroed(2)?, stride };
        perimeter.make_room(ends.len())?;
        for (row, hash) in ends.iter().filter_map(|pattern| space.row(pattern)) {
            perimeter.insert(space, &row, hash, 0);
        }
        perimeter.ends.push(perimeter.hashes.len());
        Ok(perimeter)
    }

    pub fn radius(&self) -> usize {
        self.ends.len() - 1
    }

    /// The number of states within `distance`, as far as they are known.
    pub fn within(&self, distance: usize) -> usize {
        self.ends[distance.min(self.radius())]
    }

    /// The numbers of the states at `distance`.
    pub fn sphere(&self, distance: usize) -> Range<usize> {
        distance.checked_sub(1).map_or(0, |nearer| self.ends[nearer])..self.ends[distance]
    }

    /// The distances from which one step can leave the perimeter.
    pub fn rim(&self) -> Range<usize> {
        self.ends.len().saturating_sub(self.stride)..self.ends.len()
    }

    /// Whether it has all states from which an end can be reached.
    pub fn is_whole(&self) -> bool {
        self.rim().all(|distance| self.sphere(distance).is_empty())
    }

    /// The most memory that so many states take.
    pub fn bytes(space: &Space, states: f64) -> f64 {
        states * (space.width * size_of::<Cells>() + 10 + 32) as f64
    }

    /// The distance of a state, if it is within the radius.
    pub fn distance(&self, space: &Space, row: &[Cells], hash: u64) -> Option<usize> {
        let number = self.find(space, row, hash).ok()?;
        Some(self.ends.partition_point(|&end| end <= number))
    }

    fn home(&self, hash: u64) -> usize {
        hash as usize & (self.index.len() - 1)
    }

    /// The number of a state, or else the entry of the index that is free for it.
    #[inline]
    fn find(&self, space: &Space, row: &[Cells], hash: u64) -> Result<usize, usize> {
        let (index, mut place) = (&*self.index, self.home(hash));
        while index[place] != 0 {
            let number = (index[place] & !TAG) as usize - 1;
            if (index[place] ^ hash) & TAG == 0
                && space.are_same(&self.rows[number * row.len()..][..row.len()], row)
            {
                return Ok(number);
            }
            place = (place + 1) & (index.len() - 1);
        }
        Err(place)
    }

    /// There must be room.
    #[inline]
    fn insert(&mut self, space: &Space, row: &[Cells], hash: u64, onward: u16) {
        if let Err(place) = self.find(space, row, hash) {
            self.rows.extend_from_slice(row);
            self.hashes.push(hash);
            self.onward.push(onward);
            self.index[place] = hash & TAG | self.hashes.len() as u64;
        }
    }

    /// Makes the index large enough for so many `more` states.
    fn make_room(&mut self, more: usize) -> Result<()> {
        let wanted = (2 * (self.hashes.len() + more)).next_power_of_two();
        if wanted > self.index.len() {
            ensure_available(2 * size_of_val(&self.rows[..]) as u64)?;
            self.reindex(Table::zeroed(wanted)?);
        }
        Ok(())
    }

    /// Lists the states in an empty `index`.
    fn reindex(&mut self, mut index: Table<u64>) {
        let (mask, entries) = (index.len() - 1, &mut *index);
        for (number, &hash) in self.hashes.iter().enumerate() {
            if let Some(&later) = self.hashes.get(number + BATCH) {
                prefetch(entries, later as usize & mask);
            }
            let mut place = hash as usize & mask;
            while entries[place] != 0 {
                place = (place + 1) & mask;
            }
            entries[place] = hash & TAG | (number as u64 + 1);
        }
        self.index = index;
    }

    /// Adds the states at the next distance, of which there are at most `bound`. If that fails,
    /// the states found so far stay beyond the radius, where they do no harm.
    pub fn grow(&mut self, space: &Space, bound: usize, control: &Control) -> Result<()> {
        self.make_room(bound)?;
        let (automaton, width, distance) = (&space.automaton, space.width, self.ends.len());
        let (mut child, mut waiting) = (vec![Cells::default(); width], Vec::new());
        for from in self.rim() {
            let sphere = self.sphere(from);
            for first in sphere.clone().step_by(BATCH) {
                control.check()?;
                for number in first..sphere.end.min(first + BATCH) {
                    let parent =
                        space.parent(&self.rows[number * width..][..width], self.hashes[number]);
                    for &edge in &automaton.edges[usize::from(self.onward[number])] {
                        let bundle = &automaton.bundles[usize::from(edge.bundle)];
                        if from + bundle.cost == distance {
                            let hashes = space.hashes(&parent, edge.bundle.into());
                            let used = &hashes.0[..bundle.steps.len()];
                            used.iter().for_each(|&hash| prefetch(&self.index, self.home(hash)));
                            waiting.push((number, edge, hashes));
                        }
                    }
                }
                for (number, Edge { bundle, next }, Lanes(hashes)) in waiting.drain(..) {
                    // A state is first reached by its least path only if all steps cost the same,
                    // and only that path's state of the automaton loses nothing.
                    let onward =
                        if self.stride == 1 { next } else { automaton.after[usize::from(bundle)] };
                    for (step, hash) in
                        automaton.bundles[usize::from(bundle)].steps.clone().zip(hashes)
                    {
                        if space.apply(&self.rows[number * width..][..width], step, &mut child) {
                            self.insert(space, &child, hash, onward);
                        }
                    }
                }
            }
        }
        self.ends.push(self.hashes.len());
        Ok(())
    }
}
