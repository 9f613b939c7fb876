//! What every request must pass: it comes from this machine's own page, and it is small, prompt
//! and one of not too many.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::Response;
use tokio::time::timeout;

use super::reply::Refusal;
use crate::Error;

/// Bytes in the body of a request, and roughly in its headers.
pub const BYTES: usize = 64 << 10;
/// The time for the headers to arrive, and for the body.
pub const ARRIVAL: Duration = Duration::from_secs(5);
/// Open connections. Further ones wait.
pub const CONNECTIONS: usize = 64;
/// The time for an answer. Longer work is a job.
const ANSWER: Duration = Duration::from_secs(30);
/// Requests in a burst, and in each second after it.
const BURST: f64 = 500.0;
const RATE: f64 = 100.0;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// `router` behind the guards.
pub fn protect(router: Router) -> Router {
    let allowance = Arc::new(Mutex::new(Allowance { left: BURST, counted: Instant::now() }));
    router.layer(from_fn_with_state(allowance, admit)).layer(map_response(add_headers))
}

async fn admit(
    State(allowance): State<Arc<Mutex<Allowance>>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    // First, so that another site cannot use up the allowance.
    check_source(&request).map_err(|why| Refusal(StatusCode::FORBIDDEN, Error::syntax(why)))?;
    let limit = |status, message: String| Refusal(status, Error::limit(message));
    if !allowance.lock().unwrap_or_else(PoisonError::into_inner).spend(Instant::now()) {
        let message = format!("the limit is {RATE} requests a second");
        return Err(limit(StatusCode::TOO_MANY_REQUESTS, message));
    }
    let (head, body) = request.into_parts();
    let late = || format!("the request did not arrive within {ARRIVAL:?}");
    let large = || format!("the limit for a request is {} KiB", BYTES >> 10);
    let body = timeout(ARRIVAL, to_bytes(body, BYTES))
        .await
        .map_err(|_| limit(StatusCode::REQUEST_TIMEOUT, late()))?
        .map_err(|_| limit(StatusCode::PAYLOAD_TOO_LARGE, large()))?;
    let slow = || format!("there was no answer within {ANSWER:?}");
    timeout(ANSWER, next.run(Request::from_parts(head, Body::from(body))))
        .await
        .map_err(|_| limit(StatusCode::SERVICE_UNAVAILABLE, slow()))
}

/// Refuses what another site's page could send: `Host` gives away a name that was pointed at this
/// machine, and `Origin` or `Sec-Fetch-Site` a request across sites. Any port will do in `Host`,
/// so that the page works through a tunnel.
fn check_source(request: &Request) -> Result<(), &'static str> {
    let value = |name: &str| request.headers().get(name).map(|v| v.to_str().unwrap_or_default());
    let host = value(header::HOST.as_str()).unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = name.map_or(host, |(name, _)| name);
    if name != "127.0.0.1" && !name.eq_ignore_ascii_case("localhost") {
        return Err("this server answers only as 127.0.0.1 or localhost");
    }
    let is_link = request.method() == Method::GET && value("sec-fetch-dest") == Some("document");
    let foreign_origin = value(header::ORIGIN.as_str())
        .is_some_and(|origin| !origin.eq_ignore_ascii_case(&format!("http://{host}")));
    let foreign_site = value("sec-fetch-site").is_some_and(|site| site != "same-origin");
    match foreign_origin || foreign_site && !is_link {
        true => Err("this server answers only its own page"),
        false => Ok(()),
    }
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A token bucket.
struct Allowance {
    left: f64,
    counted: Instant,
}

impl Allowance {
    fn spend(&mut self, now: Instant) -> bool {
        let earned = RATE * now.duration_since(self.counted).as_secs_f64();
        (self.left, self.counted) = (BURST.min(self.left + earned), now);
        let allowed = self.left >= 1.0;
        self.left -= f64::from(allowed);
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate() {
        let start = Instant::now();
        let mut allowance = Allowance { left: BURST, counted: start };
        let mut allowed = |seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..2000).filter(|_| allowance.spend(now)).count()
        };
        assert_eq!([allowed(0), allowed(1), allowed(3600)], [500, 100, 500]);
    }
}
