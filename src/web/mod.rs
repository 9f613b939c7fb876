//! The cube page and the server behind it. `docs/page.md` describes the routes.
//!
//! The server keeps no cube: each request brings its own, and `api::page` answers. What it does
//! keep is running `jobs`, the engine's tables and the console's variables. The page itself is in
//! `page/`.

mod assets;
mod guard;
mod jobs;
mod reply;
mod routes;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use crate::lang::Options;
use crate::{Error, ErrorKind, Result};

/// Threads for the routes that answer at once. Jobs have their own.
const WORKERS: usize = 8;
/// The pause after a connection could not be accepted, as when no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A port of 127.0.0.1 that is ready to be served.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Takes `port`, or any free one for 0.
    pub fn bind(port: u16) -> Result<Self> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        bound.map_err(|cause| {
            let message = match cause.kind() {
                io::ErrorKind::AddrInUse => format!("port {port} is already in use"),
                _ => format!("cannot listen on port {port}: {cause}"),
            };
            Error::new(ErrorKind::Io, message)
                .help("choose another with --port N, or any free one with --port 0")
        })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends, with the engine, the seed and the time of `options`.
    pub fn run(self, options: Options) -> Result<Infallible> {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(WORKERS).build();
        runtime
            .and_then(|runtime| runtime.block_on(self.accept(options)))
            .map_err(|cause| Error::new(ErrorKind::Io, format!("cannot serve the page: {cause}")))
    }

    /// `axum::serve`, but with limits on connections and on their headers.
    async fn accept(self, options: Options) -> io::Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let service = TowerToHyperService::new(guard::protect(routes::router(options)));
        let places = Arc::new(Semaphore::new(guard::CONNECTIONS));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(guard::ARRIVAL)
            .max_buf_size(guard::BYTES);
        loop {
            let place = places.clone().acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            let connection = http.serve_connection(TokioIo::new(stream), service.clone());
            tokio::spawn(async move {
                // A client that hangs up or times out harms only itself.
                let _ = connection.await;
                drop(place);
            });
        }
    }
}
