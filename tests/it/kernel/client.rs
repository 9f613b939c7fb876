//! As much of a Jupyter client as the tests need.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bytes::Bytes;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use zeromq::{
    DealerSocket, ReqSocket, Socket, SocketOptions, SocketRecv, SocketSend, SubSocket, ZmqMessage,
};

use crate::program::command;

/// Only a test that has hung waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const KEY: &str = "a key";

#[derive(Clone, Copy)]
pub enum Channel {
    Shell,
    Control,
}

#[derive(Debug)]
pub struct Message {
    pub kind: String,
    pub parent: Value,
    pub content: Value,
}

/// A kernel in a process of its own, and the sockets to it.
pub struct Kernel {
    pub process: Child,
    /// Signs the requests.
    pub key: &'static str,
    dealers: [DealerSocket; 2],
    iopub: SubSocket,
    heart: ReqSocket,
    sent: u64,
    runtime: Runtime,
    folder: tempfile::TempDir,
}

fn signature(key: &str, parts: &[Bytes]) -> Bytes {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap();
    hex::encode(parts.iter().fold(mac, Mac::chain_update).finalize().into_bytes()).into()
}

fn receive(runtime: &Runtime, socket: &mut impl SocketRecv, wait: Duration) -> Option<Message> {
    let frames = runtime.block_on(async { tokio::time::timeout(wait, socket.recv()).await });
    let frames = frames.ok()?.unwrap().into_vec();
    let (seal, parts) = frames[frames.len() - 6..].split_at(2);
    assert_eq!(seal, ["<IDS|MSG>".into(), signature(KEY, parts)]);
    let part = |place: usize| serde_json::from_slice::<Value>(&parts[place]).unwrap();
    let kind = part(0)["msg_type"].as_str().unwrap().to_owned();
    Some(Message { kind, parent: part(1)["msg_id"].clone(), content: part(3) })
}

pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Kernel {
    pub fn start() -> Self {
        Self::start_in(Path::new("."))
    }

    pub fn start_in(folder: &Path) -> Self {
        Self::start_by(command(&["kernel", "run"]).current_dir(folder))
    }

    /// Starts `command` with the connection file as its last argument.
    pub fn start_by(command: &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (file, stem) = (folder.path().join("kernel.json"), folder.path().join("socket"));
        let connection = json!({
            "transport": "ipc", "ip": stem, "key": KEY, "signature_scheme": "hmac-sha256",
            "shell_port": 1, "control_port": 2, "iopub_port": 3, "stdin_port": 4, "hb_port": 5,
        });
        std::fs::write(&file, connection.to_string()).unwrap();
        let process = command.arg(&file).stderr(Stdio::null()).spawn().unwrap();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let (dealers, iopub, heart) = runtime.block_on(async {
            ([DealerSocket::new(), DealerSocket::new()], SubSocket::new(), ReqSocket::new())
        });
        let mut kernel =
            Self { process, key: KEY, dealers, iopub, heart, sent: 0, runtime, folder };
        wait_until(|| kernel.is_listening());
        kernel.runtime.block_on(async {
            let endpoint = |port: u8| format!("ipc://{}-{port}", stem.display());
            kernel.dealers[0].connect(&endpoint(1)).await.unwrap();
            kernel.dealers[1].connect(&endpoint(2)).await.unwrap();
            kernel.iopub.connect(&endpoint(3)).await.unwrap();
            kernel.iopub.subscribe("").await.unwrap();
            kernel.heart.connect(&endpoint(5)).await.unwrap();
        });
        // What is published before the subscription arrives is lost.
        wait_until(|| {
            kernel.ask("kernel_info_request", json!({}));
            receive(&kernel.runtime, &mut kernel.iopub, Duration::from_millis(50)).is_some()
        });
        kernel
    }

    /// Connects to the shell anew under `identity`, and gives the earlier connection, still open.
    pub fn reconnect(&mut self, identity: &str) -> DealerSocket {
        let mut options = SocketOptions::default();
        options.peer_identity(identity.parse().unwrap());
        let dealer = self.runtime.block_on(async {
            let mut dealer = DealerSocket::with_options(options);
            dealer.connect(&format!("ipc://{}", self.socket(1).display())).await.unwrap();
            dealer
        });
        self.swap_shell(dealer)
    }

    pub fn swap_shell(&mut self, dealer: DealerSocket) -> DealerSocket {
        std::mem::replace(&mut self.dealers[Channel::Shell as usize], dealer)
    }

    pub fn socket(&self, port: u8) -> PathBuf {
        self.folder.path().join(format!("socket-{port}"))
    }

    /// Whether the heartbeat's socket, which is opened last, takes connections.
    pub fn is_listening(&self) -> bool {
        std::os::unix::net::UnixStream::connect(self.socket(5)).is_ok()
    }

    /// Sends a request, and gives its number.
    pub fn send(&mut self, channel: Channel, kind: &str, content: Value) -> Value {
        self.sent += 1;
        let id = json!(self.sent.to_string());
        let header = json!({"msg_id": id, "msg_type": kind, "session": "test", "version": "5.3"});
        let parts = [header, json!({}), json!({}), content].map(|p| Bytes::from(p.to_string()));
        let frames = [&["<IDS|MSG>".into(), signature(self.key, &parts)], &parts[..]].concat();
        let socket = &mut self.dealers[channel as usize];
        self.runtime.block_on(socket.send(ZmqMessage::try_from(frames).unwrap())).unwrap();
        id
    }

    /// The content of the next reply, which must be to request `id`.
    pub fn reply(&mut self, channel: Channel, id: &Value) -> Value {
        let reply = receive(&self.runtime, &mut self.dealers[channel as usize], PATIENCE).unwrap();
        assert!(reply.parent == *id && reply.kind.ends_with("_reply"), "{reply:?}");
        reply.content
    }

    pub fn ask(&mut self, kind: &str, content: Value) -> Value {
        let id = self.send(Channel::Shell, kind, content);
        self.reply(Channel::Shell, &id)
    }

    /// The next message that is published for request `id`.
    pub fn published(&mut self, id: &Value) -> Message {
        let next = || receive(&self.runtime, &mut self.iopub, PATIENCE).unwrap();
        std::iter::repeat_with(next).find(|message| message.parent == *id).unwrap()
    }

    /// The reply to an `execute_request`, and what was published between `busy` and `idle`.
    pub fn execute(&mut self, content: Value) -> (Value, Vec<Message>) {
        let id = self.send(Channel::Shell, "execute_request", content);
        assert_eq!(self.published(&id).content["execution_state"], "busy");
        let messages = std::iter::repeat_with(|| self.published(&id));
        let outputs = messages.take_while(|m| m.content["execution_state"] != "idle").collect();
        (self.reply(Channel::Shell, &id), outputs)
    }

    /// The text of the result of `code`.
    pub fn result(&mut self, code: &str) -> Value {
        let (_, outputs) = self.execute(json!({"code": code}));
        outputs.last().unwrap().content["data"]["text/plain"].clone()
    }

    pub fn ping(&mut self, text: &str) -> String {
        self.runtime.block_on(async {
            self.heart.send(text.into()).await.unwrap();
            let echo = tokio::time::timeout(PATIENCE, self.heart.recv()).await;
            echo.unwrap().unwrap().try_into().unwrap()
        })
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
