//! The five ZeroMQ sockets. Nothing here waits for a cell.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, sleep, sleep_until};

use super::content::{Empty, KERNEL_INFO, ShutdownReply};
use super::wire::{Channel, Codec, Connection, Outgoing, Request, Responder};
use super::zmtp::{Kind, Socket};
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

async fn bind(kind: Kind, connection: &Connection, port: u16) -> Result<Socket> {
    let endpoint = connection.endpoint(port);
    Socket::bind(kind, &endpoint)
        .await
        .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot listen on {endpoint}: {cause}")))
}

pub async fn serve(connection: &Connection, mut ends: Ends, control: &Control) -> Result<()> {
    let iopub = bind(Kind::Publisher, connection, connection.iopub_port).await?;
    let mut shell = bind(Kind::Router, connection, connection.shell_port).await?;
    let mut urgent = bind(Kind::Router, connection, connection.control_port).await?;
    // No cell asks for input, but clients connect all the same.
    let _stdin = bind(Kind::Router, connection, connection.stdin_port).await?;
    tokio::spawn(echo(bind(Kind::Router, connection, connection.hb_port).await?));

    let mut codec = Codec::new(connection);
    let mut orphaned = std::pin::pin!(orphaned());
    let mut end = None;
    loop {
        let (channel, frames) = tokio::select! {
            frames = shell.receive() => (Channel::Shell, frames),
            frames = urgent.receive() => (Channel::Control, frames),
            Some(message) = ends.outgoing.recv() => {
                let socket = match message.channel {
                    Channel::Shell => &shell,
                    Channel::Control => &urgent,
                    Channel::IoPub => &iopub,
                };
                socket.send(&codec.encode(message));
                end = end.map(|_| Instant::now() + LINGER);
                continue;
            }
            () = sleep_until(end.unwrap_or_else(Instant::now)), if end.is_some() => return Ok(()),
            () = &mut orphaned => return Ok(()),
        };
        let Some(request) = codec.decode(channel, frames) else {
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
async fn echo(mut socket: Socket) {
    loop {
        let ping = socket.receive().await;
        socket.send(&ping);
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
