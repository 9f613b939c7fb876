//! What long work has in common, be it on a thread of the server or in a browser's worker.

use std::time::Duration;

use serde::Serialize;

use crate::api::ErrorReply;
use crate::{Progress, Result};

/// The longest that one solve may take.
pub const SOLVE_TIME: Duration = Duration::from_secs(3600);
/// The longest that one program of the console may take.
pub const PROGRAM_TIME: Duration = Duration::from_secs(60);

/// A program can make notes without end.
const NOTES: usize = 20;

/// How far a job has come.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// What is being done, and which part of it is done if that is known.
    task: Option<String>,
    fraction: Option<f64>,
    notes: Vec<String>,
}

impl Report {
    /// Takes in what a [`Control`](crate::Control)'s observer is told.
    pub fn record(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Step { task, done, total } => {
                self.task = Some(task.to_owned());
                self.fraction = (total > 0).then(|| done as f64 / total as f64);
            }
            Progress::Note(note) if self.notes.len() < NOTES => self.notes.push(note.into()),
            Progress::Note(_) | Progress::Finished => {}
        }
    }
}

/// The JSON of a reply, or of `{"error": ...}`.
pub fn to_json<T: Serialize>(result: Result<T>) -> String {
    let written = match result {
        Ok(reply) => serde_json::to_string(&reply),
        Err(error) => Ok(serde_json::json!({ "error": ErrorReply::with_text(&error) }).to_string()),
    };
    written.expect("the keys of a reply are text")
}
