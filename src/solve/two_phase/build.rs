//! Builds, for each distance up to a radius, the filter of the turns that start a path of at most
//! that length to the goal.

use std::array::from_fn;

use ahash::AHashSet;

use super::filter::BloomFilter;
use super::phase::SearchPhase;
use crate::bits::bits;
use crate::cube::axial::AxialMove;
use crate::cube::symmetry::AXIAL;
use crate::cube::{Metric, Turn};
use crate::tables::{ensure_available, prefetch};
use crate::{Control, Progress, Result};

/// States expanded between two looks at the `Control`.
const CHUNK: usize = 4096;

/// Counts the steps taken, for the progress bar.
pub struct ProgressMeter<'a> {
    pub control: &'a Control,
    pub done: u64,
    /// 0 while it is unknown.
    pub total: u64,
}

impl ProgressMeter<'_> {
    fn advance(&mut self, steps: usize) -> Result<()> {
        self.done += steps as u64;
        let (done, total) = (self.done, self.total);
        self.control.report(Progress::Step { task: "building the two-phase tables", done, total });
        self.control.check()
    }
}

/// The states at each distance short of the radius, one key for each class of symmetric ones.
/// Those at the radius itself are by far the most, and go straight into its filter.
pub struct Layers<'a, S> {
    phase: &'a S,
    metric: Metric,
    layers: Vec<Vec<u64>>,
}

impl<'a, S: SearchPhase> Layers<'a, S> {
    /// Breadth-first search from the goal.
    pub fn explore(
        phase: &'a S,
        metric: Metric,
        radius: usize,
        meter: &mut ProgressMeter,
    ) -> Result<Self> {
        let goal = phase.key(phase.goal());
        let mut found = Self { phase, metric, layers: vec![vec![goal]] };
        let mut seen = AHashSet::from([goal]);
        for distance in 1..radius {
            let expected = found.steps(distance, true) * 2 / 3;
            ensure_available(48 * expected as u64)?;
            seen.reserve(expected);
            let mut layer = Vec::new();
            for (chunk, moves) in found.chunks(distance, true) {
                meter.advance(chunk.len() * moves.count_ones() as usize)?;
                for &key in chunk {
                    for one in bits(moves).map(AxialMove::from_index) {
                        let forms = phase.forms(found.after(phase.state(key), one));
                        let least = forms.map(|form| phase.key(form)).fold(u64::MAX, u64::min);
                        if seen.insert(least) {
                            layer.push(least);
                        }
                    }
                }
            }
            found.layers.push(layer);
        }
        Ok(found)
    }

    #[inline(always)]
    fn after(&self, state: S::State, one: AxialMove) -> S::State {
        one.turns().fold(state, |state, turn| self.phase.turn(state, turn.index()))
    }

    /// The known states in chunks, each with the mask of the moves whose cost takes it to
    /// `distance`: `exactly`, or at most.
    fn chunks(&self, distance: usize, exactly: bool) -> impl Iterator<Item = (&[u64], u64)> {
        let moves = move |from: usize| {
            let costs = if exactly { distance - from } else { 0 }..=distance - from;
            let fits = |one: &AxialMove| {
                one.mask() & !S::TURNS == 0 && costs.contains(&one.cost(self.metric))
            };
            AxialMove::of_metric(self.metric).filter(fits).map(|one| 1 << one.index()).sum()
        };
        let layers =
            self.layers.iter().zip((0..distance).map(moves)).filter(|&(_, moves)| moves != 0);
        layers.flat_map(|(layer, moves)| layer.chunks(CHUNK).map(move |chunk| (chunk, moves)))
    }

    fn steps(&self, distance: usize, exactly: bool) -> usize {
        self.chunks(distance, exactly)
            .map(|(chunk, moves)| chunk.len() * moves.count_ones() as usize)
            .sum()
    }

    /// For each distance up to the radius, about as many pairs as its filter will hold.
    pub fn pairs(&self) -> impl Iterator<Item = usize> + '_ {
        (0..=self.layers.len()).map(|distance| self.steps(distance, false))
    }

    /// Sets the bits of the filters, one for each distance up to the radius.
    pub fn fill(
        &self,
        filters: &[BloomFilter],
        words: &mut [u64],
        meter: &mut ProgressMeter,
    ) -> Result<()> {
        // For each symmetry, the turns of each move's image, undone.
        let undone = |one: AxialMove| one.turns().map(|turn| 1 << turn.inverse().index()).sum();
        let back: [[u32; AxialMove::COUNT]; AXIAL] =
            from_fn(|symmetry| from_fn(|one| undone(AxialMove::from_index(one).image(symmetry))));
        let mut waiting = Vec::new();
        for (distance, &filter) in filters.iter().enumerate() {
            filter.probe(self.layers[0][0]).insert(Turn::EVERY, words);
            for (chunk, moves) in self.chunks(distance, false) {
                meter.advance(chunk.len() * moves.count_ones() as usize)?;
                // The words of a few states' neighbours are all requested before any is changed.
                for keys in chunk.chunks(8) {
                    for &key in keys {
                        let state = self.phase.state(key);
                        for one in bits(moves).map(AxialMove::from_index) {
                            for form in self.phase.forms(self.after(state, one)) {
                                let probe = filter.probe(self.phase.key(form));
                                prefetch(words, probe.word as usize);
                                waiting.push((probe, back[S::symmetry(form)][one.index()]));
                            }
                        }
                    }
                    waiting.drain(..).for_each(|(probe, turns)| probe.insert(turns, words));
                }
            }
        }
        Ok(())
    }

    /// The number of classes at each distance.
    #[cfg(test)]
    pub fn sizes(&self) -> Vec<usize> {
        self.layers.iter().map(Vec::len).collect()
    }
}
