//! Puzzles as permutation groups.
//!
//! A [`Puzzle`] is a set of named permutations. From them come its [`Group`] with a proven order, a
//! [`Word`] for any state, and short solutions of the Rubik's cube.
//!
//! ```
//! use cubesift::{Control, Engine, Puzzle, Request};
//!
//! let control = Control::new();
//! assert_eq!(Puzzle::pocket().group().order(&control)?, 3_674_160u32.into());
//! let answer = Engine::new().solve(&Request::new("R U".parse()?), &control)?;
//! assert_eq!(answer.best().alg.to_string(), "U' R'");
//! # Ok::<(), cubesift::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | multiply permutations | [`Perm`] |
//! | count a group, test membership, find subgroups | [`Group`] |
//! | write an element as a word | [`group::Factorizer`] |
//! | load a puzzle, or read moves | [`Puzzle`], [`puzzle::catalogue`], [`Alg`] |
//! | make a state, or read one as people type it and hear what is wrong | [`State`], [`StateReader`], [`Pattern`] |
//! | solve any puzzle | [`Engine::solve`] |
//! | list algorithms, or stop at a partial goal | [`Engine::algs`], [`Goal`], [`GoalReader`] |
//! | find a cross, or scramble a cube | [`solve::cross`], [`solve::scramble`] |
//! | give the program's JSON | [`api`] |
//! | draw a cube | [`render::Net`] |
//! | run the REPL's language | [`lang::Interpreter`] |
//!
//! Products read left to right, as on a cube and in GAP: `R * U` is R, then U. Points count from
//! 0 in this API and from 1 in text. Long work takes a [`Control`], by which it can be watched,
//! limited in time and cancelled. Nothing is printed. An [`Engine`] touches the disk only if it is
//! given a [`tables::Cache`], and starts threads only if it is given some.
//!
//! The default features build the program: `cli`, with `web` for its page and `jupyter` for its
//! Jupyter kernel. The library needs none of them, so depend on it with `default-features = false`.
//! The feature `timer` adds the analysis of timer exports.

#![warn(unnameable_types)]

pub mod api;
mod bits;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod control;
pub mod cube;
mod deprecated;
mod diagnostic;
pub mod group;
#[cfg(feature = "jupyter")]
mod kernel;
pub mod lang;
pub mod limits;
pub mod notation;
mod outputs;
mod perm;
pub mod puzzle;
pub mod render;
#[cfg(feature = "cli")]
mod repl;
mod search;
pub mod solve;
pub mod tables;
#[cfg(feature = "timer")]
mod timer;
#[cfg(feature = "web")]
mod web;

pub use control::{Control, Progress};
pub use cube::goals::GoalReader;
pub use cube::reader::StateReader;
pub use diagnostic::{Error, ErrorKind, Place, Result};
pub use group::{Group, Word};
pub use num_bigint::BigUint;
pub use perm::{Perm, vector_path};
pub use puzzle::{Alg, Goal, Metric, Move, Notation, Pattern, Puzzle, State};
/// The crate whose generators the random methods take.
pub use rand;
pub use solve::answer::{Answer, Listing, Solution, Stage};
pub use solve::engine::Engine;
pub use solve::request::Request;

/// Has `cargo test` run the README's examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
