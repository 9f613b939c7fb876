//! The filters of both phases in one array: small ones made at start-up, large ones in the cache.

use std::sync::{LazyLock, OnceLock};

use super::balls::{Layers, Meter};
use super::filter::Filter;
use super::phase1::Phase1;
use super::phase2::Phase2;
use crate::cube::Metric;
use crate::tables::{Cache, Entry, Key, Mapped, Size, Table};
use crate::{Control, Progress, Result};

/// No path is longer than this, in either metric.
pub const DEEPEST: usize = 63;

/// The array starts with the size of each filter: phase 1's, and from the middle phase 2's.
const DIRECTORY: usize = 64;
/// Then comes a filter of one word that lets every state pass.
const OPEN: Filter = Filter { start: DIRECTORY as u32, words: 1 };

pub static PHASE1: LazyLock<Phase1> = LazyLock::new(Phase1::new);
pub static PHASE2: LazyLock<Phase2> = LazyLock::new(Phase2::new);

/// The distances up to which the two phases have filters.
pub type Radii = [usize; 2];

fn small_radii(metric: Metric) -> Radii {
    match metric {
        Metric::Half => [7, 8],
        Metric::Quarter => [8, 12],
    }
}

fn large_radii(metric: Metric) -> Radii {
    match metric {
        Metric::Half => [8, 11],
        Metric::Quarter => [9, 16],
    }
}

fn key(metric: Metric) -> Key {
    let (name, unit) = match metric {
        Metric::Half => ("two-phase", "half"),
        Metric::Quarter => ("two-phase-quarter", "quarter"),
    };
    let [first, second] = large_radii(metric);
    Key {
        name: name.to_owned(),
        parameters: format!("layout 1, radii {first} and {second} in {unit} turns"),
    }
}

enum Words {
    Loaded(Table<u64>),
    Mapped(Mapped),
}

/// One phase's filters.
pub struct Ball {
    pub radius: usize,
    /// By distance; beyond the radius nothing is ruled out.
    pub filters: [Filter; DEEPEST + 1],
}

/// All that the search looks up, for one metric.
pub struct Tables {
    pub metric: Metric,
    pub balls: [Ball; 2],
    words: Words,
}

impl Tables {
    /// The small tables, made on first use.
    pub fn small(metric: Metric, control: &Control) -> Result<&'static Self> {
        static SMALL: [OnceLock<Tables>; 2] = [const { OnceLock::new() }; 2];
        let slot = &SMALL[metric as usize];
        if let Some(tables) = slot.get() {
            return Ok(tables);
        }
        let tables = Self::with_radii(metric, small_radii(metric), control)?;
        Ok(slot.get_or_init(|| tables))
    }

    pub fn with_radii(metric: Metric, radii: Radii, control: &Control) -> Result<Self> {
        Ok(Self::new(metric, Words::Loaded(build(metric, radii, control)?)))
    }

    /// The large tables, if they are cached and take at most `memory`. Mapping them is quicker
    /// for one answer, loading them for many.
    pub fn cached(
        cache: &Cache,
        metric: Metric,
        memory: Option<Size>,
        load: bool,
        control: &Control,
    ) -> Result<Option<Self>> {
        let Some(mapped) = cache.map(&key(metric))? else { return Ok(None) };
        if memory.is_some_and(|memory| size_of_val(mapped.words()) as u64 > memory.0) {
            return Ok(None);
        }
        mapped.touch(0);
        mapped.intact()?;
        LazyLock::force(&PHASE1);
        LazyLock::force(&PHASE2);
        let words = match load {
            true => cache.load(&key(metric), control)?.map(Words::Loaded),
            false => Some(Words::Mapped(mapped)),
        };
        Ok(words.map(|words| Self::new(metric, words)))
    }

    /// Puts the large tables in the cache, unless they are there and intact.
    pub fn ensure_cached(cache: &Cache, metric: Metric, control: &Control) -> Result<Entry> {
        cache.ensure(&key(metric), control, || build(metric, large_radii(metric), control))
    }

    fn new(metric: Metric, words: Words) -> Self {
        Self { metric, balls: read_directory(words.all()), words }
    }

    pub fn words(&self) -> &[u64] {
        self.words.all()
    }

    /// The mapping, whose words must be touched before they are read.
    pub fn mapped(&self) -> Option<&Mapped> {
        match &self.words {
            Words::Loaded(_) => None,
            Words::Mapped(mapped) => Some(mapped),
        }
    }

    /// Fails if a word that has been read was damaged.
    pub fn intact(&self) -> Result<()> {
        self.mapped().map_or(Ok(()), Mapped::intact)
    }
}

impl Words {
    fn all(&self) -> &[u64] {
        match self {
            Self::Loaded(table) => table,
            Self::Mapped(mapped) => mapped.words(),
        }
    }
}

fn read_directory(words: &[u64]) -> [Ball; 2] {
    let mut start = OPEN.start + OPEN.words;
    [0, 1].map(|phase| {
        let mut ball = Ball { radius: 0, filters: [OPEN; DEEPEST + 1] };
        let sizes = words[phase * DIRECTORY / 2..].iter().take_while(|&&size| size > 0);
        for (distance, &size) in sizes.enumerate() {
            (ball.radius, ball.filters[distance]) =
                (distance, Filter { start, words: size as u32 });
            start += size as u32;
        }
        ball
    })
}

fn build(metric: Metric, radii: Radii, control: &Control) -> Result<Table<u64>> {
    let mut meter = Meter { control, done: 0, total: 0 };
    let first = Layers::explore(&*PHASE1, metric, radii[0], &mut meter)?;
    let second = Layers::explore(&*PHASE2, metric, radii[1], &mut meter)?;
    let filter_words: usize = first.filter_words().chain(second.filter_words()).sum();
    let mut words = Table::zeroed(DIRECTORY + 1 + filter_words)?;
    let sizes =
        first.filter_words().enumerate().chain((DIRECTORY / 2..).zip(second.filter_words()));
    sizes.for_each(|(place, size)| words[place] = size as u64);
    words[OPEN.start as usize] = u64::MAX;

    control.report(Progress::Finished);
    meter = Meter { control, done: 0, total: first.work() + second.work() };
    let balls = read_directory(&words);
    first.fill(&balls[0].filters[..=radii[0]], &mut words, &mut meter)?;
    second.fill(&balls[1].filters[..=radii[1]], &mut words, &mut meter)?;
    control.report(Progress::Finished);
    Ok(words)
}
