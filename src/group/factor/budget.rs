//! How long a word is shortened for: by the clock, or by a count of work.

use std::time::Duration;

use crate::{Control, Progress};

/// The work that a word gets if no time is named, in the cost models' time. It takes about 10 ms.
const FIXED_WORK: Duration = Duration::from_millis(6);
const LONGEST_TIME: Duration = Duration::from_secs(1 << 20);
/// No machine is so many times as fast as the cost models, so a search ends even if the clock stands.
const FASTEST: f64 = 20.0;

/// What the caller allows for one word.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// With `None` a fixed amount of work is done, so that the same tables give the same word.
    pub time: Option<Duration>,
    /// The reading of the clock from which the time counts, if the tables are to come out of it.
    pub began: Option<Duration>,
    pub threads: usize,
}

impl Allowance {
    /// On one thread, and with the set-up apart.
    pub fn new(time: Option<Duration>) -> Self {
        Self { time: time.map(|time| time.min(LONGEST_TIME)), began: None, threads: 1 }
    }

    /// The time that is left now.
    pub fn left(&self, control: &Control) -> Option<Duration> {
        let used = self.began.map_or(Duration::ZERO, |began| control.since(began));
        self.time.map(|time| time.saturating_sub(used))
    }

    /// One that starts now, with this `share` of the whole time, or what is left if that is less.
    pub fn share(&self, share: f64, control: &Control) -> Self {
        let time = self.time.map(|time| time.mul_f64(share)).min(self.left(control));
        Self { time, began: self.began.map(|_| control.now()), ..*self }
    }

    /// What is left after a search that `took` some time.
    pub fn less(self, took: Duration) -> Self {
        let unseen = if self.began.is_some() { Duration::ZERO } else { took };
        Self { time: self.time.map(|time| time.saturating_sub(unseen)), ..self }
    }

    /// What the tables may take, if they come out of the time.
    pub fn for_set_up(&self, control: &Control) -> Option<Duration> {
        self.began.and(self.left(control)).map(|left| left.mul_f64(0.7))
    }

    /// A budget that starts now: the `usual` work if no time is named, and at `least` so much.
    pub fn budget<'a>(&self, usual: Duration, least: Duration, control: &'a Control) -> Budget<'a> {
        match self.left(control) {
            None => Budget { total: usual, clock: None },
            Some(left) if left <= least => Budget { total: least, clock: None },
            Some(left) => Budget { total: left, clock: Some((control, control.now())) },
        }
    }
}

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
    /// What is left of the `allowance` after a first search that `took` some time for some `work`.
    /// That search uses up no more than half. It starts now.
    pub fn left(allowance: Allowance, took: Duration, work: f64, control: &'a Control) -> Self {
        let (whole, used) = match (allowance.left(control), allowance.began) {
            (Some(left), Some(_)) => (left, Duration::ZERO),
            (Some(time), None) => (time, took),
            (None, _) => (FIXED_WORK, Duration::from_nanos(work as u64)),
        };
        let total = whole.saturating_sub(used).max(whole / 2);
        Self { total, clock: allowance.time.map(|_| (control, control.now())) }
    }

    pub fn is_timed(&self) -> bool {
        self.clock.is_some()
    }

    /// Shows how much of it a search that has done `work` has spent.
    pub fn report(&self, work: f64, control: &Control) {
        let [done, total] = [self.spent(work), self.total].map(|time| time.as_millis() as u64);
        control.report(Progress::Step {
            task: "shortening the word",
            done: done.min(total),
            total,
        });
    }

    /// The time that has passed for a search that has done `work`.
    pub fn spent(&self, work: f64) -> Duration {
        match self.clock {
            Some((control, start)) => {
                control.since(start).max(Duration::from_nanos((work / FASTEST) as u64))
            }
            None => Duration::from_nanos(work as u64),
        }
    }
}
