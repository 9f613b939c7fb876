//! Streams a batch through worker threads, in constant memory, answering in input order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::context::Context;
use super::lines::{BatchLine, BatchLines};
use super::reply::{Failure, Origin, Outcome, Printed};
use super::sheet::Columns;
use super::status::Status;
use crate::control::on_threads;
use crate::{Progress, Result};

/// A worker takes more lines at a time until they keep it busy this long.
const CHUNK_TIME: Duration = Duration::from_millis(2);
const CHUNK_LINES: usize = 1024;
/// Finished chunks that may wait behind a slow one.
const WINDOW: usize = 512;

struct Source {
    lines: BatchLines,
    chunks_taken: usize,
}

#[derive(Default)]
struct Sink {
    waiting: BTreeMap<usize, Printed>,
    chunks_written: usize,
    status: Status,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Source {
    /// Up to `most` lines. It waits for the first alone, so that a program that sends one line
    /// and waits for the answer gets it.
    fn take(&mut self, most: usize) -> Option<(usize, Vec<Result<BatchLine>>)> {
        let mut chunk = vec![self.lines.next()?];
        while chunk.len() < most && self.lines.is_ready() {
            let Some(line) = self.lines.next() else { break };
            chunk.push(line);
        }
        self.chunks_taken += 1;
        Some((self.chunks_taken - 1, chunk))
    }
}

/// Answers each line with `answer`, which also gives its row's other cells. Gives the highest status.
pub fn run(
    lines: BatchLines,
    context: &Context,
    answer: &(dyn Fn(&BatchLine) -> (Outcome, Columns) + Sync),
) -> Status {
    // What was said of the puzzle or the target holds for every line.
    let (origin, general) = (lines.origin().to_owned(), context.reported.take());
    let source = Mutex::new(Source { lines, chunks_taken: 0 });
    let (sink, written) = (Mutex::new(Sink::default()), Condvar::new());
    let answer_line = |line: Result<BatchLine>, printed: &mut Printed| match line {
        Ok(line) => {
            let (outcome, columns) = answer(&line);
            let place = |f: Failure| f.map_error(|error| error.in_file(&origin, line.number));
            let source = Origin { input: Some(&line.text), columns: &columns };
            context.format(outcome.map_err(place), source, &general, printed);
        }
        Err(error) => {
            let source = Origin { input: Some(""), columns: &[] };
            context.format(Err(error.into()), source, &general, printed);
        }
    };
    let work = || {
        let mut size = 1;
        while !context.control.is_cancelled() {
            let Some((number, chunk)) = lock(&source).take(size) else { break };
            let start = Instant::now();
            let mut printed = Printed::default();
            for line in chunk.into_iter().take_while(|_| !context.control.is_cancelled()) {
                answer_line(line, &mut printed);
            }
            size = if start.elapsed() < CHUNK_TIME { size * 2 } else { size / 2 };
            size = size.clamp(1, CHUNK_LINES);

            let mut guard = lock(&sink);
            let sink = &mut *guard;
            sink.waiting.insert(number, printed);
            while let Some(printed) = sink.waiting.remove(&sink.chunks_written) {
                context.control.report(Progress::Finished);
                sink.status = sink.status.max(printed.write());
                sink.chunks_written += 1;
                if context.control.is_cancelled() {
                    // This chunk may be cut short, and what is printed must have no gap.
                    sink.chunks_written = usize::MAX;
                }
            }
            written.notify_all();
            let full =
                |sink: &mut Sink| sink.waiting.len() >= WINDOW && !context.control.is_cancelled();
            drop(written.wait_while(guard, full));
        }
    };
    on_threads(context.threads, work);
    if context.control.is_cancelled() { Status::Interrupted } else { lock(&sink).status }
}
