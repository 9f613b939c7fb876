//! The methods, and the settings of one search of the 3x3x3.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Metric;
use crate::cube::Turn;
use crate::tables::{Cache, Size};

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// A word in the generators, for any puzzle and any moves.
    Minkwitz,
    /// Short words inserted where they cancel most: for large puzzles, and for like colours.
    Insertion,
    /// Phases that reduce the 4x4x4 to the 7x7x7 to a 3x3x3, in the block metric.
    Reduction,
    /// Layer by layer, with a few algorithms that a person can remember.
    Beginner,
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
    /// Whether it writes a word in the moves, whatever the puzzle.
    pub(super) fn is_by_words(self) -> bool {
        matches!(self, Self::Minkwitz | Self::Insertion)
    }

    /// The name on the command line and under `--json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoPhase => "two-phase",
            Self::Optimal => "optimal",
            Self::Ida => "ida",
            Self::Iddfs => "iddfs",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Minkwitz => "minkwitz",
            Self::Insertion => "insertion",
            Self::Reduction => "reduction",
            Self::Beginner => "beginner",
        }
    }
}

/// A [`Request`](crate::Request) for the 3x3x3, with what its engine may use.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub method: Method,
    pub model: Model,
    pub metric: Metric,
    /// The turns that two-phase may use, as a mask: those of six faces, or of five.
    pub turns: u32,
    pub max_length: Option<usize>,
    pub time: Option<Duration>,
    /// At least 1.
    pub count: usize,
    /// Threads for one cube.
    pub threads: usize,
    /// Threads for building a table.
    pub build_threads: usize,
    pub memory: Option<Size>,
    pub cache: Option<Cache>,
    /// Whether many cubes will follow.
    pub many: bool,
}

impl Settings {
    /// Whether so much searching will follow that it pays to read all of a cached table at once.
    pub fn is_long(&self) -> bool {
        self.many || self.time >= Some(Duration::from_secs(1))
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (method, model, metric, max_length, time, memory, cache, many) = Default::default();
        let (count, threads, build_threads) = (1, 1, 1);
        Self {
            method,
            model,
            metric,
            turns: Turn::EVERY,
            max_length,
            time,
            count,
            threads,
            build_threads,
            memory,
            cache,
            many,
        }
    }
}
