//! JSON in and out: the body of a request, and an error as a response.

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::api::page::to_json;
use crate::{Error, ErrorKind, Result};

/// A reply that has been written as JSON.
pub type Written = Json<Box<RawValue>>;

/// A request that is not answered, and why.
pub struct Refusal(pub StatusCode, pub Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, answer::<()>(Err(self.1))).into_response()
    }
}

/// The library's answer. An error is an answer too, and has the status 200: the request was good,
/// and a browser would log any other status as a fault of the page.
pub fn answer<T: Serialize>(result: Result<T>) -> Written {
    Json(RawValue::from_string(to_json(result)).expect("it is JSON"))
}

/// Does a moment's work off the thread that serves the connections.
pub async fn compute<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Written {
    let done = tokio::task::spawn_blocking(|| answer(work())).await;
    done.unwrap_or_else(|_| crashed())
}

pub fn crashed() -> Written {
    answer::<()>(Err(Error::internal("the work ended without an answer")))
}

/// A JSON body. Unlike [`Json`], it is refused in JSON too.
pub struct Input<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Input<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        match Json::from_request(request, state).await {
            Ok(Json(input)) => Ok(Self(input)),
            Err(why) => Err(Refusal(why.status(), Error::new(ErrorKind::Syntax, why.body_text()))),
        }
    }
}
