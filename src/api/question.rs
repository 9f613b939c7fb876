//! What is asked of a state: a command, and its options under the names of the command line's flags.

use std::path::PathBuf;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::cube::Face;
use crate::solve::Method;
use crate::tables::Size;
use crate::{Error, Metric, Notation, Result};

/// The commands that answer a question about a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    /// Moves that undo it.
    #[default]
    Solve,
    /// All such moves, up to a length.
    Algs,
    /// A word in the generators that makes it.
    Factor,
    /// Whether it can be solved.
    Check,
    /// Its shortest crosses.
    Cross,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        serde_json::from_value(name.into()).map_err(|cause| Error::syntax(cause.to_string()))
    }
}

/// A command with its options. Each field is the flag of its name, and a command passes over those
/// that it lacks. The program, Python and JavaScript all [`pose`](Self::pose) their questions so.
///
/// ```
/// use cubesift::api::{Command, Question};
/// let question = Question::from_json(Command::Solve, r#"{"goal": "cross"}"#)?;
/// let control = cubesift::Control::new();
/// let posed = question.pose(None, &Default::default(), &control)?;
/// assert_eq!(posed.answer("R U", &control)?[0]["moves"], "R'");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Question {
    #[serde(skip)]
    pub command: Command,
    pub input: Option<Notation>,
    pub niss: bool,
    pub zero_based: bool,
    pub target: Option<String>,
    pub goal: Option<String>,
    pub step_file: Vec<PathBuf>,
    pub auf: bool,
    pub wildcards: usize,
    pub inverse: bool,
    pub make: bool,
    pub moves: Option<String>,
    pub metric: Option<Metric>,
    pub method: Option<Method>,
    pub max_length: Option<usize>,
    /// At least 1, or [`ALL`](Self::ALL).
    #[serde(deserialize_with = "count")]
    pub count: Option<usize>,
    pub commutators: bool,
    #[serde(deserialize_with = "parsed")]
    pub memory: Option<Size>,
    /// In milliseconds.
    pub time: Option<u64>,
    #[serde(deserialize_with = "parsed")]
    pub face: Option<Face>,
    #[serde(alias = "colour")]
    pub color: Option<String>,
    pub xcross: bool,
    pub longer: bool,
    pub lengths_only: bool,
    /// Whether many states will be asked about, on threads of the caller's.
    pub batch: bool,
}

impl Question {
    /// The `count` that is written `all`.
    pub const ALL: usize = usize::MAX;

    /// The question whose `options` are a JSON object.
    pub fn from_json(command: Command, options: &str) -> Result<Self> {
        let refusal = |cause: serde_json::Error| Error::syntax(format!("in the options, {cause}"));
        let options: serde_json::Map<_, _> = serde_json::from_str(options).map_err(refusal)?;
        // One by one, so that an error can name its option.
        for (name, value) in &options {
            Self::deserialize(serde_json::json!({ name: value }))
                .map_err(|cause| Error::syntax(format!("the option `{name}`: {cause}")))?;
        }
        Ok(Self { command, ..Self::deserialize(options).map_err(refusal)? })
    }

    /// Reads a `count`.
    pub(crate) fn count(text: &str) -> Result<usize, &'static str> {
        match text {
            "all" => Ok(Self::ALL),
            _ => text.parse().ok().filter(|&count| count > 0).ok_or("expected 1 or more, or `all`"),
        }
    }
}

/// A string or a number, as the text that would follow the flag.
fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let value = Option::<serde_json::Value>::deserialize(deserializer)?;
    Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
}

fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    text(deserializer)?.map(|text| Question::count(&text).map_err(D::Error::custom)).transpose()
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    text(deserializer)?.map(|text| text.parse().map_err(D::Error::custom)).transpose()
}
