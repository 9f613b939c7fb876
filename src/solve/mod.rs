//! Solving. [`Engine::solve`](crate::Engine::solve) is the one way in: it takes a
//! [`Request`](crate::Request), picks the method and the tables, and gives an
//! [`Answer`](crate::Answer). The tuned searches of the 2x2x2 and the 3x3x3 stand behind it, and
//! the search for any puzzle, with which [`Engine::algs`](crate::Engine::algs) lists solutions.

pub(crate) mod algs;
pub(crate) mod answer;
mod beginner;
mod best;
mod choice;
mod classic;
pub(crate) mod compare;
pub mod cross;
pub(crate) mod engine;
mod found;
mod optimal;
mod options;
mod path;
pub mod pocket;
mod recent;
pub(crate) mod reduction;
pub(crate) mod request;
mod scramble;
pub(crate) mod searches;
mod two_phase;
pub(crate) mod words;

pub use algs::cases::Cases;
pub use algs::commutators::Commutator;
pub use answer::{Lesson, Step};
pub(crate) use options::Settings;
pub use options::{Method, Model};
pub use scramble::{Scramble, scramble, scramble_for};

#[allow(deprecated)]
pub use crate::deprecated::{
    Answer, Options, Solution, Solver, WordSolution, WordSolver, build_tables, solve,
};
