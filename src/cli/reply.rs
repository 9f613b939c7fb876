//! Answers and failures on their way to the output streams.

use std::ffi::OsString;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::context::Context;
use super::status::Status;
use crate::api::ErrorReply;
use crate::cube::Fault;
use crate::render::{self, Block, Line, Markup, Style};
use crate::{Error, Progress};

/// The most different notes that standard error is given in one run.
const TOLD: usize = 50;

/// The fields that every JSON object has beside its own.
#[derive(Serialize)]
struct Common<'a> {
    notes: &'a [String],
    #[serde(flatten)]
    origin: Origin<'a>,
}

/// Where in a batch an outcome comes from.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Origin<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<&'a str>,
    /// The other cells of its row, under their headings.
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_object")]
    pub columns: &'a [(String, String)],
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Origin<'_> {
    /// Puts the cells that are not empty in a comment after the first line.
    fn label(self, markup: &mut Markup) {
        let filled = self.columns.iter().filter(|(_, value)| !value.is_empty());
        let cells = filled.map(|(name, value)| format!("{name}: {}", value.replace('\n', " ")));
        let Some(cells) = cells.reduce(|all, cell| all + "; " + &cell) else { return };
        match markup.0.first_mut() {
            Some(Block::Line(line)) => {
                *line = line.clone().with(Style::Dim, format!("  // {cells}"))
            }
            _ => markup.0.insert(0, Block::Line(Line::styled(Style::Dim, format!("// {cells}")))),
        }
    }
}

/// A reply of any type, which can be written as a line of JSON.
trait Object {
    fn write(&self, common: &Common<'_>, out: &mut Vec<u8>);
}

impl<T: Serialize> Object for T {
    fn write(&self, common: &Common<'_>, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            own: &'a T,
            #[serde(flatten)]
            common: &'a Common<'a>,
        }
        serde_json::to_writer(&mut *out, &Whole { own: self, common }).expect("it is an object");
        out.push(b'\n');
    }
}

#[derive(Serialize)]
struct Failed {
    error: ErrorReply,
}

enum Body {
    Json(Box<dyn Object>),
    Text(Markup),
}

/// The answer to one input.
pub struct Reply {
    bodies: Vec<Body>,
    /// What was assumed, and which limit ended the search: for standard error, and under `--json`
    /// for the field `notes` too.
    pub notes: Vec<String>,
    pub status: Status,
}

impl Reply {
    /// The same reply, followed by the answers of `other`.
    pub fn then(mut self, other: Self) -> Self {
        self.bodies.extend(other.bodies);
        self
    }

    /// The same reply with further notes.
    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}

/// An error, with whatever explains it further.
pub struct Failure {
    /// The error, and the diagnosis if it is about an impossible cube.
    pub fault: Fault,
    /// Shown to people below the error, such as a net with the guilty stickers marked.
    pub detail: Markup,
}

impl Failure {
    pub fn map_error(mut self, change: impl FnOnce(Error) -> Error) -> Self {
        self.fault.error = change(self.fault.error);
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Fault::from(error).into()
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self {
            detail: fault.diagnosis.as_deref().map(render::diagnosis).unwrap_or_default(),
            fault,
        }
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
    pub fn reply<T: Serialize + 'static>(
        &self,
        json: impl FnOnce() -> T,
        text: impl FnOnce() -> Markup,
    ) -> Reply {
        self.replies(|| [json()], text)
    }

    /// As [`Self::reply`], with several JSON objects for the one input.
    pub fn replies<All: IntoIterator<Item: Serialize + 'static>>(
        &self,
        json: impl FnOnce() -> All,
        text: impl FnOnce() -> Markup,
    ) -> Reply {
        let bodies = match self.json {
            true => json().into_iter().map(|object| Body::Json(Box::new(object))).collect(),
            false => vec![Body::Text(text())],
        };
        Reply { bodies, notes: Vec::new(), status: Status::Done }
    }

    /// The reply that is left when all has been printed.
    pub fn nothing(&self) -> Reply {
        Reply { bodies: Vec::new(), notes: Vec::new(), status: Status::Done }
    }

    /// Prints one outcome.
    pub fn print(&self, outcome: Outcome) -> Status {
        let mut printed = Printed::default();
        self.format(outcome, Origin::default(), &self.reported.take(), &mut printed);
        self.control.report(Progress::Finished);
        printed.write()
    }

    /// Prints notes that must not wait for the answer. They are not printed again with it.
    pub fn tell(&self, notes: &[String]) {
        let _ = io::stderr().write_all(self.news(notes).as_bytes());
    }

    /// Appends one outcome to `printed`. `reported` are the notes on it that standard error has had from the library.
    pub fn format(
        &self,
        outcome: Outcome,
        origin: Origin<'_>,
        reported: &[String],
        printed: &mut Printed,
    ) {
        let reply = outcome.unwrap_or_else(|failure| self.refusal(failure, origin.input, printed));
        let Reply { bodies, mut notes, status } = reply;
        printed.status = printed.status.max(status);
        printed.err.extend(self.news(&notes).bytes());
        notes.splice(0..0, reported.iter().cloned());
        for body in bodies {
            match body {
                Body::Text(mut markup) => {
                    origin.label(&mut markup);
                    printed.out.extend(markup.to_text(self.colour).bytes());
                }
                Body::Json(object) => {
                    object.write(&Common { notes: &notes, origin }, &mut printed.out)
                }
            }
        }
    }

    /// The reply to a failure. People get its error on standard error.
    fn refusal(&self, failure: Failure, input: Option<&str>, printed: &mut Printed) -> Reply {
        let Failure { fault, detail } = failure;
        let (kind, status) = (fault.error.kind(), fault.error.kind().into());
        if self.json {
            let bodies = vec![Body::Json(Box::new(Failed { error: (&fault).into() }))];
            let notes = fault.diagnosis.map(|diagnosis| diagnosis.notes).unwrap_or_default();
            return Reply { bodies, notes, status };
        }
        printed.err.extend(fault.error.to_text(self.error_colour).bytes());
        printed.err.extend(detail.to_text(self.error_colour).bytes());
        // In a batch a line stands in for the answer, so that the others keep their places.
        let stand_in =
            |_| Body::Text(Line::styled(Style::Bad, format!("error: {}", kind.name())).into());
        Reply { bodies: input.map(stand_in).into_iter().collect(), notes: Vec::new(), status }
    }

    /// The text of those `notes` that standard error has not had yet.
    fn news(&self, notes: &[String]) -> String {
        let mut markup = Markup::default();
        for note in notes.iter().filter(|note| self.told.add(note, TOLD)) {
            markup.line(match note.strip_prefix("warning: ") {
                Some(warning) => Line::styled(Style::Bad, "warning: ").plain(warning),
                None => Line::styled(Style::Dim, "note: ").plain(note),
            });
        }
        markup.to_text(self.error_colour)
    }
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
pub fn usage(error: &clap::Error, arguments: &[OsString]) -> Status {
    if error.use_stderr() && arguments.iter().any(|argument| argument == "--json") {
        let text = error.render().to_string();
        let summary = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let message = summary.split_whitespace().collect::<Vec<_>>().join(" ");
        let (failed, mut out) = (Failed { error: (&Error::syntax(message)).into() }, Vec::new());
        failed.write(&Common { notes: &[], origin: Origin::default() }, &mut out);
        write_out(&out);
    } else {
        let _ = error.print();
    }
    if error.use_stderr() { Status::BadInput } else { Status::Done }
}
