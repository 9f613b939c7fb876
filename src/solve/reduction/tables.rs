//! Gets the tables of a cube's phases, within a request's time and memory.

use std::sync::Arc;
use std::time::Duration;

use super::reducer::Reducer;
use crate::solve::recent::Recent;
use crate::tables::{Cache, Size};
use crate::{Control, Error, ErrorKind, Result};

/// About what an entry of a table takes to work out.
const ENTRY_TIME: Duration = Duration::from_nanos(150);

/// The reducers that have their tables, by size.
#[derive(Default)]
pub struct Reducers(Recent<usize, Reducer>);

impl Reducers {
    /// Fails as a `Limit` if the tables need more `memory`, or cannot be built by the `deadline`.
    /// Those that were finished by then stay in the cache.
    pub fn obtain(
        &self,
        size: usize,
        cache: Option<&Cache>,
        (memory, deadline): (Option<Size>, Option<Duration>),
        control: &Control,
    ) -> Result<Arc<Reducer>> {
        let fits = |reducer: &Reducer| match (memory, reducer.phases.size()) {
            (Some(memory), size) if memory < size => {
                Err(Error::limit(format!("the tables of reduction need {size}")))
            }
            _ => Ok(()),
        };
        let make = || {
            let mut reducer = Reducer::new(size, control)?;
            fits(&reducer)?;
            let building = ENTRY_TIME * reducer.phases.entries_to_build(cache) as u32;
            match deadline.map(|deadline| deadline.saturating_sub(control.now())) {
                Some(left) if left < building => return Err(too_slow()),
                Some(left) if !building.is_zero() => {
                    let timed = control.with_time_limit(left);
                    let is_late =
                        |error: &Error| error.kind() == ErrorKind::Limit && timed.check().is_err();
                    let filled = reducer.phases.fill(cache, &timed);
                    filled.map_err(|error| if is_late(&error) { too_slow() } else { error })?;
                }
                _ => reducer.phases.fill(cache, control)?,
            }
            Ok((size, reducer))
        };
        let reducer = self.0.obtain(|&known| known == size, make)?;
        fits(&reducer).map(|()| reducer)
    }
}

fn too_slow() -> Error {
    Error::limit(
        "the tables of reduction cannot be built in this time (one run without it builds them)",
    )
}
