//! Cubes: stickers, pieces, turns and diagnosis.

mod colouring;
pub(crate) mod coord;
mod cubie;
mod diagnosis;
pub(crate) mod large;
mod look;
mod mistake;
#[cfg(feature = "web")]
pub(crate) mod paint;
mod pieces;
mod reader;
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
pub use reader::StateReader;
pub use repair::Repair;
#[cfg(feature = "cli")]
pub(crate) use scan::places_of_colours;
pub(crate) use scramble::random_turns;
pub use state::{Notation, State};
pub use stickers::Stickers;
pub(crate) use stickers::facelet_name;
pub use turn::{Face, Metric, Turn};
#[cfg(feature = "cli")]
pub(crate) use typed::face_called;
