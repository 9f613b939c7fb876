//! An error as text or JSON: the message, the place underlined, and the likely fix.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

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

/// The error for programs: `kind` and `message`, and `line`, `column` and `help` if it has them.
pub fn error_json(error: &Error) -> Value {
    let mut object = json!({"kind": error.kind().name(), "message": error.message()});
    if let Some(place) = error.place() {
        let before = &place.source[..place.span.start];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        object["line"] = (place.first_line + before.matches('\n').count()).into();
        object["column"] = (before[line_start..].chars().count() + 1).into();
    }
    if !error.hints().is_empty() {
        object["help"] = error.hints().into();
    }
    object
}
