//! The value of `--metric`.

use clap::ValueEnum;

use crate::Metric;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum MetricArg {
    /// Any turn of a face counts 1
    #[value(alias = "htm")]
    Half,
    /// A half turn counts 2
    #[value(alias = "qtm")]
    Quarter,
    /// A slice such as M counts 1 too
    #[value(alias = "stm")]
    Slice,
    /// A wide turn counts 1, and an inner slice 2
    #[value(alias = "obtm")]
    Block,
    /// Turns about one axis count 1 together
    #[value(alias = "atm")]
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
