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
    /// IDA* with a pattern database of the corners.
    Ida,
    /// Iterative deepening.
    Iddfs,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search.
    Dfs,
}

/// How the classic searches store a cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// An array of 6 by 3 by 3 colours.
    Nested,
    /// An array of 54 colours.
    Flat,
    /// One 64-bit word a face.
    #[default]
    Bitboard,
}

impl Model {
    pub(crate) const ALL: [Self; 3] = [Self::Nested, Self::Flat, Self::Bitboard];

    /// The name in a comparison.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nested => "nested",
            Self::Flat => "flat",
            Self::Bitboard => "bitboard",
        }
    }
}

impl Method {
    /// The name on the command line and under `--json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoPhase => "two-phase",
            Self::Optimal => "optimal",
            Self::Ida => "ida",
            Self::Iddfs => "iddfs",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
        }
    }
}

/// The settings of a [`Solver`](super::Solver). Start from the default and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub method: Method,
    /// How a classic search stores the cube.
    pub model: Model,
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
            model: Model::default(),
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
