//! `solve`, judged by the min2phase crate's own model of the cube.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use itertools::Itertools;
use serde_json::Value;

use crate::program::{command, cubesift, data, piped};

pub const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

pub fn random_cubes(count: usize) -> Vec<String> {
    let text = std::fs::read_to_string(data("random1000.facelets")).unwrap();
    text.lines().take(count).map(str::to_owned).collect()
}

fn after(stickers: &str, moves: &str) -> String {
    min2phase::apply_moves(&stickers.to_owned(), &moves.to_owned()).unwrap()
}

/// Checks that the answer solves `stickers`, and gives its length in half turns.
pub fn checked_length(stickers: &str, answer: &Value) -> usize {
    let moves = answer["moves"].as_str().unwrap_or_else(|| panic!("{answer}"));
    assert_eq!(after(stickers, moves), SOLVED, "{answer}");
    moves.split_whitespace().count()
}

fn solve(arguments: &[&str]) -> Value {
    let run = cubesift(&[&["solve", "--json"], arguments].concat());
    assert_eq!(run.status, 0, "{run:?}");
    run.object()
}

#[test]
fn a_thousand_random_cubes_take_at_most_20_moves_and_keep_their_order() {
    let cubes = random_cubes(1000);
    let run = piped(&["solve", "--json", "--threads", "2", "--batch", "-"], cubes.join("\n"));
    for (cube, answer) in cubes.iter().zip_eq(run.objects()) {
        assert_eq!(answer["input"], **cube);
        assert_eq!(answer["length"], checked_length(cube, &answer));
        assert!(answer["length"].as_u64().unwrap() <= 20);
    }
    assert_eq!((run.status, run.err.matches("tables build two-phase").count()), (0, 1));
}

#[test]
fn easy_states_get_the_obvious_answer() {
    let cases = [
        ("", ""),
        ("R R'", ""),
        ("x y", ""),
        ("R U", "U' R'"),
        ("R U y", "U' F'"),
        ("U D2", "U' D2"),
    ];
    for (state, moves) in cases {
        let answer = solve(&[state]);
        assert_eq!(
            (answer["moves"].as_str(), &answer["optimal"]),
            (Some(moves), &true.into()),
            "{state}"
        );
    }
    assert_eq!(cubesift(&["solve", "R", "U"]).out, "U' R'  // 2 moves, the fewest possible\n");
}

fn known_lengths(lengths: std::ops::RangeInclusive<u64>, options: &[&str]) {
    let table = std::fs::read_to_string(data("optimal.tsv")).unwrap();
    let rows = table.lines().filter_map(|row| row.split_once('\t'));
    let rows = rows.filter_map(|(scramble, length)| Some((scramble, length.parse().ok()?)));
    let rows = rows.filter(|(_, length)| lengths.contains(length)).collect_vec();
    let input = rows.iter().map(|row| row.0).join("\n");
    let run = piped(&[&["solve", "--json", "--batch", "-"], options].concat(), input);
    assert!(!rows.is_empty());
    for ((scramble, length), answer) in rows.into_iter().zip_eq(run.objects()) {
        assert_eq!(checked_length(&after(SOLVED, scramble), &answer) as u64, length, "{scramble}");
        assert_eq!(answer["optimal"], true);
    }
}

#[test]
fn a_state_within_9_moves_gets_a_shortest_solution_by_default() {
    known_lengths(0..=9, &[]);
}

#[test]
fn the_optimal_search_finds_the_known_lengths() {
    known_lengths(0..=16, &["--method", "optimal"]);
    known_lengths(10..=12, &["--method", "optimal", "--memory", "8M"]);
}

#[test]
fn quarter_turns_have_shortest_solutions_of_their_own() {
    for cube in ["R2 L2 U2 D2 F2 B2", "R U2 F' L2 D B2 R' U F2 D' L", "F2 B2 U D' R2 L2 U D'"] {
        let [quick, best] = ["two-phase", "optimal"].map(|method| {
            solve(&["--metric", "quarter", "--method", method, "--count", "1", cube])
        });
        let [quick_length, length] =
            [&quick, &best].map(|answer| answer["length"].as_u64().unwrap());
        assert_eq!(after(&after(SOLVED, cube), best["moves"].as_str().unwrap()), SOLVED);
        assert!(
            length <= quick_length && length % 2 == quick_length % 2 && best["optimal"] == true
        );
    }
}

