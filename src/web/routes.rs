//! The JSON routes. Each hands its request to `api::page`, at once or as a job.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::assets;
use super::jobs::{Cancelled, Jobs, Started, Status};
use super::reply::{Input, Refusal, Written, compute};
use crate::api::page::{
    AlgsRequest, ApplyRequest, ConsoleRequest, Consoles, InquireRequest, Layout, PROGRAM_TIME,
    PaintRequest, SOLVE_TIME, ScrambleRequest, SolveRequest, ViewRequest,
};
use crate::lang::Options;
use crate::{Control, Error};

struct App {
    jobs: Jobs,
    consoles: Consoles,
    rng: Mutex<ChaCha8Rng>,
    options: Options,
}

type Shared = State<Arc<App>>;
type Reply<T> = Result<Json<T>, Refusal>;

pub fn router(options: Options) -> Router {
    let app = App {
        jobs: Jobs::default(),
        consoles: Consoles::new(options.clone()),
        rng: Mutex::new(ChaCha8Rng::seed_from_u64(options.seed.unwrap_or_else(rand::random))),
        options,
    };
    let refuse =
        |status, message: &'static str| async move || Refusal(status, Error::syntax(message));
    Router::new()
        .route("/api/layout/{size}", get(layout))
        .route("/api/view", post(view))
        .route("/api/paint", post(paint))
        .route("/api/apply", post(apply))
        .route("/api/scramble", post(scramble))
        .route("/api/solve", post(solve))
        .route("/api/inquire", post(inquire))
        .route("/api/algs", post(algs))
        .route("/api/console", post(run))
        .route("/api/jobs/{id}", get(ask).delete(cancel))
        .with_state(Arc::new(app))
        .merge(assets::router())
        .fallback(refuse(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "this route takes another method",
        ))
}

async fn layout(Path(size): Path<String>) -> Written {
    compute(move || Layout::new(size.parse().unwrap_or_default())).await
}

async fn view(Input(request): Input<ViewRequest>) -> Written {
    compute(|| request.answer()).await
}

async fn paint(Input(request): Input<PaintRequest>) -> Written {
    compute(|| request.answer()).await
}

async fn apply(Input(request): Input<ApplyRequest>) -> Written {
    compute(|| request.answer()).await
}

async fn inquire(Input(request): Input<InquireRequest>) -> Written {
    compute(|| request.answer()).await
}

async fn scramble(State(app): Shared, Input(request): Input<ScrambleRequest>) -> Written {
    compute(move || {
        let mut rng = app.rng.lock().unwrap_or_else(PoisonError::into_inner);
        request.answer(&mut *rng, &Control::new())
    })
    .await
}

async fn solve(State(app): Shared, Input(request): Input<SolveRequest>) -> Reply<Started> {
    let Options { engine, time, .. } = app.options.clone();
    app.jobs.start(SOLVE_TIME, move |control| request.answer(&engine, time, control)).map(Json)
}

async fn algs(State(app): Shared, Input(request): Input<AlgsRequest>) -> Reply<Started> {
    let engine = app.options.engine.clone();
    app.jobs.start(SOLVE_TIME, move |control| request.answer(&engine, control)).map(Json)
}

async fn run(State(app): Shared, Input(request): Input<ConsoleRequest>) -> Reply<Started> {
    let jobs = app.jobs.clone();
    jobs.start(PROGRAM_TIME, move |control| app.consoles.run(request, control)).map(Json)
}

async fn ask(State(app): Shared, Path(id): Path<String>) -> Reply<Status> {
    app.jobs.ask(&id).await.map(Json)
}

async fn cancel(State(app): Shared, Path(id): Path<String>) -> Json<Cancelled> {
    Json(app.jobs.cancel(&id))
}
