//! Collects the notes of some work, for its answer.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{Control, Progress};

/// The same control, and a function that gives the notes that it has been told so far.
pub(super) fn noting(
    control: &Control,
) -> (Control, impl Fn() -> Vec<String> + Send + Sync + use<>) {
    let (notes, outer) = (Arc::new(Mutex::new(Vec::new())), control.clone());
    let record = notes.clone();
    let control = control.with_observer(move |progress| {
        if let Progress::Note(note) = progress {
            record.lock().unwrap_or_else(PoisonError::into_inner).push(note.to_owned());
        }
        outer.report(progress);
    });
    (control, move || notes.lock().unwrap_or_else(PoisonError::into_inner).clone())
}
