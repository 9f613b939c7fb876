//! Bar charts, Cayley graphs and Cayley tables.

mod bars;
mod cayley;
mod layout;

pub use bars::BarChart;
pub use cayley::{CayleyGraph, cayley_table};
