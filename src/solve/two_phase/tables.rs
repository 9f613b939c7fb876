//! The filters of both phases in one array: small ones made at start-up, large ones in the cache.

use std::sync::{LazyLock, OnceLock};

use super::build::{Layers, ProgressMeter};
use super::filter::BloomFilter;
use super::moves::MoveTables;
use super::phase1::Phase1;
use super::phase2::Phase2;
use super::tuning::{Radii, Tuning};
use crate::cube::Metric;
use crate::tables::{Cache, Entry, Key, Mapped, Size, Table};
use crate::{Control, Error, Progress, Result};

/// No path is longer than this, in any metric.
pub const MAX_DEPTH: usize = 63;

/// The array starts with the number of pairs in each filter: phase 1's, and from the middle phase
/// 2's. Then comes a filter of one word that lets every state pass, and then the others.
const DIRECTORY: usize = 64;
/// An outermost filter with fewer pairs than this would not gain from masks: so small a one is
/// asked almost only about strangers.
const WORTH_MASKS: usize = 1 << 23;

pub static PHASE1: LazyLock<Phase1> = LazyLock::new(Phase1::new);
pub static PHASE2: LazyLock<Phase2> = LazyLock::new(Phase2::new);

fn key(metric: Metric) -> Key {
    let Tuning { large: [first, second], names: [ending, unit], .. } = Tuning::of(metric);
    Key {
        name: format!("two-phase{ending}"),
        parameters: format!("layout 1, radii {first} and {second} in {unit} turns"),
    }
}

enum Words {
    Loaded(Table<u64>),
    Mapped(Mapped),
}

/// The pruning table of one phase.
pub struct PruneTable {
    pub radius: usize,
    /// By distance; beyond the radius nothing is ruled out.
    pub filters: [BloomFilter; MAX_DEPTH + 1],
}

/// All that the search looks up, for one metric.
pub struct Tables {
    pub metric: Metric,
    pub prune_tables: [PruneTable; 2],
    pub moves: Box<MoveTables>,
    words: Words,
}

impl Tables {
    /// The small tables, made on first use.
    pub fn small(metric: Metric, control: &Control) -> Result<&'static Self> {
        static SMALL: [OnceLock<Tables>; 5] = [const { OnceLock::new() }; _];
        let slot = &SMALL[metric as usize];
        if let Some(tables) = slot.get() {
            return Ok(tables);
        }
        let tables = Self::with_radii(metric, Tuning::of(metric).small, control)?;
        Ok(slot.get_or_init(|| tables))
    }

    pub fn with_radii(metric: Metric, radii: Radii, control: &Control) -> Result<Self> {
        Ok(Self::new(metric, Words::Loaded(build(metric, radii, None, control)?)))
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
    pub fn ensure_cached(
        cache: &Cache,
        metric: Metric,
        memory: Option<Size>,
        control: &Control,
    ) -> Result<Entry> {
        let radii = Tuning::of(metric).large;
        cache.ensure(&key(metric), control, || build(metric, radii, memory, control))
    }

    fn new(metric: Metric, words: Words) -> Self {
        Self {
            metric,
            prune_tables: read_directory(words.all()),
            moves: MoveTables::new(metric),
            words,
        }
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

fn read_directory(words: &[u64]) -> [PruneTable; 2] {
    let open = BloomFilter::new(DIRECTORY as u32, 0, false);
    let mut last = open;
    [0, 1].map(|phase| {
        let entries = words[phase * DIRECTORY / 2..].iter().take_while(|&&pairs| pairs > 0);
        let mut prune_table =
            PruneTable { radius: entries.clone().count() - 1, filters: [open; MAX_DEPTH + 1] };
        for (distance, &pairs) in entries.enumerate() {
            let masks = distance < prune_table.radius || pairs as usize >= WORTH_MASKS;
            last = BloomFilter::new(last.end(), pairs as usize, masks);
            prune_table.filters[distance] = last;
        }
        prune_table
    })
}

fn build(
    metric: Metric,
    radii: Radii,
    memory: Option<Size>,
    control: &Control,
) -> Result<Table<u64>> {
    let mut meter = ProgressMeter { control, done: 0, total: 0 };
    let first = Layers::explore(&*PHASE1, metric, radii[0], &mut meter)?;
    let second = Layers::explore(&*PHASE2, metric, radii[1], &mut meter)?;
    let mut directory = [0; DIRECTORY];
    let entries = first.pairs().enumerate().chain((DIRECTORY / 2..).zip(second.pairs()));
    entries.for_each(|(place, pairs)| directory[place] = pairs.max(1) as u64);
    let prune_tables = read_directory(&directory);
    let length = prune_tables[1].filters[radii[1]].end();
    let size = Size(8 * u64::from(length));
    if memory.is_some_and(|memory| size > memory) {
        let error = Error::limit(format!("the large two-phase tables take {size}"));
        return Err(
            error.help("raise --memory, or go on with the small tables, which need no building")
        );
    }
    let mut words = Table::zeroed(length as usize)?;
    words[..DIRECTORY].copy_from_slice(&directory);
    words[DIRECTORY] = u64::MAX;

    control.report(Progress::Finished);
    meter = ProgressMeter { control, done: 0, total: directory.iter().sum() };
    first.fill(&prune_tables[0].filters[..=radii[0]], &mut words, &mut meter)?;
    second.fill(&prune_tables[1].filters[..=radii[1]], &mut words, &mut meter)?;
    control.report(Progress::Finished);
    Ok(words)
}
