//! The listening end of ZeroMQ's wire protocol, ZMTP 3.0 (RFC 23), without security.
//!
//! When a notebook reconnects, Jupyter opens a second connection under the identity of the first,
//! which lives on for a while. Replies must then go to the newer one, *and the older must stay
//! open*: ZeroMQ would dial a closed one again, and the two would take the identity from each other
//! ten times a second. This is libzmq's `ROUTER_HANDOVER`, which the `zeromq` crate lacks.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bytes::{BufMut, Bytes};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::mpsc::{Receiver, Sender, channel};

/// The flags of a frame: another follows in its message; its size takes 8 bytes; it is a command.
const MORE: u8 = 1;
const LONG: u8 = 2;
const COMMAND: u8 = 4;

/// The signature, the version and the mechanism, which zeroes pad to 64 bytes.
const GREETING: &[u8] = b"\xff\0\0\0\0\0\0\0\0\x7f\x03\0NULL";
const READY: &[u8] = b"\x05READY";

/// A peer that leaves so many messages unread misses the next.
const BACKLOG: usize = 100_000;
/// The wait after a connection could not be accepted, as when no file can be opened.
const RETRY: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The first frame of a message is the identity of the peer that it is from, or for.
    Router,
    /// Each message goes to every peer, since Jupyter's clients subscribe to everything.
    Publisher,
}

#[derive(Debug)]
pub enum Endpoint {
    Tcp(String),
    Ipc(String),
}

impl std::fmt::Display for Endpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tcp(address) => write!(f, "tcp://{address}"),
            Self::Ipc(path) => write!(f, "ipc://{path}"),
        }
    }
}

pub struct Socket {
    shared: Arc<Shared>,
    received: Receiver<Vec<Bytes>>,
}

/// What a socket shares with the tasks of its connections.
struct Shared {
    kind: Kind,
    /// Oldest first.
    peers: Mutex<Vec<Peer>>,
    inbox: Sender<Vec<Bytes>>,
}

struct Peer {
    identity: Bytes,
    outbox: Sender<Bytes>,
}

impl Socket {
    pub async fn bind(kind: Kind, endpoint: &Endpoint) -> io::Result<Self> {
        let (inbox, received) = channel(1);
        let shared = Arc::new(Shared { kind, peers: Mutex::default(), inbox });
        match endpoint {
            Endpoint::Tcp(address) => {
                let (listener, shared) = (TcpListener::bind(address).await?, shared.clone());
                tokio::spawn(async move {
                    loop {
                        let stream = listener.accept().await;
                        let stream = stream.and_then(|(s, _)| s.set_nodelay(true).map(|()| s));
                        shared.admit(stream).await;
                    }
                });
            }
            #[cfg(unix)]
            Endpoint::Ipc(path) => {
                use std::os::unix::fs::FileTypeExt;
                // A kernel that is restarted finds the file of the last one.
                if std::fs::metadata(path).is_ok_and(|file| file.file_type().is_socket()) {
                    std::fs::remove_file(path)?;
                }
                let (listener, shared) = (tokio::net::UnixListener::bind(path)?, shared.clone());
                tokio::spawn(async move {
                    loop {
                        shared.admit(listener.accept().await.map(|(stream, _)| stream)).await;
                    }
                });
            }
            #[cfg(not(unix))]
            Endpoint::Ipc(_) => return Err(io::ErrorKind::Unsupported.into()),
        }
        Ok(Self { shared, received })
    }

    /// The next message to a router.
    pub async fn receive(&mut self) -> Vec<Bytes> {
        self.received.recv().await.expect("the socket itself holds a sender")
    }

    /// A peer that has left misses its message, and the others are served as before.
    pub fn send(&self, frames: &[Bytes]) {
        let peers = self.shared.peers();
        match (self.shared.kind, frames) {
            (Kind::Router, [identity, frames @ ..]) => {
                if let Some(newest) = peers.iter().rfind(|peer| peer.identity == identity) {
                    let _ = newest.outbox.try_send(encode(0, frames));
                }
            }
            _ => {
                let message = encode(0, frames);
                peers.iter().for_each(|peer| _ = peer.outbox.try_send(message.clone()));
            }
        }
    }
}

