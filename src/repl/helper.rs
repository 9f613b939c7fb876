//! Completion and highlighting for the line editor.

use std::borrow::Cow;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;

use crate::lang::{Interpreter, highlight};
use crate::render::{Line, Markup};

/// A longer line, which can only have been pasted, is left plain.
const HIGHLIGHTED: usize = 2000;

pub struct Helper<'a> {
    pub interpreter: &'a mut Interpreter,
    files: FilenameCompleter,
}

impl<'a> Helper<'a> {
    pub fn new(interpreter: &'a mut Interpreter) -> Self {
        Self { interpreter, files: FilenameCompleter::new() }
    }
}

impl Completer for Helper<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        if before.matches('"').count() % 2 == 1 {
            // A prime earlier in the line would look like a shell's quotation mark.
            let quote = before.rfind('"').unwrap_or(0);
            let (start, paths) = self.files.complete_path(&before[quote..], cursor - quote)?;
            return Ok((quote + start, paths));
        }
        let found = self.interpreter.complete(line, cursor);
        let pair =
            |name: String| Pair { display: name.trim_end_matches('(').into(), replacement: name };
        Ok((found.start, found.candidates.into_iter().map(pair).collect()))
    }
}

impl Highlighter for Helper<'_> {
    fn highlight<'l>(&self, text: &'l str, _: usize) -> Cow<'l, str> {
        if text.len() > HIGHLIGHTED || text.contains(|c: char| c.is_control()) {
            return text.into();
        }
        let (mut line, mut end) = (Line::default(), 0);
        for (span, style) in highlight(text) {
            line = line.plain(&text[end..span.start]).with(style, &text[span.clone()]);
            end = span.end;
        }
        // The writer ends a line and trims it, so what follows the last token is added afterwards.
        (Markup::from(line).to_text(true).trim_end_matches('\n').to_owned() + &text[end..]).into()
    }

    fn highlight_char(&self, text: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && text.len() <= HIGHLIGHTED
    }
}

impl Hinter for Helper<'_> {
    type Hint = String;
}

impl Validator for Helper<'_> {}

impl rustyline::Helper for Helper<'_> {}
