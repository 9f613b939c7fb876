//! Builds, for each distance up to a radius, the filter of the turns that start a path of at most
//! that length to the goal.

use ahash::AHashSet;

use super::filter::BloomFilter;
use super::phase::SearchPhase;
use crate::cube::symmetry::{Symmetry, bits};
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
            for (chunk, turns) in found.chunks(distance, true) {
                meter.advance(chunk.len() * turns.count_ones() as usize)?;
                for &key in chunk {
                    for turn in bits(turns.into()) {
                        let forms = phase.forms(phase.turn(phase.state(key), turn));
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

    /// The known states in chunks, each with the turns whose cost takes it to `distance`:
    /// `exactly`, or at most.
    fn chunks(&self, distance: usize, exactly: bool) -> impl Iterator<Item = (&[u64], u32)> {
        let turns = move |from: usize| {
            let within = |to: usize| self.metric.turns_within(to - from);
            S::TURNS & within(distance) & if exactly { !within(distance - 1) } else { u32::MAX }
        };
        let layers =
            self.layers.iter().zip((0..distance).map(turns)).filter(|&(_, turns)| turns != 0);
        layers.flat_map(|(layer, turns)| layer.chunks(CHUNK).map(move |chunk| (chunk, turns)))
    }

    fn steps(&self, distance: usize, exactly: bool) -> usize {
        self.chunks(distance, exactly)
            .map(|(chunk, turns)| chunk.len() * turns.count_ones() as usize)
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
        let back = Symmetry::turn_images()
            .map(|row| row.map(|t| 1 << Turn::from_index(t.into()).inverse().index()));
        let mut waiting = Vec::new();
        for (distance, &filter) in filters.iter().enumerate() {
            filter.probe(self.layers[0][0]).insert(Turn::EVERY, words);
            for (chunk, turns) in self.chunks(distance, false) {
                meter.advance(chunk.len() * turns.count_ones() as usize)?;
                // The words of a few states' neighbours are all requested before any is changed.
                for keys in chunk.chunks(8) {
                    for &key in keys {
                        let state = self.phase.state(key);
                        for turn in bits(turns.into()) {
                            for form in self.phase.forms(self.phase.turn(state, turn)) {
                                let probe = filter.probe(self.phase.key(form));
                                prefetch(words, probe.word as usize);
                                waiting.push((probe, back[S::symmetry(form)][turn]));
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
