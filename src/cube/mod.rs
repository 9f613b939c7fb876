//! The 3x3x3 and 2x2x2 cubes: stickers, pieces, turns and diagnosis.

mod cubie;
mod turn;

pub use cubie::{CORNER_FACELETS, CubieCube, EDGE_FACELETS};
pub use turn::{Face, Metric, Turn};
