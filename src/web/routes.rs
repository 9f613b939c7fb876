//! The JSON routes. Each reads its input, calls the library and describes the result.

use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::console::{self, Consoles};
use super::jobs::Jobs;
use super::reply::{Input, Refusal, compute};
use super::solvers::{self, Method, Solvers};
use super::{Settings, assets, view};
use crate::cube::paint::{Colour, Painted};
use crate::cube::{CubieCube, Metric, StateReader, Turn};
use crate::solve::{pocket, scramble_for};
use crate::{Control, Error, Result};

/// The most moves that are described one by one. Of more, only the result is given.
const STEPS: u64 = 500;
/// The same on an impossible cube, where each step is diagnosed.
const FAULTY_STEPS: u64 = 10;

struct App {
    jobs: Jobs,
    solvers: Solvers,
    consoles: Consoles,
    rng: Mutex<ChaCha8Rng>,
}

type Shared = State<Arc<App>>;
type Reply = Result<Json<Value>, Refusal>;

pub fn router(settings: Settings) -> Router {
    let app = App {
        jobs: Jobs::default(),
        solvers: Solvers::new(settings),
        consoles: Consoles::new(settings),
        rng: Mutex::new(ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or_else(rand::random))),
    };
    let refuse =
        |status, message: &'static str| async move || Refusal(status, Error::syntax(message));
    Router::new()
        .route("/api/layout/{size}", get(layout))
        .route("/api/view", post(look))
        .route("/api/paint", post(paint))
        .route("/api/apply", post(apply))
        .route("/api/scramble", post(scramble))
        .route("/api/solve", post(solve))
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

fn colour(name: Option<&str>) -> Result<Option<Colour>> {
    let unknown = |name| Error::syntax(format!("there is no colour `{name}`"));
    name.map(|name| Colour::called(name).ok_or_else(|| unknown(name))).transpose()
}

async fn layout(Path(size): Path<String>) -> Json<Value> {
    compute(move || view::layout(size.parse().unwrap_or_default())).await
}

#[derive(Deserialize)]
struct Look {
    cube: String,
}

async fn look(Input(Look { cube }): Input<Look>) -> Json<Value> {
    compute(move || Ok(view::view(&cube.parse()?))).await
}

#[derive(Deserialize)]
struct Paint {
    cube: String,
    facelets: Vec<usize>,
    colour: Option<String>,
}

async fn paint(Input(input): Input<Paint>) -> Json<Value> {
    compute(move || {
        let (mut cube, colour) = (input.cube.parse::<Painted>()?, colour(input.colour.as_deref())?);
        input.facelets.into_iter().try_for_each(|facelet| cube.paint(facelet, colour))?;
        Ok(view::view(&cube))
    })
    .await
}

#[derive(Deserialize)]
struct Apply {
    cube: String,
    text: String,
}

async fn apply(Input(Apply { cube, text }): Input<Apply>) -> Json<Value> {
    compute(move || {
        let cube: Painted = cube.parse()?;
        if let Some((typed, notes)) = Painted::typed(&text).transpose()? {
            return Ok(json!({"read": "stickers", "notes": notes, "view": view::view(&typed)}));
        }
        let state = StateReader::new(Some(cube.puzzle())).read(&text)?;
        let end = view::view(&cube.after(&state.held)?);
        let Some(moves) = state.moves else {
            return Ok(json!({"read": "cycles", "notes": [], "view": end}));
        };
        let most = if end["fault"].is_null() { STEPS } else { FAULTY_STEPS };
        let steps = (moves.count() <= most).then(|| view::steps(&cube, &moves)).transpose()?;
        let (notes, text) = (moves.notes(), moves.to_string());
        Ok(json!({"read": "moves", "notes": notes, "view": end, "moves": text, "steps": steps}))
    })
    .await
}

#[derive(Deserialize)]
struct Scramble {
    size: usize,
}

async fn scramble(State(app): Shared, Input(Scramble { size }): Input<Scramble>) -> Json<Value> {
    compute(move || {
        let solved = Painted::solved(size)?;
        let mut rng = app.rng.lock().unwrap_or_else(PoisonError::into_inner);
        let text = Turn::text(&match size {
            2 => Turn::undo(&pocket::solve(&pocket::random(&mut *rng), Metric::Half)?),
            _ => scramble_for(&CubieCube::random(&mut *rng), &Control::new())?,
        });
        let cube = solved.after(solved.puzzle().read_moves(&text)?.perm())?;
        Ok(json!({"moves": text, "view": view::view(&cube)}))
    })
    .await
}

#[derive(Deserialize)]
struct Solve {
    cube: String,
    method: Method,
    colour: Option<String>,
}

async fn solve(State(app): Shared, Input(input): Input<Solve>) -> Reply {
    let jobs = app.jobs.clone();
    let work = move |control: &Control| {
        let colour = colour(input.colour.as_deref())?;
        app.solvers.solve(&input.cube.parse()?, input.method, colour, control)
    };
    jobs.start(solvers::TIME_LIMIT, work).map(Json)
}

#[derive(Deserialize)]
struct Run {
    cube: String,
    program: String,
    #[serde(default)]
    session: String,
}

async fn run(State(app): Shared, Input(Run { cube, program, session }): Input<Run>) -> Reply {
    let jobs = app.jobs.clone();
    let work =
        move |control: &Control| Ok(app.consoles.run(session, &cube.parse()?, &program, control));
    jobs.start(console::TIME_LIMIT, work).map(Json)
}

async fn ask(State(app): Shared, Path(id): Path<String>) -> Reply {
    app.jobs.ask(&id).await.map(Json)
}

async fn cancel(State(app): Shared, Path(id): Path<String>) -> Json<Value> {
    Json(app.jobs.cancel(&id))
}