impl Shared {
    fn peers(&self) -> MutexGuard<'_, Vec<Peer>> {
        self.peers.lock().expect("nothing panics under this lock")
    }

    async fn admit<S>(self: &Arc<Self>, stream: io::Result<S>)
    where
        S: AsyncRead + AsyncWrite + Send + 'static,
    {
        match stream {
            Ok(stream) => _ = tokio::spawn(self.clone().converse(stream)),
            Err(_) => tokio::time::sleep(RETRY).await,
        }
    }

    /// Serves one connection until it ends or breaks the protocol.
    async fn converse(self: Arc<Self>, stream: impl AsyncRead + AsyncWrite) -> io::Result<()> {
        let (reader, mut writer) = tokio::io::split(stream);
        let mut reader = BufReader::new(reader);
        let identity = handshake(self.kind, &mut reader, &mut writer).await?;
        let (outbox, mut outgoing) = channel(BACKLOG);
        self.peers().push(Peer { identity: identity.clone(), outbox: outbox.clone() });
        let reading = async {
            let mut message = vec![identity.clone()];
            while let Ok((flags, body)) = read_frame(&mut reader).await {
                message.extend((flags & COMMAND == 0).then_some(body));
                if flags & (MORE | COMMAND) == 0 {
                    let whole = std::mem::replace(&mut message, vec![identity.clone()]);
                    if self.kind == Kind::Router {
                        let _ = self.inbox.send(whole).await;
                    }
                }
            }
        };
        let writing = async {
            while let Some(message) = outgoing.recv().await
                && writer.write_all(&message).await.is_ok()
            {}
            // What the peer sent before it left is still to be read.
            std::future::pending().await
        };
        tokio::select! {
            () = reading => {}
            () = writing => {}
        }
        self.peers().retain(|peer| !peer.outbox.same_channel(&outbox));
        Ok(())
    }
}

/// Exchanges greetings and `READY` commands, and gives the peer's identity.
async fn handshake(
    kind: Kind,
    reader: &mut (impl AsyncRead + Unpin),
    writer: &mut (impl AsyncWrite + Unpin),
) -> io::Result<Bytes> {
    let (mut ours, mut theirs) = ([0; 64], [0; 64]);
    ours[..GREETING.len()].copy_from_slice(GREETING);
    writer.write_all(&ours).await?;
    reader.read_exact(&mut theirs).await?;
    if theirs[0] != ours[0] || theirs[10] < ours[10] || theirs[12..32] != ours[12..32] {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let name: &[u8] = if kind == Kind::Router { b"ROUTER" } else { b"PUB" };
    let ready = [READY, b"\x0bSocket-Type\0\0\0", &[name.len() as u8], name].concat();
    writer.write_all(&encode(COMMAND, &[ready.into()])).await?;
    let (_, ready) = read_frame(reader).await?;
    let properties = ready.strip_prefix(READY).ok_or(io::ErrorKind::InvalidData)?;
    Ok(match property(properties, b"Identity") {
        Some(identity @ [_, ..]) => ready.slice_ref(identity),
        // An identity that starts with 0 is the router's to give.
        _ => [&[0], &rand::random::<[u8; 16]>()[..]].concat().into(),
    })
}

/// A value in a list of names and values, whose sizes take one byte and four.
fn property<'a>(mut list: &'a [u8], wanted: &[u8]) -> Option<&'a [u8]> {
    loop {
        let (&size, rest) = list.split_first()?;
        let (name, rest) = rest.split_at_checked(size.into())?;
        let (&size, rest) = rest.split_first_chunk()?;
        let (value, rest) = rest.split_at_checked(u32::from_be_bytes(size) as usize)?;
        if name.eq_ignore_ascii_case(wanted) {
            return Some(value);
        }
        list = rest;
    }
}

/// A frame's flags and body. Memory is taken as the body arrives, whatever size it claims.
async fn read_frame(reader: &mut (impl AsyncRead + Unpin)) -> io::Result<(u8, Bytes)> {
    let flags = reader.read_u8().await?;
    let size = match flags & LONG {
        0 => reader.read_u8().await?.into(),
        _ => reader.read_u64().await?,
    };
    let mut body = Vec::new();
    match reader.take(size).read_to_end(&mut body).await? as u64 == size {
        true => Ok((flags, body.into())),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

fn encode(flags: u8, frames: &[Bytes]) -> Bytes {
    let mut bytes = Vec::new();
    for (place, frame) in frames.iter().enumerate() {
        let flags = if place + 1 < frames.len() { flags | MORE } else { flags };
        match u8::try_from(frame.len()) {
            Ok(size) => bytes.extend([flags, size]),
            Err(_) => {
                bytes.put_u8(flags | LONG);
                bytes.put_u64(frame.len() as u64);
            }
        }
        bytes.put_slice(frame);
    }
    bytes.into()
}
