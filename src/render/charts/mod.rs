//! Bar charts, cycle diagrams, lattices, Cayley graphs and Cayley tables.

mod bars;
mod cayley;
mod lattice;
mod layout;
mod rings;

pub use bars::BarChart;
pub use cayley::{CayleyGraph, cayley_table};
pub(crate) use lattice::Lattice;
pub(crate) use rings::CycleDiagram;
