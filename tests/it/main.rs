//! Tests of the program and the public API, in one binary so that they link once.

mod algebra;
mod algs;
mod analyze;
mod beginner;
mod cache;
mod core;
mod cross;
mod cubes;
mod engine;
mod formats;
mod groups;
mod installed;
#[cfg(all(unix, feature = "jupyter"))]
mod kernel;
mod language;
mod large_cubes;
mod large_groups;
mod limits;
#[cfg(unix)]
mod manual;
mod notation;
mod outputs;
mod program;
mod released;
mod robustness;
mod solving;
mod structure;
#[cfg(feature = "web")]
mod web;
mod words;