#[test]
fn robots_get_two_phase_with_five_faces_and_in_the_axial_metric() {
    let axis = |turn: &str| "URFDLB".find(&turn[..1]).unwrap() % 3;
    for (cube, missing) in random_cubes(6).iter().zip("URFDLB".chars()) {
        let faces = "URFDLB".chars().filter(|&face| face != missing).join(" ");
        for (options, most) in [
            (&["--moves", &faces][..], 22),
            (&["--metric", "axial"], 16),
            (&["--metric", "axial", "--moves", &faces], 20),
        ] {
            let answer = solve(&[options, &[cube]].concat());
            let moves = answer["moves"].as_str().unwrap();
            let axes = moves.split(' ').map(axis).collect_vec();
            let length =
                if options[1] == "axial" { axes.iter().dedup().count() } else { axes.len() };
            assert_eq!((&after(cube, moves)[..], &answer["method"]), (SOLVED, &"two-phase".into()));
            assert!(length <= most && answer["length"] == length, "{answer}");
            assert!(options.len() == 2 && most == 16 || !moves.contains(missing), "{answer}");
        }
    }
    for (cube, metric) in random_cubes(4).iter().zip(["half", "axial"].into_iter().cycle()) {
        let answer = solve(&["--moves", "U R F' D L B2", "--metric", metric, "--time", "1", cube]);
        let moves = answer["moves"].as_str().unwrap();
        assert_eq!((&after(cube, moves)[..], &answer["method"]), (SOLVED, &"two-phase".into()));
        assert!(!moves.replace("B2", "").contains('B'), "{answer}");
    }
    // Undoing the moves would take the missing face.
    let answer = solve(&["--moves", "U R F D L", "R B"]);
    assert!(!answer["moves"].as_str().unwrap().contains('B'), "{answer}");
}

/// The lengths are vcube's. These cubes are much like solved ones.
#[test]
fn algorithms_and_patterns_get_their_shortest_solutions() {
    for (moves, length) in [
        ("R L F B R L F B R L F B", 12),
        ("F R U' R' U' R U R' F' R U R' U' R' F R F'", 13),
        ("R U2 R' U' R U' R' L' U2 L U L' U L", 13),
        ("U R2 D' F2 U2 L2 D B2 U' R2 F2 D L2 U' B2", 13),
        ("F L F U' R U F2 L2 U' L' B D' B' L2 U", 15),
    ] {
        let answer = cubesift(&["solve", "--json", "--method", "optimal", moves]).object();
        assert_eq!(checked_length(&after(SOLVED, moves), &answer), length, "{moves}");
        assert_eq!(answer["optimal"], true);
    }
}

#[test]
fn a_pasted_algorithm_gets_no_longer_solution() {
    let answer = cubesift(&["solve", "--json", "F R U R' U' R U R' U' F'"]).object();
    assert_eq!(checked_length(&after(SOLVED, "F R U R' U' R U R' U' F'"), &answer), 10);
    assert!(
        cubesift(&["solve", "--json", "(R U R' U')x3"]).object()["length"].as_u64() <= Some(12)
    );
}

#[test]
fn symmetric_states_reach_20_moves() {
    let four_spot = "F2 B2 U D' R2 L2 U D'";
    for scramble in [
        SUPERFLIP.to_owned(),
        format!("{SUPERFLIP} {four_spot}"),
        format!("{SUPERFLIP} U2 D2 R2 L2 F2 B2"),
    ] {
        assert!(checked_length(&after(SOLVED, &scramble), &solve(&[&scramble])) <= 20);
    }
}

#[test]
fn quarter_turns_count_a_half_turn_twice() {
    for cube in random_cubes(3) {
        let answer = solve(&["--metric", "quarter", &cube]);
        let length =
            checked_length(&cube, &answer) + answer["moves"].as_str().unwrap().matches('2').count();
        assert!(answer["length"] == length && length <= 28);
    }
    let answer = solve(&["--metric", "quarter", "--method", "optimal", "R2 L2 U2 D2 F2 B2"]);
    assert_eq!((&answer["length"], &answer["optimal"]), (&12.into(), &true.into()));
}

