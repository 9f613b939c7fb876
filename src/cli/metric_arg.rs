//! The value of `--metric`.

use clap::ValueEnum;

use crate::Metric;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MetricArg {
    /// Any turn of a face counts 1
    Half,
    /// A half turn counts 2
    Quarter,
}

impl From<MetricArg> for Metric {
    fn from(metric: MetricArg) -> Self {
        match metric {
            MetricArg::Half => Self::Half,
            MetricArg::Quarter => Self::Quarter,
        }
    }
}
