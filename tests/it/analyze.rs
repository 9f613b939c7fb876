//! `cubesift analyze`, on the made-up export. `data/analysis.json` holds what statsmodels, scipy
//! and a replay on stickers make of it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::program::{cubesift, data, piped};

const EXPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/made-up-export.txt");
const SCRAMBLE: &str = "D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2";

fn rows(folder: &Path) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(folder.join("solves.csv")).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Holds `ours` to every value in `known`.
fn agrees(ours: &Value, known: &Value, place: &str) {
    match known {
        Value::Object(all) => {
            all.iter().for_each(|(k, v)| agrees(&ours[k], v, &format!("{place}.{k}")))
        }
        Value::Array(all) => all.iter().enumerate().for_each(|(i, v)| agrees(&ours[i], v, place)),
        Value::Number(known) => {
            let (ours, known) = (ours.as_f64().expect(place), known.as_f64().unwrap());
            assert!((ours - known).abs() <= 1e-7 * known.abs() + 1e-15, "{place}: {ours}, {known}");
        }
        _ => assert_eq!(ours, known, "{place}"),
    }
}

#[test]
fn the_made_up_export_gives_the_known_values() {
    let folder = tempdir().unwrap();
    let run = cubesift(&["analyze", EXPORT, "--json", "--out", folder.path().to_str().unwrap()]);
    let known: Value = serde_json::from_slice(&fs::read(data("analysis.json")).unwrap()).unwrap();
    agrees(&run.object(), &known["answer"], "");

    let rows = rows(folder.path());
    assert_eq!(run.object()["solves"], rows.len());
    let columns = ["cross_color", "cross_time", "cross_moves", "pause"];
    let logged = rows.iter().filter(|row| !row["cross_time"].is_empty());
    let logged: Value = logged.map(|row| columns.map(|name| &*row[name]).join(" ")).collect();
    assert_eq!(logged, known["logs"]);

    let picture = fs::read(folder.path().join("by_length.png")).unwrap();
    assert!(picture.starts_with(b"\x89PNG") && picture.len() > 10_000);
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert_eq!((report.matches("<svg").count(), report.matches(">shortest<").count()), (4, 20));
    assert!(!report.contains("src=") && !report.contains("href="));
}

#[test]
fn filters_choose_solves_and_leave_the_sessions_alone() {
    let folder = tempdir().unwrap();
    let solve =
        |day: u64| json!([[0, 9000 + day * 10], SCRAMBLE, "", 1_704_067_200 + day * 86_400]);
    let about = json!({"2": {"name": "left", "opt": {"scrType": "333oh", "preScr": "z2"}}});
    let export = json!({
        "session1": [solve(0)],
        "session2": [solve(30), solve(31), solve(59), solve(60), [[0, 5000], SCRAMBLE, ""], 7],
        "properties": {"sessionData": about.to_string()},
    });
    let options = "analyze - --json --session LEFT --since 2024-02 --until 2024-02 --out";
    let arguments: Vec<&str> = options.split(' ').chain(folder.path().to_str()).collect();
    let answer = piped(&arguments, export.to_string()).object();
    let skipped = json!({"damaged": 1, "other-session": 1, "other-date": 2, "no-date": 1});
    assert_eq!((&answer["solves"], &answer["skipped"]), (&json!(2), &skipped));
    assert_eq!([&answer["sessions"][0]["best"], &answer["sessions"][1]["best"]], [9.0, 5.0]);
    assert_eq!(answer["models"]["time"]["enough"], false);
    // After z2, white is on D.
    assert_eq!(rows(folder.path())[0]["cross_count"], "56");
    assert_eq!(cubesift(&["analyze", EXPORT, "--session", "99"]).status, 2);
}

#[test]
fn names_and_comments_stay_text() {
    let (folder, text) = (tempdir().unwrap(), "=1+1;@<script>");
    let solves = [9000, 15_000].map(|time| json!([[0, time], SCRAMBLE, text]));
    let properties = json!({"sessionData": json!({"1": {"name": text}}).to_string()});
    let export = json!({"session1": solves, "properties": properties}).to_string();
    let run = piped(&["analyze", "-", "--out", folder.path().to_str().unwrap()], export);
    assert!(run.out.contains("Too little data"), "{run:?}");
    let row = &rows(folder.path())[0];
    assert_eq!([&row["session_name"], &row["comment"]], ["'=1+1;'@<script>"; 2]);
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(!report.contains("<script") && report.matches("&lt;script&gt;").count() == 3);
}

#[test]
fn the_export_is_never_overwritten() {
    let (folder, text) = (tempdir().unwrap(), format!("Time;Scramble\n9.10;{SCRAMBLE}"));
    let (export, other) = (folder.path().join("solves.csv"), folder.path().join("other.csv"));
    let analyze = |export: &Path| {
        cubesift(&["analyze", export.to_str().unwrap(), "--out", folder.path().to_str().unwrap()])
    };
    fs::write(&export, &text).unwrap();
    assert_eq!(analyze(&export).status, 2);
    fs::hard_link(&export, &other).unwrap();
    assert_eq!(analyze(&other).status, 0);
    assert_eq!(fs::read_to_string(other).unwrap(), text);
}
