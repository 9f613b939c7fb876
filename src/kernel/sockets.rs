//! The five ZeroMQ sockets. Nothing here waits for a cell.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, sleep, sleep_until};
use zeromq::{PubSocket, RepSocket, RouterSocket, Socket, SocketRecv, SocketSend, ZmqMessage};

use super::content::{Empty, KERNEL_INFO, ShutdownReply};
use super::wire::{Channel, Codec, Connection, Outgoing, Request, Responder};
use crate::{Control, Error, ErrorKind, Progress, Result};

/// The time that the last messages get to leave, since the sockets do not tell when they have.
const LINGER: Duration = Duration::from_millis(100);
const PARENT_POLL: Duration = Duration::from_millis(500);

/// The queues between the sockets and the session.
pub struct Ends {
    pub requests: mpsc::Sender<Request>,
    pub outbox: UnboundedSender<Outgoing>,
    pub outgoing: UnboundedReceiver<Outgoing>,
}

impl Ends {
    /// Answers without the session, which may be busy.
    fn answer(&self, request: Request, content: impl Serialize) {
        let responder = Responder { request: Arc::new(request), outbox: self.outbox.clone() };
        responder.status("busy");
        responder.ok(content);
        responder.status("idle");
    }
}

async fn bind<S: Socket>(connection: &Connection, port: u16) -> Result<S> {
    let (mut socket, endpoint) = (S::new(), connection.endpoint(port));
    match socket.bind(&endpoint).await {
        Ok(_) => Ok(socket),
        Err(cause) => {
            Err(Error::new(ErrorKind::Io, format!("cannot listen on {endpoint}: {cause}")))
        }
    }
}

pub async fn serve(connection: &Connection, mut ends: Ends, control: &Control) -> Result<()> {
    let mut iopub: PubSocket = bind(connection, connection.iopub_port).await?;
    let mut shell: RouterSocket = bind(connection, connection.shell_port).await?;
    let mut urgent: RouterSocket = bind(connection, connection.control_port).await?;
    // No cell asks for input, but clients connect all the same.
    let _stdin: RouterSocket = bind(connection, connection.stdin_port).await?;
    tokio::spawn(echo(bind(connection, connection.hb_port).await?));

    let mut codec = Codec::new(connection);
    let mut orphaned = std::pin::pin!(orphaned());
    let mut end = None;
    loop {
        let (channel, frames) = tokio::select! {
            Ok(frames) = shell.recv() => (Channel::Shell, frames),
            Ok(frames) = urgent.recv() => (Channel::Control, frames),
            Some(message) = ends.outgoing.recv() => {
                let channel = message.channel;
                let frames = ZmqMessage::try_from(codec.encode(message)).expect("there are frames");
                // A client that has left misses its reply, and the others are served as before.
                let _ = match channel {
                    Channel::Shell => shell.send(frames).await,
                    Channel::Control => urgent.send(frames).await,
                    Channel::IoPub => iopub.send(frames).await,
                };
                end = end.map(|_| Instant::now() + LINGER);
                continue;
            }
            () = sleep_until(end.unwrap_or_else(Instant::now)), if end.is_some() => return Ok(()),
            () = &mut orphaned => return Ok(()),
        };
        let Some(request) = codec.decode(channel, frames.into_vec()) else {
            control.report(Progress::Note("dropped a message that is malformed or wrongly signed"));
            continue;
        };
        match request.kind() {
            _ if end.is_some() => {}
            "interrupt_request" => {
                control.cancel();
                ends.answer(request, Empty {});
            }
            "shutdown_request" => {
                control.cancel();
                end = Some(Instant::now() + LINGER);
                let restart = request.content["restart"] == true;
                ends.answer(request, ShutdownReply { restart });
            }
            "kernel_info_request" if channel == Channel::Control => {
                ends.answer(request, KERNEL_INFO)
            }
            _ => {
                ends.requests.send(request).map_err(|_| Error::internal("the session has ended"))?
            }
        }
    }
}

/// The heartbeat: whatever comes is sent back.
async fn echo(mut socket: RepSocket) {
    loop {
        match socket.recv().await {
            Ok(ping) => _ = socket.send(ping).await,
            Err(_) => tokio::task::yield_now().await,
        }
    }
}

/// Ends when the Jupyter that started this process has died. It sets `JPY_PARENT_PID` unless the
/// kernel is meant to outlive it.
async fn orphaned() {
    let launcher = std::env::var("JPY_PARENT_PID").ok().and_then(|id| id.parse::<u32>().ok());
    let first = parent();
    // An orphan is adopted, mostly by process 1, and perhaps before the first look.
    while launcher.is_none() || (parent() == first && (first != Some(1) || launcher == Some(1))) {
        sleep(PARENT_POLL).await;
    }
}

fn parent() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}
