//! The reply of `tables`.

use serde::Serialize;

use crate::Error;
use crate::tables::Entry;

/// One cached table.
#[derive(Clone, Debug, Serialize)]
pub struct TableReply {
    name: String,
    path: String,
    bytes: u64,
    parameters: Option<String>,
    ok: bool,
    state: String,
}

impl TableReply {
    /// The reply for `entry`, with a word for its `state`, or else its fault.
    pub fn new(entry: &Entry, state: &Result<&str, Error>) -> Self {
        Self {
            name: entry.name.clone(),
            path: entry.path.to_string_lossy().into_owned(),
            bytes: entry.size.0,
            parameters: entry.parameters.clone().ok(),
            ok: state.is_ok(),
            state: state.as_ref().map_or_else(Error::to_string, |&word| word.to_owned()),
        }
    }
}
