//! The ways to count moves.

use serde::{Deserialize, Serialize};

/// How the length of a solution is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Metric {
    /// Any turn of a face counts 1.
    #[default]
    Half,
    /// A half turn counts 2.
    Quarter,
    /// Any turn of one layer of a cube counts 1, be it a face or a slice.
    Slice,
    /// Any turn of some outer layers of a cube together counts 1, so an inner slice counts 2.
    Block,
    /// Any turns about one axis count 1 together, as when a robot turns opposite faces at once.
    Axial,
}

impl Metric {
    /// Whether only a face's turns are moves, each by itself.
    pub(crate) fn is_by_faces(self) -> bool {
        matches!(self, Self::Half | Self::Quarter)
    }
}
