//! JSON in and out: the body of a request, and an error as a response.

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::render::error::error_json;
use crate::{Error, ErrorKind, Result};

/// A request that is not answered, and why.
pub struct Refusal(pub StatusCode, pub Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, answer(Err(self.1))).into_response()
    }
}

/// The library's answer. An error is an answer too, and has the status 200: the request was good,
/// and a browser would log any other status as a fault of the page.
pub fn answer(result: Result<Value>) -> Json<Value> {
    Json(result.unwrap_or_else(|error| json!({"error": describe(&error)})))
}

/// The error as under `--json`, and as `text` the way that a terminal shows it.
pub fn describe(error: &Error) -> Value {
    let mut object = error_json(error);
    object["text"] = error.to_text(false).trim_end().into();
    object
}

/// Does a moment's work off the thread that serves the connections.
pub async fn compute(work: impl FnOnce() -> Result<Value> + Send + 'static) -> Json<Value> {
    answer(tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(crashed())))
}

pub fn crashed() -> Error {
    Error::internal("the work ended without an answer")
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