#[test]
fn count_gives_different_solutions_shortest_first() {
    for cube in [random_cubes(1).remove(0), after(SOLVED, "R U"), SOLVED.to_owned()] {
        let answers = cubesift(&["solve", "--json", "--count", "5", &cube]).objects();
        let lengths = answers.iter().map(|answer| checked_length(&cube, answer)).collect_vec();
        assert!(lengths.len() == 5 && lengths.is_sorted() && lengths[4] <= 20, "{lengths:?}");
        assert!(answers.iter().map(|answer| answer["moves"].as_str()).all_unique());
    }
    // The checkerboard's three slices commute, and nothing else is as short.
    let all = cubesift(&["solve", "--method", "optimal", "--count", "all", "M2 E2 S2"]);
    assert_eq!((all.status, all.out.lines().count()), (0, 6));
}

#[test]
fn target_goes_from_one_state_to_another() {
    let cubes = random_cubes(2);
    for method in ["two-phase", "minkwitz"] {
        let answer = solve(&["--method", method, "--target", &cubes[1], &cubes[0]]);
        assert_eq!(after(&cubes[0], answer["moves"].as_str().unwrap()), cubes[1]);
        assert_eq!(answer["method"], method);
    }
    assert_eq!(solve(&["-g", "pocket", "--target", "R U F", "R"])["moves"], "U F");
}

#[test]
fn a_limit_gives_the_best_answer_and_is_named() {
    let cube = after(SOLVED, SUPERFLIP);
    for options in [["--max-length", "19"], ["--method", "optimal"]] {
        let run = cubesift(&[&["solve", "--json", "--time", "1", &cube], &options[..]].concat());
        let answer = run.object();
        assert!(checked_length(&cube, &answer) >= 20);
        assert_eq!((run.status, &answer["optimal"]), (3, &false.into()));
        assert!(
            answer["limit"].as_str().unwrap().contains("time") && run.err.contains("time limit")
        );
    }
    assert!(checked_length(&cube, &solve(&["--time", "0", &cube])) >= 20);

    let cube = &random_cubes(1)[0];
    let run = cubesift(&["solve", "--json", "--max-length", "5", cube]);
    assert!(
        run.status == 3 && checked_length(cube, &run.object()) > 5 && run.err.contains("5 moves")
    );
    let run = cubesift(&["solve", "--json", "--method", "optimal", "--max-length", "12", cube]);
    assert_eq!((run.status, &run.object()["error"]["kind"]), (3, &"limit".into()));
    assert_eq!(solve(&["--method", "optimal", "--max-length", "2", "R U"])["moves"], "U' R'");
}

