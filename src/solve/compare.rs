//! Every method on the same scrambles, so that a class sees what each idea buys.

use std::time::Duration;

use itertools::iproduct;
use rand::Rng;

use super::words::WordSolver;
use super::{Method, Model, Options, Solver};
use crate::cube::{Metric, State, StateReader, Turn, random_turns};
use crate::group::factor::{DEFAULT_TIME, Effort};
use crate::tables::Cache;
use crate::{Control, Error, ErrorKind, Progress, Puzzle, Result};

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
    pub method: &'static str,
    pub model: Option<Model>,
    /// Or the limit that it met. It is then left out at greater depths.
    pub means: Result<Means>,
}

/// Compares the methods on `count` scrambles of each depth up to `deepest`. Each solution may take
/// `time`, and the other limits are those of `options`.
pub fn compare(
    deepest: usize,
    count: usize,
    time: Duration,
    options: &Options,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<Vec<Row>> {
    let classic =
        iproduct!([Method::Bfs, Method::Dfs, Method::Iddfs, Method::Ida], Model::ALL.map(Some));
    let searches = classic.chain([(Method::TwoPhase, None), (Method::Optimal, None)]);
    let mut running: Vec<Option<(Method, Option<Model>)>> = searches.map(Some).collect();
    // Minkwitz's method is no search of the 3x3x3.
    running.insert(running.len() - 2, None);
    let words = WordSolver::new(Puzzle::rubik(), None, Metric::Half, Effort::Full)?
        .with_cache(Cache::user());
    let (reader, mut rows) = (StateReader::new(None), Vec::new());
    for depth in 1..=deepest {
        let scramble = |_| Ok(reader.read(&Turn::text(&random_turns(3, depth, rng)))?);
        let states: Vec<State> = (0..count).map(scramble).collect::<Result<_>>()?;
        for entrant in std::mem::take(&mut running) {
            let name = entrant.map_or("minkwitz", |(method, _)| method.name());
            control.report(Progress::Step {
                task: &format!("depth {depth}: {name}"),
                done: 0,
                total: 0,
            });
            let means = match entrant {
                None => means(&states, |state| {
                    let word = words.solve(state, DEFAULT_TIME, control)?;
                    Ok((word.elapsed, None, word.length as usize))
                }),
                Some((method, model)) => {
                    let options = Options {
                        method,
                        model: model.unwrap_or_default(),
                        max_length: (method == Method::Dfs).then_some(depth),
                        time: (method != Method::TwoPhase).then_some(time),
                        ..options.clone()
                    };
                    Solver::new(options, control).and_then(|solver| {
                        means(&states, |state| {
                            let answer = solver.solve(&state.cube()?, control)?;
                            let measured =
                                (answer.elapsed, Some(answer.nodes), answer.solutions[0].length);
                            answer.stopped.map_or(Ok(measured), Err)
                        })
                    })
                }
            };
            match &means {
                Ok(_) => running.push(entrant),
                Err(error) if error.kind() == ErrorKind::Limit => {}
                Err(error) => return Err(Error::clone(error)),
            }
            rows.push(Row {
                depth,
                method: name,
                model: entrant.and_then(|(_, model)| model),
                means,
            });
        }
    }
    Ok(rows)
}

fn means(
    states: &[State],
    solve: impl Fn(&State) -> Result<(Duration, Option<u64>, usize)>,
) -> Result<Means> {
    let runs: Vec<_> = states.iter().map(solve).collect::<Result<_>>()?;
    let count = runs.len() as f64;
    Ok(Means {
        seconds: runs.iter().map(|run| run.0.as_secs_f64()).sum::<f64>() / count,
        nodes: runs.iter().map(|run| run.1).sum::<Option<u64>>().map(|nodes| nodes as f64 / count),
        length: runs.iter().map(|run| run.2).sum::<usize>() as f64 / count,
    })
}
