//! Pictures of cubes.

// Within the crate, this is also the one markup for every answer, and the writers that turn it into
// text, ANSI, HTML or SVG.

#[cfg(feature = "timer")]
pub(crate) mod analysis;
pub(crate) mod charts;
pub(crate) mod comparison;
#[cfg(feature = "cli")]
pub(crate) mod cross;
mod diagnosis;
pub(crate) mod error;
pub(crate) mod groups;
mod html;
mod markup;
mod net;
mod steps;
mod svg;
mod text;

pub(crate) use diagnosis::diagnosis;
pub(crate) use html::{Styling, stylesheet};
pub(crate) use markup::facts;
pub(crate) use markup::{Align, Block, Figure, Line, Markup, Style, Table};
pub use net::Net;
pub(crate) use steps::Strip;
pub(crate) use steps::{steps, turn_steps};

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
