//! Bar charts, cycle diagrams, Cayley graphs and Cayley tables.

mod bars;
mod cayley;
mod layout;
mod rings;

pub use bars::BarChart;
pub use cayley::{CayleyGraph, cayley_table};
pub(crate) use rings::CycleDiagram;
