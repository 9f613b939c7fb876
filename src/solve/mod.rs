//! Solvers for the cube.

pub mod pocket;
pub mod words;
