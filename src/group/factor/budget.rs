//! How long a word is shortened for: by the clock, or by a count of work.

use std::time::Duration;

use crate::Control;

/// The work that a word gets if no time is named, in the cost models' time. It takes about 10 ms.
const FIXED_WORK: Duration = Duration::from_millis(6);
const LONGEST_TIME: Duration = Duration::from_secs(1 << 20);

/// The time that a search may take, and the clock that it is read from.
///
/// A search keeps a count of its work, in the nanoseconds that its cost model expects. Where that
/// count serves as the clock, the search does the same on every run and on every machine.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub total: Duration,
    /// The real clock, with its reading at the start.
    clock: Option<(&'a Control, Duration)>,
}

impl<'a> Budget<'a> {
    /// What is left of `time`, or with `None` of the fixed amount of work, after a first search
    /// that `took` some time for some `work`; but at least half. It starts now.
    pub fn left(time: Option<Duration>, took: Duration, work: f64, control: &'a Control) -> Self {
        let (whole, used) = match time {
            Some(time) => (time.min(LONGEST_TIME), took),
            None => (FIXED_WORK, Duration::from_nanos(work as u64)),
        };
        let total = whole.saturating_sub(used).max(whole / 2);
        Self { total, clock: time.map(|_| (control, control.now())) }
    }

    /// The time that has passed for a search that has done `work`.
    pub fn spent(&self, work: f64) -> Duration {
        match self.clock {
            Some((control, start)) => control.since(start),
            None => Duration::from_nanos(work as u64),
        }
    }
}
