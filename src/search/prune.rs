//! The pruning tables of a search, which grow as the search shows that they would pay.
//!
//! They are the perimeter, and Bloom filters of all states within larger and larger radii. A filter
//! is filled by walking out from the perimeter, and takes a byte or two for each state, where the
//! perimeter takes a hundred. The next one is built as soon as it saves more nodes than it costs,
//! so that the walks from both ends meet in the middle for as long as the memory lasts.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use super::canonical::SequenceCounts;
use super::fill::{HASH_BITS, fill};
use super::perimeter::Perimeter;
use super::space::{Ends, Space};
use super::steps::Steps;
use crate::tables::{Cache, Filter, Key, Size, Table};
use crate::{Control, ErrorKind, Progress, Result};

/// The bits of a filter for each state: what is best, and the fewest that are of use.
const BITS: [f64; 2] = [12.0, 4.0];
/// A filter has at least this many times the states of the one before.
const GROWTH: f64 = 3.0;
/// The perimeter may have a state for so many nodes that have been spent: if few paths meet, and if
/// many do. A state takes about as long as ten nodes.
const KEEPING: [f64; 2] = [100.0, 20.0];
/// A perimeter of so many states takes no time worth weighing.
const SMALL: f64 = 500.0;
/// With so many states, a filter takes over a second, and is worth its room on the disk.
const CACHED: f64 = 3e8;
/// The cache keeps so many filters.
const KEPT: usize = 4;
/// A cached filter is read this many times faster than it is built.
const READING: f64 = 6.0;
/// After so many nodes, it is worth the time to look for symmetries and to make leaps.
const TUNED: f64 = 3e5;
/// The start of the names of cached filters.
const PREFIX: &str = "search-";

/// What a search may use.
#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// For its tables.
    pub memory: Size,
    pub cache: Option<Cache>,
}

/// A filter of all states within some distance of the ends.
struct BallFilter {
    radius: usize,
    /// At least as many as it has.
    states: f64,
    words: Table<u64>,
}

pub struct PruneTables {
    pub space: Space,
    /// Whether the space is tuned.
    is_tuned: bool,
    pub perimeter: Perimeter,
    /// Whether many of the paths to its last sphere met.
    is_redundant: bool,
    /// By rising radius.
    balls: Vec<BallFilter>,
    /// What the next filter would take.
    next_work: f64,
    census: SequenceCounts,
    /// For each distance of the perimeter's rim, how many states there go on in each way.
    rim: Vec<(usize, Vec<(u16, usize)>)>,
    /// A hash of all that the filters depend on.
    digest: u128,
    /// The nodes so far, and those of the searches since the last filter was built.
    pub spent: [AtomicU64; 2],
}

impl PruneTables {
    pub fn new(steps: &Steps, ends: &Ends, space: Space) -> Result<Self> {
        let mut digest = Xxh3::new();
        let renaming = ends.renaming.iter().flat_map(|group| group.generators());
        for (perm, cost) in
            steps.all.iter().map(|s| (&s.perm, s.cost)).chain(renaming.map(|g| (g, 0)))
        {
            let images =
                (0..steps.degree).map(|point| perm.image(point)).chain([cost]).collect_vec();
            digest.update(bytemuck::cast_slice(&images));
        }
        ends.patterns.iter().for_each(|end| digest.update(bytemuck::cast_slice(end.colours())));
        digest.update(
            format!("{} {} {:?}", steps.degree, steps.all.len(), ends.forbidden).as_bytes(),
        );
        space.symmetries.iter().for_each(|one| digest.update(bytemuck::cast_slice(&one.steps)));
        let (perimeter, digest) = (Perimeter::new(&space, &ends.patterns)?, digest.digest128());
        let (balls, census, rim, spent) = Default::default();
        let mut tables = Self {
            space,
            is_tuned: false,
            is_redundant: false,
            next_work: 0.0,
            perimeter,
            balls,
            census,
            rim,
            digest,
            spent,
        };
        tables.count_rim();
        Ok(tables)
    }

