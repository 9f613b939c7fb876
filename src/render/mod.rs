//! One markup for every answer, and the writers that turn it into text, ANSI, HTML or SVG.

pub mod charts;
pub mod error;
pub mod groups;
mod markup;
mod text;

pub use markup::{Align, Block, Figure, Line, Markup, Span, Style, Table, grouped};
