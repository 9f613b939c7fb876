//! How each outcome of a solve depends on its cross.

use itertools::Itertools;

use super::regression::{Fit, critical_t, fit};
use super::row::{Absurd, Row, stretches};

/// With fewer solves than this, no effect is claimed.
pub const ENOUGH: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Time,
    CrossTime,
    CrossOptimal,
    Pause,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Time, Self::CrossTime, Self::CrossOptimal, Self::Pause];

    /// The name under `--json`, and of its column.
    pub fn name(self) -> &'static str {
        ["time", "cross_time", "cross_optimal", "pause"][self as usize]
    }

    /// Its value in seconds, or as 0 or 1.
    pub fn of(self, row: &Row) -> Option<f64> {
        let milliseconds = match self {
            Self::Time => row.solve.time?,
            Self::CrossTime => row.built.as_ref()?.time,
            Self::CrossOptimal => return Some((row.built.as_ref()?.moves <= row.length()).into()),
            Self::Pause => row.built.as_ref()?.pause?,
        };
        Some(f64::from(milliseconds) / 1000.0)
    }

    /// The rows that have a value that is not absurd, with it, in stretches.
    pub(super) fn stretches<'r>(self, rows: &'r [Row<'r>]) -> Vec<Vec<(&'r Row<'r>, f64)>> {
        let is_sound =
            |row: &&Row| row.absurd.is_none_or(|why| why == Absurd::Log && self == Self::Time);
        stretches(
            rows.iter().filter(is_sound).filter_map(|row| Some((row, self.of(row)?))).collect(),
        )
    }
}

/// An outcome over the solves with one length of cross.
#[derive(Debug)]
pub struct Mean {
    pub length: usize,
    pub solves: usize,
    pub mean: f64,
    /// The 95% confidence interval; `None` for a single time.
    pub interval: Option<(f64, f64)>,
}

impl Mean {
    fn new(outcome: Outcome, length: usize, values: &[f64]) -> Self {
        let n = values.len() as f64;
        let mean = values.iter().sum::<f64>() / n;
        let interval = if outcome == Outcome::CrossOptimal {
            // Wilson's interval, which stays between 0 and 1.
            let z = 1.959_963_984_540_054_f64;
            let margin = z * (n * mean * (1.0 - mean) + z * z / 4.0).sqrt();
            let end = |margin: f64| (n * mean + z * z / 2.0 + margin) / (n + z * z);
            Some((end(-margin).max(0.0), end(margin).min(1.0)))
        } else {
            let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
            let margin = critical_t(values.len() - 1).map(|t| t * (squares / (n - 1.0) / n).sqrt());
            margin.map(|margin| (mean - margin, mean + margin))
        };
        Self { length, solves: values.len(), mean, interval }
    }
}

pub struct Model {
    pub outcome: Outcome,
    pub solves: usize,
    /// Shortest first.
    pub by_length: Vec<Mean>,
    /// On the cross's length and the binary logarithm of its number of solutions.
    pub plain: Fit,
    /// The same, with a level for each stretch and one slope along all of them.
    pub detrended: Fit,
}

impl Model {
    /// `None` if no row has this outcome.
    pub fn new(outcome: Outcome, rows: &[Row]) -> Option<Self> {
        let observe = |stretch: &Vec<(&Row, f64)>| {
            let observation = |(place, &(row, value)): (usize, &(&Row, f64))| {
                [row.length() as f64, (row.count as f64).log2(), place as f64, value]
            };
            stretch.iter().enumerate().map(observation).collect_vec()
        };
        let groups = outcome.stretches(rows).iter().map(observe).collect_vec();
        let all = groups.iter().flatten().map(|&[x, z, _, value]| [x, z, value]).collect_vec();
        let by_length = all.iter().map(|&[length, _, value]| (length as usize, value));
        let by_length = by_length.into_group_map().into_iter().sorted_by_key(|group| group.0);
        (!all.is_empty()).then(|| Self {
            outcome,
            solves: all.len(),
            by_length: by_length.map(|(length, all)| Mean::new(outcome, length, &all)).collect(),
            plain: fit(&[all]),
            detrended: fit(&groups),
        })
    }
}
