//! Every method on the same scrambles, so that a class sees what each idea buys.

use std::time::Duration;

use itertools::iproduct;
use rand::Rng;

use super::engine::Engine;
use super::options::{Method, Model};
use crate::cube::{CubieCube, random_turns};
use crate::tables::Size;
use crate::{Control, Error, ErrorKind, Progress, Result, State};

/// The means of one method over the scrambles of one depth. Every solution has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Means {
    pub seconds: f64,
    /// Minkwitz's method looks words up, and has no nodes.
    pub nodes: Option<f64>,
    pub length: f64,
}

/// One method at one depth.
#[derive(Debug)]
pub struct Row {
    pub depth: usize,
    pub method: Method,
    pub model: Option<Model>,
    /// Or the limit that it met. It is then left out at greater depths.
    pub means: Result<Means>,
}

/// What to compare the methods on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Scrambles have 1 to so many moves; 8 by default.
    pub depth: usize,
    /// The scrambles of each depth; 3 by default.
    pub count: usize,
    /// How long one solution may take; half a second by default.
    pub time: Duration,
    /// The most that a search may take.
    pub memory: Option<Size>,
}

impl Default for Request {
    fn default() -> Self {
        Self { depth: 8, count: 3, time: Duration::from_millis(500), memory: None }
    }
}

pub fn compare(
    engine: &Engine,
    &Request { depth: deepest, count, time, memory }: &Request,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<Vec<Row>> {
    let classic =
        iproduct!([Method::Bfs, Method::Dfs, Method::Iddfs, Method::Ida], Model::ALL.map(Some));
    let others = [Method::Minkwitz, Method::TwoPhase, Method::Optimal].map(|method| (method, None));
    let (mut running, mut rows) = (classic.chain(others).collect::<Vec<_>>(), Vec::new());
    for depth in 1..=deepest {
        // Without their moves, so that no method can simply undo them.
        let scramble = |_| State::from_cube(&CubieCube::SOLVED.after(&random_turns(3, depth, rng)));
        let states: Vec<State> = (0..count).map(scramble).collect::<Result<_, _>>()?;
        for (method, model) in std::mem::take(&mut running) {
            let task = format!("depth {depth}: {}", method.name());
            control.report(Progress::Step { task: &task, done: 0, total: 0 });
            let request = |state: &State| crate::Request {
                method: Some(method),
                model: model.unwrap_or_default(),
                max_length: (method == Method::Dfs).then_some(depth),
                time: (!matches!(method, Method::TwoPhase | Method::Minkwitz)).then_some(time),
                memory,
                batch: true,
                ..crate::Request::new(state.clone())
            };
            let means = means(states.iter().map(request), engine, control);
            match &means {
                Ok(_) => running.push((method, model)),
                Err(error) if error.kind() == ErrorKind::Limit => {}
                Err(error) => return Err(Error::clone(error)),
            }
            rows.push(Row { depth, method, model, means });
        }
    }
    Ok(rows)
}

fn means(
    requests: impl Iterator<Item = crate::Request>,
    engine: &Engine,
    control: &Control,
) -> Result<Means> {
    let solve = |request| {
        let mut answer = engine.solve(&request, control)?;
        answer.stopped.take().map_or(Ok(answer), Err)
    };
    let runs: Vec<_> = requests.map(solve).collect::<Result<_>>()?;
    let count = runs.len() as f64;
    Ok(Means {
        seconds: runs.iter().map(|run| run.elapsed.as_secs_f64()).sum::<f64>() / count,
        nodes: runs.iter().map(|run| run.nodes).sum::<Option<u64>>().map(|n| n as f64 / count),
        length: runs.iter().map(|run| run.best().length).sum::<usize>() as f64 / count,
    })
}
