//! Kociemba's two-phase search: first into the subgroup H = ⟨U, D, R2, L2, F2, B2⟩, then home
//! within it. `search.rs` has the algorithm, and is the place to start reading.

/// The array of `$value` for each of some indices. A build for size, as for the browser, would leave a
/// loop of so few rounds rolled up, which slows the search.
macro_rules! unrolled {
    ($index:ident in $($each:literal)+ => $value:expr) => {
        [$({
            let $index = $each;
            $value
        }),+]
    };
}

mod build;
mod depth_first;
mod filter;
mod moves;
mod pass;
mod phase;
mod phase1;
mod phase1_search;
mod phase2;
mod phase2_search;
mod search;
mod small;
mod tables;
#[cfg(test)]
mod tests;
mod tuning;
mod view;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub use search::StoppingRule;
use search::search;
pub use small::SmallTwoPhase;
use tables::Tables;
pub use tuning::default_length;

use crate::cube::{CubieCube, Metric};
use crate::solve::found::Found;
use crate::solve::options::Settings;
use crate::tables::{Cache, Entry};
use crate::{Control, Error, ErrorKind, Progress, Result};

/// How long a search for a given length goes on if no time is given.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct TwoPhase {
    large: Option<Tables>,
    /// Set when the large tables turn out to be damaged.
    distrusted: AtomicBool,
}

impl TwoPhase {
    /// Takes the large tables if they are cached and usable, and makes the small ones otherwise.
    pub fn new(settings: &Settings, control: &Control) -> Result<Self> {
        let load = settings.is_long();
        let cached = |cache| Tables::cached(cache, settings.metric, settings.memory, load, control);
        let large = match settings.cache.as_ref().map_or(Ok(None), cached) {
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                note_fallback(&error, settings.metric, control);
                None
            }
            large => large?,
        };
        if large.is_none() {
            Tables::small(settings.metric, control)?;
        }
        Ok(Self { large, distrusted: AtomicBool::new(false) })
    }

    pub fn has_large_tables(&self) -> bool {
        self.large.is_some() && !self.distrusted.load(Relaxed)
    }

    pub fn solve(&self, cube: &CubieCube, settings: &Settings, control: &Control) -> Result<Found> {
        let default =
            settings.time.is_none().then(|| default_length(settings.metric, settings.turns));
        let rule = StoppingRule {
            count: settings.count,
            enough: settings.max_length.or(default),
            time: settings.time.or(Some(DEFAULT_TIME_LIMIT)),
            threads: settings.threads,
            max_depth: usize::MAX,
            batches: u64::MAX,
        };
        if let Some(large) = self.large.as_ref().filter(|_| self.has_large_tables()) {
            match search(cube, settings.turns, large, rule, control) {
                Err(damage) if !self.distrusted.swap(true, Relaxed) => {
                    note_fallback(&damage, settings.metric, control)
                }
                Err(_) => {}
                found => return found,
            }
        }
        search(cube, settings.turns, Tables::small(settings.metric, control)?, rule, control)
    }
}

fn note_fallback(cause: &Error, metric: Metric, control: &Control) {
    let mend = match cause.kind() {
        ErrorKind::Io => format!("; `{}` rebuilds it", build_command(metric)),
        _ => String::new(),
    };
    control.report(Progress::Note(&format!("{cause}, so the small tables serve instead{mend}")));
}

/// Whether two-phase can count in `metric`.
pub fn counts(metric: Metric) -> bool {
    metric.is_by_faces() || metric == Metric::Axial
}

/// What a user types to get the large tables.
pub fn build_command(metric: Metric) -> &'static str {
    match metric {
        Metric::Quarter => "cubesift tables build two-phase --metric quarter",
        Metric::Axial => "cubesift tables build two-phase --metric axial",
        _ => "cubesift tables build two-phase",
    }
}

/// Puts the large tables in the cache, unless they are there and intact.
pub fn build(cache: &Cache, settings: &Settings, control: &Control) -> Result<Entry> {
    Tables::ensure_cached(cache, settings.metric, settings.memory, control)
}
