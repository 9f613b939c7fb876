//! What every call into the library shares: the engine, the GIL, Ctrl-C, errors and big numbers.

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use cubesift::api::ErrorReply;
use cubesift::cube::Fault;
use cubesift::rand::{SeedableRng, random, rngs::ChaCha8Rng};
use cubesift::tables::Cache;
use cubesift::{BigUint, Control, Engine, lang};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

/// How often long work lets Python handle its signals.
pub const GLANCE: Duration = Duration::from_millis(50);
/// As on a program's main thread, which the limits on nesting are set for.
pub const STACK_BYTES: usize = 8 << 20;

/// The user's files, cache and cores, as the command has them.
pub static OPTIONS: LazyLock<lang::Options> = LazyLock::new(|| {
    let mut options = lang::Options::default();
    options.files = true;
    options.engine = Engine::new().with_cache(Cache::user()).with_threads(cores());
    options
});

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn rng(seed: Option<u64>) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed.unwrap_or_else(random))
}

/// The exception of `cubesift.errors` for an error of the library.
pub fn exception(fault: impl Into<Fault>) -> PyErr {
    let fault = fault.into();
    let reply = serde_json::json!(ErrorReply::from(&fault)).to_string();
    let text = cubesift::Error::from(fault).to_text(false);
    Python::attach(|py| {
        let errors = py.import("cubesift.errors");
        let made = errors.and_then(|errors| errors.call_method1("_from_reply", (reply, text)));
        made.map_or_else(|error| error, PyErr::from_value)
    })
}

/// Runs `work` on this thread without the GIL. A signal handler that raises, as that of Ctrl-C
/// does, stops the work, and its exception is the result.
pub fn long<T: Send, E: Into<Fault> + Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> Result<T, E> + Send,
) -> PyResult<T> {
    let (raised, due) = (Arc::new(OnceLock::new()), Mutex::new(Instant::now() + GLANCE));
    let keep = raised.clone();
    let control = Control::new().with_poll(move || {
        let mut due = due.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() >= *due {
            let _ = Python::attach(|py| py.check_signals()).map_err(|error| keep.set(error));
            *due = Instant::now() + GLANCE;
        }
        keep.get().is_some()
    });
    let result = py.detach(|| work(&control));
    raised.get().map_or_else(|| result.map_err(exception), |error| Err(error.clone_ref(py)))
}

/// As [`long`], for work on several threads. Only Python's own thread sees signals, so it takes
/// no part, and waits.
pub fn threaded<T: Send, E: Into<Fault> + Send>(
    py: Python<'_>,
    work: impl FnOnce(&Control) -> Result<T, E> + Send,
) -> PyResult<T> {
    let control = &Control::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, mut done) = mpsc::channel();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder.spawn_scoped(scope, move || drop(sender.send(work(control))))?;
            let result = receive(&mut done).inspect_err(|_| control.cancel())?;
            result.expect("the work has panicked").map_err(exception)
        })
    })
}

/// Waits for the next message, or for a signal handler to raise. Call it without the GIL.
pub fn receive<T>(messages: &mut mpsc::Receiver<T>) -> PyResult<Option<T>> {
    loop {
        match messages.recv_timeout(GLANCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            message => return Ok(message.ok()),
        }
    }
}

/// A number that becomes a plain `int`.
pub struct Int(pub BigUint);

impl<'py> IntoPyObject<'py> for Int {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let bytes = PyBytes::new(py, &self.0.to_bytes_le());
        py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
    }
}
