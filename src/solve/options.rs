//! What to ask of a solver.

use std::time::Duration;

use crate::cube::Metric;
use crate::tables::{Cache, Size};

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Kociemba's two-phase search: short solutions, quickly.
    #[default]
    TwoPhase,
    /// A shortest solution, with proof.
    Optimal,
}

impl Method {
    /// The name on the command line and under `--json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoPhase => "two-phase",
            Self::Optimal => "optimal",
        }
    }
}

/// The settings of a [`Solver`](super::Solver). Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub method: Method,
    /// How lengths are counted.
    pub metric: Metric,
    /// Where two-phase may stop, and where the other searches give up.
    pub max_length: Option<usize>,
    /// The time to spend on one cube. Without a `max_length`, two-phase uses all of it.
    pub time: Option<Duration>,
    /// The number of different solutions wanted; 1 by default.
    pub count: usize,
    /// Threads for one cube; 1 by default.
    pub threads: usize,
    /// Threads for building a table; all cores by default.
    pub build_threads: usize,
    /// The most that tables may take.
    pub memory: Option<Size>,
    /// Where large tables are kept. By default the disk is not touched.
    pub cache: Option<Cache>,
    /// Whether many cubes will follow, so that it pays to read all of a cached table at once.
    pub many: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::default(),
            metric: Metric::default(),
            max_length: None,
            time: None,
            count: 1,
            threads: 1,
            build_threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: None,
            cache: None,
            many: false,
        }
    }
}
