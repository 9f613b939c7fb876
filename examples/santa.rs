//! Solves the puzzles of Kaggle's Santa 2023, and prints a submission.
//!
//! ```text
//! cargo run --release --example santa -- FOLDER [MS] > submission.csv
//! ```
//!
//! The folder has the contest's `puzzles.csv` and `puzzle_info.csv`. Each puzzle gets MS
//! milliseconds, or else a time that grows with its size.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use cubesift::{Control, Engine, Group, Metric, Perm, Puzzle, Request};
use itertools::Itertools;
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Deserialize)]
struct Info {
    puzzle_type: String,
    allowed_moves: String,
}

#[derive(Deserialize)]
struct Row {
    id: usize,
    puzzle_type: String,
    solution_state: String,
    initial_state: String,
    num_wildcards: usize,
}

fn read<T: for<'a> Deserialize<'a>>(path: &Path) -> Result<Vec<T>> {
    let reader = csv::Reader::from_path(path).map_err(|e| format!("{}: {e}", path.display()))?;
    Ok(reader.into_deserialize().try_collect()?)
}

/// The contest lists where each place gets its sticker from, which is the move's inverse.
fn puzzle(info: Info) -> Result<(String, Puzzle)> {
    let moves: BTreeMap<String, Vec<usize>> =
        serde_json::from_str(&info.allowed_moves.replace('\'', "\""))?;
    let degree = moves.values().map(Vec::len).max().unwrap_or(0);
    let named = |(name, from)| Perm::from_images(from).map(|perm| (name, perm.inverse()));
    let moves: Vec<_> = moves.into_iter().map(named).try_collect()?;
    Ok((info.puzzle_type.clone(), Puzzle::new(info.puzzle_type, Group::on_points(degree, moves))))
}

fn solve(engine: &Engine, puzzle: &Puzzle, row: &Row, time: Option<Duration>) -> Result<String> {
    let [start, target] = [&row.initial_state, &row.solution_state]
        .map(|state| state.split(';').map(String::from).collect_vec());
    let mut request = Request::from_symbols(puzzle, &start, &target, row.num_wildcards)?;
    request.time = time.or(Some(Duration::from_millis(40) * start.len() as u32));
    (request.metric, request.batch) = (Metric::Quarter, true);
    let answer = engine.solve(&request, &Control::new())?;
    eprintln!(
        "{} {}: {} moves in {:.2?} {:?}",
        row.id,
        row.puzzle_type,
        answer.best().length,
        answer.elapsed,
        answer.method
    );
    let steps = answer.best().alg.moves().flat_map(|one| {
        let name = format!("{}{}", if one.amount() < 0 { "-" } else { "" }, one.name());
        std::iter::repeat_n(name, one.amount().unsigned_abs() as usize)
    });
    Ok(steps.collect_vec().join("."))
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let folder = args.next().ok_or("usage: santa FOLDER [MS]")?;
    let time = args.next().map(|ms| ms.parse()).transpose()?.map(Duration::from_millis);
    let infos = read(&Path::new(&folder).join("puzzle_info.csv"))?;
    let puzzles: BTreeMap<_, _> = infos.into_iter().map(puzzle).try_collect()?;
    let rows: Vec<Row> = read(&Path::new(&folder).join("puzzles.csv"))?;

    let (engine, queue) = (Engine::new(), Mutex::new(rows.iter()));
    println!("id,moves");
    let work = || -> Result<()> {
        while let Some(row) = queue.lock().ok().and_then(|mut rows| rows.next()) {
            let puzzle = puzzles.get(&row.puzzle_type).ok_or("a puzzle's type has no moves")?;
            println!("{},{}", row.id, solve(&engine, puzzle, row, time)?);
        }
        Ok(())
    };
    let cores = std::thread::available_parallelism()?.get();
    std::thread::scope(|scope| {
        let threads = (0..cores).map(|_| scope.spawn(work)).collect_vec();
        threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| "a thread panicked")?)
    })
}
