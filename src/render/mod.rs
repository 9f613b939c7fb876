//! One markup for every answer, and the writers that turn it into text, ANSI, HTML or SVG.

#[cfg(feature = "cli")]
pub(crate) mod analysis;
pub mod charts;
pub(crate) mod comparison;
#[cfg(feature = "cli")]
pub(crate) mod cross;
mod diagnosis;
pub mod error;
pub mod groups;
mod html;
mod markup;
mod net;
mod steps;
mod text;

pub use diagnosis::diagnosis;
pub use html::{Styling, stylesheet};
pub(crate) use markup::facts;
pub use markup::{Align, Block, Figure, Line, Markup, Span, Style, Table};
pub use net::Net;
pub(crate) use steps::Strip;
pub use steps::{steps, turn_steps};

pub use crate::diagnostic::grouped;

/// `text` without the control characters by which it could command a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}

/// `text` as it must be written in SVG or HTML to stay text.
pub(crate) fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('"', "&quot;").replace('\'', "&#39;").replace(forbidden, "\u{fffd}")
}
