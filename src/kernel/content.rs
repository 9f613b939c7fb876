//! The content of each message that the kernel sends, with the fields that the specification names.

use serde::Serialize;
use serde_json::Value;

use crate::Error;

/// An object without fields.
#[derive(Serialize)]
pub struct Empty {}

/// The content of a reply: its status, and then the fields of its kind.
#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Reply<T> {
    Ok(T),
    Error(Failure),
    Aborted,
}

impl<T> From<Result<T, Error>> for Reply<T> {
    fn from(outcome: Result<T, Error>) -> Self {
        outcome.map_or_else(|error| Self::Error(Failure::from(&error)), Self::Ok)
    }
}

/// The content of `error`.
#[derive(Serialize)]
pub struct Failure {
    ename: &'static str,
    evalue: String,
    traceback: Vec<String>,
}

impl From<&Error> for Failure {
    /// The traceback shows the place and the likely fix, without colours, which are hard to read on
    /// the red ground that Jupyter gives it.
    fn from(error: &Error) -> Self {
        let traceback = error.to_text(false).lines().map(String::from).collect();
        Self { ename: error.kind().name(), evalue: error.message().to_owned(), traceback }
    }
}

#[derive(Serialize)]
pub struct ExecuteReply {
    #[serde(flatten)]
    pub reply: Reply<Executed>,
    pub execution_count: usize,
}

#[derive(Serialize)]
pub struct Executed {
    pub payload: Vec<Payload>,
    /// In the order of the request.
    #[serde(serialize_with = "as_object")]
    pub user_expressions: Vec<(String, Reply<DisplayData>)>,
}

fn as_object<S: serde::Serializer>(
    entries: &[(String, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, value)| (name, value)))
}

#[derive(Serialize)]
#[serde(tag = "source", rename_all = "snake_case")]
pub enum Payload {
    AskExit { keepkernel: bool },
}

#[derive(Serialize)]
pub struct CompleteReply {
    pub matches: Vec<String>,
    pub cursor_start: usize,
    pub cursor_end: usize,
    pub metadata: Empty,
}

#[derive(Serialize)]
pub struct InspectReply {
    pub found: bool,
    #[serde(flatten)]
    pub display: DisplayData,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum IsCompleteReply {
    Complete,
    Incomplete { indent: &'static str },
    Invalid,
}

#[derive(Serialize)]
pub struct HistoryReply {
    /// The number of the session, that of the cell, and the cell.
    pub history: Vec<(i64, i64, Cell)>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    Code(String),
    WithResult(String, Option<String>),
}

#[derive(Serialize)]
pub struct CommInfoReply {
    pub comms: Empty,
}

#[derive(Serialize)]
pub struct ShutdownReply {
    pub restart: bool,
}

#[derive(Serialize)]
pub struct KernelInfoReply {
    protocol_version: &'static str,
    implementation: &'static str,
    implementation_version: &'static str,
    language_info: LanguageInfo,
    banner: &'static str,
    help_links: [Empty; 0],
    debugger: bool,
}

#[derive(Serialize)]
struct LanguageInfo {
    name: &'static str,
    version: &'static str,
    mimetype: &'static str,
    file_extension: &'static str,
    pygments_lexer: &'static str,
    codemirror_mode: &'static str,
}

pub const PROTOCOL: &str = "5.3";

pub const KERNEL_INFO: KernelInfoReply = KernelInfoReply {
    protocol_version: PROTOCOL,
    implementation: "cubesift",
    implementation_version: env!("CARGO_PKG_VERSION"),
    language_info: LanguageInfo {
        name: "cubesift",
        version: env!("CARGO_PKG_VERSION"),
        mimetype: "text/x-cubesift",
        file_extension: ".cubesift",
        // Highlighters know Julia, which also has # for comments and ' after a name.
        pygments_lexer: "julia",
        codemirror_mode: "julia",
    },
    banner: concat!("cubesift ", env!("CARGO_PKG_VERSION"), ". Try `help` or `tutorial`."),
    help_links: [],
    debugger: false,
};

/// One output in its forms, by MIME type.
#[derive(Default, Serialize)]
pub struct Bundle {
    #[serde(rename = "text/plain", skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(rename = "text/html", skip_serializing_if = "Option::is_none")]
    pub html: Option<String>,
    #[serde(rename = "image/svg+xml", skip_serializing_if = "Option::is_none")]
    pub svg: Option<String>,
}

#[derive(Serialize)]
pub struct DisplayData {
    data: Bundle,
    metadata: Empty,
}

impl From<Bundle> for DisplayData {
    fn from(data: Bundle) -> Self {
        Self { data, metadata: Empty {} }
    }
}

/// What is published to every client.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Broadcast<'a> {
    Status {
        execution_state: &'static str,
    },
    ExecuteInput {
        code: &'a str,
        execution_count: usize,
    },
    ExecuteResult {
        execution_count: usize,
        #[serde(flatten)]
        display: DisplayData,
    },
    DisplayData(DisplayData),
    Stream {
        name: &'static str,
        text: String,
    },
    Error(Failure),
    CommClose {
        /// As the client gave it.
        comm_id: &'a Value,
        data: Empty,
    },
}

impl Broadcast<'_> {
    /// Its `msg_type`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Status { .. } => "status",
            Self::ExecuteInput { .. } => "execute_input",
            Self::ExecuteResult { .. } => "execute_result",
            Self::DisplayData(_) => "display_data",
            Self::Stream { .. } => "stream",
            Self::Error(_) => "error",
            Self::CommClose { .. } => "comm_close",
        }
    }
}
