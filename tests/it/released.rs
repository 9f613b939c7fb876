//! What the first release promised: its Rust items, commands, scripts, notebooks and JSON fields.

#![allow(deprecated)]

use std::time::Duration;

use cubesift::cube::{Metric, Notation, StateReader};
use cubesift::group::Effort;
use cubesift::solve::{self, Method, Options, Solver, WordSolver};
use cubesift::{Control, Puzzle};
use serde_json::Value;

use crate::program::{command, data, finish};

/// The records of a file in `tests/data/released`.
pub fn records(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data("released").join(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Where `now` lacks something of the `released` value. What may vary is recorded as its type.
pub fn lack(released: &Value, now: &Value) -> Option<String> {
    let is_kept = match (released, now) {
        (Value::Object(fields), Value::Object(present)) => {
            let lack = |(name, old): (&String, _)| match present.get(name) {
                Some(new) => lack(old, new).map(|lack| format!(".{name}{lack}")),
                None => Some(format!(".{name} is gone")),
            };
            return fields.iter().find_map(lack);
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            return old.iter().zip(new).find_map(|(old, new)| lack(old, new));
        }
        (Value::String(kind), _) if kind == "<string>" => now.is_string(),
        (Value::String(kind), _) if kind == "<number>" => now.is_number(),
        (Value::String(kind), _) if kind == "<array>" => now.is_array(),
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9
        }
        _ => released == now,
    };
    (!is_kept).then(|| format!(" was {released}, and is {now}"))
}

fn replay(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut lacks = Vec::new();
    for record in records(name) {
        for (name, text) in record["files"].as_object().into_iter().flatten() {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text.as_str().unwrap()).unwrap();
        }
        let arguments: Vec<_> =
            record["arguments"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let mut command = command(&arguments);
        command.current_dir(&folder).env("CUBESIFT_CACHE", folder.path().join("cache"));
        let run = finish(&mut command, record["input"].as_str().unwrap_or_default().as_bytes());
        assert_eq!(record["status"], run.status, "{arguments:?}: {}", run.err);
        let lack = lack(&record["objects"], &run.objects().into());
        lacks.extend(lack.map(|lack| format!("{arguments:?}: {lack:.300}")));
    }
    assert_eq!(lacks, [""; 0]);
}

#[test]
fn its_commands_give_their_fields() {
    replay("commands.jsonl");
}

#[test]
fn its_scripts_and_notebooks_give_their_values() {
    replay("scripts.jsonl");
}

#[test]
fn its_library_reads_and_solves() -> cubesift::Result<()> {
    let control = Control::new();
    let state = StateReader::new(None).read("R U R' U' x")?;
    assert_eq!((state.puzzle.name(), state.notation), ("rubik", Notation::Moves));
    let moves = state.moves.as_ref().unwrap();
    assert_eq!((moves.count(), moves.perm(), moves.notes().len()), (5, &state.held, 0));
    assert_eq!(moves.letters()?[2], ("R".to_owned(), -1));
    assert_eq!(state.as_read(), "the moves R U R' U' x");
    assert_eq!(solve::solve(&state.cube()?, &control)?.to_string(), "B R B' R'");

    let mut options = Options::default();
    (options.method, options.metric) = (Method::Optimal, Metric::Quarter);
    let half = StateReader::new(None).read("R2")?;
    let answer = Solver::new(options, &control)?.solve(&half.cube()?, &control)?;
    assert_eq!((answer.solutions[0].turns.len(), answer.lower_bound), (1, 2));

    let words = WordSolver::new(Puzzle::rubik(), Some("R U"), Metric::Half, Effort::Quick)?;
    let word = words.solve(&half, Duration::ZERO, &control)?;
    assert_eq!(word.steps().collect::<Vec<_>>(), [("R2".to_owned(), half.perm)]);
    let large = cubesift::puzzle::catalogue::find("cube4")?.unwrap();
    assert_eq!(large.read_moves("R1 U2'")?.letters()?, [("R1".into(), 1), ("U2".into(), -1)]);
    assert!(Puzzle::rubik().read_moves("(R U)9999999")?.steps().is_err());
    Ok(())
}
