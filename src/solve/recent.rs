//! The last few solvers that were made, kept for their tables.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Result;

/// More than one session uses by turns, and few enough that a loop over groups stays small.
const KEPT: usize = 8;

/// Values by their keys, the last used first.
pub struct Recent<Key, Value>(Mutex<VecDeque<(Key, Arc<Value>)>>);

impl<Key, Value> Default for Recent<Key, Value> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key, Value> Recent<Key, Value> {
    /// Lets go of the values that `are_stale`.
    pub fn forget(&self, are_stale: impl Fn(&Key, &Value) -> bool) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|(key, value)| Arc::strong_count(value) > 1 || !are_stale(key, value));
    }

    /// The value whose key `fits`, or else the one that `make` gives with its key. Other threads
    /// wait meanwhile, so that nothing is made twice.
    pub fn obtain(
        &self,
        fits: impl Fn(&Key) -> bool,
        make: impl FnOnce() -> Result<(Key, Value)>,
    ) -> Result<Arc<Value>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|(key, _)| fits(key)).and_then(|place| kept.remove(place));
        let (key, value) = known.map_or_else(|| make().map(|(k, v)| (k, Arc::new(v))), Ok)?;
        kept.push_front((key, value.clone()));
        kept.truncate(KEPT);
        Ok(value)
    }
}
