//! Long work on threads of its own, which the page asks after and can cancel.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde::Serialize;
use serde_json::value::RawValue;
use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

use super::reply::{Refusal, answer, crashed};
use crate::api::page::Report;
use crate::{Control, Error, ErrorKind, Result};

/// Jobs that run at once.
const RUNNING: usize = 4;
/// Jobs that run, or whose answers wait to be fetched.
const KEPT: usize = 64;
/// How long a question waits for the answer before it is told the progress instead.
const PATIENCE: Duration = Duration::from_millis(250);
/// A job that nobody has asked after for so long is cancelled and forgotten: its tab was closed.
const ABANDONED: Duration = Duration::from_secs(10);
/// As on the main thread, which the limits on nesting are set for.
const STACK_BYTES: usize = 8 << 20;

#[derive(Serialize)]
pub struct Started {
    job: String,
}

#[derive(Clone, Default, Serialize)]
pub struct Status {
    #[serde(flatten)]
    report: Report,
    answer: Option<Box<RawValue>>,
}

#[derive(Serialize)]
pub struct Cancelled {
    known: bool,
}

struct Job {
    control: Control,
    status: watch::Receiver<Status>,
    asked: Instant,
}

/// The jobs by their names, which are random so that no page can stumble on another's.
#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<HashMap<String, Job>>>);

impl Jobs {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts `work`, which is stopped after `limit`, and tells its name.
    pub fn start<T: Serialize>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<Started, Refusal> {
        let busy = |message| Refusal(StatusCode::TOO_MANY_REQUESTS, Error::limit(message));
        let mut jobs = self.lock();
        let running = jobs.values().filter(|job| job.status.borrow().answer.is_none()).count();
        if running >= RUNNING || jobs.len() >= KEPT {
            return Err(busy(format!("the limit is {RUNNING} jobs at once; cancel one, or wait")));
        }
        let (sender, status) = watch::channel(Status::default());
        let watched = sender.clone();
        let control = Control::new().with_time_limit(limit).with_observer(move |progress| {
            watched.send_modify(|status| status.report.record(progress))
        });
        let (finish, finished) = oneshot::channel();
        let own = control.clone();
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || drop(finish.send(answer(work(&own)))))
            .map_err(|cause| busy(format!("cannot start a thread: {cause}")))?;
        let id = format!("{:016x}", rand::random::<u64>());
        jobs.insert(id.clone(), Job { control, status, asked: Instant::now() });
        tokio::spawn(async move {
            let written = finished.await.unwrap_or_else(|_| crashed());
            sender.send_modify(|status| status.answer = Some(written.0));
        });
        tokio::spawn(self.clone().watch_over(id.clone()));
        Ok(Started { job: id })
    }

    /// Cancels the job once it is abandoned, and forgets it once it has then ended.
    async fn watch_over(self, id: String) {
        loop {
            tokio::time::sleep(ABANDONED / 10).await;
            let mut jobs = self.lock();
            let Some(job) = jobs.get(&id) else { return };
            if job.asked.elapsed() >= ABANDONED {
                job.control.cancel();
                if job.status.borrow().answer.is_some() {
                    jobs.remove(&id);
                }
            }
        }
    }

    fn with<T>(&self, id: &str, action: impl FnOnce(&mut Job) -> T) -> Result<T, Refusal> {
        let missing = || Error::new(ErrorKind::Interrupted, "this job has ended and is forgotten");
        self.lock().get_mut(id).map(action).ok_or_else(|| Refusal(StatusCode::NOT_FOUND, missing()))
    }

    /// The job's answer, which is given once, or else its progress.
    pub async fn ask(&self, id: &str) -> Result<Status, Refusal> {
        let mut status = self.with(id, |job| {
            job.asked = Instant::now();
            job.status.clone()
        })?;
        let _ = timeout(PATIENCE, status.wait_for(|status| status.answer.is_some())).await;
        let status = status.borrow().clone();
        if status.answer.is_some() {
            self.lock().remove(id);
        }
        Ok(status)
    }

    /// Asks the job to stop, if it still runs. Its answer says how far it came.
    pub fn cancel(&self, id: &str) -> Cancelled {
        Cancelled { known: self.with(id, |job| job.control.cancel()).is_ok() }
    }
}
