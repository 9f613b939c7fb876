//! Answers and failures on their way to the output streams, and the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::context::Context;
use crate::render::error::error_json;
use crate::render::{Line, Markup, Style};
use crate::{Error, ErrorKind, Progress};

/// The exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Done = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Internal = 70,
    Interrupted = 130,
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        use ErrorKind::*;
        match kind {
            NotAMember | Length | ColourCount | Centres | NoSuchPiece | DuplicatePiece
            | TwistedCorner | FlippedEdge | Parity => Self::No,
            Syntax | Io => Self::BadInput,
            Limit => Self::Limit,
            Internal => Self::Internal,
            Interrupted => Self::Interrupted,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

enum Body {
    Json(Value),
    Text(Markup),
}

/// The answer to one input.
pub struct Reply {
    bodies: Vec<Body>,
    /// For standard error: what was read, what was assumed, which limit ended the search.
    pub notes: Vec<String>,
    pub status: Status,
}

impl Reply {
    /// The same reply with further notes.
    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}

/// An error, with whatever explains it further.
pub struct Failure {
    pub error: Error,
    /// Shown to people below the error, such as a net with the guilty stickers marked.
    pub detail: Markup,
    /// Further fields of the `error` object under `--json`.
    pub fields: Vec<(&'static str, Value)>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, detail: Markup::default(), fields: Vec::new() }
    }
}

/// What became of one input.
pub type Outcome = Result<Reply, Failure>;

/// Outcomes as bytes for the two streams.
#[derive(Default)]
pub struct Printed {
    pub out: Vec<u8>,
    pub err: Vec<u8>,
    pub status: Status,
}

impl Printed {
    /// Writes both streams, and gives the status.
    pub fn write(&self) -> Status {
        let _ = io::stderr().write_all(&self.err);
        self.status.max(write_out(&self.out))
    }
}

impl Context {
    /// A reply, of which only the form that will be printed is made.
    pub fn reply(&self, json: impl FnOnce() -> Value, text: impl FnOnce() -> Markup) -> Reply {
        self.replies(|| vec![json()], text)
    }

    /// As [`Self::reply`], with several JSON objects for the one input.
    pub fn replies(
        &self,
        json: impl FnOnce() -> Vec<Value>,
        text: impl FnOnce() -> Markup,
    ) -> Reply {
        let bodies = match self.json {
            true => json().into_iter().map(Body::Json).collect(),
            false => vec![Body::Text(text())],
        };
        Reply { bodies, notes: Vec::new(), status: Status::Done }
    }

    /// Prints one outcome.
    pub fn print(&self, outcome: Outcome) -> Status {
        let mut printed = Printed::default();
        self.format(outcome, None, &mut printed);
        self.control.report(Progress::Finished);
        printed.write()
    }

    /// Prints notes that must not wait for the answer.
    pub fn tell(&self, notes: &[String]) {
        let _ = io::stderr().write_all(self.notes_text(notes).as_bytes());
    }

    /// Appends one outcome to `printed`. `input` is its line, if it is part of a batch.
    pub fn format(&self, outcome: Outcome, input: Option<&str>, printed: &mut Printed) {
        let status = outcome.as_ref().map_or_else(|f| f.error.kind().into(), |r| r.status);
        printed.status = printed.status.max(status);
        let (bodies, remarks) = match outcome {
            Ok(reply) => (reply.bodies, self.notes_text(&reply.notes)),
            Err(failure) if self.json => (vec![Body::Json(failure_json(failure))], String::new()),
            Err(Failure { error, detail, .. }) => {
                // In a batch a line stands in for the answer, so that the others keep their places.
                let stand_in =
                    || Line::styled(Style::Bad, format!("error: {}", error.kind().name()));
                let bodies = input.map(|_| Body::Text(stand_in().into())).into_iter().collect();
                (bodies, error.to_text(self.error_colour) + &detail.to_text(self.error_colour))
            }
        };
        printed.err.extend(remarks.bytes());
        for body in bodies {
            match body {
                Body::Text(markup) => printed.out.extend(markup.to_text(self.colour).bytes()),
                Body::Json(mut object) => {
                    if let Some(input) = input {
                        object["input"] = input.into();
                    }
                    serde_json::to_writer(&mut printed.out, &object).expect("a Vec takes any JSON");
                    printed.out.push(b'\n');
                }
            }
        }
    }

    fn notes_text(&self, notes: &[String]) -> String {
        let mut markup = Markup::default();
        for note in notes {
            markup.line(match note.strip_prefix("warning: ") {
                Some(warning) => Line::styled(Style::Bad, "warning: ").plain(warning),
                None => Line::styled(Style::Dim, "note: ").plain(note),
            });
        }
        markup.to_text(self.error_colour)
    }
}

fn failure_json(Failure { error, fields, .. }: Failure) -> Value {
    let mut object = error_json(&error);
    for (name, value) in fields {
        object[name] = value;
    }
    json!({"error": object})
}

/// Writes to standard output. A closed pipe ends the program quietly, any other fault loudly.
pub fn write_out(bytes: &[u8]) -> Status {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => Status::Done,
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(cause) => {
            let _ = writeln!(io::stderr(), "error: cannot write the answer: {cause}");
            std::process::exit(Status::BadInput as i32)
        }
    }
}

/// Prints help, the version, or a mistake in the arguments, which is JSON if that was asked for.
pub fn usage(error: &clap::Error) -> Status {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.render().to_string();
        let summary = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let message = summary.split_whitespace().collect::<Vec<_>>().join(" ");
        write_out(format!("{}\n", failure_json(Error::syntax(message).into())).as_bytes());
    } else {
        let _ = error.print();
    }
    if error.use_stderr() { Status::BadInput } else { Status::Done }
}
