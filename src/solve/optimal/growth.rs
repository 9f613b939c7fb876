//! Which table a search uses: it takes a larger one whenever that is quicker than searching on.

use std::cell::LazyCell;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::layout::{Layout, sizes};
use super::moves::Moves;
use super::table::{PruneTable, WORTH_CACHING};
use crate::solve::options::Settings;
use crate::tables::{Size, available, ensure_available};
use crate::{Control, Progress, Result};

/// Unless it is told a size, a search takes at most this part of the free memory.
const SHARE: u64 = 4;
/// What counts as free where the system does not tell.
const ASSUMED_FREE: u64 = 1 << 30;
/// After so many lookups, a millisecond's work, the table that the user has provided takes over.
const BEFORE_LOADING: f64 = 1e5;

/// The table of one solver, which all its cubes and threads share.
#[derive(Default)]
pub struct GrowingTable(Mutex<State>);

#[derive(Default)]
struct State {
    table: Option<Arc<PruneTable>>,
    /// The keys that it has been asked for. As many again are likely to follow.
    lookups: f64,
    has_loaded: bool,
}

impl GrowingTable {
    /// Makes sure of a table for a search that takes so many `lookups`: at first the smallest, and
    /// then the one that the user has provided, if any. Gives the time that this took.
    pub fn load(
        &self,
        lookups: impl Fn(&Layout) -> f64,
        moves: &Moves,
        settings: &Settings,
        control: &Control,
    ) -> Result<Duration> {
        let (start, Settings { metric, cache, build_threads, .. }) = (control.now(), settings);
        let state = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let size = match &state.table {
            None => sizes().next(),
            Some(_) if state.has_loaded => None,
            Some(own) if state.lookups + lookups(&own.layout) < BEFORE_LOADING => None,
            Some(_) => provided(settings, control).or_else(|| {
                state.has_loaded = true;
                None
            }),
        };
        if let Some(size) = size {
            let layout = Layout::new(size, *metric, moves);
            let table = PruneTable::obtain(layout, moves, cache.as_ref(), *build_threads, control)?;
            let has_loaded = state.table.is_some();
            *state = State { table: Some(Arc::new(table)), lookups: 0.0, has_loaded };
        }
        Ok(control.since(start))
    }

    /// The table for a search that takes so many `lookups`: a larger one, if that pays for its build.
    pub fn grow(
        &self,
        lookups: impl Fn(&Layout) -> f64,
        moves: &Moves,
        settings: &Settings,
        control: &Control,
    ) -> Result<Arc<PruneTable>> {
        let state = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let table = state.table.clone().expect("a table has been loaded");
        let own = &table.layout;
        state.lookups += lookups(own);
        // No larger table takes less to build than this one has.
        if settings.memory.is_some() || state.lookups < own.insertions() {
            return Ok(table);
        }
        let rest = |layout: &Layout| state.lookups * lookups(layout) / lookups(own);
        // To clear a word costs about a quarter as much as a key.
        let cost =
            |layout: &Layout| layout.insertions() + layout.size.0 as f64 / 32.0 + rest(layout);
        let larger = sizes().filter(|&size| size > own.size);
        let layouts = larger.map(|size| Layout::new(size, settings.metric, moves));
        let most = LazyCell::new(|| available().unwrap_or(ASSUMED_FREE) / SHARE);
        let fits = |Size(bytes)| bytes <= *most && ensure_available(bytes).is_ok();
        let paying = layouts.filter(|layout| cost(layout) < state.lookups && fits(layout.size));
        let Some(layout) = paying.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return Ok(table);
        };
        let lookups = rest(&layout);
        let larger = PruneTable::obtain(layout, moves, None, settings.build_threads, control)?;
        state.lookups = lookups;
        Ok(state.table.insert(Arc::new(larger)).clone())
    }
}

/// The largest size that fits the one asked for, or else the largest that is cached.
fn provided(settings: &Settings, control: &Control) -> Option<Size> {
    let is_provided = |&size: &Size| match (settings.memory, &settings.cache) {
        (Some(most), _) => size <= most,
        (None, Some(cache)) => {
            size >= WORTH_CACHING && cache.has(&Layout::name(size, settings.metric))
        }
        (None, None) => false,
    };
    let mut refusal = None;
    let has_room = |size: &Size| ensure_available(size.0).map_err(|e| refusal = Some(e)).is_ok();
    let size = sizes().rev().filter(is_provided).find(has_room);
    if let Some(error) = refusal {
        control.report(Progress::Note(&format!("{error}, so a smaller table serves")));
    }
    size
}