#[test]
fn a_batch_goes_on_after_bad_lines_and_exits_with_the_worst() {
    let twisted = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    let run = piped(
        &["solve", "--json", "--batch", "-"],
        format!("R\n\n{twisted}\nR Q\nBUBURRRRUFUFFDFDLLLLBDBD\n"),
    );
    let outcome = |answer: &Value| {
        answer["moves"].as_str().or(answer["error"]["kind"].as_str()).unwrap().to_owned()
    };
    assert_eq!(
        run.objects().iter().map(outcome).collect_vec(),
        ["R'", "twisted-corner", "syntax", "R'"]
    );
    assert_eq!((run.status, &run.objects()[2]["error"]["line"]), (2, &4.into()));
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives_and_ends_quietly_on_a_closed_pipe() {
    let mut program = command(&["solve", "--batch", "-"]);
    let mut child = program
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (state, moves) in [("R", "R' "), ("F2 U", "U' F2 ")] {
        writeln!(input, "{state}").unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        assert!(line.starts_with(moves), "{line}");
    }
    drop(output);
    writeln!(input, "U").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn a_cube_that_runs_out_of_time_does_not_slow_the_next() {
    let input = format!("{}\nR U F2 D L' B R2 U'\n", random_cubes(1)[0]);
    let options = ["solve", "--json", "--method", "optimal", "--time", "300", "--threads", "1"];
    let run = piped(&[&options[..], &["--batch", "-"]].concat(), input);
    assert!(run.objects()[0]["limit"].is_string() && !run.err.contains("building"), "{run:?}");
    assert_eq!(run.objects()[1]["length"], 8);
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_the_best_answer_so_far() {
    let cache = tempfile::tempdir().unwrap();
    let mut program =
        command(&["solve", "--json", "--method", "optimal", &after(SOLVED, SUPERFLIP)]);
    let program = program.env("CUBESIFT_CACHE", cache.path());
    let mut child = program.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("read the"), "the state comes first");
    assert!(notes.next().unwrap().unwrap().contains("building a table"));
    let signal =
        std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status();
    assert!(signal.unwrap().success());
    let ended = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert!(checked_length(&after(SOLVED, SUPERFLIP), &answer) >= 20);
    assert_eq!((ended.status.code(), &answer["optimal"]), (Some(130), &false.into()));
    assert!(answer["lower_bound"].as_u64().unwrap() > 10);
}

/// The command of docs/solving.md, where GNU parallel is installed.
#[test]
fn gnu_parallel_splits_a_batch_and_keeps_its_order() {
    let manual = include_str!("../../docs/solving.md");
    let line = manual.lines().find(|line| line.starts_with("parallel --pipepart")).unwrap();
    let version = std::process::Command::new("parallel").arg("--version").output();
    if !version.is_ok_and(|output| output.stdout.starts_with(b"GNU")) {
        assert!(std::env::var_os("CI").is_none(), "CI must install GNU parallel");
        return;
    }
    let (folder, cubes) = (tempfile::tempdir().unwrap(), random_cubes(100));
    std::fs::write(folder.path().join("cubes.txt"), cubes.join("\n") + "\n").unwrap();
    let mut shell = crate::program::shell(&line.replace("1M", "2k"));
    shell.current_dir(&folder);
    assert!(shell.env("PARALLEL_HOME", folder.path()).status().unwrap().success());
    let answers = std::fs::read_to_string(folder.path().join("answers.jsonl")).unwrap();
    for (cube, answer) in cubes.iter().zip_eq(answers.lines()) {
        assert!(checked_length(cube, &serde_json::from_str(answer).unwrap()) <= 20);
    }
}

#[test]
fn the_classic_searches_solve_near_cubes_and_stop_at_their_limits() {
    for method in ["bfs", "dfs", "iddfs"] {
        let answer = solve(&["--method", method, "--max-length", "4", "R U2 F' D"]);
        assert_eq!(
            (&answer["moves"], &answer["optimal"]),
            (&"D' F U2 R'".into(), &(method != "dfs").into())
        );
    }
    known_lengths(8..=9, &["--method", "ida"]);
    let limits = [
        ("bfs", "--memory", "1M", "memory"),
        ("iddfs", "--time", "20", "time"),
        ("dfs", "--max-length", "3", "3 moves"),
    ];
    for (method, option, value, named) in limits {
        let run = cubesift(&["solve", "--method", method, option, value, SUPERFLIP]);
        assert!(run.status == 3 && run.err.contains(named), "{run:?}");
    }
}

#[test]
fn compare_puts_every_method_and_model_on_the_same_scrambles() {
    let rows = cubesift(&["compare", "--json", "--depth", "3", "--time", "60000", "--seed", "1"])
        .objects();
    assert_eq!(rows.len(), 3 * (4 * 3 + 3));
    assert!(rows.iter().all(|row| row["length"].as_f64() == row["depth"].as_f64()), "{rows:?}");
    let nodes = |method: &str| {
        let rows = rows.iter().filter(|row| row["method"] == method && row["depth"] == 3);
        rows.map(|row| row["nodes"].as_f64().unwrap()).dedup().exactly_one().ok().unwrap()
    };
    assert!(nodes("ida") < nodes("iddfs"));
}

#[test]
fn an_optimal_search_that_is_stopped_does_better_than_to_undo_a_long_scramble() {
    let scramble = "R U2 F' L D B2 R' U F2 L' D2 B R2 U' F L2 D' B' U R F D L B U2 R'";
    let run = cubesift(&["solve", "--json", "--method", "optimal", "--time", "1", scramble]);
    assert!(run.status == 3 && run.object()["length"].as_u64() <= Some(22), "{run:?}");
}
