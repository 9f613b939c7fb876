//! Tables that are built on first use.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::{Control, Error, Result};

/// Something built once, by the first thread to need it. A refusal is remembered too, but not an
/// interruption.
#[derive(Debug)]
pub struct Lazy<T> {
    value: OnceLock<Result<T>>,
    building: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), building: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    pub fn get(&self, control: &Control, build: impl FnOnce() -> Result<T>) -> Result<&T> {
        if self.value.get().is_none() {
            let _turn = self.building.lock().unwrap_or_else(PoisonError::into_inner);
            if self.value.get().is_none() {
                let built = build();
                if built.is_err() {
                    control.check()?;
                }
                self.value.get_or_init(|| built);
            }
        }
        self.value.wait().as_ref().map_err(Error::clone)
    }
}
