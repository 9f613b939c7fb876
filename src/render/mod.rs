//! Answers for people: one markup, written as text, ANSI or HTML, and pictures also as SVG.

#[cfg(feature = "timer")]
pub(crate) mod analysis;
mod answer;
pub mod cases;
pub(crate) mod charts;
pub(crate) mod comparison;
pub(crate) mod cross;
#[cfg(feature = "timer")]
mod csv;
mod diagnosis;
mod error;
pub(crate) mod groups;
mod html;
mod markup;
mod net;
mod steps;
mod svg;
mod text;
mod top_view;

pub use answer::{answer, commutators, solutions};
pub use diagnosis::diagnosis;
pub use html::{Styling, stylesheet};
pub(crate) use markup::{Align, Block, Extent, Figure, Line, Table};
pub use markup::{Markup, Style};
pub use net::Net;
pub(crate) use steps::Strip;
pub use steps::steps;

pub(crate) use crate::diagnostic::grouped;

/// `text` without the control characters by which it could command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// `text` as it must be written in SVG or HTML to stay text.
pub(crate) fn escape(text: &str) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(text).replace(forbidden, "\u{fffd}")
}
