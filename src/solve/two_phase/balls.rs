//! Builds, for each distance up to a radius, the filter of the states that near to the goal.

use ahash::AHashSet;

use super::filter::{Filter, Probe};
use super::space::Space;
use crate::cube::symmetry::bits;
use crate::cube::{Metric, Turn};
use crate::tables::{ensure_available, prefetch};
use crate::{Control, Progress, Result};

/// States expanded between two looks at the `Control`.
const CHUNK: usize = 4096;

/// Counts the states expanded, for the progress bar.
pub struct Meter<'a> {
    pub control: &'a Control,
    pub done: u64,
    /// 0 while it is unknown.
    pub total: u64,
}

impl Meter<'_> {
    fn advance(&mut self, states: usize) -> Result<()> {
        self.done += states as u64;
        let (done, total) = (self.done, self.total);
        self.control.report(Progress::Step { task: "building the two-phase tables", done, total });
        self.control.check()
    }
}

/// The states at each distance short of the radius, one key for each class of symmetric ones.
/// Those at the radius itself are most of the ball, and go straight into its filter.
pub struct Layers<'a, S> {
    space: &'a S,
    metric: Metric,
    layers: Vec<Vec<u64>>,
    /// For each distance, the keys that its filter will hold.
    keys_within: Vec<usize>,
}

impl<'a, S: Space> Layers<'a, S> {
    /// Breadth-first search from the goal.
    pub fn explore(space: &'a S, metric: Metric, radius: usize, meter: &mut Meter) -> Result<Self> {
        let goal = space.key(space.goal());
        let mut found = Self { space, metric, layers: vec![vec![goal]], keys_within: vec![1] };
        let mut seen = AHashSet::from([goal]);
        while found.layers.len() < radius {
            let expected = found.expected_keys();
            ensure_available(32 * expected as u64)?;
            let more = expected.saturating_sub(seen.len());
            seen.reserve(more);
            let (mut layer, mut keys) = (Vec::new(), found.keys_within[found.layers.len() - 1]);
            found.each_neighbour(meter, |state| {
                let (mut least, mut count) = (u64::MAX, 0);
                space.keys(state, |key| (least, count) = (least.min(key), count + 1));
                if seen.insert(least) {
                    layer.push(least);
                    keys += count;
                }
            })?;
            found.layers.push(layer);
            found.keys_within.push(keys);
        }
        found.keys_within.push(found.expected_keys());
        Ok(found)
    }

    /// The keys within the next distance, if the ball grows as it did last.
    fn expected_keys(&self) -> usize {
        match self.keys_within[..] {
            [.., before, last] => last * last / before,
            _ => 0,
        }
    }

    /// Calls `each` with the states one turn from the known ones, at the next distance or less.
    fn each_neighbour(&self, meter: &mut Meter, mut each: impl FnMut(S::State)) -> Result<()> {
        for (layer, turns) in self.frontier() {
            for chunk in layer.chunks(CHUNK) {
                meter.advance(chunk.len())?;
                for &key in chunk {
                    let state = self.space.state(key);
                    bits(turns.into()).for_each(|turn| each(self.space.turn(state, turn)));
                }
            }
        }
        Ok(())
    }

    /// The last layers, each with the turns whose cost takes it to the next distance.
    fn frontier(&self) -> impl Iterator<Item = (&Vec<u64>, u32)> {
        let costing = move |cost| Turn::all().filter(move |&turn| self.metric.cost(turn) == cost);
        let turns = (1..=2).map(move |cost| costing(cost).fold(0, |mask, t| mask | 1 << t.index()));
        self.layers
            .iter()
            .rev()
            .zip(turns.map(|mask| mask & S::TURNS))
            .filter(|(_, turns)| *turns != 0)
    }

    /// The states that [`fill`](Self::fill) will expand.
    pub fn work(&self) -> u64 {
        self.frontier().map(|(layer, _)| layer.len() as u64).sum()
    }

    /// The size of each distance's filter.
    pub fn filter_words(&self) -> impl Iterator<Item = usize> + '_ {
        self.keys_within.iter().map(|&keys| Filter::words_for(keys))
    }

    /// Sets the bits of the filters, one for each distance up to the radius.
    pub fn fill(&self, filters: &[Filter], words: &mut [u64], meter: &mut Meter) -> Result<()> {
        for (distance, &filter) in filters.iter().enumerate() {
            // Each insertion waits in a ring while its word is fetched.
            let mut ring = [filter.probe(self.layers[0][0]); 32];
            let mut next = 0;
            let mut insert = |state| {
                self.space.keys(state, |key| {
                    let probe = filter.probe(key);
                    prefetch(words, probe.word as usize);
                    Probe::insert(std::mem::replace(&mut ring[next], probe), words);
                    next = (next + 1) % 32;
                });
            };
            for chunk in self.layers.iter().take(distance + 1).flat_map(|layer| layer.chunks(CHUNK))
            {
                meter.advance(0)?;
                chunk.iter().for_each(|&key| insert(self.space.state(key)));
            }
            if distance == self.layers.len() {
                self.each_neighbour(meter, insert)?;
            }
            ring.into_iter().for_each(|probe| probe.insert(words));
        }
        Ok(())
    }

    /// The number of classes at each distance.
    #[cfg(test)]
    pub fn sizes(&self) -> Vec<usize> {
        self.layers.iter().map(Vec::len).collect()
    }
}
