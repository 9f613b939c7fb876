//! The routes of the cube page, for its workers.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use cubesift::api::page::{
    AlgsRequest, ApplyRequest, Consoles, InquireRequest, Layout, PROGRAM_TIME, PaintRequest,
    Report, SOLVE_TIME, ScrambleRequest, SolveRequest, ViewRequest, to_json,
};
use cubesift::rand::{SeedableRng, rngs::ChaCha8Rng};
use cubesift::{Control, Engine};
use serde_json::from_str;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// How often a job tells how far it is.
const GLANCE: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    /// A function of the worker: it takes a [`Report`], and says whether to stop.
    #[wasm_bindgen(js_name = cubesiftReport)]
    fn tell(report: &str) -> bool;
}

/// What a worker keeps between requests: the tables, the console's variables and random numbers.
#[wasm_bindgen]
pub struct Page {
    engine: Engine,
    consoles: Consoles,
    rng: ChaCha8Rng,
}

#[wasm_bindgen]
impl Page {
    /// A page whose random numbers come from `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Self {
        let options = crate::options(seed);
        let (engine, rng) = (options.engine.clone(), ChaCha8Rng::seed_from_u64(seed));
        Self { engine, consoles: Consoles::new(options), rng }
    }

    /// What the server would answer on this `route`, or as the job that the route starts.
    pub fn answer(&mut self, route: &str, input: &str) -> Result<String, JsError> {
        let Self { engine, consoles, rng } = self;
        if let Some(size) = route.strip_prefix("layout/") {
            return Ok(to_json(Layout::new(size.parse()?)));
        }
        Ok(match route {
            "view" => to_json(from_str::<ViewRequest>(input)?.answer()),
            "paint" => to_json(from_str::<PaintRequest>(input)?.answer()),
            "apply" => to_json(from_str::<ApplyRequest>(input)?.answer()),
            "inquire" => to_json(from_str::<InquireRequest>(input)?.answer()),
            "scramble" => to_json(from_str::<ScrambleRequest>(input)?.answer(rng, &Control::new())),
            "solve" => {
                let request: SolveRequest = from_str(input)?;
                job(SOLVE_TIME, |control| to_json(request.answer(engine, None, control)))
            }
            "algs" => {
                let request: AlgsRequest = from_str(input)?;
                job(SOLVE_TIME, |control| to_json(request.answer(engine, control)))
            }
            "console" => {
                let request = from_str(input)?;
                job(PROGRAM_TIME, |control| to_json(consoles.run(request, control)))
            }
            _ => return Err(JsError::new("there is no such route")),
        })
    }
}

/// Runs `work`, and tells the worker of its progress now and then and at the end.
fn job(limit: Duration, work: impl FnOnce(&Control) -> String) -> String {
    let shared = Arc::new(Mutex::new((Report::default(), Instant::now() + GLANCE)));
    let (observed, polled) = (shared.clone(), shared.clone());
    let control = Control::new()
        .with_time_limit(limit)
        .with_observer(move |progress| {
            observed.lock().unwrap_or_else(PoisonError::into_inner).0.record(progress)
        })
        .with_poll(move || {
            let ((report, due), now) =
                (&mut *polled.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
            now >= *due && {
                *due = now + GLANCE;
                tell(&to_json(Ok(report)))
            }
        });
    let answer = work(&control);
    tell(&to_json(Ok(&shared.lock().unwrap_or_else(PoisonError::into_inner).0)));
    answer
}
