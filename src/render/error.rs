//! An error as text: the message, the place underlined, and the likely fix.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;
use crate::Error;

impl Error {
    /// The error for people: its message, its place underlined, and the likely fix. Each line is
    /// ended, and has ANSI colours if `colour` is set.
    pub fn to_text(&self, colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message()));
        if let Some(place) = self.place() {
            let snippet = Snippet::source(place.source.as_str())
                .line_start(place.first_line)
                .path(place.origin.as_deref())
                .annotation(AnnotationKind::Primary.span(place.span.clone()));
            group = group.element(snippet);
        }
        for hint in self.hints() {
            group = group.element(Level::HELP.message(printable(hint)));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group]) + "\n"
    }
}
