//! The connection file, and messages as signed frames.
//!
//! A message is its route, `<IDS|MSG>`, a signature, and four JSON objects: its header, its
//! parent's header, metadata and content.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use ahash::AHashSet;
use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::Sha256;
use tokio::sync::mpsc::UnboundedSender;

use super::content::{Broadcast, Empty, PROTOCOL, Reply};
use super::zmtp::Endpoint;
use crate::notation::read_file;
use crate::{Error, Result};

const DELIMITER: &[u8] = b"<IDS|MSG>";
const SCHEME: &str = "hmac-sha256";

/// Where the client wants the sockets, and the key that signs each message.
#[derive(Deserialize)]
pub struct Connection {
    transport: Transport,
    ip: String,
    pub shell_port: u16,
    pub control_port: u16,
    pub iopub_port: u16,
    pub stdin_port: u16,
    pub hb_port: u16,
    key: String,
    signature_scheme: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Transport {
    Tcp,
    Ipc,
}

impl Connection {
    pub fn read(path: &Path) -> Result<Self> {
        let connection: Self = serde_json::from_str(&read_file(path)?).map_err(|cause| {
            Error::syntax(format!("{} is no connection file: {cause}", path.display())).help(
                "Jupyter writes that file and starts the kernel; see `cubesift kernel install`",
            )
        })?;
        match connection.signature_scheme.as_deref() {
            Some(other) if other != SCHEME && !connection.key.is_empty() => {
                Err(Error::syntax(format!("messages are signed by {SCHEME} here, not by {other}")))
            }
            _ => Ok(connection),
        }
    }

    pub fn endpoint(&self, port: u16) -> Endpoint {
        match self.transport {
            Transport::Tcp => Endpoint::Tcp(format!("{}:{port}", self.ip)),
            Transport::Ipc => Endpoint::Ipc(format!("{}-{port}", self.ip)),
        }
    }
}

/// The sockets that the kernel writes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Shell,
    Control,
    IoPub,
}

/// A message from a client.
#[derive(Debug)]
pub struct Request {
    pub channel: Channel,
    route: Vec<Bytes>,
    header: Value,
    pub content: Value,
}

impl Request {
    /// Such as `execute_request`.
    pub fn kind(&self) -> &str {
        self.header["msg_type"].as_str().unwrap_or_default()
    }
}

/// A message from the kernel. Each is caused by a request.
pub struct Outgoing {
    pub channel: Channel,
    kind: String,
    parent: Arc<Request>,
    content: Bytes,
}

#[derive(Serialize)]
struct Header<'a> {
    msg_id: String,
    session: &'a str,
    username: &'a str,
    date: String,
    msg_type: &'a str,
    version: &'a str,
}

fn frame(part: &impl Serialize) -> Bytes {
    serde_json::to_vec(part).expect("the keys of a message are text").into()
}

/// The way to send what one request causes.
#[derive(Clone)]
pub struct Responder {
    pub request: Arc<Request>,
    pub outbox: UnboundedSender<Outgoing>,
}

impl Responder {
    /// Tells every client.
    pub fn publish(&self, content: &Broadcast) {
        self.send(Channel::IoPub, content.kind().to_owned(), frame(content));
    }

    /// Publishes `busy` or `idle`.
    pub fn status(&self, execution_state: &'static str) {
        self.publish(&Broadcast::Status { execution_state });
    }

    /// Answers the client that asked.
    pub fn reply(&self, content: &impl Serialize) {
        let kind = self.request.kind().replace("_request", "_reply");
        self.send(self.request.channel, kind, frame(content));
    }

    /// Answers with the status `ok`.
    pub fn ok(&self, content: impl Serialize) {
        self.reply(&Reply::Ok(content));
    }

    fn send(&self, channel: Channel, kind: String, content: Bytes) {
        // The sockets are gone only when the kernel is ending.
        let _ = self.outbox.send(Outgoing { channel, kind, parent: self.request.clone(), content });
    }
}

/// Signs and frames what goes out, and checks what comes in.
pub struct Codec {
    /// An empty key turns signing off.
    mac: Option<Hmac<Sha256>>,
    session: String,
    sent: u64,
    /// The signatures so far, so that no recorded message can be played again.
    seen: AHashSet<Vec<u8>>,
}

