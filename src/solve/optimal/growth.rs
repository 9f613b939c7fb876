//! Which table a search uses: it takes a larger one whenever that is quicker than searching on.

use std::cell::LazyCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::layout::{Layout, sizes};
use super::moves::Moves;
use super::table::{KEYS_A_SECOND, PruneTable, WORTH_CACHING};
use crate::solve::options::Settings;
use crate::tables::{Size, available, ensure_available};
use crate::{Control, Metric, Progress, Result};

/// Unless it is told a size, a search takes at most this part of the free memory.
const SHARE: u64 = 4;
/// What counts as free where the system does not tell.
const ASSUMED_FREE: u64 = 1 << 30;
/// After so many lookups, a millisecond's work, the table that the user has provided takes over.
const BEFORE_LOADING: f64 = 1e5;

/// The table of one solver, which all its cubes and threads share.
pub struct GrowingTable {
    /// Of each size, smallest first.
    layouts: Vec<Layout>,
    state: Mutex<State>,
    /// Held while a table is made. Searches that can do with the old one go on meanwhile.
    making: Mutex<()>,
}

#[derive(Default)]
struct State {
    table: Option<Arc<PruneTable>>,
    /// The keys that it has been asked for. As many again are likely to follow.
    lookups: f64,
    has_loaded: bool,
}

/// A table that should replace the one in use.
#[derive(Clone, Copy)]
pub struct Successor<'a> {
    pub layout: &'a Layout,
    /// Whether it is the first, or one that the user has asked for or cached. Any other is never
    /// stored, and its build counts as searching.
    pub is_provided: bool,
}

impl GrowingTable {
    pub fn new(metric: Metric, moves: &Moves) -> Self {
        let layouts = sizes().map(|size| Layout::new(size, metric, moves)).collect();
        Self { layouts, state: Mutex::default(), making: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The table to make before a search that takes so many `lookups`: at first the smallest, then
    /// the one that the user has provided, and then any that pays for its build.
    pub fn successor(
        &self,
        lookups: impl Fn(&Layout) -> f64,
        settings: &Settings,
        control: &Control,
    ) -> Option<Successor<'_>> {
        let mut state = self.state();
        let Some(table) = state.table.clone() else {
            return Some(Successor { layout: &self.layouts[0], is_provided: true });
        };
        let own = &table.layout;
        let work = state.lookups + lookups(own).min(affordable(settings));
        if !state.has_loaded && work >= BEFORE_LOADING {
            match self.provided(settings, control).filter(|layout| layout.size > own.size) {
                Some(layout) => return Some(Successor { layout, is_provided: true }),
                None => state.has_loaded = true,
            }
        }
        // To clear a word costs about a quarter as much as a key.
        let build = |layout: &Layout| layout.insertions() + layout.size.0 as f64 / 32.0;
        let cost = |layout: &Layout| build(layout) + work * lookups(layout) / lookups(own);
        let most = LazyCell::new(|| available().unwrap_or(ASSUMED_FREE) / SHARE);
        let fits = |Size(bytes)| bytes <= *most && ensure_available(bytes).is_ok();
        let larger = self.layouts.iter().filter(|l| l.size > own.size && settings.memory.is_none());
        let in_time = larger.filter(|layout| 2.0 * build(layout) <= affordable(settings));
        let paying = in_time.filter(|layout| cost(layout) < work && fits(layout.size));
        let layout = paying.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        Some(Successor { layout, is_provided: false })
    }

    /// The largest table that fits the size asked for, or else the largest that is cached.
    fn provided(&self, settings: &Settings, control: &Control) -> Option<&Layout> {
        let is_provided = |layout: &&Layout| match (settings.memory, &settings.cache) {
            (Some(most), _) => layout.size <= most,
            (None, Some(cache)) => layout.size >= WORTH_CACHING && cache.has(&layout.name()),
            (None, None) => false,
        };
        let mut refusal = None;
        let has_room =
            |l: &&Layout| ensure_available(l.size.0).map_err(|e| refusal = Some(e)).is_ok();
        let layout = self.layouts.iter().rev().filter(is_provided).find(has_room);
        if let Some(error) = refusal {
            control.report(Progress::Note(&format!("{error}, so a smaller table serves")));
        }
        layout
    }

    /// Loads or builds `successor`, unless another thread does.
    pub fn install(
        &self,
        Successor { layout, is_provided }: Successor<'_>,
        moves: &Moves,
        settings: &Settings,
        control: &Control,
    ) -> Result<()> {
        let _making = loop {
            match self.making.try_lock() {
                Err(TryLockError::WouldBlock) => control.check()?,
                lock => break lock,
            }
            std::thread::sleep(Duration::from_millis(2));
        };
        // A build that fails is not tried again until the work has been earned again.
        self.state().lookups = 0.0;
        if self.state().table.as_ref().is_none_or(|own| own.layout.size < layout.size) {
            let (cache, threads) =
                (settings.cache.as_ref().filter(|_| is_provided), settings.build_threads);
            let table = PruneTable::obtain(layout.clone(), moves, cache, threads, control)?;
            self.state().table = Some(Arc::new(table));
        }
        self.state().has_loaded |= is_provided && layout.size > self.layouts[0].size;
        Ok(())
    }

    /// The table in use, for a search that takes so many `lookups`.
    pub fn take(&self, lookups: impl Fn(&Layout) -> f64, settings: &Settings) -> Arc<PruneTable> {
        let mut state = self.state();
        let table = state.table.clone().expect("the first successor has been installed");
        state.lookups += lookups(&table.layout).min(affordable(settings));
        table
    }
}

/// The keys that one cube has time for.
fn affordable(settings: &Settings) -> f64 {
    let rate = KEYS_A_SECOND * settings.threads as f64;
    settings.time.map_or(f64::INFINITY, |time| time.as_secs_f64() * rate)
}
