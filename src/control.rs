//! Cancellation, the clock, progress reports and threads for long work.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::diagnostic::{Error, ErrorKind, Result};

/// A report from work under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Part of a task is done. A `total` of 0 means that the size is unknown.
    #[non_exhaustive]
    Step {
        /// What is being done, such as "building the two-phase table".
        task: &'a str,
        /// Units done so far.
        done: u64,
        /// Units in all.
        total: u64,
    },
    /// The task has ended.
    Finished,
    /// Something that the user should know, such as a damaged table being passed over.
    Note(&'a str),
}

type Observer = dyn Fn(Progress<'_>) + Send + Sync;
type Poll = dyn Fn() -> bool + Send + Sync;
type Clock = dyn Fn() -> Duration + Send + Sync;

/// The handle by which a caller stops and watches long work. Clones share one cancel flag.
///
/// ```
/// let control = cubesift::Control::new();
/// assert!(control.check().is_ok());
/// control.clone().cancel();
/// assert!(control.check().is_err());
/// ```
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    /// The reading of the clock at which work fails, and the limit that set it.
    deadline: Option<(Duration, Duration)>,
    observer: Option<Arc<Observer>>,
    clock: Option<Arc<Clock>>,
    poll: Option<Arc<Poll>>,
}

impl Control {
    /// No time limit, no observer, and the system's clock.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same control, except that work fails once `limit` has passed from now.
    #[must_use]
    pub fn with_time_limit(&self, limit: Duration) -> Self {
        self.with_time_limit_from(self.now(), limit)
    }

    /// The same, counted from when the clock read `start`.
    pub(crate) fn with_time_limit_from(&self, start: Duration, limit: Duration) -> Self {
        let new = start.checked_add(limit).map(|end| (end, limit));
        let deadline = self.deadline.into_iter().chain(new).min();
        Self { deadline, ..self.clone() }
    }

    /// The same control, with progress reported to `observer`.
    #[must_use]
    pub fn with_observer(&self, observer: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self.clone() }
    }

    /// The same control, with another clock: a function that gives the time since any fixed
    /// moment. Every time limit, time budget and measured time is read from it.
    ///
    /// ```
    /// use std::time::Duration;
    /// let stopped = cubesift::Control::new().with_clock(|| Duration::ZERO);
    /// assert!(stopped.with_time_limit(Duration::from_nanos(1)).check().is_ok());
    /// ```
    #[must_use]
    pub fn with_clock(&self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        let moved = |end: Duration| clock().saturating_add(end.saturating_sub(self.now()));
        let deadline = self.deadline.map(|(end, limit)| (moved(end), limit));
        Self { deadline, clock: Some(Arc::new(clock)), ..self.clone() }
    }

    /// The same control, which is cancelled as soon as `poll` says so. That serves a caller who has
    /// no second thread to cancel from. It is asked at every check, so it must be quick.
    ///
    /// ```
    /// assert!(cubesift::Control::new().with_poll(|| true).check().is_err());
    /// ```
    #[must_use]
    pub fn with_poll(&self, poll: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { poll: Some(Arc::new(poll)), ..self.clone() }
    }

    /// The reading of the clock.
    pub(crate) fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.as_ref().map_or_else(|| ORIGIN.elapsed(), |clock| clock())
    }

    /// The time since the clock read `earlier`.
    pub(crate) fn since(&self, earlier: Duration) -> Duration {
        self.now().saturating_sub(earlier)
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Withdraws a cancellation, so that the control serves for the next piece of work.
    pub fn reset(&self) {
        self.cancelled.store(false, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        if self.poll.as_ref().is_some_and(|poll| poll()) {
            self.cancel();
        }
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Fails if the work should stop. Long loops call this every few milliseconds.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted"));
        }
        match self.deadline {
            Some((end, limit)) if self.now() >= end => {
                Err(Error::limit(format!("the time limit of {limit:?} was reached")))
            }
            _ => Ok(()),
        }
    }

    /// Tells the observer, if there is one.
    pub(crate) fn report(&self, progress: Progress<'_>) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancelled", &self.is_cancelled())
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

/// Runs `work` on this thread and `threads - 1` others. The callers share their work by tickets,
/// so a thread that the system refuses is only slower.
pub(crate) fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// As [`on_threads`], and gives the first error.
pub(crate) fn try_on_threads(threads: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    let failure = OnceLock::new();
    on_threads(threads, || drop(work().map_err(|error| failure.set(error))));
    failure.into_inner().map_or(Ok(()), Err)
}