impl Codec {
    pub fn new(connection: &Connection) -> Self {
        let key = Some(connection.key.as_bytes()).filter(|key| !key.is_empty());
        Self {
            mac: key.map(|key| Hmac::new_from_slice(key).expect("HMAC takes a key of any length")),
            session: format!("{:032x}", rand::random::<u128>()),
            sent: 0,
            seen: AHashSet::new(),
        }
    }

    fn digest(&self, parts: &[Bytes]) -> Option<Hmac<Sha256>> {
        Some(parts.iter().fold(self.mac.clone()?, Mac::chain_update))
    }

    /// `None` unless the frames are a message, signed with the key and not seen before.
    pub fn decode(&mut self, channel: Channel, mut frames: Vec<Bytes>) -> Option<Request> {
        let rest = frames.split_off(frames.iter().position(|frame| frame == DELIMITER)?);
        let (signature, parts) = (rest.get(1)?, rest.get(2..6)?);
        if let Some(digest) = self.digest(parts) {
            let signature = hex::decode(signature).ok()?;
            digest.verify_slice(&signature).ok()?;
            self.seen.insert(signature).then_some(())?;
        }
        let object = |part: &Bytes| serde_json::from_slice(part).ok().filter(Value::is_object);
        let (header, content) = (object(&parts[0])?, object(&parts[3])?);
        Some(Request { channel, route: frames, header, content })
    }

    pub fn encode(&mut self, Outgoing { channel, kind, parent, content }: Outgoing) -> Vec<Bytes> {
        self.sent += 1;
        let header = Header {
            msg_id: format!("{}_{}", self.session, self.sent),
            session: &self.session,
            username: "cubesift",
            date: humantime::format_rfc3339_micros(SystemTime::now()).to_string(),
            msg_type: &kind,
            version: PROTOCOL,
        };
        let parts = [frame(&header), frame(&parent.header), frame(&Empty {}), content];
        let signature = self.digest(&parts).map(|mac| hex::encode(mac.finalize().into_bytes()));
        let route =
            if channel == Channel::IoPub { vec![kind.into()] } else { parent.route.clone() };
        let seal = [DELIMITER.into(), signature.unwrap_or_default().into()];
        route.into_iter().chain(seal).chain(parts).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn codec(key: &str) -> Codec {
        let ports = r#""shell_port":1,"control_port":2,"iopub_port":3,"stdin_port":4,"hb_port":5"#;
        let file = format!(r#"{{"transport":"tcp","ip":"127.0.0.1",{ports},"key":"{key}"}}"#);
        Codec::new(&serde_json::from_str(&file).unwrap())
    }

    /// The signature is from Python's `hmac`.
    fn message() -> Vec<Bytes> {
        let signature = "da987989801f25e9398e6a2aee42649d93bf7451e56a863c9f755263d32e6ef1";
        let header = r#"{"msg_type":"kernel_info_request"}"#;
        ["client", "<IDS|MSG>", signature, header, "{}", "{}", "{}"].map(Bytes::from).into()
    }

    #[test]
    fn a_message_needs_the_key_and_counts_once() {
        assert!(codec("other").decode(Channel::Shell, message()).is_none());
        assert!(codec("").decode(Channel::Shell, message()).is_some());
        let mut codec = codec("secret");
        assert_eq!(codec.decode(Channel::Shell, message()).unwrap().kind(), "kernel_info_request");
        assert!(codec.decode(Channel::Shell, message()).is_none());
    }

    #[test]
    fn mangled_messages_are_dropped_without_a_panic() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let (mut frames, place) = (message(), rng.random_range(1..7));
            let length = rng.random_range(0..frames[place].len());
            match rng.random_range(0..3) {
                0 => frames.truncate(place),
                1 => _ = frames.remove(place),
                _ => frames[place].truncate(length),
            }
            codec("").decode(Channel::Shell, frames.clone());
            assert!(codec("secret").decode(Channel::Shell, frames).is_none());
        }
    }
}
