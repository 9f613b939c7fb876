//! The value of `--metric`.

use clap::ValueEnum;

use crate::Metric;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MetricArg {
    /// Any turn of a face counts 1
    Half,
    /// A half turn counts 2
    Quarter,
    /// A slice such as M counts 1 too
    Slice,
    /// A wide turn counts 1, and an inner slice 2
    Block,
    /// Turns about one axis count 1 together
    Axial,
}

impl From<MetricArg> for Metric {
    fn from(metric: MetricArg) -> Self {
        match metric {
            MetricArg::Half => Self::Half,
            MetricArg::Quarter => Self::Quarter,
            MetricArg::Slice => Self::Slice,
            MetricArg::Block => Self::Block,
            MetricArg::Axial => Self::Axial,
        }
    }
}
