//! Puzzles as permutation groups.
//!
//! A puzzle is a set of named permutations. From them come its [`Group`] with a proven order, a
//! [`Word`] for any state, and short solutions of the Rubik's cube.
//!
//! Products read left to right, as on a cube and in GAP: `R * U` is R, then U. Points count from
//! 0 in this API and from 1 in text.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
pub mod cube;
mod diagnostic;
pub mod group;
#[cfg(feature = "jupyter")]
mod kernel;
pub mod lang;
pub mod limits;
pub mod notation;
pub mod perm;
pub mod puzzle;
pub mod render;
#[cfg(feature = "cli")]
mod repl;
pub mod solve;
pub mod tables;
#[cfg(feature = "cli")]
mod timer;
#[cfg(feature = "web")]
mod web;

pub use control::{Control, Progress};
pub use diagnostic::{Error, ErrorKind, Place, Result};
pub use group::{Group, Word};
pub use perm::Perm;
pub use puzzle::Puzzle;

/// Has `cargo test` run the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
