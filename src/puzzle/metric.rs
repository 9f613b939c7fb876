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
}
