//! The Jupyter kernel, after version 5.3 of Jupyter's messaging specification.
//!
//! `sockets` owns the network, and answers what must not wait: heartbeats, interrupts and
//! shutdowns. It hands all other requests to `session`, which evaluates on a thread of its own.
//! `content` is what the messages say, `wire` signs them, and `zmtp` carries them.

mod content;
mod history;
mod output;
mod session;
mod sockets;
pub mod spec;
mod wire;
mod zmtp;

use std::path::Path;
use std::sync::mpsc;

use crate::lang::Interpreter;
use crate::{Control, Error, ErrorKind, Result};

/// The parser and the evaluator recurse, so they get as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Serves the client that wrote `connection_file`, until it asks for a shutdown or dies.
/// Cancelling `control` interrupts the cell that is running.
pub fn serve(connection_file: &Path, interpreter: Interpreter, control: &Control) -> Result<()> {
    let connection = wire::Connection::read(connection_file)?;
    let failed = |cause| Error::new(ErrorKind::Io, format!("cannot start the kernel: {cause}"));
    let (requests, inbox) = mpsc::channel();
    let (outbox, outgoing) = tokio::sync::mpsc::unbounded_channel();
    let session = session::Session::new(interpreter, control.clone(), inbox, outbox.clone());
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || session.run()).map_err(failed)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let ends = sockets::Ends { requests, outbox, outgoing };
    runtime.map_err(failed)?.block_on(sockets::serve(&connection, ends, control))
}
