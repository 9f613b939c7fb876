//! Cubes: stickers, pieces, turns and diagnosis.

pub(crate) mod axial;
mod colouring;
pub(crate) mod coord;
mod cubie;
mod diagnosis;
pub(crate) mod goals;
mod guess;
pub(crate) mod large;
pub(crate) mod masks;
mod mistake;
pub(crate) mod paint;
mod piece_cycles;
mod pieces;
pub(crate) mod reader;
mod reid;
mod repair;
mod scan;
mod scramble;
pub(crate) mod shape;
mod state;
mod stickers;
pub(crate) mod symmetry;
mod turn;
mod typed;

pub use cubie::CubieCube;
pub(crate) use cubie::{CORNER_FACELETS, EDGE_FACELETS};
pub use diagnosis::{Diagnosis, Fault, Sticker};
pub use pieces::{describe_pieces, piece_points};
pub use repair::Repair;
pub(crate) use scan::places_of_colours;
pub(crate) use scramble::random_turns;
pub use stickers::Stickers;
pub(crate) use stickers::{facelet_in_words, facelet_name, sticker_name};
pub use turn::{Face, Turn};

#[allow(deprecated)]
pub use crate::deprecated::{State, StateReader};
pub use crate::puzzle::{Metric, Notation};