    /// Tunes the space, if a search of this `length` makes that worth while. If it is reduced, all
    /// hashes change, so the tables start afresh.
    pub fn tune(
        &mut self,
        steps: &Steps,
        ends: &Ends,
        length: usize,
        control: &Control,
    ) -> Result<()> {
        let nodes = self.spent[0].load(Relaxed) as f64 + self.nodes(length, 1.0);
        if self.is_tuned || self.perimeter.is_whole() || nodes < TUNED {
            return Ok(());
        }
        match Space::new(steps, ends, true, control) {
            Ok(space) if !space.is_reduced() => {
                (self.space, self.census) = (space, SequenceCounts::default())
            }
            Ok(space) => {
                *self = Self {
                    spent: [nodes as u64 / 2, 0].map(AtomicU64::new),
                    ..Self::new(steps, ends, space)?
                }
            }
            Err(_) => control.check()?,
        }
        self.is_tuned = true;
        Ok(())
    }

    /// For each cost up to `length`, the best filter that passes all states within it.
    pub fn filters(&self, length: usize) -> Vec<Filter<'_>> {
        let best = |left: usize| {
            let ball = self.balls.iter().find(|ball| ball.radius >= left);
            ball.map_or(Filter::open(), |ball| Filter::new(ball.words.finished(), HASH_BITS))
        };
        (0..=length).map(best).collect()
    }

    /// The distance within which the tables know the states.
    pub fn reach(&self) -> usize {
        match self.perimeter.is_whole() {
            true => usize::MAX,
            false => self.perimeter.radius().max(self.balls.last().map_or(0, |ball| ball.radius)),
        }
    }

    /// About the nodes of a search of this `length` from so many `roots`.
    pub fn nodes(&mut self, length: usize, roots: f64) -> f64 {
        roots * self.census.within(&self.space.automaton, length.saturating_sub(self.reach()))[0]
    }

    /// As [`nodes`](Self::nodes), if they are known and too few for the next filter to pay.
    pub fn nodes_if_settled(&self, length: usize, roots: f64) -> Option<f64> {
        let nodes = roots * self.census.known(length.saturating_sub(self.reach()))?[0];
        (nodes + (self.spent[1].load(Relaxed) as f64) < self.next_work).then_some(nodes)
    }

    fn count_rim(&mut self) {
        let count = |distance| {
            let onward = &self.perimeter.onward[self.perimeter.sphere(distance)];
            let mut counts = vec![0; onward.iter().max().map_or(0, |&most| usize::from(most) + 1)];
            onward.iter().for_each(|&state| counts[usize::from(state)] += 1);
            (distance, (0..).zip(counts).filter(|&(_, count)| count > 0).collect())
        };
        self.rim = self.perimeter.rim().map(count).collect();
    }

    /// The states of the perimeter and the paths out of it, as far as `radius`.
    fn states(&mut self, radius: usize) -> f64 {
        let (automaton, mut total) = (&self.space.automaton, self.perimeter.within(radius) as f64);
        for (distance, counts) in &self.rim {
            for &(state, count) in counts {
                for edge in &automaton.edges[usize::from(state)] {
                    let bundle = &automaton.bundles[usize::from(edge.bundle)];
                    let reached = distance + bundle.cost;
                    if reached > self.perimeter.radius() && reached <= radius {
                        let paths = self.census.within(automaton, radius - reached);
                        total +=
                            (count * bundle.steps.len()) as f64 * paths[usize::from(edge.next)];
                    }
                }
            }
        }
        total
    }

    /// Builds what pays before a search of this `length` from so many `roots`, for at most
    /// `allowance` nodes. Gives the nodes that it took.
    pub fn prepare(
        &mut self,
        (length, roots): (usize, f64),
        allowance: f64,
        resources: &Resources,
        control: &Control,
    ) -> Result<f64> {
        let mut work = 0.0;
        loop {
            let built = match self.extend_perimeter(length, resources, control) {
                Ok(None) => self.add_filter((length, roots), allowance - work, resources, control),
                built => built,
            };
            match built {
                Ok(Some(states)) => work += states,
                // Without the memory, the search is only slower.
                Err(error) if error.kind() == ErrorKind::Limit => {
                    return control.check().map(|()| work);
                }
                other => return other.map(|_| work),
            }
        }
    }

    pub fn bytes(&self) -> f64 {
        Perimeter::bytes(&self.space, self.perimeter.hashes.len() as f64) + self.filter_bytes()
    }

    fn filter_bytes(&self) -> f64 {
        self.balls.iter().map(|ball| size_of_val(&ball.words[..]) as f64).sum()
    }

    fn extend_perimeter(
        &mut self,
        length: usize,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<f64>> {
        let radius = self.perimeter.radius();
        let states = self.states(radius + 1);
        // Where states are slow anyway, keeping them costs little more.
        let slowness =
            Some(self.space.slowness()).filter(|&slowness| slowness > 8.0).unwrap_or(1.0);
        let keeping = KEEPING[usize::from(self.is_redundant)] / slowness;
        let pays = states < SMALL || states * keeping.max(2.0) < self.spent[0].load(Relaxed) as f64;
        let (bytes, memory) = (Perimeter::bytes(&self.space, states), resources.memory.0 as f64);
        let fits = bytes < memory / 4.0 && bytes + self.filter_bytes() < memory && states < 4e9;
        if radius >= length || self.perimeter.is_whole() || !pays || !fits {
            return Ok(None);
        }
        let new = states - self.perimeter.within(radius) as f64;
        self.perimeter.grow(&self.space, new as usize, control)?;
        self.is_redundant = (self.perimeter.sphere(radius + 1).len() as f64) < 0.85 * new;
        self.count_rim();
        Ok(Some(new))
    }

    fn add_filter(
        &mut self,
        (length, roots): (usize, f64),
        allowance: f64,
        resources: &Resources,
        control: &Control,
    ) -> Result<Option<f64>> {
        let last = self.balls.last().map(|ball| (ball.radius + 1, GROWTH * ball.states));
        let (first, least) = last.unwrap_or_default();
        self.next_work = least;
        let is_whole = self.perimeter.is_whole();
        let last = if is_whole { self.perimeter.radius().min(length) } else { length };
        // Where the spheres grow slowly, a filter far beyond the search's other half cannot pay.
        let last =
            last.min(self.reach().saturating_add(length.saturating_sub(self.reach()) / 2 + 1));
        let Some(radius) = (first..=last).find(|&radius| self.states(radius) >= least) else {
            return Ok(None);
        };
        let states = self.states(radius);
        let bits = (8.0 * (resources.memory.0 as f64 - self.bytes()) / states).min(BITS[0]).floor();
        let key = Key {
            name: format!("{PREFIX}{:016x}-{radius}-{bits}", self.digest as u64),
            parameters: format!("layout 1, ends {:032x}, radius {radius}", self.digest),
        };
        let cache = resources.cache.as_ref().filter(|_| states * self.space.slowness() > CACHED);
        let work =
            if cache.is_some_and(|cache| cache.has(&key.name)) { states / READING } else { states };
        let then = roots * self.census.within(&self.space.automaton, length - radius)[0];
        let saved = self.nodes(length, roots) - then + self.spent[1].load(Relaxed) as f64;
        self.next_work = if bits < BITS[1] { f64::INFINITY } else { work };
        let is_cheap = radius <= self.perimeter.radius();
        if bits < BITS[1] || !is_cheap && (work > saved || work + then > allowance) {
            return Ok(None);
        }
        let build =
            || fill(&self.perimeter, &self.space, radius, states, bits, resources.threads, control);
        let words = match cache {
            Some(cache) => cached(cache, &key, control, build)?,
            None => build()?,
        };
        self.balls.push(BallFilter { radius, states, words });
        if !is_cheap {
            self.spent[0].fetch_add(work as u64, Relaxed);
            self.spent[1].store(0, Relaxed);
        }
        Ok(Some(work))
    }
}

/// The filter from the cache, or else the one that is built, which takes the oldest one's room.
pub fn cached(
    cache: &Cache,
    key: &Key,
    control: &Control,
    build: impl FnOnce() -> Result<Table<u64>>,
) -> Result<Table<u64>> {
    cache.load_or_build(key, control, || {
        let table = build()?;
        cache.keep_newest(PREFIX, KEPT - 1);
        let size = Size(size_of_val(&table[..]) as u64);
        control.report(Progress::Note(&format!(
            "a table of {size} goes into the cache; `cubesift tables clear search` deletes it"
        )));
        Ok(table)
    })
}
