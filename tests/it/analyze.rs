//! `cubesift analyze`, on the made-up export. `data/analysis.json` holds what statsmodels, scipy
//! and a replay on stickers make of it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use itertools::Itertools;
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

/// The answer under `--json`, and the rows of `solves.csv`.
fn analysed(export: impl ToString, options: &[&str]) -> (Value, Vec<HashMap<String, String>>) {
    let folder = tempdir().unwrap();
    let arguments = ["analyze", "-", "--json", "--out", folder.path().to_str().unwrap()];
    let answer = piped(&[&arguments, options].concat(), export.to_string()).object();
    (answer, rows(folder.path()))
}

fn set_aside(answer: &Value) -> String {
    let name = |solve: &Value| format!("{} {}", solve["index"], solve["reason"].as_str().unwrap());
    answer["set_aside"].as_array().unwrap().iter().map(name).join(", ")
}

#[test]
fn an_absurd_time_counts_in_the_averages_and_in_no_model() {
    let mut export: Value = serde_json::from_str(&fs::read_to_string(EXPORT).unwrap()).unwrap();
    let (before, _) = analysed(&export, &[]);
    assert_eq!(set_aside(&before), "");
    let solves = export["session1"].as_array_mut().unwrap();
    let first = solves.len() + 1;
    solves.extend([9_999_990, 2000].map(|time| json!([[0, time], SCRAMBLE, "", 1_700_000_000])));
    let (after, rows) = analysed(&export, &[]);
    assert_eq!(set_aside(&after), format!("{first} too-long, {} too-short", first + 1));
    assert_eq!((&after["models"], &after["sessions"][0]["best"]), (&before["models"], &json!(2.0)));
    let row = rows.iter().find(|row| !row["set_aside"].is_empty()).unwrap();
    assert_eq!([&row["set_aside"], &row["time"]], ["too-long", "9999.990"]);

    let folder = tempdir().unwrap();
    let run = piped(&["analyze", "-", "-o", folder.path().to_str().unwrap()], export.to_string());
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    let name = format!("solve {first} of session 1 (9999.99 s)");
    assert!([&run.out, &run.err, &report].iter().all(|text| text.contains(&name)), "{run:?}");
}

#[test]
fn slow_solves_and_progress_are_not_absurd() {
    let session = |seconds: &[f64]| -> Value {
        seconds.iter().map(|time| json!([[0, (1000.0 * time).round()], SCRAMBLE, ""])).collect()
    };
    let judged = |first: &[f64], second: &[f64]| {
        let export = json!({"session1": session(first), "session2": session(second)});
        set_aside(&analysed(export, &[]).0)
    };
    let progress = (0..300).map(|solve| 200.0 * 0.99f64.powi(solve)).collect_vec();
    assert_eq!(judged(&progress, &[12.0, 11.0, 55.0, 13.0, 12.5, 6.0]), "");
    assert_eq!(judged(&[15.0, 16.0, 14.0], &[15.0, 900.0]), "2 too-long");
    assert_eq!(judged(&[2.0, 2.5, 3.0, 2.2, 25.0], &[]), "");
    // The timer is tapped more often than the cube is solved.
    let tapped = judged(&[0.2, 0.1, 0.3, 0.0, 15.0, 16.0, 14.0], &[]);
    assert_eq!(tapped, "1 too-short, 2 too-short, 3 too-short, 4 too-short");
}

#[test]
fn an_absurd_move_log_leaves_its_total_time_in_the_model() {
    let solve = |penalty: i32, [a, b, c, d]: [u32; 4]| {
        let log = format!("D'@0 R'@{a} F2@{b} B@{c} B'@{d}");
        json!([[penalty, 9000], "R U R' F' U F L' U' L B U B' F2 R D", "", 0, [log, "333"]])
    };
    let mut solves = vec![solve(0, [300, 600, 900, 9000]); 4];
    solves.push(solve(0, [4000, 8000, 8500, 9000]));
    solves.push(solve(0, [300, 65_600, 65_900, 66_000]));
    solves.push(solve(0, [0, 1, 900, 9000]));
    solves.push(solve(-1, [300, 600, 600_000, 600_100]));
    let (answer, _) = analysed(json!({"session1": solves}), &["--event", "two-handed,training"]);
    assert_eq!(set_aside(&answer), "6 move-log, 7 move-log, 8 move-log");
    assert_eq!(["time", "cross_time", "pause"].map(|name| &answer["models"][name]["n"]), [7, 5, 5]);
}

#[test]
fn only_some_trainers_rotate_the_cube() {
    let length = |scrambler: &str| {
        let about = json!({"1": {"opt": {"scrType": scrambler}}}).to_string();
        let scramble = "F' B L F2 D' F' U2 R B D2 F2 D' F2 B2 R2 U L2 U2 R2 U' B2";
        let export =
            json!({"session1": [[[0, 9000], scramble]], "properties": {"sessionData": about}});
        analysed(export, &["--event", "training"]).1[0]["cross_length"].clone()
    };
    assert_eq!(["easyc", "333custom", "eocross", "mtl5ep"].map(length), ["3", "3", "7", "7"]);
}

#[test]
fn long_averages_are_given_with_their_trim() {
    let solves: Value = (1..=1000).map(|n| json!([[0, 10_000 + 20 * n], "", ""])).collect();
    let session = &analysed(json!({"session1": solves}), &[]).0["sessions"][0];
    assert_eq!(["ao50", "best_ao50", "ao1000"].map(|name| &session[name]), [29.51, 10.51, 20.01]);
    assert_eq!(
        [&session["trim"]["ao50"], &session["trim"]["mo3"]],
        [&json!([3, 3]), &json!([0, 0])]
    );
}

#[test]
fn twisty_timer_says_which_puzzle_and_the_scramble_which_event() {
    let fewest = format!("R' U' F {SCRAMBLE} R' U' F");
    let rows =
        [("333", SCRAMBLE, 0), ("333", SCRAMBLE, 1), ("444", SCRAMBLE, 0), ("333", &fewest, 0)];
    let rows = rows.map(|(puzzle, scramble, penalty)| {
        format!(r#""{puzzle}";"Normal";"18420";"1710000000000";"{scramble}";"{penalty}";"""#)
    });
    let headings = "Puzzle,Category,Time(millis),Date(millis),Scramble,Penalty,Comment";
    let (answer, rows) = analysed(format!("{headings}\n{}\n", rows.join("\n")), &[]);
    assert_eq!(answer["skipped"], json!({"other-puzzle": 1, "fewest-moves": 1}));
    assert_eq!([&rows[1]["time"], &rows[1]["penalty"]], ["18.420", "2"]);
}
