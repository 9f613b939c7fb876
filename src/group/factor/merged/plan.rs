//! Which levels to merge.

use std::ops::Range;
use std::time::Duration;

use crate::group::factor::effort::Effort;

/// The most base points of a stage: their images make one `u64`.
pub const MOST_BASES: usize = 8;

/// How much goes into the stages of a group. All of it is counted, and none timed.
#[derive(Clone, Copy, Debug)]
pub struct TableSizes {
    /// The entries of all stages together.
    pub entries: usize,
    /// The short elements explored in all stages together.
    pub explored: usize,
}

impl TableSizes {
    /// The sizes for a group whose order has so many bits.
    pub fn new(effort: Effort, bits: u64) -> Self {
        // For the 65 bits of the cube.
        let (entries, explored) = match effort {
            Effort::Quick => (20_000, 20_000),
            Effort::Full => (80_000, 200_000),
            Effort::Thorough => (600_000, 800_000),
        };
        let scale = (bits as usize).clamp(16, 200);
        Self { entries: entries * scale / 65, explored: explored * scale / 65 }
    }

    /// About what the build takes on so many points.
    pub fn time(&self, degree: usize) -> Duration {
        Duration::from_nanos(47 * self.explored as u64 * degree.clamp(64, 256) as u64)
    }

    /// Whether the build takes more than a moment.
    pub fn are_worth_caching(&self) -> bool {
        self.explored > 50_000
    }
}

/// A run of levels.
#[derive(Clone, Debug)]
pub struct LevelRun {
    /// The points that it brings home.
    pub points: Range<usize>,
    /// Those of them whose orbits are not trivial.
    pub bases: Vec<u8>,
    /// The product of the orbits' sizes.
    pub cosets: usize,
}

/// The fewest stages that have at most `entries` in all, made as small as can be. `orbits` gives
/// each point's orbit size, and the first must be above 1.
pub fn runs(orbits: &[usize], entries: usize) -> Vec<LevelRun> {
    let levels: Vec<usize> = (0..orbits.len()).filter(|&point| orbits[point] > 1).collect();
    let cosets =
        |run: Range<usize>| levels[run].iter().fold(1usize, |n, &p| n.saturating_mul(orbits[p]));
    // For each number of levels: the least total that covers them, and the stages' first levels.
    let mut best: Vec<(usize, Vec<usize>)> = vec![(usize::MAX, Vec::new()); levels.len() + 1];
    best[0].0 = 0;
    for _ in 0..levels.len() {
        for end in (1..=levels.len()).rev() {
            for start in end.saturating_sub(MOST_BASES)..end {
                let total = best[start].0.saturating_add(cosets(start..end));
                if total < best[end].0 {
                    best[end] = (total, [&best[start].1[..], &[start]].concat());
                }
            }
        }
        if best[levels.len()].0 <= entries {
            break;
        }
    }
    let starts = &best[levels.len()].1;
    let ends = starts.iter().copied().skip(1).chain([levels.len()]);
    let run = |(&start, end): (&usize, usize)| LevelRun {
        points: levels[start]..levels.get(end).copied().unwrap_or(orbits.len()),
        bases: levels[start..end].iter().map(|&point| point as u8).collect(),
        cosets: cosets(start..end),
    };
    starts.iter().zip(ends).map(run).collect()
}
